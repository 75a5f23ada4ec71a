"""The stored spelling. Once a format is released, no expected text here may change."""

from typing import get_args

import pytest

from companion import Match, Refusal, Rules, Table, Tile, load_rules
from companion.core.model import entries as e
from companion.core.model.chain import End
from companion.core.rules import Setup
from companion.core.rules.choices import Finish
from companion.store import codec, rows
from tests.store.damage import sql

CHECKSUM = 1161208587
FIVE_ONE = '{"high":5,"low":1}'
SPELLINGS = [
    (e.Play((4, 6)), '["play",{"halves":[4,6]}]'),
    (
        e.Play((6, 4), 6, 0, 1, True, True),
        '["play",{"halves":[6,4],"on":6,"direction":0,"by":1,"force":true,"flip":true}]',
    ),
    (e.Draw(), '["draw",{}]'),
    (e.Draw(None, 0), '["draw",{"tiles":null,"by":0}]'),
    (e.Pass(2, True), '["pass",{"by":2,"force":true}]'),
    (e.Miss(Tile(5, 1), 0, True), f'["miss",{{"tile":{FIVE_ONE},"by":0,"force":true}}]'),
    (e.Glimpse(1, Tile(5, 1)), f'["glimpse",{{"seat":1,"tile":{FIVE_ONE}}}]'),
    (e.Count(pips=(0, 9)), '["count",{"pips":[0,9]}]'),
    (
        e.Count(0, (), (Tile(5, 1),), 0, 2, True),
        f'["count",{{"seat":0,"tiles":[{FIVE_ONE}],"total":0,"hand":2,"force":true}}]',
    ),
    (e.Blocked(0, True), '["blocked",{"by":0,"force":true}]'),
    (e.Out(0, True), '["out",{"seat":0,"force":true}]'),
    (e.Redeal(), '["redeal",{}]'),
    (e.Score(0, -5, '-- "é"'), r'["score",{"seat":0,"points":-5,"reason":"-- \"\u00e9\""}]'),
    (e.Claim("key", 1), '["claim",{"bonus":"key","seat":1}]'),
    (
        e.Fix((End(6, True), End(2, started=False)), 0, ((1, 3),), discards=((0, 2),), opener=1),
        '["fix",{"ends":[{"number":6,"double":true},{"number":2,"started":false}],"turn":0,'
        '"tiles":[[1,3]],"discards":[[0,2]],"opener":1}]',
    ),
    (
        e.Fix(played=((Tile(5, 1), 0),), unplayed=(Tile(5, 1),)),
        f'["fix",{{"played":[[{FIVE_ONE},0]],"unplayed":[{FIVE_ONE}]}}]',
    ),
    (e.Lay(1, 4, 0, True), '["lay",{"direction":1,"leaves":4,"by":0,"force":true}]'),
    (e.Mend(3, e.Pass(), True), '["mend",{"number":3,"move":["pass",{}],"before":true}]'),
    (
        e.Mend(3, e.Pass(), then=(e.Draw(),)),
        '["mend",{"number":3,"move":["pass",{}],"then":[["draw",{}]]}]',
    ),
    (e.OutFor(1, 35, True), '["out-for",{"seat":1,"total":35,"force":true}]'),
    (e.Won(1, 35, 2), '["won",{"seat":1,"points":35,"hand":2}]'),
    (e.Round((5, -2), (1, 0), 2), '["round",{"points":[5,-2],"seats":[1,0],"hand":2}]'),
    (e.Fill((5,), (1,)), '["fill",{"points":[5],"seats":[1]}]'),
    (e.MarkUp(0, 15), '["mark",{"seat":0,"points":15}]'),
    (e.Strike(2), '["strike",{"hand":2}]'),
    (e.Amend((("target", "150"),)), '["set",{"settings":[["target","150"]]}]'),
    (e.Substitute(1, "Di"), '["seat",{"seat":1,"name":"Di"}]'),
    (e.Join("Di", 40), '["join",{"name":"Di","points":40}]'),
    (e.Leave(2), '["leave",{"seat":2}]'),
    (e.EndMatch(), '["finish",{}]'),
    (e.Claim("capicu", hand=2), '["claim",{"bonus":"capicu","hand":2}]'),
    (e.Substitute(1, "Di", same=True), '["seat",{"seat":1,"name":"Di","same":true}]'),
    (e.Adjust(2, 1, -5), '["adjust",{"hand":2,"item":1,"points":-5}]'),
    (e.MendGlimpse(1, drop=True), '["mend-glimpse",{"seat":1,"drop":true}]'),
    (e.AsBefore(e.Strike(2)), '["as-before",{"entry":["strike",{"hand":2}]}]'),
]


@pytest.mark.parametrize(("entry", "text"), SPELLINGS)
def test_an_entry_is_spelt_one_way_and_read_back(entry, text):
    assert codec.encode_entry(entry) == text
    assert repr(codec.decode_entry(text)) == repr(entry)


def test_every_kind_of_entry_has_its_spelling_pinned():
    assert {type(entry) for entry, _ in SPELLINGS} == set(get_args(e.Entry))


def test_a_set_up_is_spelt_one_way_and_its_choices_come_back_as_enums():
    setup = Setup("ours", Rules(deal={2: 7}, target=50, finish="love"), ("Ada", "Ben"))
    text = (
        '{"game":"ours","rules":{"deal":[[2,7]],"target":50,"finish":"love"},"names":["Ada","Ben"]}'
    )
    assert codec.encode(setup, Setup) == text
    assert codec.decode(text, Setup) == setup
    assert codec.decode(text, Setup).rules.finish is Finish.LOVE


def test_the_settings_that_are_left_out_keep_their_meaning():
    assert codec.as_json(codec.decode("{}", Rules)._replace(deal={})[:31]) == (
        '[6,{},[],false,false,"draw",0,"highest-double","opening","lowest-side","share","one",'
        '"one","none","none",0,false,"both-sides",[],0,0,0,0,0,0,null,null,"after-hand",'
        '"highest",true,"all"]'
    )


def test_a_row_and_its_checksum(home):
    with Table(home) as table:
        table.enter("new draw Ada Ben")
        table.enter("redeal")
    assert sql(home, "SELECT * FROM entries") == [(1, 1, '["redeal",{}]', CHECKSUM)]
    assert rows.checksum("entries", (1, 2, '["redeal",{}]')) != CHECKSUM


@pytest.mark.parametrize(
    "text",
    [
        "6-4",
        '["undo",{}]',
        '["play",{}]',
        '["play",{"halves":[6]}]',
        '["play",{"halves":"64"}]',
        '["out",{"seat":true}]',
        '["out",{"seat":null}]',
        '["out",{"seat":0,"why":1}]',
        '["redeal",[]]',
    ],
)
def test_nothing_else_is_read(text):
    with pytest.raises(codec.Misfit):
        codec.decode_entry(text)


def test_what_could_not_be_read_back_is_not_stored(home):
    with Table(home) as table:
        table.start(Match(load_rules("draw"), ["Ada", "Ben"]).setup)
        with pytest.raises(Refusal) as caught:
            table.apply(e.Score(0, 1.5))
        assert (caught.value.code, table.whole_state().scores["Ada"]) == ("not-saved", 0)
