"""The prompt that a table keeps open all evening."""
