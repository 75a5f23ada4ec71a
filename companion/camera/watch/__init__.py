"""Keeping the record from a camera above the table. Only `watcher` needs the extra `camera`."""
