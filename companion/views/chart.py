"""The running totals as an SVG line chart."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, floor, log10

from companion.language import tr

WIDTH, HEIGHT = 420, 220
LEFT, RIGHT, TOP, BOTTOM = 44, 14, 14, 36
MOST_TICKS = 6
MOST_DOTS = 40


def _step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    power = 10 ** floor(log10(max(span / most, 1)))
    return int(next(power * each for each in (1, 2, 5, 10) if span <= power * each * most))


def chart_svg(lines: Sequence[Mapping[int, int]], target: int | None) -> str:
    """Each side has a line: its score, by the number of hands played."""
    scores = [score for line in lines for score in line.values()]
    least, most = min(0, *scores), max(1, target or 0, *scores)
    step = _step(most - least, MOST_TICKS)
    least, most = floor(least / step) * step, ceil(most / step) * step
    hands = max(1, *map(max, lines))

    def x(hand: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * hand / hands, 1)

    def y(score: int) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (most - score) / (most - least), 1)

    def across(score: int, kind: str) -> str:
        return f'<path class="{kind}" d="M{LEFT} {y(score)}H{WIDTH - RIGHT}"/>'

    parts = [
        across(score, "grid")
        + f'<text x="{LEFT - 6}" y="{y(score) + 4}" class="score">{score}</text>'
        for score in range(least, most + 1, step)
    ]
    parts += [
        f'<text x="{x(hand)}" y="{HEIGHT - BOTTOM + 16}">{hand}</text>'
        for hand in range(0, hands + 1, _step(hands, 10))
    ]
    played = escape(tr("hands played"))
    parts.append(f'<text x="{(LEFT + WIDTH - RIGHT) / 2}" y="{HEIGHT - 3}">{played}</text>')
    if target:
        aim = escape(tr("target {target}", target=target))
        label = f'<text x="{LEFT + 4}" y="{y(target) - 4}" class="aim">{aim}</text>'
        parts.append(across(target, "target") + label)
    for side, line in enumerate(lines):
        places = [(x(hand), y(score)) for hand, score in line.items()]
        points = " ".join(f"{across_},{down}" for across_, down in places)
        dotted = places[0 in line :] if hands <= MOST_DOTS else []
        dots = [f'<circle cx="{a}" cy="{b}" r="3"/>' for a, b in dotted]
        parts.append(f'<g class="side side{side}"><polyline points="{points}"/>{"".join(dots)}</g>')
    about = escape(tr("Running totals after each hand"))
    return (
        f'<svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="{about}">{"".join(parts)}</svg>'
    )
