"""Ways to present a state. They hold no rule of any game."""
