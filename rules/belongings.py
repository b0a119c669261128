"""Changes to what a character owns: the purse, the items, and what is worn or wielded."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from rules.equipment import Slot
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import Message, quoted
from rules.ruleset import Ruleset
from rules.sheet import Item, Sheet
from rules.sheet_reading import trappings
from rules.sheet_reading.text import checked_name

UNNAMED_ITEM = Message("The item has no name. Give it one of 1 to {most} characters.")


def with_money(game: Ruleset, sheet: Sheet, amount: int) -> Sheet:
    """Add to the purse or, with a negative amount, pay from it."""
    coinage = game.layout.coinage
    if sheet.money + amount < 0:
        raise Refusal(
            "{who} has {money}, which is not enough to pay {amount}.",
            who=sheet.name,
            money=coinage.shown(sheet.money),
            amount=coinage.shown(-amount),
        )
    return checked(game, replace(sheet, money=sheet.money + amount))


def in_use(game: Ruleset, sheet: Sheet) -> list[str]:
    """The names of what is wielded and worn."""
    return [*game.equipment.wielded(sheet), *game.equipment.worn(sheet)]


def owned(game: Ruleset, sheet: Sheet) -> tuple[Item, ...]:
    """Everything with its count, whether it is carried, wielded or worn."""
    items = sheet.items
    for name in in_use(game, sheet):
        items = trappings.with_more(items, name, 1)
    return items


def find(game: Ruleset, sheet: Sheet, text: str) -> Item:
    """The one of `owned` that a text means."""
    things = {each.name: each for each in owned(game, sheet)}
    if name := trappings.find_name(list(things), text):
        return things[name]
    raise Refusal("{who} has no {text}. /char show lists what they have.", who=sheet.name, text=quoted(text))


def with_item(game: Ruleset, sheet: Sheet, item: Item) -> Sheet:
    """Add to what is carried. It joins an item of the same name."""
    name = trappings.as_name(item.name) or checked_name("", UNNAMED_ITEM)
    name = trappings.same_name([each.name for each in sheet.items], name) or name
    return checked(game, replace(sheet, items=trappings.with_more(sheet.items, name, item.count)))


def without_item(game: Ruleset, sheet: Sheet, held: Item, count: int) -> Sheet:
    """Remove some of one of `owned`. Spare ones go before those that are worn or wielded."""
    if count > held.count:
        raise Refusal("{who} has only {number} of {item}.", who=sheet.name, number=held.count, item=quoted(held.name))
    spare = sum(each.count for each in sheet.items if each.key == held.key)
    sheet = replace(sheet, items=trappings.with_more(sheet.items, held.name, -count))
    for _ in range(count - spare):
        sheet = _out_of_use(game, sheet, held.name)
    return sheet


def equip(game: Ruleset, sheet: Sheet, text: str, slot: Slot | None) -> Sheet:
    """Put on or take up a carried item. The `slot` is for one that the rules do not know."""
    held = find(game, sheet, text)
    name, slot = held.name, slot or game.equipment.slot_for(held.name)
    is_spare = any(each.key == held.key for each in sheet.items)
    if not is_spare or trappings.same_name(game.equipment.worn(sheet), name):
        raise Refusal("{who} is using {item} already.", who=sheet.name, item=quoted(name))
    if not slot:
        raise Refusal("{item} is not a known weapon or piece of armour. Say which it is with kind:.", item=quoted(name))
    sheet = replace(sheet, items=trappings.with_more(sheet.items, name, -1))
    return checked(game, (game.equipment.take_up if slot == "weapon" else game.equipment.put_on)(sheet, name))


def stow(game: Ruleset, sheet: Sheet, text: str) -> Sheet:
    """Take off a piece of armour or put away a weapon, which is then carried."""
    if not (name := trappings.find_name(in_use(game, sheet), text)):
        raise Refusal("{who} is not wearing or wielding {text}.", who=sheet.name, text=quoted(text))
    return with_item(game, _out_of_use(game, sheet, name), Item(name))


def _out_of_use(game: Ruleset, sheet: Sheet, name: str) -> Sheet:
    equipment, key = game.equipment, Item(name).key
    for names, remove in ((equipment.wielded(sheet), equipment.put_down), (equipment.worn(sheet), equipment.take_off)):
        if found := next((each for each in names if Item(each).key == key), None):
            return remove(sheet, found)
    return sheet


def checked(game: Ruleset, sheet: Sheet) -> Sheet:
    """The sheet, unless it holds more than one can."""
    trappings.check(sheet, game.layout.coinage)
    game.layout.check(replace(sheet, numbers={}))  # A stored sheet's Fate or XP may have been played out of range.
    return sheet


def itemised(sheet: dict[str, Any]) -> dict[str, Any]:
    """Turn the trappings and money of a sheet, as it is stored in JSON, into items and a purse."""
    if sheet["system"] not in GAMES or not sheet.get("details", {}).keys() & set(trappings.KEYS):
        return sheet
    found = trappings.read(sheet["details"], GAMES[sheet["system"]].layout.coinage)
    fields = {"details": found.details, "items": to_builtins(list(found.items)), "money": found.money}
    return {key: value for key, value in (sheet | fields).items() if value or key not in fields}
