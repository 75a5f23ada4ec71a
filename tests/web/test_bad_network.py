"""No page is stale without saying so, and nothing keyed is lost or entered twice."""

import random
import shutil
from itertools import product

import pytest
from playwright.sync_api import expect

from companion import Table
from companion.web import events
from companion.web.keys import KeyFile
from tests.camera.vision.scenes import photo
from tests.support.hands import BLOCKED
from tests.support.programs import wait_until
from tests.web.relay import FAULTS, QUICK_TIMERS, SPEED, Relay
from tests.web.test_pages import enter
from tests.web.thumb import Thumb

TRAIN = "new mexican-train Mom Dad Sue"
# Whether the sign is on the screen with nothing over it.
IN_SIGHT = """(id) => {
  const sign = document.getElementById(id), box = sign.getBoundingClientRect();
  sign.style.pointerEvents = "auto";
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  sign.style.pointerEvents = "";
  return top === sign;
}"""
# On the page's own timers, so that a busy machine delays it as it does the warning.
WATCH_FOR_TEN_SECONDS = f"""(total) => {{
  const isTrue = () => document.querySelector(".total").textContent.trim() === String(total);
  window.verdict = new Promise((done) => {{
    const look = () => (isTrue() || ({IN_SIGHT})("adrift")) && (done(true), true);
    const poll = setInterval(() => look() && clearInterval(poll), 20);
    setTimeout(() => look() || done(false), 10000);
  }});
}}"""


@pytest.fixture
def relay(served, monkeypatch):
    monkeypatch.setattr(events, "BEAT_SECONDS", events.BEAT_SECONDS / SPEED)
    relay = Relay(served)
    yield relay
    relay.close()


@pytest.fixture
def thumbs(phones, relay):
    made = []

    def another(link=relay.keep, path="/", **options):
        page = phones(**options)
        page.add_init_script(QUICK_TIMERS)
        made.append(Thumb(page, link))
        if path != "/":
            page.goto(relay.url + path)
        return made[-1]

    yield another
    assert [fault for thumb in made for fault in thumb.faults] == []


def sign(thumb, name, words):
    thumb.page.locator(f"#{name}", has_text=words).wait_for()
    thumb.page.wait_for_function(IN_SIGHT, arg=name)


def in_touch(thumb):
    thumb.page.locator("#adrift").wait_for(state="hidden")


def tap_without_waiting(thumb, label):
    thumb.front.get_by_role("button", name=label, exact=True).tap()


def settled(thumb):
    thumb.page.wait_for_selector("main:not([aria-busy])", state="attached")


def numbers(thumb):
    return [each.input_value() for each in thumb.front.locator("[data-number]").all()]


def scores(served):
    with Table(served.home) as table:
        return list(table.state().scores.values())


