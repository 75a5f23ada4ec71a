"""The forms that need no match: a new one, and settling a block."""

from collections.abc import Iterator
from itertools import groupby

from companion.core.rules import Rules, Setup
from companion.core.rules.choices import Keyed
from companion.core.rules.conflicts import player_counts
from companion.core.rules.players import numbered_names
from companion.core.rules.settings import SETTINGS, Kind
from companion.core.state import State
from companion.errors import Refusal
from companion.files.games import all_games
from companion.files.titles import game_title
from companion.keeper import settling
from companion.keeper.draft import Draft, games_by_last_played, house_rules
from companion.keeper.history import recent_names
from companion.keeper.questions import Topic
from companion.keeper.table import Table
from companion.language import tr, trc, trn
from companion.web.pages import scoring
from companion.web.pages.answers import refusal_lines
from companion.web.pages.forms import count_text
from companion.web.pages.given import Given, game_among, number, optional_number
from companion.web.pages.model import Field, Panel, camera
from companion.wording.rules_text import rules_lines
from companion.wording.settings import choice_name, meaning, setting_name
from companion.wording.terms import capitalised, keying_name

MOST_NAMES_SUGGESTED = 30
_OWN_FIELDS = ("target", "hands", "keyed", "chain")
# What these mean is told in the words of a game's file.
_MEANT_FOR_FILES = ("deal", "bonus_can_win")
_RULES = [
    key for key, (kind, _) in SETTINGS.items() if kind != Kind.NUMBERS and key not in _OWN_FIELDS
]


def _rule_field(setup: Setup, key: str) -> Field:
    kind, choices = SETTINGS[key]
    now = setup.tiles_each if kind == Kind.DEAL else getattr(setup.rules, key)
    options = [(choice, choice_name(choice)) for choice in choices]
    if kind == Kind.SWITCH:
        options = [(False, trc("a setting", "off")), (True, trc("a setting", "on"))]
    note = "" if key in _MEANT_FOR_FILES else meaning(key)
    return Field(f"rule-{key}", setting_name(key), now, options, note=note)


def _has_own_deal(given: Given) -> bool:
    """`dealt` is what the game gave for the players then shown, which may since have changed."""
    return given.get("shown") == given.get("game") and given.get("rule-deal") != given.get("dealt")


def _given_rules(setup: Setup, given: Given) -> Iterator[tuple[str, object]]:
    for key in _RULES:
        field = _rule_field(setup, key)
        if field.name in given and (key != "deal" or _has_own_deal(given)):
            text, values = given[field.name], {str(value): value for value, _ in field.options}
            yield key, values.get(text, text) if values else number(given, field.name)


def drafted(table: Table, last: Setup | None, given: Given) -> Draft:
    """The last match, with what the form changes. A change of game drops the other's rules."""
    draft = Draft.after(last)
    if "game" not in given:
        return draft
    if given["game"] != draft.setup.game:
        draft = draft.with_game(game_among(given, all_games(table.home)[0]))
    same_game = given.get("shown") == given["game"]
    if same_game:
        draft = draft.with_rules(_given_rules(draft.setup, given))
        target, hands = (optional_number(given, key) or None for key in ("target", "hands"))
        draft = draft.with_hands(hands).with_target(target)
    if (seats := optional_number(given, "players")) in draft.seat_counts and (
        same_game or not draft.setup.rules.teams
    ):
        draft = draft.with_players(seats or 0)
    if given.get("keyed") in draft.keyings:
        draft = draft.with_keying(Keyed(given["keyed"]))
    return draft


def typed_names(draft: Draft, given: Given) -> list[str]:
    """An empty field stands for a numbered player."""
    usual = numbered_names(len(draft.setup.names))
    return [
        given.get(f"name-{seat}", name).strip() or usual[seat]
        for seat, name in enumerate(draft.setup.names)
    ]


def _seats_label(rules: Rules, seats: int) -> str:
    if rules.teams and seats == 2:
        return tr("2 teams")
    return trn("{n} player", "{n} players", seats)


