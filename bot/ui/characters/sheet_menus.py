"""The menus with which a character rolls and attacks from their sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bot.records.characters import Character
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, notice
from bot.ui.core.controls import PER_MENU, Choice, Control, Tap, Verb, menu
from bot.ui.fights import spell_cards
from rules.language import Name, say, term

OWN, UNTRAINED, WEAPON, FOE = "own", "untrained", "weapon", "foe"
_MORE = re.compile(r">(\d+)")


class Opened(NamedTuple):
    """Where a sheet is open. Its menus carry this, so that a pick leaves the sheet as it was."""

    page: int = 0
    menu: str = OWN
    part: int = 0
    """Which part of that menu is shown. The others show their first."""

    @classmethod
    def at(cls, tap: Tap) -> "Opened":
        """Where the sheet was open when one of its menus was used."""
        return cls(tap.number(1), str(tap.details[0]), tap.number(2))


def part_picked(value: str) -> int | None:
    """The part of a long menu that a pick asks for. None if the pick is one of its real choices."""
    return int(found[1]) if (found := _MORE.fullmatch(value)) else None


def long_menu(placeholder: str, tap: Tap, choices: Sequence[Choice], part: int) -> list[Control]:
    """A menu of any length. If it has to come in parts, the last choice of each leads to the next."""
    if len(choices) <= PER_MENU:
        return menu(placeholder, tap, choices)
    parts = [choices[start : start + PER_MENU - 1] for start in range(0, len(choices), PER_MENU - 1)]
    part, following = part % len(parts), (part + 1) % len(parts)
    span = say("{first} to {last}", first=parts[following][0].label, last=parts[following][-1].label)
    more = Choice(say("More…") if following else say("Back to the first…"), f">{following}", span)
    return menu(placeholder, tap, [*parts[part], more])


def _choices(names: Sequence[str]) -> list[Choice]:
    return [Choice(term(name), name) for name in names]


def skill_menu(table: Table, character: Character) -> list[Control]:
    """A row for some other card that rolls a character's own skills. It shows their names to all who see the card."""
    skills = sorted(character.sheet.skills, key=term)
    return long_menu(say("Roll a skill…"), Tap(Verb.TEST, table.id, character.id), _choices(skills), 0)


def rows(table: Table, character: Character, opened: Opened) -> list[list[Control]]:
    """A sheet's menus, in four rows at most."""
    sheet, subjects, combat = character.sheet, table.game.subjects, table.game.combat

    def row(key: str, verb: Verb, placeholder: str, names: Sequence[str]) -> list[Control]:
        part = opened.part if key == opened.menu else 0
        tap = Tap(verb, table.id, character.id, (key, opened.page, part))
        return long_menu(placeholder, tap, _choices(names), part)

    basic, advanced = (sorted(names, key=term) for names in (subjects.basic(sheet), subjects.advanced(sheet)))
    return [
        row(OWN, Verb.TEST, say("Roll…"), [*sorted(sheet.skills, key=term), *subjects.innate(sheet)]),
        row(UNTRAINED, Verb.TEST, say("Roll untrained…"), [*basic, *advanced]),
        row(WEAPON, Verb.SHEET_ATTACK, say("Attack with…"), combat.carried(sheet) if combat else ()),
        spell_cards.spell_menu(table, character, opened.page),
    ]


def weapon_number(weapon: str) -> int:
    """What stands for a weapon in a menu's id, which has no room for its name."""
    return crc32(weapon.encode())


def ask_whom(visit: Visit, attacker: Character, weapon: str, part: int = 0) -> Card:
    """The private question that follows the pick of a weapon."""
    foes = [Choice(each.name, each.id) for each in finding.possible_foes(visit, attacker)]
    if not foes:
        return notice(say("There is nobody for {who} to attack yet.", who=attacker.name))
    tap = Tap(Verb.SHEET_ATTACK, visit.table.id, attacker.id, (FOE, weapon_number(weapon), part))
    question = say("Whom does {who} attack with {weapon}?", who=attacker.name, weapon=Name(weapon))
    return notice(question, long_menu(say("Attack…"), tap, foes, part))
