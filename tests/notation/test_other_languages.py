"""Entries in Spanish, and what holds for any language's list of words."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from companion import Match, Refusal, load_rules
from companion.cli.command_words import COMMAND_WORDS
from companion.core.model.entries import PlainEntry, Step
from companion.core.rules.choices import Keyed
from companion.core.scoring.bonuses import BONUSES
from companion.language import languages, speaking
from companion.notation.fix_clauses import FIX_CLAUSES
from companion.notation.grammar import ENTRY_WORDS, GRAMMAR
from companion.notation.localize import as_said
from companion.notation.parse import parse
from companion.notation.record_lines import RECORD_FORMAT, write
from companion.notation.tiles import NUMBERS
from companion.notation.vocabulary import FIRST_WORDS, FOLLOWING, folded, vocabulary_of
from companion.notation.words import Recorded, split_words
from tests.support.any_entries import FORMS, PAD_FORMS, any_entry

NAMES = ("Ana", "Luis", "María José", "Juan")
WORDS_AS_NAMES = ("Paso", "Blanco", "Robo", "Ana")
each_language = pytest.mark.parametrize("code", languages()[1:])


def pairs(text):
    """Each row is some lines in Spanish, then the English."""
    rows = (row.split(" = ") for row in text.strip().split("\n"))
    return [(line.strip(), english) for lines, english in rows for line in lines.split(" | ")]


SAID = pairs("""
    paso | PASÓ | no llevo | ¡paso! = pass
    Ana pasa | pasa Ana | Ana: paso | paso --de Ana = Ana: pass
    robo = draw
    robo dos | roba 2 fichas = draw 2
    robo todas = draw all
    tranque | tranca | se trancó | trancado = blocked
    tranque --forzar = blocked --force
    doble seis | doble 6 | el doble seis | salgo con el doble seis = 6-6
    seis cuatro | seis-cuatro | seis y cuatro | seis con cuatro | 6 cuatro = 6-4
    blanco | doble blanco | blanca blanca = 0-0
    seis blanco = 6-0
    sale Ana con el doble seis | Ana sale con el 6-6 | Ana doble seis = Ana: 6-6
    maria jose seis cuatro por el seis | juega María José 64 al 6 = María José: 6-4 on 6
    64 por la izquierda | seis cuatro izq = 6-4 left
    60 por blanco = 6-0 on 0
    derecha blanco = right 0
    dominó Ana | domino Ana | Ana se pegó | Ana: ¡me pegué! = out Ana
    capicúa Ana | Ana capicua | premio capicúa Ana = claim capicua Ana
    pase corrido Luis | paso redondo Luis = claim paso-corrido Luis
    cuenta Ana doce | cuenta Ana 12 puntos = count Ana 12
    cuenta Ana el seis cuatro y el doble dos = count Ana 6-4 2-2
    gana Ana 35 | Ana ganó con 35 puntos = won Ana 35
    puntos Ana -10 por un paso falso = score Ana -10 por un paso falso
    tachar 2 | tachar mano 2 = strike 2
    seis doble = 6-6
    as dos = 1-2
    Ana tiene 20 = count Ana 20
    Ana hizo capicúa = claim capicua Ana
    deshacer = undo
    rehacer tres = redo 3
    corregir antes de 3 seis cuatro = mend before 3 6-4
    corregir 3 seis cuatro luego paso = mend 3 6-4 then pass
    corregir 3 pasa Ana = mend 3 Ana: pass
    arreglar puntas seis cuatro turno Ana = fix ends 6 4 turn Ana
    ajustar meta=150 | ajustar meta a 150 = set target=150
    relevo Ana por Eva | relevo Ana Eva = seat Ana Eva
    entra Blanco con 40 = join Blanco 40
    se va Luis | Luis se va = leave Luis
""")
BESIDE_SUCH_NAMES = pairs("""
    paso = pass
    robo 2 = draw 2
    blanco = 0-0
    blanco seis = 0-6
    paso 64 | Paso seis cuatro = Paso: 6-4
    Paso paso | pasa Paso = Paso: pass
    Blanco: blanco = Blanco: 0-0
    Robo robo = Robo: draw
    cuenta Blanco 12 = count Blanco 12
    dominó Paso | Paso dominó = out Paso
