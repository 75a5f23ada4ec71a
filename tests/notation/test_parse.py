import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Refusal, Tile
from companion.core.model.chain import End
from companion.core.model.entries import Claim, Count, Draw, Fix, New, Out, Pass, Play, Score, Step
from companion.notation.fix_clauses import FIX_CLAUSES
from companion.notation.names import checked_name, checked_names
from companion.notation.parse import ENTRY_WORDS, parse
from companion.notation.record_lines import RECORD_FORMAT, write
from companion.notation.words import Recorded, split_words

NAMES = ("Ada", "Mary Jo", "Mary", "Łukasz", "O'Neil")


def refusal(line, names=NAMES):
    with pytest.raises(Refusal) as caught:
        parse(line, names)
    return caught.value


@pytest.mark.parametrize(
    "typed",
    [
        *("6-4", "6|4", "[6|4]", "[6-4]", "6:4", "6/4", "6,4", "6 4", "64", "6\u20134", "6 - 4"),
        *("six-four", "Six Four", "six:four", "[6 | 4]", "play 6:4", "PLAY 64", "6-4  # why not"),
        *("\U0001f05f", "\U0001f091", "6\u00a04"),
    ],
)
def test_every_way_of_writing_a_tile(typed):
    assert parse(typed, NAMES) == Play((6, 4))


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("double six", Play((6, 6))),
        ("double-blank", Play((0, 0))),
        ("blank-two", Play((0, 2))),
        ("4-6 on six", Play((4, 6), on=6)),
        ("64 on the left", Play((6, 4), direction=0)),
        ("flip 21 DOWN", Play((2, 1), direction=3, flip=True)),
        ("mary jo: 6:4", Play((6, 4), by=1)),
        ("Mary:64", Play((6, 4), by=2)),
        ("\u201cMary Jo\u201d: pass --force", Pass(by=1, force=True)),
        ("64 --by mary j --force", Play((6, 4), by=1, force=True)),
        ("O\u2019Neil: draw all", Draw(None, by=4)),
        ("łu: out", Out(3)),
        ("count 64 6 4", Count(pips=(64, 6, 4))),
        ("count 4, 9, 12", Count(pips=(4, 9, 12))),
        ("count Mary Jo 64", Count(1, (64,))),
        ("count ad 6-4, 0-0+1|2", Count(0, tiles=(Tile(6, 4), Tile(0, 0), Tile(2, 1)))),
        ("Ada: count 7", Count(0, (7,))),
        ("count --hand=2 --total 30", Count(total=30, hand=2)),
        ("score Mary \u221210 dropped a tile", Score(2, -10, "dropped a tile")),
        ("claim Capicú", Claim("capicu")),
        ("claim paso corrido Ada", Claim("paso-corrido", 0)),
        (
            "fix ends 6-6 4 played 6 3 Mary Jo tiles Ada 2 turn Mary",
            Fix((End(6, True), End(4)), 2, ((0, 2),), ((Tile(6, 3), 1),)),
        ),
        ("undo 3", Step(-3)),
        (
            "new draw --players 2 --hands 3",
            New("draw", ("P1", "P2"), (("target", "none"), ("hands", "3"))),
        ),
    ],
)
def test_entries(typed, entry):
    read = parse(typed, NAMES)
    assert (type(read), read) == (type(entry), entry)


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        ("6-x", "bad-tile", '"6-x"'),
        ("pas", "usage", "Did you mean pass?"),
        ("Zed: 64", "unknown-player", "Ada"),
        ("Ma: 64", "unknown-player", "Mary Jo or Mary"),
        ("count Zed 4", "unknown-player", "Zed"),
        ("count -4 5", "bad-number", '"-4"'),
        ("count Ada many", "bad-number", '"many"'),
        ("count Ada 4.5", "bad-number", '"4.5"'),
        ("count Ada 6 4", "bad-number", "always pips"),
        ("count Ada " + "9" * 5000, "bad-number", "too large"),
        ("draw 0", "bad-number", "1 or more"),
        ("pass --forse", "usage", "Did you mean --force?"),
        ("fix end 6 4", "usage", "Did you mean ends?"),
        ("score Ada +1 \x1b[2J", "bad-reason", "plain text"),
        ("\x1b[2J", "usage", "\\x1b[2J"),
    ],
)
def test_what_cannot_be_read_says_why(typed, code, words):
    refused = refusal(typed)
    assert refused.code == code
    assert words in refused.message


@pytest.mark.parametrize(
    "name", ["12", "-3", "6-4", "double six", "Six", "a\tb", "\x1b[2J", "a\u202eb", " ", "x" * 41]
)
def test_names_that_are_refused(name):
    with pytest.raises(Refusal) as caught:
        checked_name(name)
    assert caught.value.code == "bad-name"
    assert caught.value.message.isprintable()


def test_names_that_differ_only_in_case_or_composition_are_one():
    with pytest.raises(Refusal, match="twice"):
        checked_names(["José", "JOSE\u0301"])


AWKWARD = ("new", "pass", 'say "hi"', "a:b", "#1", "=SUM(A1)", "Ann", "Ann 2", "-x", "李雷")
_seats = st.integers(0, len(AWKWARD) - 1)
_by = st.none() | _seats
_halves = st.tuples(st.integers(0, 9), st.integers(0, 9))
_tiles = _halves.map(lambda halves: Tile.of(*halves))
_small = st.integers(0, 99)


def _some(items, least=0):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


_entries = st.one_of(
    st.builds(Play, _halves, on=st.none() | st.integers(0, 9), direction=st.none(), by=_by),
    st.builds(Play, _halves, on=st.none(), direction=st.integers(0, 3), by=_by),
    st.builds(Draw, st.none() | st.integers(1, 20), _by),
    st.builds(Pass, _by),
    st.builds(Out, _seats),
    st.builds(Count, _seats, st.tuples(_small), st.just(()), st.none(), st.none() | _small),
    st.builds(Count, _seats, st.just(()), _some(_tiles, 1), st.none(), st.none()),
    st.builds(Count, st.none(), _some(_small), st.just(()), st.none(), st.none()),
    st.builds(Score, _seats, st.integers(-99, 99), st.sampled_from(["", "a: b", '# "c"', "2"])),
    st.builds(
        Fix,
        st.just(()),
        _seats,
        _some(st.tuples(_seats, _small)),
        _some(st.tuples(_tiles, _seats)),
        _some(_tiles),
        st.just(()),
        _by,
    ),
)


@settings(max_examples=400)
@given(_entries)
def test_an_entry_reads_back_as_it_was_written_whatever_the_names(entry):
    line = write(entry, checked_names(AWKWARD))
    read = parse(Recorded(split_words(line), RECORD_FORMAT), AWKWARD)
    assert (type(read), read) == (type(entry), entry)


_WORDS = (*ENTRY_WORDS, *FIX_CLAUSES, *NAMES, "Ada:", "6-4", "6", "-1", "on", "left", "all", '""')
_OPTIONS = ("--by", "--force", "--hand", "--total", "--set", "--players", "--", "²", "٣", ":")


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(_WORDS + _OPTIONS) | st.text(max_size=5), max_size=6))
@pytest.mark.slow
def test_any_words_give_a_command_or_a_refusal(words):
    for line in (words, " ".join(words)):
        try:
            assert isinstance(parse(line, NAMES), tuple)
        except Refusal as refused:
            assert refused.message.isprintable()
