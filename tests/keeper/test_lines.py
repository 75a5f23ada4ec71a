"""Names, numbers and the words of both languages, joined into lines at random."""

import re
from functools import cache
from random import Random

import pytest

from companion import Match, Refusal, load_rules, read_record
from companion.core.engine import apply
from companion.core.model.entries import Join, New, Score, Step, Substitute
from companion.core.rules.choices import Keyed
from companion.keeper.near_names import near_names
from companion.keeper.typed.lines import Readings, read_line
from companion.notation.vocabulary import vocabulary_of
from companion.notation.words import split_words

TABLES = [
    ("Blanca", "Manolo", "Mark", "Mary Jo"),
    ("Nosotros", "Ellos", "Theo", "El Toro"),
    ("Paso", "Andrés", "Conchita", "Ronda"),
]
# A game, how many play, what is keyed, and the entries so far.
SCENES = [
    ("jamaican", 2, Keyed.SCORES, "won {1}; won {1}"),
    ("dominican", 2, Keyed.SCORES, "won {0} 35; won {1} 20"),
    ("dominican", 4, Keyed.ALL, "won {0} 35"),
    ("all-fives", 2, Keyed.ALL, "{0}: 5-5; 5-0"),
    ("all-fives", 3, Keyed.SCORES, "won {0} 20; mark {1} 5"),
    ("pip-race", 3, Keyed.ALL, "blocked"),
    ("mexican-train", 3, Keyed.SCORES, "round 12 30 0; round 1 2 3; fill {0} 7"),
    ("tally", 4, Keyed.SCORES, "round 1 2 3 4"),
]
FORMS = """
    {name} | {name} {n} | {n} {name} | {name} {n} {name} {n} | {name} {n} and {name} {n}
    {n} | {n} {n} {n} | {name} {n} + {n} | {name} {n}+{n}-{n} | {name} {n} puntos | {n} para {name}
    {name} {n} hand {h} | {name} {n} en la mano {h} | round {h} {name} {n} | {name} {n} capicua
    won {name} {n} | gana {name} con {n} | score {name} {n} | score {name} {n} + {n} late
    anótale {n} a {name} | gana {name} y {name} {n} | mark {name} {n} | round {name} {n} {name} {n}
    count {name} {n} | out {name} {n} | join Di with {n} | entra Di {n} puntos | seat {name} with Al
"""
FORMS = [form.strip() for form in re.split(r"[|\n]", FORMS) if form.strip()]
# None of these says anything about a score.
STRAYS = ("no", "el", "the", "la", "de", "que", "ok", "not", "Bem", "zzz", "luego", "before")
PHRASES = [
    phrase
    for lists in vocabulary_of("es").sections.values()
    for english, others in lists.items()
    for phrase in (english, *others)
]
each_scene = pytest.mark.parametrize("scene", SCENES, ids=lambda scene: f"{scene[0]}-{scene[1]}")
each_reader = pytest.mark.parametrize("short", [True, False], ids=["prompt", "shell"])


@cache
def state_of(scene, names):
    game, players, keyed, entries = scene
    match = Match(load_rules(game)._replace(keyed=keyed), names[:players])
    for entry in entries.format(*(f'"{name}"' for name in names)).split(";"):
        match.enter(entry)
    return match.state


def any_line(rng, names):
    """A line that people type, often with other words or numbers in it."""
    blanks = {
        "name": lambda: rng.choice(names),
        "n": lambda: str(rng.choice([rng.randint(1, 9), rng.randint(10, 66), 10, 35])),
        "h": lambda: rng.choice("12"),
    }
    words = re.sub(r"{(\w+)}", lambda blank: blanks[blank[1]](), rng.choice(FORMS)).split()
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        extra = rng.choice([rng.choice(PHRASES), blanks["name"](), blanks["n"]()])
        words.insert(rng.randint(0, len(words)), extra)
    return " ".join(words)


def accepted(line, state, short):
    """The commands and the state after them; None for a question or a refusal."""
    try:
        commands = read_line(split_words(line), state, short=short)
        if isinstance(commands, Readings) or isinstance(commands[0], Step | New):
            return None
        for command in commands:
            state = apply(state, command)
    except Refusal as refusal:
        assert refusal.message
        return None
    return commands, state


