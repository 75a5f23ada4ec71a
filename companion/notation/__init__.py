"""Entries as people type them: reading them, and writing them back."""
