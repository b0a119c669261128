"""The ways in which two versions of a sheet differ. None, or an empty text, means that it was not there."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.progress import Progress
from rules.roles import Count, GameName, Keyword, Number, Stored, Text
from rules.sheet import Counter, Sheet, Skill


class Renamed(Stored, frozen=True, tag="name"):
    before: Text
    after: Text


class NumberChanged(Stored, frozen=True, tag="number"):
    key: GameName
    before: Number | None
    after: Number | None


class SkillChanged(Stored, frozen=True, tag="skill"):
    """Its talents are not part of this."""

    name: GameName
    before: Skill | None
    after: Skill | None


class RankChanged(Stored, frozen=True, tag="rank"):
    """A talent within a skill."""

    skill: GameName
    talent: GameName
    before: Keyword
    after: Keyword


class TalentChanged(Stored, frozen=True, tag="talent"):
    name: GameName
    added: bool


class ProgressChanged(Stored, frozen=True, tag="progress"):
    before: Progress
    after: Progress


class WeaponChanged(Stored, frozen=True, tag="weapon"):
    name: GameName
    added: bool


class CounterChanged(Stored, frozen=True, tag="counter"):
    name: GameName
    before: Counter | None
    after: Counter | None


class ItemChanged(Stored, frozen=True, tag="item"):
    name: Text
    before: Count
    after: Count


class MoneyChanged(Stored, frozen=True, tag="money"):
    """The sums are in the smallest coin of the game."""

    game: Keyword
    before: Count
    after: Count


class DetailChanged(Stored, frozen=True, tag="detail"):
    key: Keyword
    before: Text
    after: Text


class Blanked(Stored, frozen=True, tag="blanked"):
    """Stands for the changes to a sheet that has been erased."""


class OldChange(Stored, frozen=True, tag="text"):
    """A change from format 1 that none of the others stands for."""

    what: Text
    before: Text
    after: Text


SheetChange = (
    Renamed
    | NumberChanged
    | SkillChanged
    | RankChanged
    | TalentChanged
    | ProgressChanged
    | WeaponChanged
    | CounterChanged
    | ItemChanged
    | MoneyChanged
    | DetailChanged
    | Blanked
    | OldChange
)


def changes(before: Sheet, after: Sheet) -> tuple[SheetChange, ...]:
    """Every difference between two versions of a sheet, in the sheet's order."""
    return tuple(_changes(before, after))


def _changes(old: Sheet, new: Sheet) -> Iterator[SheetChange]:
    if old.name != new.name:
        yield Renamed(old.name, new.name)
    for key in old.numbers | new.numbers:
        if old.numbers.get(key) != new.numbers.get(key):
            yield NumberChanged(key, old.numbers.get(key), new.numbers.get(key))
    for name in old.skills | new.skills:
        yield from _skill_changes(name, old.skills.get(name), new.skills.get(name))
    for kind, had, has in ((TalentChanged, old.talents, new.talents), (WeaponChanged, old.weapons, new.weapons)):
        gains = {name: has.count(name) - had.count(name) for name in had + has}
        yield from (kind(name, gain > 0) for name, gain in gains.items() if gain)
    if old.progress != new.progress:
        yield ProgressChanged(old.progress, new.progress)
    for name in old.counters | new.counters:
        if old.counters.get(name) != new.counters.get(name):
            yield CounterChanged(name, old.counters.get(name), new.counters.get(name))
    yield from _belongings_changes(old, new)
    for key in old.details | new.details:
        if old.details.get(key) != new.details.get(key):
            yield DetailChanged(key, old.details.get(key, ""), new.details.get(key, ""))


def _belongings_changes(old: Sheet, new: Sheet) -> Iterator[SheetChange]:
    had, has = ({item.name: item.count for item in sheet.items} for sheet in (old, new))
    for name in had | has:
        if had.get(name) != has.get(name):
            yield ItemChanged(name, had.get(name, 0), has.get(name, 0))
    if old.money != new.money:
        yield MoneyChanged(new.system, old.money, new.money)


def _skill_changes(name: str, old: Skill | None, new: Skill | None) -> Iterator[SheetChange]:
    before, after = (skill and replace(skill, talents={}) for skill in (old, new))
    if before != after:
        yield SkillChanged(name, before, after)
    had, has = (skill.talents if skill else {} for skill in (old, new))
    for talent in had | has:
        if had.get(talent) != has.get(talent):
            yield RankChanged(name, talent, had.get(talent, ""), has.get(talent, ""))
