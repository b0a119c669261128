"""Changes to a sheet in words."""

import re
from collections.abc import Sequence

from bot.records import sheet_changes as changes
from bot.records.sheet_changes import SheetChange
from bot.words import advance_words
from rules.games import GAMES
from rules.language import Message, Name, Value, clauses, known, labelled, say, term
from rules.sheet import Item, Sheet, Skill

BLACKED_OUT = "███"
DETAILS = {
    "race": known("Race"),
    "career": known("Career"),
    "armour": known("Armour"),
    "trappings": known("Trappings"),
    "money": known("Money"),
    "spells": known("Spells"),
    "notes": known("Notes"),
    "portrait": known("Portrait"),
}
"""The heading of each of a sheet's details, to be given to `term`."""
_RANKS = {"basic": known("basic"), "extended": known("extended")}
_OF_GAME_NAMES = ("race", "career", "armour", "spells")
_LISTED_NAME = re.compile(r"[^\s,;:()](?:[^,;:()\n]*[^\s,;:()])?")


def change(made: SheetChange) -> str:
    """Such as "WS 35 → 40" or "Talent Luck added"."""
    match made:
        case changes.Renamed():
            return difference(say("Name"), made.before, made.after)
        case changes.NumberChanged():
            return difference(
                term(made.key), *("" if each is None else str(each) for each in (made.before, made.after))
            )
        case changes.SkillChanged(before=None, after=Skill(level=0, stat="", limit_break=False)):
            return say("Skill {name} added", name=Name(made.name))
        case changes.SkillChanged():
            return difference(say("Skill {name}", name=Name(made.name)), _skill(made.before), _skill(made.after))
        case changes.RankChanged():
            what = say("Talent {talent} in {skill}", talent=Name(made.talent), skill=Name(made.skill))
            return difference(what, *(rank and term(_RANKS.get(rank, rank)) for rank in (made.before, made.after)))
        case changes.TalentChanged(name=name, added=added):
            return (
                say("Talent {name} added", name=Name(name)) if added else say("Talent {name} removed", name=Name(name))
            )
        case changes.ProgressChanged():
            return difference(say("Advances"), *map(advance_words.summary, (made.before, made.after)))
        case changes.WeaponChanged(name=name, added=added):
            return (
                say("Weapon {name} added", name=Name(name)) if added else say("Weapon {name} removed", name=Name(name))
            )
        case changes.CounterChanged():
            return difference(term(made.name), *(str(each or "") for each in (made.before, made.after)))
        case changes.ItemChanged():
            return difference(term(made.name), str(made.before), str(made.after))
        case changes.MoneyChanged():
            return difference(term(DETAILS["money"]), money(made.game, made.before), money(made.game, made.after))
        case changes.DetailChanged():
            return difference(term(DETAILS[made.key]), _detail(made.key, made.before), _detail(made.key, made.after))
        case changes.Blanked():
            return difference(say("Sheet"), "", BLACKED_OUT)
        case changes.OldChange():
            return difference(made.what, made.before, made.after)


def equipping(who: Value, made: Sequence[SheetChange]) -> str:
    """Such as "Kurt takes up Shield.", if the changes move one thing between the pack and the body. Else empty."""
    items = [each for each in made if isinstance(each, changes.ItemChanged)]
    if len(items) != 1:
        return ""
    name, unpacked = items[0].name, items[0].after < items[0].before
    if changes.WeaponChanged(name, not unpacked) in made:  # The one in hand went the way of the spare ones.
        return ""
    for each in made:
        if isinstance(each, changes.WeaponChanged) and each.added == unpacked:
            told = Message("{who} takes up {item}.") if unpacked else Message("{who} puts away {item}.")
            break
        if isinstance(each, changes.DetailChanged) and (len(each.after) > len(each.before)) == unpacked:
            told = Message("{who} puts on {item}.") if unpacked else Message("{who} takes off {item}.")
            break
    else:
        return ""
    numbers = [
        (each.key, each.before or 0, each.after or 0) for each in made if isinstance(each, changes.NumberChanged)
    ]
    effects = [difference(term(key), str(before), str(after)) for key, before, after in numbers if before != after]
    return " ".join([str(told.of(who=who, item=Name(name))), *[f"{clauses(effects)}."] * bool(effects)])


def difference(what: str, before: str, after: str) -> str:
    """One thing before and after. An empty text means that it was not there."""
    if not before:
        return labelled(what, after)
    return f"{what} {before} → {after}" if after else say("{what} removed", what=what)


def item(held: Item) -> str:
    """Such as "Rope" or "Torch ×3"."""
    return term(held.name) if held.count == 1 else f"{term(held.name)} ×{held.count}"


def money(game: str, total: int) -> str:
    """A sum in a game's coins."""
    return GAMES[game].layout.coinage.shown(total) if game in GAMES else str(total)


def details(sheet: Sheet) -> dict[str, str]:
    """A sheet's details by their keys, with its items and its purse among them."""
    owned = {"trappings": [*map(item, sheet.items)], "money": [money(sheet.system, sheet.money)] * bool(sheet.money)}
    written = {key: _detail(key, text) for key, text in sheet.details.items()}
    texts = {key: ", ".join(filter(None, [*owned.get(key, ()), written.get(key)])) for key in DETAILS}
    return {key: text for key, text in texts.items() if text}


def _detail(key: str, text: str) -> str:
    """A detail's text, with the reader's name for each of the game's things that it lists."""
    return _LISTED_NAME.sub(lambda found: term(found[0]), text) if key in _OF_GAME_NAMES else text


def race_and_career(sheet: Sheet) -> str:
    """Such as "Dwarf Troll Slayer", or whichever of the two the sheet has."""
    race, career = (_detail(key, sheet.details.get(key, "")) for key in ("race", "career"))
    return say("{race} {career}", race=race, career=career) if race and career else race or career


def named_skill(name: str, skill: Skill) -> str:
    """A skill with all that a sheet says of it, such as "Gossip (10)"."""
    talents = [f"{term(talent)} {term(_RANKS.get(rank, rank))}" for talent, rank in skill.talents.items()]
    return term(name) if skill == Skill() else f"{term(name)} ({', '.join([_skill(skill), *talents])})"


def _skill(skill: Skill | None) -> str:
    if not skill:
        return ""
    level = str(skill.level) if skill.level else say("trained")
    return ", ".join(filter(None, [level, skill.stat and term(skill.stat), say("Limit Break") * skill.limit_break]))
