"""Each catalogue is whole, and so is what it compiles to."""

import ast
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog

from companion.language import all_of, any_of, language_code, languages, speaking
from scripts import catalogues
from scripts.catalogues import FOLDER, compiled, faults, read_catalogue, updated_text

each_catalogue = pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*.po")), ids=lambda path: path.name
)
SAMPLE = r"""msgid ""
msgstr ""
"Language: es\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgctxt "a key"
msgid "pass"
msgstr "pasa"

msgid "pass"
msgstr "paso"

msgid "{name} said \"no\"."
msgstr "{name} dijo \"no\"."

msgid "{n} tile"
msgid_plural "{n} tiles"
msgstr[0] "una ficha"
msgstr[1] "{n} fichas"
"""


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """Write a catalogue, with a change, for a product that has only these four messages."""
    source = Catalog()
    source.add("pass", context="a key")
    for message in ("pass", '{name} said "no".', ("{n} tile", "{n} tiles")):
        source.add(message)
    monkeypatch.setattr(catalogues, "source_messages", lambda: source)

    def written(old="", new=""):
        assert old in SAMPLE
        (tmp_path / "es.po").write_bytes(SAMPLE.replace(old, new).encode())
        return tmp_path / "es.po"

    return written


@each_catalogue
def test_every_message_is_translated_with_its_placeholders(path):
    assert faults(path) == [], "run `scripts/start.py languages`, and translate what it lists"


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    def messages(data):
        # The header names the version of Babel.
        return {**GNUTranslations(BytesIO(data))._catalog, "": ""}

    kept = path.with_suffix(".mo").read_bytes()
    assert messages(kept) == messages(compiled(path)), "run `scripts/start.py languages`"
    assert path.stem in languages()
    with speaking(path.stem):
        assert language_code() == path.stem


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("", "", []),
        ('msgid "pass"\nmsgstr "paso"\n', "", ["missing"]),
        ('"a key"', '"a button"', ["missing", "obsolete"]),
        ('"paso"', '""', ["untranslated"]),
        ('msgctxt "a key"', '#, fuzzy\nmsgctxt "a key"', ["fuzzy"]),
        ("{name} dijo", "{nombre} dijo", ["placeholders differ"]),
        ("{name} dijo", "Dijo", ["placeholders differ"]),
        ("{name} dijo", "{name dijo", ["placeholders differ"]),
        ('"paso"', '"paso {name}"', ["placeholders differ"]),
        ("{n} fichas", "{m} fichas", ["placeholders differ"]),
        ('"una ficha"', '""', ["plural forms differ"]),
    ],
)
def test_the_check_finds_each_fault(sample, old, new, found):
    assert [fault.partition(":")[0] for fault in faults(sample(old, new))] == found


def test_an_update_keeps_translations_and_marks_a_reworded_message(sample):
    assert updated_text(sample()) == SAMPLE
    path = sample("{name} said", "{name} says")
    path.write_text(updated_text(path), encoding="utf-8")
    assert faults(path) == ["""fuzzy: '{name} said "no".'"""]
    assert "dijo" in path.read_text(encoding="utf-8")


def test_a_new_language_starts_with_every_message_and_its_own_plurals(sample):
    path = sample().with_name("pl.po")
    path.write_text(updated_text(path), encoding="utf-8")
    assert [fault.partition(":")[0] for fault in faults(path)] == ["untranslated"] * 4
    assert read_catalogue(path).num_plurals == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"paso"', '""'),
        ('\n\nmsgid "pass"', '\n\n#, fuzzy\nmsgid "pass"'),
        ('msgid "pass"\nmsgstr "paso"\n\n', ""),
    ],
)
def test_an_unfinished_message_is_shown_in_english(sample, old, new):
    assert GNUTranslations(BytesIO(compiled(sample(old, new)))).gettext("pass") == "pass"


def test_spanish_joins_a_list_by_the_sound_of_its_last_word():
    with speaking("es"):
        assert all_of(["Ana", "Luis", "Rosa"]) == "Ana, Luis y Rosa"
        assert all_of(["Ana", "Inés"]) == "Ana e Inés"
        assert any_of(["seis", "siete"]) == "seis o siete"
        assert any_of(["siete", "ocho"]) == "siete u ocho"


def test_no_message_hides_inside_an_f_string():
    """Before Python 3.12, the search for messages cannot see into one."""
    known = {(each.context, each.id) for each in catalogues.source_messages()}
    sources = (
        p for name in ("companion", "hardware") for p in (catalogues.ROOT / name).rglob("*.py")
    )
    hidden = set()
    for text in (node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))):
        for call in ast.walk(text) if isinstance(text, ast.JoinedStr) else ():
            name = getattr(getattr(call, "func", None), "id", "")
            words = [
                each.value for each in getattr(call, "args", ()) if isinstance(each, ast.Constant)
            ]
            if name in ("tr", "trc", "trn") and words:
                keys = {
                    "tr": (None, words[0]),
                    "trc": tuple(words),
                    "trn": (None, tuple(words[:2])),
                }
                hidden.add(keys[name])
    assert hidden - known == set()
