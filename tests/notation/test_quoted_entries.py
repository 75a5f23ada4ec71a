"""What a catalogue tells people to type can be typed, and means what the English does."""

import re
from itertools import product

import pytest

from companion import Refusal
from companion.cli.command_words import COMMAND_WORDS
from companion.cli.entry_help import ENTRIES
from companion.files.new_line import read_new
from companion.language import language_file, languages, speaking
from companion.notation.localize import example_said, said
from companion.notation.new_match import is_new
from companion.notation.parse import in_english, parse
from companion.notation.words import split_words
from scripts.catalogues import read_catalogue

NAMES = ("North", "East", "South", "West", "Us", "Them")
PROMPTS_OWN = ("quit", "force", "again", "missed", "help")
ABOUT_A_RECORDS_OWN_LINES = ("The record is cut off before its `new` line.",)
# What is tried in a blank, such as NAME or {tile}, until the English can be read.
FILLINGS = ("Ada", "2", "6-4", "capicua", "target=50")
BLANK = re.compile(r"\{\w+\}|\b[A-ZÁÉÍÓÚÑ]+\b(?:\.\.\.)?")


def quotations(code):
    """Each line in backticks or among the examples, with its translation."""
    for message in read_catalogue(language_file(code, "po")):
        forms = message.string if message.pluralizable else [message.string]
        for place, form in enumerate(forms):
            english = message.id[bool(place)] if message.pluralizable else message.id
            if not (english and form) or english in ABOUT_A_RECORDS_OWN_LINES:
                continue
            if message.context == "a command":
                yield english, form
                continue
            lines = [re.findall("`([^`]+)`", text) for text in (english, form)]
            assert len(lines[0]) == len(lines[1]), form
            yield from zip(*lines, strict=True)


def words_of(line, fillings=None):
    fillings = iter(fillings or ())
    filled = BLANK.sub(lambda blank: next(fillings, blank[0]), line)
    return split_words(re.sub(r"^domino (--json )?", "", filled))


def entry_in(words, names):
    try:
        return parse(words, [*names, "Ada"])
    except Refusal:
        return None


def faults_in(english, translated):
    first, *others = words_of(english) or [""]
    if first in (*COMMAND_WORDS, *PROMPTS_OWN) and words_of(translated)[0] != said(
        "commands", first
    ):
        yield "starts with another word"
    if is_new([first, *others]) and others and not BLANK.search(english):
        new = read_new(in_english(words_of(translated), ())[1:], None)
        meant = read_new(others, None)
        names = tuple(map(example_said, meant.names))
        if (new.game.lower(), *new[1:]) != (meant.game.lower(), names, meant.settings):
            yield "starts another match"
        return
    for fillings in product(FILLINGS, repeat=len(BLANK.findall(english))):
        entry = first not in ("new", *PROMPTS_OWN) and entry_in(words_of(english, fillings), NAMES)
        if entry not in (None, False):
            read = entry_in(words_of(translated, fillings), map(example_said, NAMES))
            if type(read) is not type(entry) or without_reason(read) != without_reason(entry):
                yield "is another entry"
            return


def without_reason(entry):
    return {key: value for key, value in entry._asdict().items() if key not in ("reason", "name")}


@pytest.mark.parametrize("code", languages()[1:])
def test_each_quoted_entry_can_be_read(code):
    lines = set(quotations(code))
    with speaking(code):
        faults = [(*pair, fault) for pair in sorted(lines) for fault in faults_in(*pair)]
    assert not faults
    assert any(english == "undo" for english, _ in lines)


@pytest.mark.parametrize(
    ("english", "translated"),
    [
        ("undo", "undo"),
        ("domino history", "domino historia"),
        ("fix turn NAME", "arreglar vez NOMBRE"),
        ("{name}: pass", "{name}: robo"),
        ("domino new block Ada Ben", "domino nueva muggins Ada Ben"),
    ],
)
def test_a_wrong_quotation_would_be_found(english, translated):
    with speaking("es"):
        assert list(faults_in(english, translated))


@pytest.mark.parametrize("code", languages()[1:])
def test_each_entrys_examples_can_be_read(code):
    lines = [line for each in ENTRIES.values() for line in each.examples if isinstance(line, str)]
    with speaking(code):
        assert not [line for line in lines if list(faults_in(line, example_said(line)))]
