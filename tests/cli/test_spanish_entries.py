"""Spanish words at the prompt, in a shell, in a file and from a phone."""

import re
import subprocess
import sys
from contextlib import nullcontext
from itertools import combinations_with_replacement
from random import Random

import click
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from companion import Match, Refusal, Table, load_rules
from companion.cli.completion import candidates
from companion.cli.confirm import confirm
from companion.cli.context import Context
from companion.cli.main import domino as group
from companion.cli.prompt.loop import Prompt
from companion.cli.prompt.text import help_text
from companion.core.model.entries import Pass
from companion.files.catalogue import catalogue
from companion.files.titles import game_title
from companion.language import speaking, use_language
from tests.support.hands import BLOCKED, CLOSED_CHAIN
from tests.web.servers import Served

PLAYERS = ("Ana", "Luis", "Eva", "José")
HALVES = ("blanco", "uno", "dos", "tres", "cuatro", "cinco", "seis")
CTRL_D = "\x04"


@pytest.fixture(params=["en", "es"])
def table_language(request):
    return request.param


@pytest.fixture
def evening(home, capsys):
    """Type lines at a prompt. Gives what was printed, and the last state."""

    def type_lines(language, *lines):
        context = Context(home)
        context.language = language
        use_language(language)
        capsys.readouterr()
        with (
            create_pipe_input() as keyboard,
            create_app_session(input=keyboard, output=DummyOutput()),
            context.table as table,
            click.Context(group, obj=context) as ctx,
        ):
            keyboard.send_text("".join(f"{line}\r" for line in lines) + CTRL_D)
            Prompt(context, ctx).run()
            printed = " ".join("".join(capsys.readouterr()).split())
            return printed, table.state() if table.version() else None

    return type_lines


def spoken(tile):
    return f"doble {HALVES[tile[0]]}" if tile[0] == tile[1] else " ".join(HALVES[n] for n in tile)


def dominican_match(seed):
    """Real tiles, dealt and played to 200. Each line comes in English and in Spanish."""
    rng, match = Random(seed), Match(load_rules("dominican"), PLAYERS)
    while not match.state.is_over:
        for english, spanish in dominican_hand(rng, match):
            yield english, spanish
            if match.enter(english).is_over:
                return


def dominican_hand(rng, match):
    tiles = rng.sample(list(combinations_with_replacement(range(7), 2)), 28)
    held = {name: tiles[seat::4] for seat, name in enumerate(PLAYERS)}
    name = match.state.ahead.turn or next(name for name in held if (6, 6) in held[name])
    tile = (6, 6) if (6, 6) in held[name] else held[name][0]
    held[name].remove(tile)
    yield f"{name}: {tile[0]}-{tile[1]}", f"sale {name} con el {spoken(tile)}"
    while match.state.phase == "playing":
        ends, hand = match.state.ends, held[match.state.turn]
        fitting = [(tile, side) for tile in hand for side in (0, 1) if ends[side] in tile]
        if not any(set(tile) & set(ends) for each in held.values() for tile in each):
            yield "blocked", rng.choice(["tranque", "tranca"])
        elif not fitting:
            yield "pass", "paso"
        else:
            tile, side = rng.choice(fitting)
            hand.remove(tile)
            english, spanish = (("left", "izquierda"), ("right", "derecha"))[side]
            yield f"{tile[0]}-{tile[1]} {english}", f"{spoken(tile)} por la {spanish}"
    while match.state.phase == "counting":
        name = PLAYERS[match.state.seats_to_count[0]]
        english = " ".join(f"{left}-{right}" for left, right in held[name])
        yield f"count {name} {english}", f"cuenta {name} {' y '.join(map(spoken, held[name]))}"


def entries_in(record):
    return record[record.index("\nnew ") :]


@pytest.mark.slow
def test_a_match_keyed_in_spanish_exports_the_same_entries(domino, evening, tmp_path):
    english, spanish = zip(*dominican_match(seed=1), strict=True)
    assert {"blocked", "pass"} <= set(english)
    typed = tmp_path / "typed.txt"
    typed.write_text("\n".join([f"new dominican {' '.join(PLAYERS)}", *english]), encoding="utf-8")
    assert domino("run", typed).status == 0
    in_english = domino("export").out

    opening = "nueva Dominicano Ana y Eva contra Luis y José"
    assert evening("es", opening, *spanish)[1].is_over
    assert entries_in(domino("--language es export 2").out) == entries_in(in_english)

    typed.write_text("\n".join([opening, *spanish]), encoding="utf-8")
    assert domino("importar", typed).status == 0
    assert entries_in(domino("export 3").out) == entries_in(in_english)


