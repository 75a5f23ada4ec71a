"""The shape of a table of wordings."""

from collections.abc import Callable
from types import SimpleNamespace

from companion.errors import Words

# A fact's values, as attributes.
Values = SimpleNamespace
Wordings = dict[str, Callable[[Values], Words]]
