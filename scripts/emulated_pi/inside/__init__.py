"""What runs inside the emulated Pi. It imports nothing of the product's."""
