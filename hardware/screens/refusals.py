"""What a refusal looks like, with its ways on a single press away."""

from functools import partial

from companion.core.model.entries import Count, Play
from companion.keeper.keeper import Refused
from companion.language import sentences, tr, tr_later, trc
from companion.wording.refusals import brief_reason, refusal_title
from hardware.screens.counting import recount
from hardware.ui.actions import Act
from hardware.ui.lists import Page
from hardware.ui.screen import Back, Binding, Bindings, Effect, Enter, Scene

# The ways on that a refusal names are commands. These are for a table with only buttons.
_WAYS_ON = {
    "not-saved": tr_later("Free some space on the card, and key it again."),
    "busy": tr_later("Wait a moment, and key it again."),
    "damaged-database": tr_later("Start a new match from the menu, or put back a backup."),
    "newer-database": tr_later("Upgrade Domino Companion."),
    "bad-name": tr_later("Choose another."),
}


class Notice(Page):
    reaches_menu = fleeting = True


def refusal_screen(scene: Scene, refused: Refused) -> Notice:
    refusal, command, overruling = refused.refusal, refused.command, refused.overruling
    bindings: Bindings = {Act.CONFIRM: Binding(Back, trc("a key's meaning", "ok"))}
    # A tile is insisted on from the menu, so that no stray press lays one.
    if overruling is not None and not isinstance(overruling, Play):
        bindings[Act.OVERRULE] = Binding(
            partial(Enter, overruling), trc("a key's meaning", "overrule")
        )
    if isinstance(command, Count) and (overruling or refusal.code == "impossible-count"):
        again = partial(_count_again, scene, refused, command)
        bindings[Act.CONFIRM] = Binding(again, trc("a key's meaning", "recount"))
    reason = brief_reason(refusal) if refusal.code == "bad-mend" else refusal.reason
    text = sentences(reason, tr(_WAYS_ON.get(refusal.code, "")))
    return Notice("refused", refusal_title(refusal), [text], bindings)


def _count_again(scene: Scene, refused: Refused, count: Count) -> Effect:
    if count.seat is None and count.pips:
        # They were asked for one after another, and their screens are still open.
        return Back(len(count.pips))
    return recount(scene.state, count) if refused.any_count_may_be_wrong else Back()


def error_screen() -> Notice:
    lines = [tr("Every entry that was shown is saved."), tr("The cause is in the device's log.")]
    return Notice("error", tr("Something went wrong"), lines)