""")


@pytest.mark.parametrize("table", ["en", "es"])
@pytest.mark.parametrize(("spanish", "english"), SAID)
def test_spanish_is_understood_at_any_table(table, spanish, english):
    with speaking(table):
        assert parse(spanish, NAMES) == parse(english, NAMES)


@pytest.mark.parametrize(("spanish", "english"), BESIDE_SUCH_NAMES)
def test_a_word_may_be_a_players_name_too(spanish, english):
    assert parse(spanish, WORDS_AS_NAMES) == parse(english, WORDS_AS_NAMES)


@pytest.mark.parametrize("line", ["se pasó", "me paso", "se trancó", "el doble seis"])
def test_a_small_word_is_not_the_start_of_a_name(line):
    assert parse(line, ("Sergio", "Mercedes", "Elena")).by is None


def test_a_word_that_is_part_of_a_name_may_still_be_the_name():
    assert parse("Blanco seis cuatro", ("Ana", "Pedro Blanco")).by == 1


@pytest.mark.parametrize("names", [("Us", "Them"), ("Nosotros", "Ellos")])
@pytest.mark.parametrize("line", ["gana Ellos 35", "won them 35", "ellas ganan 35"])
def test_the_two_teams_answer_in_either_language(names, line):
    assert parse(line, names) == parse(f"won {names[1]} 35", names)
    assert parse("entra Nosotras", names).name == "Nosotras"


@pytest.mark.parametrize(
    ("line", "code", "quoted"),
    [
        ("pazo", "usage", "pazo"),
        ("historial", "usage", "historial"),
        ("robo muchas", "bad-number", "muchas"),
        ("64 por", "bad-tile", "64 por"),
        ("seis catorce", "bad-tile", "catorce"),
        ("dominó Eva", "unknown-player", "Eva"),
        ("paso --forsar", "usage", "--forzar"),
        ("arreglar puntos 3", "usage", "puntas"),
        ("desacer", "usage", "deshacer"),
        ("gana", "usage", "`gana Norte 35`"),
    ],
)
def test_a_refusal_speaks_of_spanish_words(line, code, quoted):
    with speaking("es"):
        with pytest.raises(Refusal) as refused:
            parse(line, NAMES)
        assert refused.value.code == code
        assert quoted in f"{refused.value.reason} {refused.value.way_on}"


@pytest.mark.parametrize("record_format", [1, RECORD_FORMAT])
def test_an_exported_record_is_read_in_english_alone(record_format):
    with pytest.raises(Refusal):
        parse(Recorded(["paso"], record_format), NAMES)


@each_language
@pytest.mark.parametrize("names", [NAMES, WORDS_AS_NAMES])
def test_every_kind_of_entry_is_said_in_words_that_read_back(code, names):
    rng, kinds = Random(16), set()
    state = Match(load_rules("block"), names).state
    more = ["fill {name} {pips}", "out {name} {pips}", "adjust 1 2 {pips}", "adjust 2 1 drop"]
    more += ["mend glimpse {name} 6-4", "mend drop glimpse {name}", "seat {name} Eva --same"]
    more += ["mend before 2 6-1 --end 3=left", "claim double {name} --hand 2"]
    for form in sorted({*FORMS, *PAD_FORMS, *more}) * 4:
        line = any_entry(rng, state, [form])
        try:
            entry = parse(line, names)
        except Refusal:
            continue
        with speaking(code):
            said = as_said(line if isinstance(entry, Step) else write(entry, names), names)
        assert parse(said, names) == entry, said
        untranslated = set(split_words(said)) & {*ENTRY_WORDS, *FIX_CLAUSES, "on", "--force"}
        assert not untranslated, said
        kinds.add(type(entry))
    assert kinds == {*get_args(PlainEntry), Step}


@each_language
def test_any_jumble_of_words_is_read_or_refused(code):
    lists = [each for section in vocabulary_of(code).sections.values() for each in section.values()]
    words = [*(each[0] for each in lists), *WORDS_AS_NAMES, "6-4", "12", "Ana:", '"', "--", "!"]
    rng, read = Random(16), 0
    for _ in range(1500):
        line = " ".join(rng.choices(words, k=rng.randint(1, 4)))
        with speaking(code), suppress(Refusal):
            read += parse(line, rng.choice([WORDS_AS_NAMES, ()])) is not None
    assert read > 50


@each_language
def test_a_word_list_leaves_nothing_out(code):
    sections = vocabulary_of(code).sections
    options = {name for _, _, *lists in GRAMMAR.values() for each in lists for name in each}
    wanted = {
        FIRST_WORDS: {*COMMAND_WORDS, *ENTRY_WORDS},
        ("numbers",): set(NUMBERS),
        ("clauses",): set(FIX_CLAUSES),
        ("bonuses",): set(BONUSES),
        ("settings",): set(Keyed),
        ("options",): options,
    }
    for names, words in wanted.items():
        assert not words - {word for name in names for word in sections[name]}


@each_language
def test_no_word_means_two_things_in_one_place(code):
    words = vocabulary_of(code)
    places = [(*FIRST_WORDS, "bonuses", "numbers"), *FOLLOWING.values()]
    for place in (*places, *((section,) for section in words.sections)):
        for section in place:
            for english, phrases in words.sections[section].items():
                for phrase in phrases:
                    assert words.take(phrase.split(), *place) == (english, len(phrase.split()))


@each_language
def test_no_word_is_hidden_by_an_english_one(code):
    english = {*COMMAND_WORDS, *ENTRY_WORDS}
    for section in FIRST_WORDS:
        for meant, phrases in vocabulary_of(code).sections[section].items():
            assert not set(map(folded, phrases)) & (english - {meant})


def test_a_language_with_no_list_is_keyed_in_english():
    assert vocabulary_of("xx").word_for("pass", "entries") == "pass"
