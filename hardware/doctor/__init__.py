"""Checks of each link between the program and a board, with the fix for each failure."""
