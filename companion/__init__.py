"""A scorekeeper for dominoes played with real tiles."""

__version__ = "1.0.0"
