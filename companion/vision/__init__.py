"""Tiles from a photograph. Its modules need the extra `camera`; importing the package does not.

`picture.open_picture` decodes a photo, `reader.read_tiles` reads it or refuses, and
`marking.marked` draws the reading on it. `training` makes the weights.
"""
