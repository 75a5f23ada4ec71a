"""Sources of key events: single pins, a matrix, a USB pad and the terminal's keyboard."""
