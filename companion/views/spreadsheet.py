"""CSV that a spreadsheet opens rightly, and runs nothing from."""

import csv
import io
from collections.abc import Iterable

# Without it, Excel reads UTF-8 as Windows text.
BYTE_ORDER_MARK = "\ufeff"


def csv_file(rows: Iterable[Iterable[object]]) -> str:
    text = csv_lines(rows)
    return text if text.isascii() else BYTE_ORDER_MARK + text


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_inert, row) for row in rows)
    return stream.getvalue()


def _inert(cell: object) -> object:
    """Keep a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
