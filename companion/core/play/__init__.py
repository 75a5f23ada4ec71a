"""What each entry does to a hand."""