def test_shell_commands_may_be_spanish(keyed, table_language):
    def key(line):
        return keyed(f"--json --language {table_language} {line}").json

    key("nueva draw Ana y Luis a 50 puntos")
    for line in ("Ana doble seis", "robo dos", "seis cuatro", "deshacer", "deshacer", "rehacer"):
        key(line)
    assert key("estado") == key("status")
    spanish = keyed("export").out
    english = keyed("new draw Ana Luis to 50", "Ana: 6-6", "draw 2", "export").out
    assert entries_in(spanish) == entries_in(english)


@pytest.mark.parametrize("line", ["paso", "gana Ana 35", "cuenta Ana 3", "out Ana"])
def test_with_no_match_that_is_the_fault(domino, line):
    assert domino(f"--json {line}").json["error"]["code"] == "no-match"


def test_a_file_may_start_matches_and_ask_in_spanish(keyed, tmp_path):
    typed = tmp_path / "typed.txt"
    typed.write_text("nueva block Ana Luis\nAna: doble seis\npaso\nestado\n", encoding="utf-8")
    answers = keyed(f"--json ejecutar {typed}").out.splitlines()
    assert len(answers) == 4
    with Table() as table:
        assert isinstance(table.state().last.entry, Pass)


def test_a_phone_may_key_in_spanish(home):
    with Served(home) as served:
        for line in ("nueva dominican Ana Luis Eva José", "Ana: doble seis", "paso", "deshacer"):
            assert served.keeper.enter(line).status == 200
        refused = served.keeper.enter("desacer", accept_language="es")
        assert refused.refusal[1] == "usage"
        assert served.keeper.enter("seis cuatro").json["turn"] == "Eva"


def test_players_called_by_spanish_words_keep_their_names(keyed, evening, tmp_path, table_language):
    keyed("new block Paso Blanco Robo", "Paso: 6-6", "blanco 64", "robo passes")
    assert evening(table_language, "paso", "Blanco cuatro blanco")[1].ends == (0, 6)
    record = tmp_path / "record.txt"
    record.write_text(keyed("export").out, encoding="utf-8")
    copy = keyed(
        f"--home {tmp_path / 'other'} import {record}", f"--home {tmp_path / 'other'} export"
    )
    assert entries_in(copy.out) == entries_in(keyed("export 1").out)
    state = evening(table_language, "new tally Paso Robo", "robo 2", "paso 35", "deshacer")[1]
    assert state.scores == {"Paso": 0, "Robo": 2}


def test_a_score_pad_takes_short_lines(evening, table_language):
    state = evening(
        table_language,
        "nueva dominican Nosotros Ellos",
        *("Nosotros 35", "ellos 20 puntos", "10 para nosotros", "Ellos 5 pase corrido"),
        *("Nosotros 30 mano 1", "tachar 2"),
    )[1]
    assert state.side_scores == (40, 30)


def test_nosotros_is_the_team_called_us(evening):
    lines = ("new dominican Us Them", "Nosotros 35", "ganamos 20")
    assert evening("en", *lines)[1].side_scores == (55, 0)


@pytest.mark.parametrize("line", ["gana Ana 30 y 25", "a quién le toca", "seis cuatro por allá"])
def test_a_refusal_quotes_only_what_was_typed(keyed, domino, line):
    keyed("new dominican Ana Luis Eva José", "Ana: 6-6")
    answer = domino(f"--language es {line}")
    assert answer.status and not {"on", "and"} & set(re.findall(r"\w+", answer.err))


def test_a_mark_where_hands_are_won_points_to_that_entry(keyed, domino):
    keyed("new dominican Nosotros Ellos")
    assert "`gana Nosotros 35`" in domino("--language es anota Nosotros 35").err


def test_a_command_takes_the_option_that_its_refusals_name(domino):
    answer = domino("--json resolver 4 9 --regla block_award=all")
    assert answer.json == domino("--json settle 4 9 --set block_award=all").json


def test_the_word_for_a_hand_is_not_a_name_or_a_reason(evening):
    state = evening("es", "nueva mexican-train Ana Manolo", "12 0", "Ana 20 mano 1")[1]
    assert state.scores == {"Ana": 20, "Manolo": 0}


