"""Speed, memory and presses, each beside its limit. `python -m tests.benchmark [PART...]`."""
