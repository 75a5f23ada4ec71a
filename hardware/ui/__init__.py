"""What screens are made of, and the app that moves between them."""
