"""The options of /char item, /char equip and /char stow, with their suggestions."""

from collections.abc import Callable, Iterable

from bot.cogs.core.options import ANYONE, Filled, Option, Suggest, acting
from bot.records.characters import Character
from bot.table.core.acts import Visit
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import HINT
from bot.words import sheet_words
from rules import belongings
from rules.ruleset import Ruleset
from rules.sheet import Item, Sheet


def purse(character: Character) -> dict[str, str]:
    """The purse as /char adjust offers it, beside the pools."""
    return {sheet_words.DETAILS["money"]: sheet_words.money(character.sheet.system, character.sheet.money)}


def _offering(things: Callable[[Ruleset, Sheet], Iterable[Item]]) -> Suggest:
    def suggest(visit: Visit, text: str, filled: Filled) -> Suggestions:
        character = acting(visit, filled)
        counts = {each.name: each.count for each in things(visit.game, character.sheet)} if character else {}
        return [(f"{label}{HINT}{counts[name]}", name) for label, name in suggestions.among(counts, text)]

    return suggest


def _usable_first(game: Ruleset, sheet: Sheet) -> list[Item]:
    return sorted(sheet.items, key=lambda item: not game.equipment.slot_for(item.name))


def _in_use(game: Ruleset, sheet: Sheet) -> list[Item]:
    names = belongings.in_use(game, sheet)
    return [Item(name, names.count(name)) for name in names]


ITEM: dict[str, Option | str] = {
    "name": Option("The item, or a sum of money", _offering(belongings.owned)),
    "count": "How many; a negative number removes them",
    "to": ANYONE.saying("Whom to hand it to"),
}
EQUIP: dict[str, Option | str] = {
    "name": Option("The armour or the weapon", _offering(_usable_first)),
    "kind": "What it is, if the rules do not know it",
}
STOW: dict[str, Option | str] = {"name": Option("The armour or the weapon", _offering(_in_use))}
