"""The device: pins, panels, screens and the loop that joins them."""