def picture(*tiles):
    return {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": photo(list(tiles), seed=1)}


def test_through_every_fault_no_score_is_old_unsaid_and_each_entry_is_made_once(
    served, relay, thumbs
):
    chance, total = random.Random(21), 0
    enter(served, "new dominican Us Them --to 1000")
    keeper, watchers = thumbs(), [thumbs(relay.watch, path) for path in ("/board", "/sheet")]
    troubles = list(product(FAULTS, (True, False)))
    chance.shuffle(troubles)
    for hands, (fault, is_heard) in enumerate(troubles, 1):
        points = chance.randint(10, 99)
        total += points
        keeper.tap("Us won", *str(points))
        relay.spoil_a_post(fault, is_heard)
        tap_without_waiting(keeper, "Done")
        wait_until(lambda: relay.is_spoilt)
        for thumb in (keeper, *watchers):
            thumb.page.evaluate(WATCH_FOR_TEN_SECONDS, total)
        assert all(each.page.evaluate("verdict") for each in (keeper, *watchers)), fault
        keeper.page.wait_for_timeout(chance.uniform(0, 3000) / SPEED)
        relay.mend()
        settled(keeper)
        for thumb in (keeper, *watchers):
            thumb.catch_up(served.keeper.state()["version"])
            in_touch(thumb)
            assert thumb.totals == [total, 0], (fault, is_heard)
        with Table(served.home) as table:
            assert table.steps() == (hands, 0)
        assert keeper.page.locator("dialog[open]").count() == 0


def test_a_quiet_table_gets_no_warning(served, thumbs):
    enter(served, TRAIN)
    watcher = thumbs()
    assert watcher.page.evaluate("""new Promise((done) => {
      const band = document.getElementById("adrift");
      setInterval(() => band.hidden || done(false), 5);
      setTimeout(() => done(true), 12000);
    })""")


def test_every_page_of_a_match_warns_of_a_power_cut_and_catches_up(served, relay, thumbs):
    enter(served, "new dominican Us Them --to 1000", *["won Us 5"] * 30)
    paths = ("/sheet", "/matches/1", "/history", "/rules", "/")
    everyone = *scoring, rules, table = [thumbs(path=path) for path in paths]
    table.tap("More")
    for thumb in everyone:
        thumb.page.evaluate("scrollTo(0, 1e6)")
    assert scoring[0].page.evaluate("scrollY") > 500
    relay.spoil("power-cut")
    enter(served, "won Us 627", "set target=888")
    for thumb in everyone:
        sign(thumb, "adrift", "Out of touch")
    relay.mend()
    for thumb in everyone:
        in_touch(thumb)
        assert ("888" if thumb is rules else "777") in thumb.page.inner_text("main")


def test_a_restored_backup_does_not_pass_for_the_match_that_was_shown(served, thumbs, tmp_path):
    enter(served, "new dominican Us Them")
    shutil.copy(served.home / "matches.db", tmp_path / "kept.db")
    enter(served, "won Us 35")
    watcher, old = thumbs(), served.keeper.state()["version"]
    served.stop()
    shutil.copy(tmp_path / "kept.db", served.home / "matches.db")
    enter(served, "won Them 20")
    served.start()
    assert served.keeper.enter("won Us 1", old).refusal == (409, "changed")
    expect(watcher.page.locator(".total")).to_have_text(["0", "20"])


def test_renewed_keys_are_told_and_the_new_link_mends_it(served, relay, thumbs):
    enter(served, TRAIN)
    keeper = thumbs()
    key = KeyFile(served.home, renew=True).keys.keep
    sign(keeper, "adrift", "This table needs its link. Scan a code")
    keeper.page.context.new_page().goto(f"{relay.url}/{key}")
    keeper.page.bring_to_front()
    in_touch(keeper)


@pytest.mark.parametrize("script", ["a ?.?. b", "throw 'too old'"])
def test_a_browser_that_cannot_run_the_scripts_still_follows(served, relay, phone, script):
    enter(served, "new dominican Us Them")
    phone.add_init_script(QUICK_TIMERS)
    phone.route(
        "**/swap.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    watcher = Thumb(phone, relay.watch)
    relay.spoil("drop")
    sign(watcher, "adrift", "Out of touch")
    enter(served, "won Us 35")
    relay.mend()
    in_touch(watcher)
    assert watcher.totals == [35, 0]


def test_a_browser_with_no_scripts_reloads(served, phones):
    enter(served, "new dominican Us Them")
    page = phones(java_script_enabled=False)
    page.goto(served.watch)
    enter(served, "won Us 35")
    expect(page.locator(".total")).to_have_text(["35", "0"], timeout=15_000)


def test_a_script_that_the_network_lost_is_fetched_again(served, phone):
    enter(served, TRAIN)
    phone.route("**/outbox.js", lambda route: route.abort(), times=1)
    phone.goto(served.keep)
    phone.wait_for_selector("main[data-following]")


def test_a_page_that_got_none_of_its_scripts_warns(served, phone):
    enter(served, TRAIN)
    phone.route("**/*.js", lambda route: route.abort())
    phone.goto(served.watch)
    assert phone.locator("#adrift").is_hidden()
    phone.evaluate("document.getAnimations().forEach((each) => (each.currentTime = 9000))")
    assert phone.locator("#adrift").is_visible()


def lose_the_answer_to_a_round(served, relay, thumbs, is_heard=True):
    enter(served, TRAIN)
    keeper = thumbs()
    keeper.tap("Add a round", "1", "2", "Next", "3", "0", "Next", "0")
    relay.spoil_a_post("drop", is_heard)
    tap_without_waiting(keeper, "Done")
    sign(keeper, "toast", "No answer yet")
    return keeper


def test_a_lost_answer_is_found_out_though_the_match_has_gone_on(served, relay, thumbs):
    keeper = lose_the_answer_to_a_round(served, relay, thumbs)
    enter(served, "round 1 1 1")
    relay.mend()
    sign(keeper, "toast", "That went in")
    keeper.catch_up(served.keeper.state()["version"])
    assert keeper.totals == [13, 31, 1]
    keeper.tap("Add a round")
    assert numbers(keeper) == ["", "", ""]


def test_a_round_that_another_keyed_first_is_not_offered_as_the_next(served, relay, thumbs):
    keeper = lose_the_answer_to_a_round(served, relay, thumbs, is_heard=False)
    enter(served, "round 12 30 0")
    relay.mend()
    settled(keeper)
    assert "nothing was entered" in keeper.text
    assert "You had keyed: Mom 12, Dad 30, Sue 0" in keeper.text
    keeper.tap("Go back", "Add a round")
    assert (numbers(keeper), scores(served)) == (["", "", ""], [12, 30, 0])


@pytest.mark.parametrize("is_heard", [True, False])
def test_a_restart_before_the_answer_makes_one_entry(served, relay, thumbs, is_heard):
    keeper = lose_the_answer_to_a_round(served, relay, thumbs, is_heard)
    served.stop()
    served.start()
    relay.mend()
    settled(keeper)
    assert scores(served) == [12, 30, 0]
    assert "nothing was entered" not in keeper.text
    assert keeper.page.locator("#panel[open]").count() == 0
    assert ("may be in already" in keeper.text) == is_heard


def test_a_panel_that_cannot_be_fetched_is_told_on_the_one_that_is_open(served, relay, thumbs):
    enter(served, TRAIN)
    keeper = thumbs()
    keeper.tap("More")
    relay.spoil("drop")
    keeper.press(keeper.front.locator("[data-ask]").first)
    sign(keeper, "toast", "No answer came")


def test_a_half_keyed_round_outlives_a_tap_above_it_and_another_page(served, thumbs):
    enter(served, TRAIN, "round 1 1 1")
    keeper = thumbs()
    keeper.tap("Add a round", "1", "2", "Next", "3", "0")
    keeper.page.touchscreen.tap(180, 10)
    keeper.page.locator("#panel").wait_for(state="hidden")
    keeper.follow("Sheet")
    keeper.follow("Table")
    keeper.tap("Add a round")
    assert numbers(keeper) == ["12", "30", ""]
    keeper.tap("Next", "5", "Done", "Add a round")
    assert (numbers(keeper), scores(served)) == (["", "", ""], [13, 31, 6])


def test_a_half_keyed_number_goes_on_where_it_was_left(served, thumbs):
    enter(served, TRAIN)
    keeper = thumbs()
    keeper.tap("Add a round", "4", "Close", "Add a round", "5", "Next", "1", "2", "Plus", "Close")
    keeper.tap("Add a round", "9", "Next", "0", "Done")
    assert scores(served) == [45, 21, 0]


def test_a_number_cannot_be_changed_while_it_waits_for_its_answer(served, relay, thumbs):
    enter(served, "new dominican Us Them")
    keeper = thumbs()
    keeper.tap("Us won", "1", "2")
    relay.spoil("stall")
    for label in ("Done", "8"):
        keeper.front.get_by_role("button", name=label, exact=True).press("Enter")
    assert numbers(keeper) == ["12"]


def test_points_left_in_a_closed_panel_are_not_offered_for_a_later_hand(served, thumbs):
    enter(served, "new dominican Us Them")
    keeper = thumbs()
    keeper.tap("Us won", "3", "5", "Close", "Them won", "3", "5", "Done", "Us won")
    assert numbers(keeper) == [""]


def test_a_count_outlives_its_form_going_and_coming_back(served, thumbs):
    enter(served, *BLOCKED, "count Ada 2")
    keeper = thumbs()
    keeper.tap("1", "1", "6")
    for line in ("undo", "redo"):
        enter(served, line)
        keeper.catch_up(served.keeper.state()["version"])
    assert numbers(keeper) == ["116"]


def test_what_is_chosen_while_the_new_match_is_redrawn_stays(served, relay, thumbs):
    keeper = thumbs(path="/new")
    relay.spoil("stall")
    keeper.page.get_by_label("Game", exact=True).select_option(label="Block")
    keeper.page.get_by_label("Player 1").fill("Ada")
    keeper.page.get_by_role("textbox", name="Target").fill("61")
    relay.mend()
    settled(keeper)
    keeper.leave_by("Start")
    with Table(served.home) as table:
        state = table.state()
    assert (state.setup.game, state.names[0], state.rules.target) == ("block", "Ada", 61)


def open_the_camera(thumb, field):
    with thumb.page.expect_file_chooser() as camera:
        thumb.front.get_by_label(f"Photograph: {field}").tap()
    return camera.value


def test_a_photo_outlives_an_entry_made_while_the_camera_was_open(served, phone):
    enter(served, *BLOCKED)
    keeper = Thumb(phone, served.keep)
    camera = open_the_camera(keeper, "Pips of Ada")
    enter(served, "score Cy 5")
    keeper.catch_up(served.keeper.state()["version"])
    camera.set_files(picture("1-1"))
    phone.wait_for_selector("#notice[open]")
    keeper.tap("Accept 2")
    assert served.keeper.state()["players"][0]["pips"] == 2


def test_a_photo_of_a_count_that_another_has_keyed_says_so(served, phone):
    enter(served, *BLOCKED)
    keeper = Thumb(phone, served.keep)
    keeper.photograph("Photograph: Pips of Ada", picture("1-1"))
    enter(served, "count Ada 2")
    keeper.catch_up(version := served.keeper.state()["version"])
    keeper.tap("Accept 2")
    sign(keeper, "toast", "no longer being asked")
    assert served.keeper.state()["version"] == version


def test_a_second_photo_waits_for_the_first(served, relay, phone):
    keeper = Thumb(phone, relay.keep)
    phone.goto(f"{relay.url}/settle?game=pip-race&players=3")
    relay.spoil("stall")
    for field, tile in (("Pips of P1", "6-4"), ("Pips of P2", "5-3")):
        open_the_camera(keeper, field).set_files(picture(tile))
    sign(keeper, "toast", "will be read next")
    relay.mend()
    for pips in (10, 8):
        phone.get_by_role("button", name=f"Accept {pips}").tap()
    assert numbers(keeper) == ["6-4", "5-3", ""]


def test_a_photo_that_did_not_get_through_can_be_sent_again(served, relay, phone):
    enter(served, *BLOCKED)
    keeper = Thumb(phone, relay.keep)
    relay.spoil("drop")
    keeper.photograph("Photograph: Pips of Ada", picture("1-1"))
    relay.mend()
    keeper.tap("Send it again", "Accept 2")
    assert served.keeper.state()["players"][0]["pips"] == 2
