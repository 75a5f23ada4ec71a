"""Names cut to a length, so that those that differ still look different."""

from collections.abc import Sequence

from companion.core.rules.players import name_key

_CUT = "…"


def told_apart(names: Sequence[str], longest: int) -> list[str]:
    """Where two begin alike, each keeps its start and a part in which they differ."""
    shown = [name if len(name) <= longest else name[: longest - 1] + _CUT for name in names]
    for place, name in enumerate(names):
        start = name_key(name[: longest - 1])
        rivals = [other for other in names if name_key(other[: longest - 1]) == start]
        if len(name) > longest and len(rivals) > 1:
            shown[place] = _among(name, rivals, longest)
    if len(set(map(name_key, shown))) == len(names):
        return shown
    return [f"{place} {name}" for place, name in enumerate(shown, 1)]


def _among(name: str, rivals: Sequence[str], longest: int) -> str:
    head = (longest - 1) // 2
    tail = longest - 1 - head
    latest = max(map(len, rivals))
    for part in (slice(-tail, None), *(slice(at, at + tail) for at in range(head, latest))):
        if len({name_key(each[part]) for each in rivals}) == len(rivals):
            return name[:head] + _CUT + name[part]
    return name[: longest - 1] + _CUT
