"""Rolling a starting character. The sheet is a function of the dice and of the choices made so far."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.advances import Question, Recruit
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import Message, Name, any_of, quoted
from rules.language.messages import ANY_NUMBER
from rules.progress import OneOf, Progress
from rules.sheet import Sheet, Skill
from rules.sheet_reading import trappings
from rules.wfrp2e import armour, careers, races, weapons
from rules.wfrp2e.careers import CAREERS, LISTED
from rules.wfrp2e.draft import WfrpDraft
from rules.wfrp2e.profile import STEPS

KIT = careers.lines(
    [
        *("Hand Weapon", "Dagger", "Common Clothing", "Cloak", ("Backpack", "Sling Bag")),
        *("Blanket", "Wooden Tankard", "Wooden Cutlery", "2d10 gc"),
    ]
)
"""What everyone starts with."""
_DICE = re.compile(r"\b(\d+)d(\d+)\b")
_FOR_A_RACE = re.compile(r"\(for (\w+)s\)")
_ANY_TOTAL = "99"
"""Stands for what dice give, and is in no trapping's own name."""
_LABELS = {
    "skill": Message("Skill: {options}"),
    "talent": Message("Talent: {options}"),
    "trapping": Message("Trapping: {options}"),
    "advance": Message("Free advance: {options}"),
}


class _Slot(NamedTuple):
    """One thing that a new character gets. A choice of two is two slots."""

    kind: Literal["skill", "talent", "trapping", "advance"]
    line: OneOf
    racial: bool = False


def first_careers(race: str) -> list[str]:
    """The careers on a race's table, in its order."""
    return sorted((name for name in LISTED if race in LISTED[name].first), key=lambda name: LISTED[name].first[race])


def roll(name: str, race_text: str, career_text: str, dice: Dice, language: str) -> Recruit:
    """Roll the profile, then the career unless one is given, and then the dice among the trappings."""
    if not (race := races.RACE_NAMES.find(race_text, language)):
        choices = any_of([Name(each) for each in races.RACES])
        raise Refusal("There is no table for {text}. Choose {choices}.", text=quoted(race_text), choices=choices)
    career = careers.CAREER_NAMES.find(career_text, language) if career_text else None
    if career_text and not career:
        raise Refusal(
            "{text} is not a listed career. Pick one from the suggestions, or leave it to the dice.",
            text=quoted(career_text),
        )
    draft = WfrpDraft()
    draft.set_name(name)
    races.roll_up(draft, race, dice)
    if not career:
        face = dice.roll(100)
        career = next(each for each in first_careers(race) if face <= LISTED[each].first[race])
    draft.set_detail("career", career)

    def total(found: re.Match[str]) -> str:
        return str(sum(dice.roll(int(found[2])) for _ in range(int(found[1]))))

    kit = [_DICE.sub(total, line.of[0]) for line in _trappings(career, race) if len(line.of) == 1]
    return _able_to_cast(Recruit(draft.finish().sheet, tuple(kit), chose_career=bool(career_text)))


def _able_to_cast(recruit: Recruit) -> Recruit:
    """Give a caster Magic as their free advance, since nobody starts with any. It can be chosen again."""
    *others, advance = _slots(recruit)
    if "Mag" in advance.line.of:
        return replace(recruit, answers={len(others): "Mag"})
    return recruit


def _trappings(career: str, race: str) -> tuple[OneOf, ...]:
    """The kit and the career's trappings, without the options that are for another race."""

    def is_theirs(name: str) -> bool:
        return not (found := _FOR_A_RACE.search(name)) or found[1] == race

    own = tuple(OneOf(tuple(filter(is_theirs, line.of))) for line in careers.lines(LISTED[career].trappings))
    # A career's backpack settles the kit's choice between one and a sling bag.
    return tuple(line for line in KIT if len(line.of) == 1 or not any(OneOf((name,)) in own for name in line.of)) + own


def _slots(recruit: Recruit) -> list[_Slot]:
    details = recruit.rolled.details
    race, career = races.RACES[details["race"]], CAREERS[details["career"]]
    slots = [
        *(_Slot("skill", line, racial=True) for line in careers.lines(race.skills)),
        *(_Slot("talent", line, racial=True) for line in careers.lines(race.talents)),
        *(_Slot("skill", line) for line in career.skills),
        *(_Slot("talent", line) for line in career.talents),
        *(_Slot("trapping", line) for line in _trappings(career.name, details["race"]) if len(line.of) > 1),
        _Slot("advance", OneOf(tuple(career.advances))),
    ]
    return [slot for slot in slots for _ in range(slot.line.pick)]


