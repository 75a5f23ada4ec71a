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
def test_examples_are_the_real_output(page):
    assert page.read_text(encoding="utf-8") == remade(page), "Run `scripts/start.py manual`."


def leads_somewhere(target, anchor):
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert leads_somewhere(page.parent / path if path else page, anchor), (path, anchor)


def test_pages_named_in_the_source_exist():
    source = "".join(
        path.read_text(encoding="utf-8")
        for folder in ("companion", "config", "hardware", "scripts")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".sh", ".toml", ".html", ".js")
    )
    named = re.findall(r"(docs/[\w-]+\.md)#?([\w-]*)", source)
    assert named
    assert not [
        (path, anchor) for path, anchor in named if not leads_somewhere(ROOT / path, anchor)
    ]


def test_the_readme_lists_every_page():
    contents = (ROOT / "README.md").read_text(encoding="utf-8").partition("## The manual")[2]
    assert not [page for page in (ROOT / "docs").glob("*.md") if f"/{page.name})" not in contents]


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
