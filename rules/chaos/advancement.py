"""What experience buys in Chaos Fantasy. Its prices are unknown, so the player gives them."""

from collections.abc import Iterable

from rules.advances import Advance, Advances
from rules.chaos.draft import RANKS, ChaosDraft
from rules.chaos.layout import ChaosLayout
from rules.chaos.names import KI, KI_BONUS, KNOWN_SKILLS
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name
from rules.names import Names
from rules.sheet import XP, Sheet
from rules.sheet_reading.editing import find_own_skill
from rules.sheet_reading.text import bracketed

_LAYOUT = ChaosLayout()
_UNLISTED = Message("This would be a new skill that the game does not list.")


class ChaosAdvances(Advances):
    """Raises a number or a skill by one, or a talent by a rank. A talent is named as "Driving (Trucks)"."""

    def names(self, sheet: Sheet) -> Iterable[str]:
        yield from (key for key in sheet.numbers if key != XP)
        yield from sheet.skills
        yield from (f"{name} ({talent})" for name, skill in sheet.skills.items() for talent in skill.talents)

    def find(self, sheet: Sheet, text: str, language: str) -> Advance:
        head, talents = bracketed(text)
        if len(talents) == 1 and text not in sheet.skills:
            skill = find_own_skill(sheet.skills, head, sheet.name)
            held = sheet.skills[skill].talents
            [talent, *_] = Names.of(held).exact(talents[0]) or talents
            ranks = list(RANKS).index(held[talent]) + 1 if talent in held else 0
            if ranks == len(RANKS):
                raise Refusal("{who} has {talent} already.", who=sheet.name, talent=Name(talent))
            return Advance("talent", f"{skill} ({talent})", ranks or None, ranks + 1 if ranks else None)
        if keys := [key for key in _LAYOUT.numbers_called(text) if key != XP]:
            key = KI_BONUS if keys[0] == KI else keys[0]
            if (value := sheet.numbers.get(key, 0 if key == KI_BONUS else None)) is None:
                raise Refusal("The sheet has no {stat} to raise. Set it with /char edit.", stat=Name(key))
            return Advance("number", key, value, value + 1)
        name = ChaosDraft(sheet).skill_name(text)
        level = sheet.skills[name].level if name in sheet.skills else None
        is_known = name in sheet.skills or name in KNOWN_SKILLS
        return Advance("skill", name, level, (level or 0) + 1, objection=None if is_known else _UNLISTED)

    def apply(self, sheet: Sheet, advance: Advance) -> Sheet:
        if advance.kind == "number":
            return _LAYOUT.edit(sheet, advance.name, str(advance.after)).sheet
        if advance.kind == "skill":
            return _LAYOUT.edit_one_skill(sheet, advance.name, advance.after, "", None, ENGLISH).sheet
        skill, [talent] = bracketed(advance.name)
        return _LAYOUT.edit_one_talent(sheet, talent, skill, list(RANKS)[advance.before or 0]).sheet
