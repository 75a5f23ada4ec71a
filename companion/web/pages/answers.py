"""The keeper's questions and refusals, with a button for each way on."""

from companion.core.model.entries import Count, Play
from companion.core.state import State
from companion.errors import Refusal
from companion.keeper.keeper import Refused
from companion.keeper.offers import Action, available
from companion.keeper.questions import Question, Topic
from companion.language import tr, tr_later
from companion.web.pages.given import carried
from companion.web.pages.model import Button, Group, Panel, ask, listing
from companion.wording.echo import brief_echo
from companion.wording.hint import advice_line
from companion.wording.refusals import brief_reason, refusal_title
from companion.wording.terms import direction_word

# The ways on that a refusal names are commands. These are for a table with only a page.
_WAYS_ON = {
    "not-saved": tr_later("Free some space where the scores are kept, and key it again."),
    "busy": tr_later("Wait a moment, and key it again."),
    "damaged-database": tr_later("Start a new match, or put back a backup."),
    "newer-database": tr_later("Upgrade Domino Companion."),
}


def refusal_lines(refusal: Refusal) -> list[str]:
    # In full, this one quotes a move as it would be typed.
    reason = brief_reason(refusal) if refusal.code == "bad-mend" else refusal.reason
    return list(filter(None, [reason, tr(_WAYS_ON.get(refusal.code, ""))]))


def notice(refusal: Refusal) -> Panel:
    return Panel(refusal_title(refusal), refusal_lines(refusal), is_refusal=True)


def outdated(state: State | None) -> Panel:
    lines = [tr("The match changed just before that, so nothing was entered.")]
    if state and (latest := brief_echo(state)):
        lines.append(tr("Latest: {entry}", entry=latest))
    return Panel(tr("Look again"), lines, is_refusal=True)


def asked(state: State, question: Question) -> Panel:
    if question.topic != Topic.WHICH_END:
        lightest = state.setup.asks_for_lightest and question.topic == Topic.WHO_BLOCKED
        title = tr("Whose hand was lightest?") if lightest else question.refusal.reason
        return listing(title, [Button(answer.name, answer.entry) for answer in question.answers])
    buttons = [
        Button(
            tr("On the {number}", number=answer.number),
            answer.entry,
            note="" if answer.direction is None else direction_word(answer.direction),
        )
        for answer in question.answers
    ]
    advice = [advice_line(question.advice)] if question.advice else []
    return listing(tr("{tile} on which end?", tile=question.tile), buttons, advice)


def refused(state: State, outcome: Refused) -> Panel:
    command, can, ways = outcome.command, available(state), []
    if isinstance(command, Count) and outcome.any_count_may_be_wrong:
        again = ask("recount", refused=carried(command, state), hand=command.hand)
        ways.append(Button(tr("Count again"), ask=again, primary=True))
    if isinstance(command, Play) and Action.MEND in can:
        ways.append(Button(tr("Fix a move"), ask=ask("moves")))
    if isinstance(command, Count) and Action.NOT_OUT in can:
        ways.append(Button(tr("They were not out"), ask=ask("not-out")))
    if outcome.overruling:
        ways.append(Button(tr("Overrule"), outcome.overruling))
    panel = notice(outcome.refusal)._replace(groups=[Group("", ways)])
    if not (isinstance(command, Play) and outcome.missed):
        return panel
    missed = [Button(str(play.tile), play, field="missed") for play in outcome.missed]
    return panel._replace(
        groups=[Group(tr("Was one of these laid just before?"), missed), *panel.groups],
        hidden={"refused": carried(command, state)},
    )
