"""The developers' tools. `start.py` runs them; none is installed with the package."""
