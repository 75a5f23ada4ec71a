"""Where a command's language comes from, and what stays the same whichever it is."""

import errno
import json
import os
import sqlite3
from contextlib import closing

import pytest

from companion.language import speaking
from companion.language.causes import cause_of
from tests.support.hands import BLOCKED
from tests.support.processes import run_domino
from tests.support.spanish import in_spanish, on_one_line

NO_MATCH = "There is no match yet."
# What JSON says to people.
SENTENCES = {"say", "message", "hint", "title", "rules", "remarks"}
A_MATCH = [*BLOCKED, "count 2 116 8", "Ben: 6-6", "5-4", "6-4", "score Cy +5", "undo", "redo"]


@pytest.fixture
def spoken(domino):
    def language(options=""):
        said = domino(f"{options} status").err
        return "en" if NO_MATCH in said else in_spanish(NO_MATCH) in said and "es"

    return language


@pytest.fixture
def settings(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ("LANG=es_DO.UTF-8", "es"),
        ("LANG=es", "es"),
        ("LANG=es_ES@euro", "es"),
        ("LANG=en_US.UTF-8 LC_MESSAGES=es_PR.UTF-8", "es"),
        ("LANG=es_CU.UTF-8 LC_ALL=en_GB.UTF-8", "en"),
        ("LANG=en_US.UTF-8 LANGUAGE=fr:es:en", "es"),
        ("LANGUAGE=es LC_ALL=C", "en"),
        ("LANG=fr_FR.UTF-8", "en"),
        ("LANG=../../es", "en"),
        ("LANG=C.UTF-8", "en"),
    ],
)
def test_the_locale_chooses(spoken, monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for each in variables.split():
        monkeypatch.setenv(*each.split("="))
    assert spoken() == language


@pytest.mark.parametrize("name", ["es", "ES", "es-419", "es_DO.UTF-8", "Español", "espanol"])
def test_the_option_takes_a_code_a_locale_or_a_name(spoken, name):
    assert spoken(f"--language {name}") == spoken(f"--language={name}") == "es"


def test_the_option_beats_the_setting_which_beats_the_locale(spoken, settings, monkeypatch):
    settings.write_text('language = "es"')
    assert (spoken(), spoken("--language en")) == ("es", "en")
    monkeypatch.setenv("LANGUAGE", "es")
    settings.write_text('language = "en"')
    assert spoken() == "en"


def test_the_setting_is_that_of_the_home_named(spoken, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "es"')
    assert (spoken(), spoken(f"--home {tmp_path}")) == ("en", "es")


def test_an_unknown_language_names_those_that_there_are(domino, settings):
    by_option = domino("--language fr status")
    settings.write_text('language = "fr"')
    by_setting = domino("new draw Ada Ben")
    assert (by_option.status, by_setting.status) == (2, 1)
    for answer in (by_option, by_setting):
        assert "en (English) or es (Español)" in on_one_line(answer.err)


def test_another_setting_s_fault_is_told_in_the_language_set(domino, settings):
    settings.write_text('language = "es"\nvolume = 9')
    said = in_spanish("{key} cannot be {value}.", key="volume", value="")
    assert said.rstrip(" .") in on_one_line(domino("new draw Ada Ben").err)


@pytest.mark.parametrize("line", ["--help", "rules dominican", "claim", "Nosotros 35"])
def test_spanish_is_legible_in_an_ascii_terminal(keyed, line):
    keyed("new dominican Nosotros Ellos")
    shown = {}
    for locale in ("C.UTF-8", "POSIX"):
        done = run_domino("--language", "es", *line.split(), env=os.environ | {"LC_ALL": locale})
        shown[locale] = (done.stdout + done.stderr).decode()
        run_domino("undo")
    plain = str.maketrans("áéíóúüñÁÉÍÓÚÑ«»", 'aeiouunAEIOUN""', "¿¡")
    assert shown["POSIX"].isascii()
    assert shown["POSIX"] == shown["C.UTF-8"].translate(plain)


def test_the_system_s_errors_are_worded_too():
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with speaking("es"):
        assert cause_of(full) == in_spanish("No space left on device")
        assert "EPROTO" in cause_of(OSError(errno.EPROTO, "Protocol error"))
    assert cause_of(full) == full.strerror


def without_sentences(data):
    if isinstance(data, dict):
        return {key: key in SENTENCES or without_sentences(data[key]) for key in data}
    return [*map(without_sentences, data)] if isinstance(data, list) else data


def test_json_records_and_the_database_are_the_same_in_each_language(domino, tmp_path, monkeypatch):
    monkeypatch.setattr("time.strftime", lambda *_: "2026-01-02 03:04:05")
    monkeypatch.setattr("companion.store.matches._fresh_identity", lambda: "0" * 32)
    reports = ("status", "hint", "moves", "explain", "games", "rules", "history", "stats", "staus")
    found, sayings = {}, set()
    for language in ("en", "es"):
        options = f"--home {tmp_path / language} --language {language}"
        answers = [domino(f"{options} --json {line}").json for line in (*A_MATCH, *reports)]
        answers.append(json.loads(domino(f"{options} export --format json").out))
        record = domino(f"{options} export").out
        with closing(sqlite3.connect(tmp_path / language / "matches.db")) as database:
            found[language] = without_sentences(answers), record, list(database.iterdump())
        sayings.add(answers[1]["say"])
    assert len(sayings) == 2
    for english, spanish in zip(*found.values(), strict=True):
        assert english == spanish
