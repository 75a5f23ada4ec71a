"""The files that people write or carry: games, settings and records."""
