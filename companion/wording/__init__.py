"""Facts put into words: full, brief and spoken. Nothing reads these words back."""
