"""Finds what is on a sheet that the rules will not act on."""

from collections.abc import Iterator

from rules.language import Message, quoted
from rules.names import quoted_name
from rules.sheet import Sheet
from rules.wfrp2e import armour, spells, talent_names, weapons
from rules.wfrp2e.profile import ARMOUR_POINTS
from rules.wfrp2e.skills import split


def without_effect(sheet: Sheet) -> Iterator[Message]:
    """A message for each unknown weapon, talent, spell and piece of armour, and for missing Wounds."""
    if "W" not in sheet.numbers:
        yield Message("The sheet has no Wounds, so it cannot be attacked. Add them with /char edit.")
    for weapon in weapons.unknown(sheet):
        yield Message("{text} is not a known weapon, so it cannot attack yet.", text=quoted(weapon))
    for talent in sheet.talents:
        if talent_names.is_known(talent):
            continue
        if split(talent)[0] == talent_names.WEAPON_GROUP:
            yield Message("{text} names no known group of weapons, so it changes no roll.", text=quoted_name(talent))
        else:
            yield Message("{text} is not a known talent, so it changes no roll.", text=quoted(talent))
    yield from _uncastable(sheet)
    worn = armour.worn(sheet.details.get("armour", ""))
    # Points that differ from those of the known pieces were stated, and so allow for the unknown ones.
    if all(sheet.numbers.get(key) == worn.points.get(key) for key in ARMOUR_POINTS.values()):
        for piece in worn.unknown:
            yield Message("{text} is not known armour, so it gives no armour points.", text=quoted(piece))


def _uncastable(sheet: Sheet) -> Iterator[Message]:
    book = spells.spellbook(sheet)
    for spell in book.without_number:
        yield Message(
            "{text} has no casting number, so it cannot be cast by name. Write it as Spark (6) or Spark (6, damage 3).",
            text=quoted(spell),
        )
    # Whoever lists their spells has already made up for a lore of their own.
    for talent in book.unknown_lores if "spells" not in sheet.details else ():
        yield Message("{text} names no known lore or spell. List its spells under Spells.", text=quoted_name(talent))
    if book.spells and not sheet.numbers.get("Mag"):
        yield Message("The sheet has spells but no Magic, so it cannot cast them.")
