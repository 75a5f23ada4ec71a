"""The core gives facts, and the wording has words for each."""

import ast
import re
from itertools import combinations
from pathlib import Path

from companion import Rules, State
from companion.core.model.entries import Blocked, Pass, Redeal
from companion.core.state import Phase, WholeState
from companion.wording.notes import NOTES
from companion.wording.refusals import WORDINGS
from tests.core.keying import keyed

PACKAGE = Path(__file__).parents[2] / "companion"


def literals(*folders):
    """Every string in the code, apart from its documentation."""
    for path in (path for folder in folders for path in (PACKAGE / folder).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        documentation = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if (
                isinstance(node, ast.Constant)
                and isinstance(node.value, str)
                and node not in documentation
            ):
                yield node.value


def test_the_core_holds_no_sentence_and_no_syntax():
    wordy = [text for text in literals("core") if re.search(r"[a-z] [a-z]+ [a-z]|`|--", text)]
    assert wordy == []


def test_each_fact_has_words():
    raised = set()
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        raised |= set(re.findall(r'(?:Refusal\.of|\.noting)\(\s*"([\w.-]+)"', source))
    assert len(raised) > 60
    assert raised <= {*WORDINGS, *NOTES}


def test_entries_of_different_kinds_are_never_equal_or_falsy():
    entries = [Pass(), Blocked(), Redeal()]
    assert all(entries)
    assert all(one != other for one, other in combinations(entries, 2))
    assert Pass(1) == Pass(by=1)


def test_enums_compare_and_print_as_the_released_words():
    state = keyed("block", 2).state
    assert (state.phase, repr(state.phase), f"{Rules().tie}") == ("opening", "'opening'", "share")
    assert isinstance(state.phase, Phase)


def test_only_a_state_read_from_the_start_lists_its_hands():
    whole = keyed("draw", 2, "out North; out East").state
    assert isinstance(whole, WholeState)
    assert [each.number for each in whole.hands()] == [1, 2]
    assert not hasattr(State.dealt(whole.setup, whole.start), "hands")
