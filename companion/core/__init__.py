"""The rules of the games. Nothing here reads a file, a clock or a terminal."""
