"""Drawn photos of chains, against records that lack one to three of their plays."""

from collections import Counter

from scripts.benchmark.figures import Figure

CHAINS = 100


def figures():
    from tests.vision.lapses import outcome

    found = Counter(map(outcome, range(CHAINS)))
    detail = f"{found['mend']} restored by a mend, and {found['fix']} by a fix"
    yield Figure(f"`fix --photo`: refused, of {CHAINS} chains", found["refused"], 5, detail=detail)
    yield Figure("`fix --photo`: put wrong", found["wrong"], 0)
