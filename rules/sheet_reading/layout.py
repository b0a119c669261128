"""A layout for any game whose sheets are headed numbers and labelled lists."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, any_of, quoted
from rules.layout import FORMAT, Layout, Reading, check_count
from rules.names import Names
from rules.progress import NO_PROGRESS, Progress
from rules.sheet import DETAILS, XP, Sheet
from rules.sheet_reading import counters, lines, list_edits, progress, trappings
from rules.sheet_reading.blocks import read_blocks
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import NO_PLACE, Draft, check_talent_count, refusals_at
from rules.sheet_reading.passages import SHORTEST_ROW, count, is_gap, paired, runs
from rules.sheet_reading.rows import read_rows
from rules.sheet_reading.text import LONGEST_DETAIL, UNNAMED_TALENT, checked_name, items, one_line, quote, tidy
from rules.sheet_reading.vocabulary import HEADING, Token, masked, plain

JsonNumber = int | float | str
"""A number in a JSON sheet. A spreadsheet or a person may have written 31 as 31.0 or "31"."""
Quote = Callable[[str], str]

_TEXT_FIELDS = {field.title(): field for field in ("name", "weapons", "counters", *DETAILS)}
_LISTS_IN_TEXT = ("Armour", "Spells")
_EMPTY_VALUES = ("", "-", "none")
_UNNAMED_FIELD = Message("What to change has no name. Give it one of 1 to {most} characters.")
_SAMPLE_LENGTH = 50_000
_BEFORE_A_COLUMN = (",", ";", "\t", "|", "| ", '"')


class Saved(Struct, frozen=True, kw_only=True):
    """The keys of the JSON format that every game has."""

    system: str
    name: str
    format: JsonNumber = FORMAT
    weapons: tuple[str, ...] = ()
    counters: dict[str, JsonNumber] = {}
    xp: JsonNumber | None = None
    progress: Progress = NO_PROGRESS


S = TypeVar("S", bound=Saved)


class LabelledLayout(Layout):
    """The reading, writing and editing that games share. A subclass adds its own draft, form and JSON."""

    draft: ClassVar[type[Draft]]
    number_names: ClassVar[Names]
    """What `edit` calls the numbers. Each name stands for a key of `Sheet.numbers`."""

    # Text

    def read(self, text: str) -> list[Reading]:
        text = tidy(text)
        filled = [line for line in text.split("\n") if line and not line.startswith("```")]
        if filled and all(lines.is_character(line, self.draft.vocabulary) for line in filled):
            check_count(len(filled))
            return [self._read_one_of_many(line) for line in filled]
        if readings := read_blocks(text, self.draft):
            return readings
        first, second = self.draft.vocabulary.opening[:2]
        raise Refusal(
            "There is no stat block in this text. "
            "Give a name on one line and then numbers with their headings, such as {first} and {second}.",
            first=Name(first),
            second=Name(second),
        )

    def _read_one_of_many(self, line: str) -> Reading:
        with refusals_at(quoted(line, 30)):
            return self.read_line(line)

    def read_line(self, line: str) -> Reading:
        return lines.read_line(one_line(line), self.draft())

    def read_rows(self, rows: Sequence[Sequence[str]]) -> list[Reading]:
        return read_rows(rows, self.draft)

    def add_lists(self, reading: Reading, lists: Sequence[tuple[str, str]]) -> Reading:
        draft = self.draft(reading.sheet)
        draft.warnings = dict.fromkeys(reading.warnings)
        draft.read_fields(list(lists))
        return draft.finish()

    def familiarity(self, text: str) -> int:
        vocabulary = self.draft.vocabulary
        sample = plain(text[:_SAMPLE_LENGTH])
        # A heading has a number after it, or heads a column. Anywhere else, Will is a name.
        headings = set()
        for run in runs(list(vocabulary.tokens(sample)), sample):
            headings |= {heading.text for heading, cell in paired(run) if not cell.text.startswith("+")}
            in_a_row = count(run, HEADING) - len(paired(run)) >= SHORTEST_ROW - 1
            headings |= {
                token.text
                for token in run
                if token.kind == HEADING and (in_a_row or sample.endswith(_BEFORE_A_COLUMN, 0, token.start))
            }
        language = vocabulary.language(headings)
        return len({vocabulary.key(heading, language) for heading in headings}.intersection(vocabulary.opening))

    def write(self, sheet: Sheet) -> str:
        block = self._block(sheet, str)
        with suppress(Refusal):
            if [reading.sheet for reading in self.read(block)] == [sheet]:
                return block
        # Some text on this sheet looks like a label, a list or a number.
        return self._block(sheet, quote)

    def _block(self, sheet: Sheet, text: Quote) -> str:
        sections = {
            **self.lists(sheet, text),
            "Weapons": [text(weapon) for weapon in sheet.weapons],
            "Counters": [f"{text(name)} {counter}" for name, counter in sheet.counters.items()],
            "Career Progress": progress.write(sheet.progress, text),
            XP: [str(sheet.numbers[XP])] if XP in sheet.numbers else [],
            **{key.title(): [text(detail)] for key, detail in trappings.as_details(sheet, self.coinage).items()},
        }
        labelled = [f"{label}: {', '.join(entries)}" for label, entries in sections.items() if entries]
        return "\n".join([f"Name: {text(sheet.name)}", *self.profile_lines(sheet), *labelled])

    @abstractmethod
    def profile_lines(self, sheet: Sheet) -> list[str]:
        """Write the lines of a stat block that hold the sheet's numbers."""

    @abstractmethod
    def lists(self, sheet: Sheet, text: Quote) -> dict[str, list[str]]:
        """The game's own lists in a stat block, by label. Every name passes through `text`."""

    def read_box(self, draft: Draft, answer: str, *orders: Sequence[str]) -> None:
        """Read a form's box of numbers: with their headings, or bare in one of these orders."""
        mask = masked(one_line(answer))
        tokens = list(draft.vocabulary.tokens(mask))
        edges = [0, *(edge for token in tokens for edge in (token.start, token.end)), len(mask)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if not is_gap(mask[start:end]):
                raise Refusal(
                    "{text} is not a number or its heading. Remove it.", text=quoted(one_line(answer)[start:end])
                )
        if tokens and orders and not any(token.kind == HEADING for token in tokens):
            keys = next((order for order in orders if len(order) == len(tokens)), orders[0])
            tokens = [Token(HEADING, plain(key), 0, 0) for key in keys] + tokens
        read_columns(draft, tokens)

    # JSON

    def begin_load(self, data: Mapping[str, Any], shape: type[S], draft: Draft) -> S:
        """Check the JSON's shape and read the keys that every game has."""
        given = {key: value for key, value in data.items() if value is not None}
        try:
            saved = msgspec.convert(given, shape)
            details = msgspec.convert({key: given[key] for key in DETAILS if key in given}, dict[str, str])
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(
                "The JSON is not a sheet: {error}. Compare it with a file from /char export.", error=str(error)
            ) from None
        if saved.format not in (FORMAT, str(FORMAT)):
            raise Refusal(
                "The sheet is in format {given}. Give one in format {wanted}, from /char export.",
                given=quoted(one_line(str(saved.format))),
                wanted=FORMAT,
            )
        if saved.system != draft.system:
            raise Refusal(
                "The sheet is for {given}. Give one for {wanted}.",
                given=quoted(saved.system),
                wanted=quoted(draft.system),
            )
        draft.read_fields([("name", saved.name), *details.items()])
        for weapon in saved.weapons:
            with draft.doubtful_item():
                draft.enter_weapon(quote(one_line(weapon)))
        for name, left in saved.counters.items():
            with draft.doubtful_item():
                draft.add_counter(name, counters.read_count(one_line(name), one_line(str(left)).removesuffix(".0")))
        with draft.doubtful_item():
            draft.set_progress(saved.progress)
        if saved.xp is not None:
            draft.read_fields([("xp", str(saved.xp))])
        for key in given:
            if key not in (*shape.__struct_fields__, *DETAILS):
                draft.leave_out(one_line(key), NO_PLACE)
        return saved

    def load_numbers(self, draft: Draft, numbers: Mapping[str, JsonNumber], allowed: Iterable[str]) -> None:
        """Read a JSON object of numbers into the draft. Any that is not `allowed` is left out with a warning."""
        vocabulary, keys = draft.vocabulary, set(allowed)
        headings = {name: vocabulary.heading(one_line(name)) for name in numbers}
        language = vocabulary.language(set(headings.values()))
        for name, value in numbers.items():
            if (key := vocabulary.key(headings[name], language)) and key in keys:
                draft.read_number(key, one_line(str(value)))
            else:
                draft.leave_out(name, Message("{text} is not one of these numbers, so it was left out."))

    def dumped(self, sheet: Sheet, **own: object) -> dict[str, Any]:
        """Build a sheet's JSON from the keys that every game has and the game's `own` keys."""
        weapons = {"weapons": list(sheet.weapons)} if sheet.weapons else {}
        counts = {name: str(counter) if counter.most else counter.left for name, counter in sheet.counters.items()}
        return {
            "format": FORMAT,
            "system": sheet.system,
            "name": sheet.name,
            **own,
            **({"progress": progress.dump(sheet.progress)} if sheet.progress != NO_PROGRESS else {}),
            **weapons,
            **({"counters": counts} if counts else {}),
            **({"xp": sheet.numbers[XP]} if XP in sheet.numbers else {}),
            **trappings.as_details(sheet, self.coinage),
        }

    # Changes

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

    def editable(self) -> tuple[str, ...]:
        return ("Name", *map(self.number_name, self.draft.ranges), *list(_TEXT_FIELDS)[1:])

    def numbers_called(self, text: str) -> list[str]:
        return self.number_names.exact(text)

    def number_name(self, key: str) -> str:
        """The English name by which `edit` offers the number with this key."""
        return key

    def edit(self, sheet: Sheet, what: str, value: str, language: str = ENGLISH) -> Sheet:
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
        return draft.finish().sheet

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
    ) -> Sheet:
        for item in list_edits.names_in(name, sheet.skills):
            is_whole = Names.of(sheet.skills).exact(item) or (level is not None and "+" not in item)
            skill, own_level = (item, None) if is_whole else list_edits.with_level(item)
            given = level if own_level is None else own_level
            sheet = self.edit_one_skill(sheet, skill, given, stat, limit_break, language)
        return sheet

    def edit_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Sheet:
        for item in list_edits.names_in(name, _all_talents(sheet)):
            sheet = self.edit_one_talent(sheet, item, skill, rank)
        return sheet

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
    ) -> Sheet:
        """Do `edit_skill` for one name of its list."""

    @abstractmethod
    def edit_one_talent(self, sheet: Sheet, name: str, skill: str, rank: str) -> Sheet:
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
