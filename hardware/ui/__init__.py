"""What screens are made of, and the keys that work them."""
