"""Changing one thing on a sheet: a number, a detail, a list, a skill or a talent."""

from abc import abstractmethod
from collections.abc import Collection
from typing import ClassVar

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, any_of, quoted
from rules.layout import Layout, Reading
from rules.names import Names
from rules.sheet import DETAILS, XP, Sheet
from rules.sheet_reading import counters, list_edits, trappings
from rules.sheet_reading.draft import Draft
from rules.sheet_reading.text import LONGEST_DETAIL, checked_name, items, one_line, tidy

_TEXT_FIELDS = {field.title(): field for field in ("name", "weapons", "counters", *DETAILS)}
_LISTS_IN_TEXT = ("Armour", "Spells")
_EMPTY_VALUES = ("", "-", "none")
_UNNAMED_FIELD = Message("What to change has no name. Give it one of 1 to {most} characters.")


class Editing(Layout):
    """The part of a layout that edits sheets."""

    draft: ClassVar[type[Draft]]
    number_names: ClassVar[Names]
    """What `edit` calls the numbers. Each name stands for a key of `Sheet.numbers`."""

    def editable(self) -> tuple[str, ...]:
        return ("Name", *map(self.number_name, self.draft.ranges), *list(_TEXT_FIELDS)[1:])

    def numbers_called(self, text: str) -> list[str]:
        return self.number_names.exact(text)

    def number_name(self, key: str) -> str:
        """The English name by which `edit` offers the number with this key."""
        return key

    def edit(self, sheet: Sheet, what: str, value: str, language: str = ENGLISH) -> Reading:
        names = self.number_names + Names.of([*_TEXT_FIELDS, XP])
        field = self.draft.vocabulary.field(what[:LONGEST_DETAIL]).title()
        what = XP if field == XP.title() else what
        found = field if field in _TEXT_FIELDS else names.find(checked_name(what, _UNNAMED_FIELD), language)
        if not found:
            raise Refusal(
                "{text} is not on a sheet. Choose {choices}.",
                text=quoted(what),
                choices=any_of(list(map(Name, self.editable())), limit=30),
            )
        draft = self.draft(sheet)
        cleared = value.strip().casefold() in _EMPTY_VALUES
        if found == "Name":
            draft.set_name(value)
        elif found == "Weapons":
            self._edit_weapons(draft, value)
        elif found == "Counters":
            self._edit_counters(draft, value)
        elif found in _TEXT_FIELDS:
            key = _TEXT_FIELDS[found]
            held, partly = draft.details.get(key, ""), list_edits.is_change(value)
            if partly and found == "Trappings":
                value = trappings.changed(sheet.items, value, self.coinage)
            elif partly and found == "Money":
                raise Refusal("{text} looks like a change. Make it with /char adjust what:money.", text=quoted(value))
            elif partly and found in _LISTS_IN_TEXT:
                value = list_edits.changed_text(held, value)
            elif found == "Notes" and value.lstrip().startswith("+"):
                value = f"{held}\n{value.lstrip()[1:].strip()}".strip()
            elif partly and found != "Notes":
                raise Refusal(
                    "{text} looks like a change. Give the new {stat} itself.", text=quoted(value), stat=Name(found)
                )
            draft.change_detail(key, "" if cleared else value, partly=partly)
        else:
            draft.numbers.pop(found, None)
            if not cleared:
                self._edit_number(draft, found, one_line(value))
        return self.edited(sheet, draft)

    def edited(self, sheet: Sheet, draft: Draft) -> Reading:
        """Finish a draft of this sheet, with only the warnings that the edit has brought."""
        reading = draft.finish()
        earlier = self.draft(sheet).finish().warnings if reading.warnings else ()
        return Reading(reading.sheet, tuple(each for each in reading.warnings if each not in earlier))

    def _edit_weapons(self, draft: Draft, value: str) -> None:
        def meaning(item: str) -> str:
            alone = self.draft()
            alone.enter_weapon(item)
            return alone.weapons[0]

        held = draft.weapons
        wanted = list_edits.changed(held, value, meaning) if list_edits.is_change(value) else items(tidy(value))
        draft.weapons = []
        for item in wanted:
            if item in held:
                draft.add_weapon(item)
            else:
                draft.enter_weapon(item)

    def _edit_counters(self, draft: Draft, value: str) -> None:
        if list_edits.is_change(value):
            wanted = counters.changed(draft.counters, value)
        else:
            wanted = [counters.read_item(item) for item in items(tidy(value))]
        draft.counters = {}
        for name, counter in wanted:
            draft.add_counter(name, counter)

    def edit_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Reading:
        warnings: tuple[Message, ...] = ()
        for item in list_edits.names_in(name, sheet.skills):
            is_whole = Names.of(sheet.skills).exact(item) or (level is not None and "+" not in item)
            skill, own_level = (item, None) if is_whole else list_edits.with_level(item)
            given = level if own_level is None else own_level
            reading = self.edit_one_skill(sheet, skill, given, stat, limit_break, language)
            sheet, warnings = reading.sheet, warnings + reading.warnings
        return Reading(sheet, warnings)

    def edit_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Reading:
        warnings: tuple[Message, ...] = ()
        for item in list_edits.names_in(name, _all_talents(sheet)):
            reading = self.edit_one_talent(sheet, item, skill, rank)
            sheet, warnings = reading.sheet, warnings + reading.warnings
        return Reading(sheet, warnings)

    def remove_skill(self, sheet: Sheet, name: str, language: str) -> Sheet:
        for item in list_edits.names_in(name, sheet.skills):
            sheet = self.remove_one_skill(sheet, item, language)
        return sheet

    def remove_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet:
        for item in list_edits.names_in(name, _all_talents(sheet)):
            sheet = self.remove_one_talent(sheet, item, skill)
        return sheet

    @abstractmethod
    def edit_one_skill(
        self, sheet: Sheet, name: str, level: int | None, stat: str, limit_break: bool | None, language: str
    ) -> Reading:
        """Do `edit_skill` for one name of its list."""

    @abstractmethod
    def edit_one_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Reading:
        """Do `edit_talent` for one name of its list."""

    @abstractmethod
    def remove_one_skill(self, sheet: Sheet, name: str, language: str) -> Sheet:
        """Do `remove_skill` for one name of its list."""

    @abstractmethod
    def remove_one_talent(self, sheet: Sheet, name: str, skill: str) -> Sheet:
        """Do `remove_talent` for one name of its list."""

    def _edit_number(self, draft: Draft, key: str, value: str) -> None:
        if key not in draft.ranges:
            raise Refusal(
                "{stat} is worked out from another number. Change that one instead.", stat=Name(self.number_name(key))
            )
        if value.startswith("+") and draft.ranges[key][0] >= 0:
            raise Refusal(
                "{text} looks like a change. Give the new {stat} itself.",
                text=quoted(value),
                stat=Name(self.number_name(key)),
            )
        draft.read_number(key, value)


