"""Displays: an OLED panel, and a terminal that shows the same frames."""
