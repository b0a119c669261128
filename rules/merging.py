"""Applies the changes between two versions of a sheet to a third, which keeps whatever else has happened to it."""

from collections.abc import Mapping
from typing import TypeVar

from rules.sheet import Item, Sheet, Skill

T = TypeVar("T")


def merged(before: Sheet, after: Sheet, current: Sheet) -> Sheet:
    """`current` with each change from `before` to `after`. Where both changed the same thing, `after` wins."""
    if current == before:
        return after
    skills = _entries(before.skills, after.skills, current.skills)
    for name in before.skills.keys() & after.skills.keys() & current.skills.keys():
        skills[name] = _skill(before.skills[name], after.skills[name], current.skills[name])
    return Sheet(
        current.system,
        _value(before.name, after.name, current.name),
        _entries(before.numbers, after.numbers, current.numbers),
        skills,
        _items(before.talents, after.talents, current.talents),
        _items(before.weapons, after.weapons, current.weapons),
        _entries(before.details, after.details, current.details),
        _entries(before.counters, after.counters, current.counters),
        items=_carried(before.items, after.items, current.items),
        money=_value(before.money, after.money, current.money),
        progress=_value(before.progress, after.progress, current.progress),
    )


def rewritten_twice(before: Sheet, after: Sheet, current: Sheet) -> bool:
    """Whether both sides changed one thing, such as XP or the trappings, so that merging would lose a change."""
    was, wanted, now = map(_facts, (before, after, current))
    twice = [key for key, value in now.items() if was.get(key) not in (wanted.get(key), value)]
    # A talent or an advance on one side may have raised a number just as far as the other side did for its own cause.
    other_causes = (set(after.talents), after.progress) != (set(current.talents), current.progress)
    return any(wanted.get(key) != now[key] or (key[0] == "number" and other_causes) for key in twice)


def changed_parts(before: Sheet, after: Sheet) -> set[tuple[str, str]]:
    """Where two versions differ. Changes to different parts merge without loss."""
    was, now = _parts(before), _parts(after)
    return {part for part in was | now if was.get(part) != now.get(part)}


def _parts(sheet: Sheet) -> dict[tuple[str, str], object]:
    keyed: dict[str, Mapping[str, object]] = {
        "item": {item.key: item for item in sheet.items},
        **{field: getattr(sheet, field) for field in ("numbers", "skills", "details", "counters")},
        "whole": {field: getattr(sheet, field) for field in ("name", "talents", "weapons", "money", "progress")},
    }
    return {(kind, key): value for kind, values in keyed.items() for key, value in values.items()}


def _facts(sheet: Sheet) -> dict[tuple[str, str], int | str]:
    return {
        ("name", ""): sheet.name,
        ("items", ""): repr(sheet.items),
        ("money", ""): sheet.money,
        ("progress", ""): repr(sheet.progress),
        **{("number", key): value for key, value in sheet.numbers.items()},
        **{("skill", name): skill.level for name, skill in sheet.skills.items()},
        **{("detail", key): text for key, text in sheet.details.items()},
        **{("counter", name): str(counter) for name, counter in sheet.counters.items()},
    }


def _value(before: T, after: T, current: T) -> T:
    return current if after == before else after


def _entries(before: Mapping[str, T], after: Mapping[str, T], current: Mapping[str, T]) -> dict[str, T]:
    values = {key: _value(before.get(key), after.get(key), current.get(key)) for key in {**after, **current}}
    return {key: value for key, value in values.items() if value is not None}


def _items(before: tuple[str, ...], after: tuple[str, ...], current: tuple[str, ...]) -> tuple[str, ...]:
    if before in (after, current):  # One side's list stands whole, with its order and its pair of daggers.
        return _value(before, after, current)
    return tuple(_entries(*(dict.fromkeys(each, True) for each in (before, after, current))))


def _carried(*versions: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(_entries(*({item.key: item for item in each} for each in versions)).values())


def _skill(before: Skill, after: Skill, current: Skill) -> Skill:
    return Skill(
        _value(before.level, after.level, current.level),
        _entries(before.talents, after.talents, current.talents),
        _value(before.limit_break, after.limit_break, current.limit_break),
        _value(before.stat, after.stat, current.stat),
    )
