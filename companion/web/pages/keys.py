"""What lies under the keeper's thumb, for the match as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.core.model.entries import Blocked, Count, Play
from companion.core.notes import block_is_likely, may_hold_more, no_match_entry, notes
from companion.core.state import Phase, State
from companion.keeper.laying import OpenEnd, open_ends, opening_plays
from companion.keeper.offers import Action, available
from companion.keeper.questions import advice_now, count_wanted
from companion.language import any_of, tr
from companion.watch.news import News
from companion.web.pages import scoring
from companion.web.pages.model import Button, Panel, ask
from companion.wording.camera import notice_words
from companion.wording.hint import advice_line, no_match_word
from companion.wording.terms import capitalised, direction_word


class Keys(NamedTuple):
    ends: Sequence[tuple[str, OpenEnd]] = ()
    openers: Sequence[Play] = ()
    count_form: Panel | None = None
    buttons: Sequence[Button] = ()
    # Beside undo, where it never moves.
    no_match: Button | None = None
    advice: str = ""


def keys_for(state: State, camera: News | None = None) -> Keys:
    can = available(state)
    extras = _extras(state, can)
    if camera and camera.notice and camera.is_asking_in(state):
        seats = state.setup.seated
        names = [Button(state.names[s], camera.opening_by(s), primary=True) for s in seats]
        return Keys(buttons=names, advice=notice_words(camera.notice).reason)
    if camera and Action.FORGOTTEN_PASS in can and state.phase != Phase.SETTLED:
        extras.append(Button(tr("Forgot a pass"), ask=ask("forgotten-pass")))
    if wanted := count_wanted(state):
        if wanted.offered is not None:
            extras.insert(0, Button(tr("Take {pips}, uncounted", pips=wanted.offered), Count()))
        return Keys(count_form=scoring.count(state, wanted), buttons=extras)
    if Action.LAY not in can:
        return Keys(buttons=[*_pad_buttons(state, can), *extras])
    if state.phase != Phase.PLAYING:
        return Keys(openers=opening_plays(state.ahead), buttons=extras)
    advice = advice_now(state)
    return Keys(
        ends=[(_end_label(each), each) for each in open_ends(state) if any(each.plays)],
        buttons=extras,
        no_match=Button(capitalised(no_match_word(state)), no_match_entry(state)),
        advice=advice_line(advice) if advice else "",
    )


def _end_label(each: OpenEnd) -> str:
    where = any_of(map(direction_word, each.directions))
    if each.end.double:
        return tr("On the double {number}, {where}", number=each.end.number, where=where)
    return tr("On the {number}, {where}", number=each.end.number, where=where)


def _extras(state: State, can: set[Action]) -> list[Button]:
    buttons = []
    if block_is_likely(state):
        buttons.append(Button(tr("Blocked"), Blocked(), primary=True))
    elif state.phase == Phase.PLAYING and not state.rules.follows_tiles:
        # With the draws left out, the record cannot tell that a hand has ended.
        buttons += [Button(tr("Went out"), ask=ask("out")), Button(tr("Blocked"), Blocked())]
    if Action.COUNT_TOTAL in can and len(state.seats_to_count) > 1:
        buttons.append(Button(tr("Give one total"), ask=ask("total")))
    if (seat := may_hold_more(state)) is not None:
        buttons.append(
            Button(tr("{name} still has tiles", name=state.names[seat]), ask=ask("not-out"))
        )
    if any(note.code == "opener-unknown" for note in notes(state)):
        buttons.append(Button(tr("Who opened?"), ask=ask("opener")))
    return buttons


def _pad_buttons(state: State, can: set[Action]) -> list[Button]:
    if Action.ROW in can:
        return [Button(tr("Add a round"), ask=ask("row"), primary=True)]
    marks = [
        Button(
            tr("{side} scores", side=state.setup.side_name(side)),
            ask=ask("mark", seat=side),
            primary=True,
        )
        for side in state.setup.sides_seated
        if Action.MARK in can
    ]
    return [*marks, *scoring.won_buttons(state, primary=not marks)] if Action.WIN in can else []
