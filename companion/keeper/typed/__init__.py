"""What a typed line means in the match as it stands."""