def accepted_lines(scene, short):
    rng = Random(repr(scene))
    for _ in range(240):
        state = state_of(scene, rng.choice(TABLES))
        line = any_line(rng, state.names)
        if outcome := accepted(line, state, short):
            yield line, state, *outcome


@each_scene
@each_reader
@pytest.mark.sweep
def test_whatever_is_accepted_uses_every_number(scene, short):
    tried = 0
    for line, state, commands, _ in accepted_lines(scene, short):
        for command in commands:
            if isinstance(command, Score | Join | Substitute):
                text = command.reason if isinstance(command, Score) else command.name
                assert not re.search(r"\d", text), line
                assert text in state.names or not set(text.split()) & set(state.names), line
        for number in re.finditer(r"\d+", line):
            other = f"{line[: number.start()]}{int(number[0]) + 1}{line[number.end() :]}"
            assert (accepted(other, state, short) or [None])[0] != commands, (line, other)
            tried += 1
    assert tried > 10


@each_scene
@each_reader
@pytest.mark.sweep
def test_no_stray_word_changes_a_score(scene, short):
    rng, tried = Random(4), 0
    for line, state, _, after in accepted_lines(scene, short):
        for stray in rng.sample(STRAYS, 3):
            words = line.split()
            words.insert(rng.randint(0, len(words)), stray)
            if outcome := accepted(" ".join(words), state, short):
                assert outcome[1].side_scores == after.side_scores, words
            tried += 1
    assert tried > 10


@each_scene
@pytest.mark.sweep
@pytest.mark.parametrize("names", TABLES, ids=lambda names: names[0])
def test_a_word_alone_wins_nothing_unless_it_is_a_name(scene, names):
    state = state_of(scene, names)
    whole = {word.lower() for name in state.names for word in name.split()} - {"el"}
    beginnings = {name[:length].lower() for name in state.names for length in (1, 2, 3)}
    for word in sorted({*STRAYS, *beginnings} - whole):
        assert accepted(word, state, short=True) is None, word


@pytest.mark.parametrize(
    ("scene", "line"), [(2, "Blanca 3"), (2, "Mark 30"), (3, "anótale 5 a Manolo"), (5, "9 4")]
)
def test_each_choice_of_a_question_can_be_typed(scene, line):
    state = state_of(SCENES[scene], TABLES[0])
    read = read_line(split_words(line), state, short=True)
    typed = [read_line(split_words(each), state) for each in read.refusal.choices]
    assert typed == [list(option.commands) for option in read.options]
    assert len({option.word for option in read.options}) == len(read.options) > 1


@each_scene
@pytest.mark.sweep
def test_any_jumble_is_read_or_refused(scene):
    odd = ['""', '" "', "\u00a8", ",", ":", "+", "-", "--", "--hand", "6-4", "12", "\u00b2", "1+2"]
    rng = Random(repr(scene))
    for _ in range(150):
        state = state_of(scene, rng.choice(TABLES))
        kinds = (odd, PHRASES, state.names, ("join", "seat", "give", "hand", "and", "for", "1"))
        line = " ".join(rng.choice(rng.choice(kinds)) for _ in range(rng.randint(1, 5)))
        try:
            assert read_line(split_words(line), state, short=True)
        except Refusal as refusal:
            assert refusal.message.isprintable(), line


def test_a_recorded_name_that_looks_like_a_sum_is_a_name():
    record = read_record("domino-record 2\nnew mexican-train 1-2-3 Ben\nfill 1-2-3 5\n")
    assert record.match.state.scores == {"1-2-3": 5, "Ben": 0}


def test_a_script_takes_all_of_a_line_or_none():
    match = Match(load_rules("tally"), ["Ana", "Ben"])
    with pytest.raises(Refusal):
        match.enter("join Ed and Ben")
    assert match.enter("join Ed and Flo").names == ("Ana", "Ben", "Ed", "Flo")


@pytest.mark.parametrize(
    ("name", "near"),
    [
        ("Jhon", ["John"]),
        ("Jon", ["John"]),
        ("Johnn", ["John"]),
        ("Jose", ["José"]),
        ("Ama", ["Ana", "Ada"]),
        *((name, []) for name in ("john", "Ana", "Jane", "Ed", "Team 2")),
    ],
)
def test_a_near_name_is_one_letter_from_a_known_one(name, near):
    assert near_names(name, ["John", "José", "Ana", "Ada", "Al", "Team 1"]) == near
