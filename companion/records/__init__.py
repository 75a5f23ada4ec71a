"""Matches on their way in and out: records, backups and the history."""
