"""The pages while a camera watches, and a photo of the chain, in a real browser."""

from companion.errors import Fact
from tests.camera.vision.stills import saved_in, stills
from tests.support.cameras import as_if_watching
from tests.web.test_pages import enter
from tests.web.thumb import Thumb

PLAYS = ("6-6", "6-4", "4-1")
OPENED = ("new partners Ada Ben Cy Di", "Ada: 6-6")


def test_a_photo_of_the_chain_is_shown_before_it_changes_anything(served, phone, tmp_path):
    enter(served, *OPENED, "6-4 left")
    thumb, file = Thumb(phone, served.keep), saved_in(tmp_path, stills(*PLAYS))[-1]
    thumb.tap("More")
    thumb.photograph("Photo of the chain", file)
    assert "Not in the record: 4-1. The ends are 1 and 6." in thumb.text
    assert served.keeper.state()["ends"] == [4, 6]
    thumb.tap("Put it right")
    assert (served.keeper.state()["ends"], thumb.faults) == ([1, 6], [])
    assert not phone.locator("dialog[open]").count()
    assert served.watcher.ask("POST", "/photo/chain", file.read_bytes()).status == 403


def test_only_the_keep_key_sees_what_the_camera_sees(served, phone):
    enter(served, *OPENED)
    assert served.keeper.ask("GET", "/camera/picture").status == 204
    with as_if_watching(served.home, pixels=stills(*PLAYS)[1]):
        for path in ("/camera", "/camera/picture"):
            assert served.watcher.ask("GET", path).status == 403
        assert b"/camera" not in served.watcher.ask("GET", "/").body
        assert served.keeper.ask("GET", "/camera/picture").headers["cache-control"] == "no-store"
        thumb = Thumb(phone, served.keep)
        thumb.follow("Aim it")
        phone.wait_for_selector("#aim[src]")
        assert phone.locator("#aim").evaluate("p => p.decode().then(() => p.naturalWidth)") > 600
    phone.wait_for_selector("#no-picture")
    assert thumb.faults == []


def test_the_page_follows_the_cameras_news_and_answers_its_question(served, phone):
    enter(served, OPENED[0])
    thumb = Thumb(phone, served.keep)
    with as_if_watching(served.home, Fact("dark")) as tell:
        phone.wait_for_selector(".lens:has-text('too dark')")
        tell(Fact("who-opens", tile="6-6", halves=[6, 6]))
        phone.wait_for_selector(".lens:has-text('Who laid 6-6?')")
        thumb.tap("Ben")
        assert "The camera is watching." in thumb.text
        thumb.lay("6-4")
        thumb.tap("Forgot a pass")
        thumb.press(thumb.front.get_by_role("button", name="Cy"))
        assert served.keeper.state()["turn"] == "Ada"
    phone.wait_for_selector(".lens", state="detached")


def test_a_photo_that_would_remove_a_tile_offers_the_safe_choice_first(served, phone, tmp_path):
    enter(served, *OPENED, "6-4 left", "4-1", "1-3")
    thumb, file = Thumb(phone, served.keep), saved_in(tmp_path, stills(*PLAYS))[-1]
    thumb.tap("More")
    thumb.photograph("Photo of the chain", file)
    assert "This would remove 3-1 from the record." in thumb.text
    choices = phone.locator("#notice .buttons .button").all_inner_texts()
    assert choices == ["Leave the record as it is", "Remove 3-1"]
    assert served.keeper.state()["ends"] == [3, 6]
    thumb.tap("Remove 3-1")
    assert served.keeper.state()["ends"] == [1, 6]
