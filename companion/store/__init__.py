"""The SQLite file that keeps every match."""
