"""Each setting's values and meaning, and the checks that turn settings into `Rules`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.core.rules.game import MOST_PLAYERS, Rules
from companion.core.scoring.awards import ROUNDINGS
from companion.core.scoring.bonuses import BONUSES
from companion.core.scoring.open_ends import SCORERS
from companion.core.scoring.target import FINISHES
from companion.errors import Refusal
from companion.phrases import listed, nearest
from companion.text import as_meant, quoted

LARGEST_NUMBER = 1_000_000


class Setting(NamedTuple):
    """`kind` is `choice`, `switch`, `number`, `limit`, `numbers` or `deal`."""

    kind: str
    meaning: str
    choices: tuple[object, ...] = ()

    @property
    def values(self) -> str:
        return {
            "choice": listed(self.choices, "or"),
            "switch": "true or false",
            "number": f"a number from 0 to {LARGEST_NUMBER}",
            "limit": f"a number from 1 to {LARGEST_NUMBER}, or none",
            "numbers": "a list of numbers, such as [3, 4]",
            "deal": "players = tiles each, such as { 2 = 7, 3 = 5 }",
        }[self.kind]


def _choice(meaning: str, *choices: object) -> Setting:
    return Setting("choice", meaning, choices)


_AWARDS = ("one", "opponents", "all", "difference")
SETTINGS = {
    "highest": _choice("The set's highest number.", 6, 9),
    "deal": Setting("deal", "Who may play, and the tiles each takes. `--set deal=7` also works."),
    "without_double_blank": Setting("numbers", "Numbers of players for which 0-0 is left out."),
    "teams": Setting("switch", "Four players; the first and third against the others."),
    "both_out": Setting(
        "switch", "With teams, both partners must go out; one who is out is skipped."
    ),
    "no_match": _choice(
        "What a player does who cannot play.", "draw", "pass", "discard", "boneyard"
    ),
    "reserve": Setting("number", "Tiles of the boneyard that are never drawn."),
    "opening": _choice("The first tile.", "highest-double", "top-double", "any"),
    "next_lead": _choice("Who opens later hands.", "opening", "rotate", "winner"),
    "block_winner": _choice(
        "Who takes a blocked hand.", "lowest-side", "lowest-player", "blocker-or-next", "nobody"
    ),
    "tie": _choice("Who wins when sides tie for the lowest count.", "share", "void", "leader"),
    "out_award": _choice("What going out scores.", *_AWARDS),
    "block_award": _choice("What winning a blocked hand scores.", *_AWARDS),
    "rounding": _choice("How an award of pips is rounded to a multiple of five.", *ROUNDINGS),
    "end_scoring": _choice("What the open ends score after each play.", *SCORERS),
    "least_first_score": Setting("number", "The least that the ends can score for a side on 0."),
    "spinner": Setting("switch", "A hand's first double grows two more arms."),
    "arms_open": _choice("When the spinner's arms may start.", "both-sides", "at-once"),
    "bonus_hands": Setting("numbers", "Extra points for winning the first hand, the second..."),
    **{
        f"bonus_{name.replace('-', '_')}": Setting(
            "number", f"Points for {bonus.title}: {bonus.meaning}."
        )
        for name, bonus in BONUSES.items()
    },
    "bonus_after_tie": Setting("number", "Extra points for winning the hand after a tie."),
    "target": Setting("limit", "The score that ends the match."),
    "hands": Setting("limit", "The number of hands that ends the match."),
    "finish": _choice("How the target ends the match.", *FINISHES),
    "wins": _choice("Which score wins the match.", "highest", "lowest"),
    "chain": Setting("switch", "False keeps only scores, for 1 to 10 players of any game."),
    "keyed": _choice("How much the table keys.", "all", "plays", "scores"),
}


def changed(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """The rules with these settings in place, each checked by itself."""
    checked: dict[str, Any] = {}
    for typed, value in settings.items():
        key = typed.strip().lower().replace("-", "_")
        if key not in SETTINGS:
            raise Refusal(
                "bad-setting",
                f"There is no setting called {quoted(typed)}.",
                f"{nearest(key, SETTINGS)}`domino rules --settings` lists them.",
            )
        checked[key] = _checked(key, as_meant(value))
    return rules._replace(**checked)


def _checked(key: str, value: object) -> object:
    setting = SETTINGS[key]
    match setting.kind, value:
        case "choice", str() | int() if not isinstance(value, bool) and value in setting.choices:
            return value
        case "switch", bool():
            return value
        case "limit", None | "none":
            return None
        case "number" | "limit", int() if _is_number(value, least=int(setting.kind == "limit")):
            return value
        case "numbers", list() | tuple() if all(map(_is_number, value)):
            return tuple(value)
        case "numbers", int() if _is_number(value):
            return (value,) if value else ()
        case "deal", Mapping() if all(_is_deal(*row) for row in value.items()):
            return {int(players): tiles for players, tiles in value.items()}
    hint = nearest(str(value), map(str, setting.choices))
    raise Refusal(
        "bad-setting",
        f"The setting {key} cannot be {quoted(as_toml(value).strip(chr(34)))}.",
        f"{hint}It takes {setting.values}.",
    )


def _is_number(value: object, least: int = 0) -> bool:
    return type(value) is int and least <= value <= LARGEST_NUMBER


def _is_deal(players: object, tiles: object) -> bool:
    return str(players) in map(str, range(2, MOST_PLAYERS + 1)) and _is_number(tiles, least=1)


def as_toml(value: object) -> str:
    """A setting's value as it is written in a game's file."""
    match value:
        case bool():
            return str(value).lower()
        case None:
            return '"none"'
        case str():
            return f'"{value}"'
        case Mapping():
            return "{ " + ", ".join(f"{key} = {each}" for key, each in value.items()) + " }"
        case list() | tuple():
            return str(list(value))
    return str(value)
