"""What a short line means to somebody who has the match in front of them."""

from companion.core.state import State
from companion.keeper.questions import count_wanted
from companion.notation.words import is_number, matching_seats


def meant(state: State, words: list[str]) -> list[str]:
    """While counts are asked for, bare numbers and tiles are counts; in a tally, `Ann 5` scores."""
    if not state.rules.chain:
        bare = [word.removesuffix(":") for word in words]
        scores = matching_seats(bare[0], state.names) and "score" not in bare
        return ["score", *bare] if scores else words
    wanted = count_wanted(state)
    if wanted is None or any(word.endswith(":") for word in words):
        return words
    numbers = " ".join(word for word in words if word != "--force").replace(", ", " ").split()
    several = len(numbers) > 1 and all(map(is_number, numbers))
    named = len(numbers) > 1 and matching_seats(words[0], state.names)
    if several or named or words[0].startswith("--"):
        return ["count", *words]
    return ["count", state.names[wanted.seat], *words]
