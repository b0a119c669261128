"""A layout for any game whose sheets are headed numbers and labelled lists."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.sheet import DETAILS, Sheet
from rules.sheet_reading import trappings
from rules.sheet_reading.draft import check_talent_count
from rules.sheet_reading.editing import Editing
from rules.sheet_reading.json_format import JsonFormat
from rules.sheet_reading.text import UNNAMED_TALENT, checked_name
from rules.sheet_reading.text_writing import TextWriting


class LabelledLayout(TextWriting, JsonFormat, Editing):
    """The reading, writing, editing and checks that games share. A subclass adds its own draft, form and JSON."""

    def check(self, sheet: Sheet) -> None:
        """Refuse a stored sheet that is over a limit. Spellings are not checked, as they may have changed since."""
        draft = self.draft()
        draft.set_name(sheet.name)
        draft.set_progress(sheet.progress)
        if unknown := {*sheet.numbers, *sheet.details} - {*draft.ranges, *DETAILS}:
            raise Refusal("{text} is not on a sheet.", text=quoted(min(unknown)))
        for key, value in sheet.numbers.items():
            draft.set_number(key, value)
        for key, text in sheet.details.items():
            draft.set_detail(key, text)
        trappings.check(sheet, self.coinage)
        for weapon in sheet.weapons:
            draft.add_weapon(weapon)
        for name, counter in sheet.counters.items():
            draft.add_counter(name, counter)
        for name, skill in sheet.skills.items():
            draft.add_skill(name, skill)
        for talents in (sheet.talents, *(skill.talents for skill in sheet.skills.values())):
            check_talent_count(len(talents))
            for talent in talents:
                checked_name(talent, UNNAMED_TALENT)

    def without_effect(self, sheet: Sheet) -> Sequence[Message]:
        warning = Message(
            "{text} is not a plain sum such as {example}, so it is kept beside the purse and not counted."
        )
        remark = sheet.details.get("money", "")
        return [warning.of(text=quoted(remark), example=self.coinage.example())] * any(map(str.isdecimal, remark))
