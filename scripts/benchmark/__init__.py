"""Speed, memory and presses, each beside its limit. `python -m scripts.benchmark [PART...]`."""
