"""Taking one user out of records and entries: what they wrote, what they owned, and mentions of their id.

It goes by the roles in `rules.roles`, so a new kind of record is covered without a word here. Nobody else's text is
searched for names, since a name can be any word.
"""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records import events
from bot.records.actions import Action, AnyRecord, Change
from bot.records.assaults import Assault
from bot.records.base import Note, Who, Writing
from bot.records.characters import Character, Draft, Status
from bot.records.entries import Entry, Roll
from bot.records.requests import Seat
from bot.records.sheet_changes import Blanked
from bot.table.core.snapshot import Table
from bot.table.privacy.user_data import is_theirs
from bot.words.sheet_words import BLACKED_OUT
from rules.games import GAMES
from rules.roles import Role, rewritten, roles_of, with_role
from rules.sheet import Item, Sheet
from rules.targets import Stop

S = TypeVar("S", bound=Struct)


class Redaction:
    def __init__(self, user: int, characters: Collection[int], table: Table) -> None:
        """`characters` are the ids of the user's own, and `table` is the campaign with those still in it."""
        self._user, self._characters = user, characters
        sheets = {id_: each.sheet for id_, each in table.all(Character).items()}
        self._not_their_own = {"", *(name for game in GAMES.values() for name in game.glossary())}
        for id_, sheet in sheets.items():
            if id_ not in characters:
                self._not_their_own.update(sheet.skills, sheet.talents, sheet.weapons, sheet.counters)
                self._not_their_own.update(talent for skill in sheet.skills.values() for talent in skill.talents)
        # Not within a web address, such as a portrait's, which would no longer be one.
        self._mention = re.compile(rf"<@!?{user}>|(?<![\d/]){user}(?!\d)")
        # Most rows concern somebody else, which is far quicker to see in their JSON.
        self._concerns = re.compile("|".join(map(str, (user, *characters))).encode()).search

    def entry(self, entry: Entry) -> Entry:
        """The entry without the user."""
        return self._redacted(entry)

    def record(self, record: AnyRecord) -> AnyRecord | None:
        """The record without the user, or None if it exists only for them or their characters."""
        # A GM's preview may hold a new version of their sheet.
        copied = isinstance(record, Draft) and any(each.id in self._characters for each in record.updates.values())
        for_their_character = any(each in self._characters for each in with_role(record, Role.OF_CHARACTER))
        return None if copied or for_their_character or is_theirs(record, self._user) else self._redacted(record)

    def action(self, action: Action) -> Action:
        """Changes to their records stay, emptied, since those keep an undo from bringing anything back."""
        changes = (
            Change(each.before and self._redacted(each.before), each.after and self._redacted(each.after))
            for each in action.changes
        )
        return replace(action, changes=tuple(changes))

    def _redacted(self, whole: S) -> S:
        if not self._concerns(json.encode(whole)):
            return whole
        # Each step needs what the next one takes away.
        for step in (self._without_their_things, self._without_their_names, self._without_their_id):
            whole = rewritten(whole, step)
        return whole

    def _without_their_things(self, value: Any, role: Role | None) -> Any:
        match value:
            case Note(by=self._user):
                return Note(BLACKED_OUT)
            case Writing(writer=self._user):
                return rewritten(value, lambda part, its_role: BLACKED_OUT if its_role is Role.TEXT else part)
            case Character(id=id_) if id_ in self._characters:
                return Character(id_, Sheet(value.sheet.system, BLACKED_OUT))
            case events.Edited(about=(who, *_)) if self._is_them(who):
                return replace(value, changes=(Blanked(),))
            case events.Undone(about=(who, *_), belongings=(_, *_)) if self._is_them(who):
                return rewritten(replace(value, belongings=()), self._without_inventions)
            case Assault(seats=(Seat(who=who), *_)) if self._is_them(who):
                return replace(value, blows=rewritten(value.blows, self._without_inventions))
            case Roll(who=who) | Seat(who=who) | events.Restored(who=who) | events.Event(about=(who, *_)) if (
                self._is_them(who)
            ):
                return rewritten(value, self._without_inventions)
        if role is None and any(each in self._characters for each in with_role(value, Role.OF_CHARACTER)):
            return rewritten(value, self._without_inventions)
        return value

    def _without_inventions(self, value: Any, role: Role | None) -> Any:
        """Black out the skills, talents, weapons and counters that no game lists and that nobody else has."""
        if isinstance(value, Stop) and value.text:
            return replace(value, text=BLACKED_OUT)
        if isinstance(value, Item):
            return replace(value, name=BLACKED_OUT)
        if isinstance(value, Status):  # Its counters are keys, which `rewritten` leaves alone.
            return replace(value, pools={name: n for name, n in value.pools.items() if name in self._not_their_own})
        invented = role is Role.GAME_NAME and value not in self._not_their_own and not value.isdecimal()
        return BLACKED_OUT if invented else value

    def _without_their_names(self, value: Any, role: Role | None) -> Any:
        return Who(character=value.character, erased=True) if isinstance(value, Who) and self._is_them(value) else value

    def _without_their_id(self, value: Any, role: Role | None) -> Any:
        if role is Role.TEXT:
            return self._mention.sub(BLACKED_OUT, value)
        if role in (Role.USER, Role.OWNER) and value == self._user:
            return 0
        if isinstance(value, Struct):
            # In a list of users, the 0 that their id has just become would stand for nobody.
            for name, leaves in roles_of(type(value)).items():
                if leaves == [(int, Role.USER)] and isinstance(users := getattr(value, name), tuple):
                    value = replace(value, **{name: tuple(filter(None, users))})
        return value

    def _is_them(self, who: Who) -> bool:
        return who.character in self._characters or who.user == self._user
