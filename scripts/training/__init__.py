"""Draws scenes of tiles, and trains the reader's two networks on them with PyTorch."""
