import copy
import pickle
from typing import NamedTuple

from companion.tuples import released_with


@released_with(2)
class Row(NamedTuple):
    name: str
    won: int = 0
    tied: int = 0

    @property
    def unbeaten(self):
        return self.won + self.tied


def test_a_later_field_leaves_the_tuple_as_it_was_released():
    name, won = row = Row("Ada", 3, tied=1)
    assert (name, won, row.tied, row.unbeaten, row._fields) == ("Ada", 3, 1, 4, ("name", "won"))
    assert row == ("Ada", 3)
    assert repr(row) == "Row(name='Ada', won=3)"


def test_a_later_field_is_part_of_the_value():
    row = Row("Ada", 3, 1)
    assert row != Row("Ada", 3)
    assert row._replace(won=4)._asdict() == {"name": "Ada", "won": 4, "tied": 1}
    assert copy.copy(row) == pickle.loads(pickle.dumps(row)) == row