def _seating_line(setup: Setup) -> str:
    if setup.named_teams:
        return tr("The teams' names. Only the scores are kept.")
    if setup.rules.teams:
        return tr("1 and 3 against 2 and 4. To name just the teams, choose 2 teams above.")
    return tr("Names, in playing order")


def new_match(table: Table, last: Setup | None, given: Given) -> dict[str, object]:
    draft, games = drafted(table, last, given), all_games(table.home)[0]
    setup, rules = draft.setup, draft.setup.rules
    usual = numbered_names(len(setup.names))
    often, no_limit = house_rules(table, setup.game), tr("Empty for no limit")
    return {
        "setup": setup,
        "dealt": "" if _has_own_deal(given) else setup.tiles_each,
        "families": [(family, list(each)) for family, each in groupby(games, lambda g: g.family)],
        "about": next((game.about for game in games if game.name == setup.game), ""),
        "players": Field(
            "players",
            tr("Players"),
            len(setup.names),
            [(seats, _seats_label(rules, seats)) for seats in draft.seat_counts],
        ),
        "seating": _seating_line(setup),
        "names": [
            ("" if name == numbered else name, numbered)
            for name, numbered in zip(typed_names(draft, given), usual, strict=True)
        ],
        "known": recent_names(table)[:MOST_NAMES_SUGGESTED],
        "keying": Field(
            "keyed",
            tr("What to record"),
            rules.keyed,
            [(way, capitalised(keying_name(way))) for way in draft.keyings],
        ),
        "limits": [
            Field("target", tr("Target"), rules.target or "", optional=True, note=no_limit),
            Field("hands", tr("Hands"), rules.hands or "", optional=True, note=no_limit),
        ],
        "house_rules": [_rule_field(setup, key) for key in often if key in _RULES],
        "other_rules": [
            _rule_field(setup, key) for key in _RULES if key not in often and rules.chain
        ],
        "rules": rules_lines(rules),
    }


def settlement(table: Table, given: Given) -> dict[str, object]:
    games = [game for game in games_by_last_played(table) if settling.can_settle(game.rules)]
    game = game_among(given, games) if "game" in given else games[0]
    counts = player_counts(game.rules)
    players = min(counts, key=lambda n: abs(n - (optional_number(given, "players") or 4)))
    names = numbered_names(players)
    setup = Setup(game.name, game.rules, names)
    fields = [
        Field(
            f"count-{seat}",
            tr("Pips of {name}", name=name),
            given.get(f"count-{seat}", ""),
            camera=camera(game.rules, game=game.name),
        )
        for seat, name in enumerate(names)
    ]
    settled, trouble = None, []
    if "done" in given:
        try:
            settled, more = _settled(setup, [count_text(given, f.name) for f in fields], given)
            fields += more
        except Refusal as refusal:
            trouble = refusal_lines(refusal)
    choices = [
        Field("game", tr("Game"), game.name, [(g.name, game_title(g.name)) for g in games]),
        Field("players", tr("Players"), players, [(n, str(n)) for n in counts]),
    ]
    form = Panel("", fields=fields, counting=scoring.counting(setup, sorted(setup.tiles)))
    return {"choices": choices, "form": form, "settled": settled, "trouble": trouble}


def _settled(setup: Setup, counts: list[str], given: Given) -> tuple[State | None, list[Field]]:
    """No state until the player who decides it has been named."""
    topic, fields = settling.deciding_question(setup.rules, counts), []
    named = given.get("named") if topic and given.get("named") in setup.names else None
    if topic:
        label = tr("Who laid the last tile?") if topic == Topic.WHO_BLOCKED else tr("Who opened?")
        options = [("", ""), *((name, name) for name in setup.names)]
        fields.append(Field("named", label, named or "", options))
        if named is None:
            return None, fields
    return settling.settle(
        setup.rules, counts, opener=named, blocker=named, game=setup.game
    ), fields
