"""What talents add to tests."""

from collections import defaultdict

from msgspec import Struct

from rules import data
from rules.sheet import Sheet
from rules.wfrp2e.skills import split


class Bonus(Struct, frozen=True):
    tests: tuple[str, ...]
    bonus: int
    when: str = ""


TALENTS = data.load(__package__, "talents.toml", dict[str, tuple[Bonus, ...]])

_BY_TEST: dict[str, list[tuple[str, Bonus]]] = defaultdict(list)
for _talent, _bonuses in TALENTS.items():
    for _bonus in _bonuses:
        for _test in _bonus.tests:
            _BY_TEST[_test].append((_talent, _bonus))


def bonuses(sheet: Sheet, subject: str) -> list[tuple[str, Bonus]]:
    """The character's talents that bear on this test, whether always or only sometimes."""
    group, specialisation = split(subject)
    bearing = _BY_TEST.get(subject, []) + (_BY_TEST.get(group, []) if specialisation else [])
    return [(talent, bonus) for talent, bonus in bearing if talent in sheet.talents]