def _all_talents(sheet: Sheet) -> list[str]:
    return [*sheet.talents, *(talent for skill in sheet.skills.values() for talent in skill.talents)]


def find_own_skill(skills: Collection[str], text: str, owner: str) -> str:
    """Find which of a character's skills `text` means, or refuse."""
    if found := _find(skills, text, Message("The skill has no name. Give it one of 1 to {most} characters.")):
        return found
    if not skills:
        raise Refusal(
            "{name} has no skill called {text}. There is no skill on the sheet.", name=owner, text=quoted(text)
        )
    choices = any_of([Name(skill) for skill in skills])
    raise Refusal(
        "{name} has no skill called {text}. Choose {choices}.", name=owner, text=quoted(text), choices=choices
    )


def find_own_talent(talents: Collection[str], text: str, owner: str) -> str:
    """Find which of a character's talents `text` means, or refuse."""
    if found := _find(talents, text, Message("The talent has no name. Give it one of 1 to {most} characters.")):
        return found
    if not talents:
        raise Refusal(
            "{name} has no talent called {text}. There is no talent on the sheet.", name=owner, text=quoted(text)
        )
    choices = any_of([Name(talent) for talent in talents])
    raise Refusal(
        "{name} has no talent called {text}. Choose {choices}.", name=owner, text=quoted(text), choices=choices
    )


def _find(names: Collection[str], text: str, if_empty: Message) -> str | None:
    return text if text in names else Names.of(names).find(checked_name(text, if_empty))
