"""Every number whole, every name its own, and the keys in reach, on screens of any size."""

from pathlib import Path

import pytest

from companion.language import languages
from tests.web.scenes import SCENES, visit
from tests.web.thumb import Thumb

MISSHOWN = Path(__file__).with_name("misshown.js").read_text(encoding="utf-8")
SCREENS = ((320, 568), (375, 553), (390, 844), (1920, 1080))
# Whatever would have to be scrolled to, or has something else on top of it.
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const isAt = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
  return !isAt(top + 2) || !isAt(bottom - 2);
}).map((each) => `hidden: ${each.ariaLabel || each.textContent}`)"""
AT_THE_TABLE = ".top nav a, .end, .now, .lately, .keys button"
IN_VIEW = {
    **dict.fromkeys(("playing", "arms", "four-arms", "nine"), AT_THE_TABLE),
    **dict.fromkeys(("menu", "four-arms-menu", "scores-menu"), "dialog .button"),
    **dict.fromkeys(("five-round", "ten-round"), ".chosen, dialog button"),
}


@pytest.mark.parametrize("language", languages())
def test_no_number_is_cut_no_names_are_alike_and_the_keys_hide_nothing(served, phones, language):
    keeper, watcher = (
        Thumb(phones(reduced_motion="reduce", locale=language), link)
        for link in (served.keep, served.watch)
    )
    assert set(IN_VIEW) <= {scene.name for scene in SCENES}
    faults = []
    for scene, thumb in visit(served, keeper, watcher, language):
        for width, height in SCREENS[::-1]:
            thumb.page.set_viewport_size({"width": width, "height": height})
            found = thumb.page.evaluate(MISSHOWN)
            if scene.name in IN_VIEW:
                found += thumb.page.evaluate(OUT_OF_VIEW, IN_VIEW[scene.name])
            faults += [f"{scene.name} at {width}: {found}"] if found else []
    assert not faults, "\n".join(faults)
