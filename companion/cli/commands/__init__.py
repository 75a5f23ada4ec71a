"""The commands, by subject. Only the one that runs is imported."""
