"""The prompt's questions for a new match. Enter takes the answer in brackets."""

from collections.abc import Callable
from typing import TypeVar

from companion.cli.asking import Ask, OtherLine
from companion.cli.context import Context
from companion.core.rules import Setup
from companion.errors import Refusal
from companion.files.catalogue import catalogue
from companion.files.games import load_game, set_up
from companion.keeper.draft import Draft, games_by_last_played
from companion.language import any_of, tr
from companion.notation.new_match import is_new, parse_new
from companion.notation.parse import looks_like_an_entry
from companion.notation.words import is_number, split_words
from companion.store.history import recent_names
from companion.views.layout import clipped, wrapped
from companion.wording.terms import keying_meaning

Answer = TypeVar("Answer")


def ask_for_match(context: Context, ask: Ask, last: Setup | None) -> tuple[Setup, str]:
    """The set-up, and the first entry if that was typed in place of the last answer.

    A wrong answer is explained, and its question asked again.
    """
    games = sorted(catalogue("game", context.home))
    print("\n".join(wrapped([tr("Games: {games}", games=", ".join(games))], "  ")))
    draft = Draft.after(last)
    usual = (
        draft.setup.game
        if draft.setup.game in games
        else games_by_last_played(context.table)[0].name
    )

    def which_game() -> Draft | Setup:
        words = split_words(ask(tr("Game [{usual}]: ", usual=usual), games)) or [usual]
        begun = [game for game in games if game.startswith(words[0].lower())]
        name = begun[0] if len(begun) == 1 else words[0]
        if words[1:]:
            return set_up(parse_new([name, *words[1:]]), context.home)
        return draft.with_game(load_game(name, context.home))

    chosen: Draft | Setup = _until_sound(context, which_game)
    if isinstance(chosen, Setup):
        return chosen, ""
    counts = any_of(chosen.player_counts)
    print(tr("Name the players in the order of play, or say how many ({counts}).", counts=counts))
    seated = _until_sound(context, lambda: _with_players(context, chosen, ask))
    try:
        keyed = (
            _until_sound(context, lambda: _with_keying(seated, ask)) if seated.keyings else seated
        )
    except OtherLine as other:
        words = split_words(other.line)
        if is_new(words) or not looks_like_an_entry(words):
            raise
        return seated.setup, other.line
    return keyed.setup, ""


def _with_players(context: Context, draft: Draft, ask: Ask) -> Draft:
    offered = clipped(", ".join(draft.setup.names), 50)
    typed = ask(tr("Players [{names}]: ", names=offered), recent_names(context.table))
    parts = [name.strip() for name in typed.split(",")] if "," in typed else split_words(typed)
    words = list(filter(None, parts))
    if not words:
        return draft
    if is_number(words[0]):
        words.insert(0, "--players")
    names = set_up(parse_new([draft.setup.game, *words]), context.home).names
    return draft.with_names(names)


def _with_keying(draft: Draft, ask: Ask) -> Draft:
    ways = any_of(f"{keyed} ({keying_meaning(keyed)})" for keyed in draft.keyings)
    print("\n".join(wrapped([tr("Key {ways}?", ways=ways)])))
    typed = ask(tr("Key [{usual}]: ", usual=draft.setup.rules.keyed), draft.keyings).lower()
    if not typed:
        return draft
    for keyed in draft.keyings:
        if keyed.startswith(typed):
            return draft.with_keying(keyed)
    if looks_like_an_entry(split_words(typed) or [typed]):
        raise OtherLine(typed)
    way_on = tr("Type {choices}.", choices=any_of(draft.keyings))
    raise Refusal("usage", tr("That is not one of the choices."), way_on)


def _until_sound(context: Context, question: Callable[[], Answer]) -> Answer:
    while True:
        try:
            return question()
        except Refusal as refusal:
            context.refuse(refusal)
