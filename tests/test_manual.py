"""The manual says what the product does."""

import re

import pytest

import companion
from companion.wording.notes import NOTES
from companion.wording.refusals import WORDINGS
from scripts.manual import PAGES, ROOT, remade

SCRIPTING = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_examples_and_tables_are_the_real_output(page):
    assert page.read_text(encoding="utf-8") == remade(page), "Run `scripts/start.py manual`."


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_python_example_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", SCRIPTING, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.startswith("no-fit 5-4 does not fit")


@pytest.mark.parametrize("name", companion.__all__)
def test_each_name_of_the_api_exists_and_is_described(name):
    assert getattr(companion, name).__name__ == name
    assert re.search(rf"`{name}[`(]", SCRIPTING)


def test_every_error_and_note_code_is_listed():
    sources = [*(ROOT / "companion").rglob("*.py"), *(ROOT / "hardware").rglob("*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in sources)
    codes = set(re.findall(r'Refusal\(\s*"([a-z-]+)"', source))
    codes |= {kind.partition(".")[0] for kind in (*WORDINGS, *NOTES)}
    assert len(codes) > 50
    assert not [code for code in codes if f"`{code}`" not in SCRIPTING]
