"""Tiles from a photograph. `photos` is the way in; the other modules need the extra `camera`."""

# The largest set that the networks were taught.
HIGHEST = 12