def _filled(recruit: Recruit) -> Iterator[tuple[_Slot, str]]:
    for number, slot in enumerate(_slots(recruit)):
        if name := slot.line.of[0] if careers.is_fixed(slot.line) else recruit.answers.get(number):
            yield slot, name


def questions(recruit: Recruit) -> list[Question]:
    """The open choices, without the options that would add nothing."""
    found, filled = [], list(_filled(recruit))
    for number, slot in enumerate(_slots(recruit)):
        if careers.is_fixed(slot.line) or number in recruit.answers:
            continue
        # A skill may come from both race and career, and is then mastered.
        had = {
            name
            for other, name in filled
            if other.kind == slot.kind and (slot.kind != "skill" or other.racial == slot.racial)
        }
        offered = careers.options(slot.line)
        fresh = [name for name in offered if name not in had and name not in recruit.rolled.talents] or offered
        label = _LABELS[slot.kind].of(options=any_of([Name(name) for name in fresh], limit=4))
        found.append(Question(number, label, tuple(fresh)))
    return found


def sheet(recruit: Recruit) -> Sheet:
    """The sheet with all that is fixed or has been chosen."""
    draft, filled = WfrpDraft(recruit.rolled), list(_filled(recruit))
    skills = {(name, slot.racial) for slot, name in filled if slot.kind == "skill"}
    for name, racial in skills:
        draft.add_skill(name, Skill(10 if (name, not racial) in skills else 0))
    draft.talents = list(dict.fromkeys([*draft.talents, *(name for slot, name in filled if slot.kind == "talent")]))
    taken = {name: STEPS[name] for slot, name in filled if slot.kind == "advance"}
    for rises in (taken, *(races.PROFILE_TALENTS.get(talent, {}) for talent in draft.talents)):
        for key, rise in rises.items():
            draft.numbers[key] += rise
    _equip(draft, [*recruit.kit, *(name for slot, name in filled if slot.kind == "trapping")])
    learnt = dict.fromkeys(name for slot, name in filled if slot.kind in ("skill", "talent") and not slot.racial)
    allowed = (draft.details["career"],) if recruit.allowed else ()
    return replace(draft.finish().sheet, progress=Progress(taken, learnt=tuple(learnt), allowed=allowed))


def _equip(draft: WfrpDraft, kit: list[str]) -> None:
    """Sort a kit into armour that is worn, weapons at hand and trappings, whose coins go in the purse."""
    worn, arms, carried = [], [], []
    for text in kit:
        thing, _, ammunition = text.partition(" with ")
        item = trappings.read_item(thing)
        kind = item.name.removeprefix("Best ").partition(" (")[0]
        if armour.ARMOUR.exact(kind):
            worn.append(text)
        elif weapon := weapons.WEAPONS.exact(kind):
            arms.append(weapon if item.count > 1 else thing)
            carried += [weapon] * (item.count - 1) + [ammunition] * bool(ammunition)
        elif text not in carried or draft.coinage.read(text):  # A career's backpack is the starting kit's.
            carried.append(text)
    for weapon in dict.fromkeys(arms):
        draft.enter_weapon(weapon)
    draft.set_detail("armour", ", ".join(worn))
    draft.set_detail("trappings", ", ".join(carried))


def glossary() -> Iterator[str]:
    """The kit's choices, and the name that each trapping has once it is on a sheet: "3 Torches" gives Torches."""
    yield from (name for line in KIT if len(line.of) > 1 for name in line.of)
    every = (line for career in LISTED for race in races.RACES for line in _trappings(career, race))
    for text in dict.fromkeys(text for line in every for text in line.of):
        _equip(draft := WfrpDraft(), [_DICE.sub(_ANY_TOTAL, text)])
        items = trappings.read(draft.details, draft.coinage).items
        names = [*draft.weapons, *(item.name for item in items)]
        yield from (name.replace(_ANY_TOTAL, ANY_NUMBER) for name in names)