def test_the_questions_of_a_new_match_take_spanish(evening):
    printed, state = evening("es", "Dominicano", "Ana y Eva contra Luis y José", "nada", "puntos")
    assert (state.setup.game, state.names, state.rules.keyed) == ("dominican", PLAYERS, "scores")
    assert "todo" in printed
    state = evening("es", "nueva", "", "", "sale Ana con el doble seis")[1]
    assert (state.rules.keyed, state.ends) == ("all", (6, 6))


@pytest.mark.parametrize("game", sorted(catalogue("game", None)))
def test_every_game_starts_by_its_spanish_title(keyed, game):
    with speaking("es"):
        title = game_title(game)
    assert keyed(f"--json --language es nueva {title} Ana Luis Eva José").json["game"] == game


@pytest.mark.parametrize("answer", ["derecha", "d", "por el dos", "dos", "2"])
def test_which_end_takes_spanish(keyed, evening, answer):
    keyed("new pip-race Ada Ben Cy", "Ada: 0-0", "0-1 right", "1-2")
    assert evening("es", "dos blanco", answer)[1].ends == (0, 0)


def test_at_a_spanish_table_d_is_derecha_and_not_down(keyed, evening):
    keyed("new all-fives Ada Ben", "Ada: 5-5", "5-1 left", "5-2 right", "1-4", "2-6")
    keyed("5-3 up", "5-0 down")
    assert evening("es", "seis blanco", "d")[1].ends == (4, 0, 3, 0)


def test_counts_and_the_prompts_own_words_take_spanish(keyed, evening, table_language):
    keyed(*BLOCKED)
    state = evening(table_language, "doble uno", "116", "nueve", "forzar")[1]
    assert state.scores["Ada"] == 121
    state = evening(table_language, "revancha", "salir", "Ada: 6-6")[1]
    assert (state.names, state.last) == (("Ada", "Ben", "Cy"), None)


def test_a_missed_tile_is_named_in_spanish(keyed, evening):
    keyed("new block Ada Ben Cy", "Ada: 66", "61")
    assert evening("es", "cuatro cinco", "faltó cuatro uno")[1].ends == (5, 6)


@pytest.mark.parametrize("answer", ["sí", "SI", "s", "y", "no", ""])
def test_a_warning_takes_a_spanish_answer(monkeypatch, answer):
    monkeypatch.setattr("builtins.input", lambda _: answer)
    with speaking("es"), pytest.raises(Refusal) if answer in ("no", "") else nullcontext():
        confirm("", "")


def test_help_and_mistakes_offer_spanish_words(keyed, evening):
    keyed(*CLOSED_CHAIN[:4])
    assert "domino robo todas" in evening("es", "ayuda robo")[0]
    assert evening("es", "ayuda salir")[0] == evening("es", "ayuda")[0]
    assert "evening.txt" not in evening("es", "ayuda ejecutar")[0]
    assert "historial" in evening("es", "istorial")[0]
    assert "`jugadas`" in evening("es", "editar")[0]
    assert "domino draw all" in evening("en", "ayuda robo")[0]


@pytest.mark.parametrize(
    ("language", "words", "begun", "offered"),
    [
        ("es", ["robo"], "", ["todas"]),
        ("es", ["6-4"], "i", ["izquierda"]),
        ("es", ["premio"], "capicu", ["capicúa"]),
        ("es", ["arreglar"], "pu", ["puntas"]),
        ("es", ["seis", "cuatro", "por"], "", ["6"]),
        ("en", ["robo"], "", ["all"]),
        ("en", ["fix"], "e", ["ends"]),
    ],
)
def test_completion_is_in_the_tables_language(keyed, language, words, begun, offered):
    keyed("new dominican Ana Luis Eva José", "Ana: 6-6")
    with Table() as table, speaking(language):
        assert candidates(table, words, begun) == offered


@pytest.mark.parametrize("line", ["pass", "paso"])
def test_an_entry_loads_no_more_than_it_needs(keyed, line):
    keyed("new block Ana Luis", "Ana: 6-6")
    script = (
        "import sys; from companion.cli.main import execute\n"
        f"assert execute([{line!r}]) == 0\n"
        "assert 'difflib' not in sys.modules"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    ("players", "words"), [("Ana Luis Eva José", "robo, paso"), ("Nosotros Ellos", "Nosotros 35")]
)
def test_the_prompts_help_is_in_spanish(keyed, players, words):
    keyed(f"new dominican {players}")
    with Table() as table, speaking("es"):
        shown = help_text(table.state())
    assert words in shown and "deshacer" in shown
