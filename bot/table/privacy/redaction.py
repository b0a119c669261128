"""Taking one user out of records and entries: what they wrote, what they owned, and mentions of their id.

Nobody else's text is searched for names, since a name can be any word.

It goes by the shape of a value and the names of its fields, so a new kind of record is covered without a word here.
"""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records.actions import Action, AnyRecord, Change
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Difference, Entry, Event, Roll
from bot.records.requests import Request, Seat
from bot.table.core.snapshot import Table
from bot.table.privacy.user_data import UserData
from bot.table.rolls import seats
from rules.games import GAMES
from rules.sheet import Sheet
from rules.wfrp2e import weapons

S = TypeVar("S", bound=Struct)

BLACKED_OUT = "███"
ERASED_USER, ERASED_CHARACTER = "Erased user", "Erased character"

_WRITTEN = ("note", "reason")
"""What the maker of a record or an entry typed."""
_FROM_A_SHEET = ("subject", "label", "second", "talents", "weapon", "name")
"""Where a roll or a card repeats the name of a skill, a talent or a weapon."""
_HAS_WRITING = rf'"(?:remarks|{"|".join(_WRITTEN)})"'


class Redaction:
    def __init__(self, their_data: UserData, table: Table) -> None:
        self._their_data, self._user = their_data, their_data.user
        theirs = [sheet for versions in their_data.sheets.values() for sheet in versions]
        others = [each.sheet for each in table.all(Character).values() if each.id not in their_data.sheets]
        self._characters = {sheet.name for sheet in theirs} - {sheet.name for sheet in others}
        typed = {name for name in their_data.typed if not name.isdecimal() and not _is_listed(table.game.key, "", name)}
        invented = (_inventions(theirs) | typed) - {""}
        self._invented = _whole_words(invented and invented - _inventions(others))
        self._mention = re.compile(rf"<@!?{their_data.user}>|(?<!\d){their_data.user}(?!\d)")
        # Most rows concern somebody else and hold no writing, which is far quicker to see in their JSON.
        self._could_change = re.compile(
            "|".join(map(str, (their_data.user, *their_data.sheets, _HAS_WRITING))).encode()
        ).search

    def entry(self, entry: Entry) -> Entry:
        # A roll repeats its card's note, whoever tapped Roll.
        wrote = entry.card in self._their_data.made if isinstance(entry.content, Roll) else entry.user == self._user
        return self._redacted(entry, entry.card, wrote=wrote)

    def record(self, record: AnyRecord) -> AnyRecord | None:
        # A GM's preview may hold a new version of their sheet, known only by its name.
        copied = any(sheet.name in self._characters for sheet in getattr(record, "sheets", ()))
        return None if copied or self._their_data.own(record) else self._kept(record)

    def action(self, action: Action) -> Action:
        """Changes to their records stay, emptied, since those keep an undo from bringing anything back."""
        changes = (
            Change(each.before and self._kept(each.before), each.after and self._kept(each.after))
            for each in action.changes
        )
        return replace(action, changes=tuple(changes))

    def _kept(self, record: AnyRecord) -> AnyRecord:
        if isinstance(record, Character) and self._their_data.own(record):
            return _emptied(record)
        return self._redacted(record, record.id, wrote=record.id in self._their_data.made)

    def _redacted(self, whole: S, card: int, *, wrote: bool) -> S:
        if not self._could_change(json.encode(whole)):
            return whole

        def text(value: str, field: str, theirs: bool) -> str:
            if (field in _WRITTEN and wrote) or (field == "stopped" and theirs and value != seats.LEFT):
                return value and BLACKED_OUT
            if field == "remarks":
                value = self._without_reason(value, card)
            if theirs and field in _FROM_A_SHEET:
                value = self._invented.sub(BLACKED_OUT, value)
            return self._mention.sub(BLACKED_OUT, value)

        def walk(value: Any, field: str, theirs: bool) -> Any:
            """`theirs` is whether the value is part of something that one of their characters did."""
            match value:
                case str():
                    return text(value, field, theirs)
                case int():
                    return 0 if value == self._user else value
                case tuple():
                    return tuple([walk(each, field, theirs) for each in value if each != self._user])
                case dict():
                    return {
                        key: each if key == "portrait" else walk(each, field, theirs) for key, each in value.items()
                    }
                case Who():
                    return self._who(value)
                case Sheet():
                    return replace(value, details=walk(value.details, "details", False))
                case Struct():
                    theirs = self._is_theirs(value, theirs)
                    fields = {name: walk(getattr(value, name), name, theirs) for name in value.__struct_fields__}
                    walked = replace(value, **fields)
                    return self._event(value, walked) if isinstance(value, Event) else walked
            return value

        redacted: S = walk(whole, "", False)
        return redacted

    def _is_theirs(self, value: Struct, otherwise: bool) -> bool:
        """Whether it is one of their characters who acts in this roll, seat, attack or event."""
        match value:
            case Roll(who=who) | Seat(who=who) | Request(seats=(Seat(who=who), *_)) | Event(about=(who, *_)):
                return who.character in self._their_data.sheets or who.user == self._user
        return otherwise

    def _who(self, who: Who) -> Who:
        if who.character:
            return Who(ERASED_CHARACTER, who.character) if who.character in self._their_data.sheets else who
        if who.user:
            return Who(ERASED_USER) if who.user == self._user else who
        return Who(self._mention.sub(BLACKED_OUT, who.name))

    def _without_reason(self, remark: str, card: int) -> str:
        said, _, reason = remark.partition(": ")
        return (
            f"{said}."
            if reason and (reason in self._their_data.reasons or card in self._their_data.corrected)
            else remark
        )

    def _event(self, event: Event, walked: Any) -> Any:
        if event.kind == "fight":
            return replace(walked, subject=event.subject)  # A keyword, whatever a skill may have been called.
        if event.kind == "edit" and any(who.character in self._their_data.sheets for who in event.about):
            return replace(walked, differences=(Difference("Sheet", "", BLACKED_OUT),))
        return walked


def is_erased(record: AnyRecord) -> bool:
    return isinstance(record, Character) and record == _emptied(record)


def _emptied(character: Character) -> Character:
    return Character(character.id, Sheet(character.sheet.system, ERASED_CHARACTER))


def _whole_words(words: Iterable[str]) -> re.Pattern[str]:
    """Matches any of these where it stands as a word, as a skill does in "Stealth with Tracking"."""
    sought = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{sought})(?!\w)")


def _inventions(sheets: Iterable[Sheet]) -> set[str]:
    """The skills, talents and weapons on these sheets that their games do not list."""
    named = set()
    for sheet in sheets:
        named |= {(sheet.system, "", each) for each in (*sheet.skills, *sheet.talents, *sheet.weapons)}
        named |= {(sheet.system, name, each) for name, skill in sheet.skills.items() for each in skill.talents}
    return {name for system, skill, name in named if not _is_listed(system, skill, name)}


def _is_listed(system: str, skill: str, name: str) -> bool:
    game = GAMES[system]
    subjects = game.subject_names(Sheet(system, ""))
    return bool(subjects.exact(name)) or name in game.known_talents(skill) or name in weapons.LISTED
