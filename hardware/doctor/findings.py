"""The outcome of one check, and how it is printed."""

import textwrap
from typing import Literal, NamedTuple

from companion.errors import Refusal

WIDTH = 79
_INDENT = 16


class Finding(NamedTuple):
    """A `note` is worth knowing but is no fault; `skip` was not checked."""

    check: str
    status: Literal["ok", "note", "skip", "fail"]
    detail: str
    fix: str = ""

    @property
    def text(self) -> str:
        status = self.status.upper() if self.status == "fail" else self.status
        lines = [_wrapped(f"{status:6}{self.check}", self.detail)]
        if self.fix:
            lines.append(_wrapped("", f"-> {self.fix}"))
        return "\n".join(lines)


def failure(check: str, refusal: Refusal) -> Finding:
    return Finding(check, "fail", refusal.reason, refusal.way_on)


def _wrapped(heading: str, words: str) -> str:
    return textwrap.fill(
        words,
        WIDTH,
        initial_indent=heading.ljust(_INDENT),
        subsequent_indent=" " * _INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )
