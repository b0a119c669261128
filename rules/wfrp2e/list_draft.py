"""Splits a WFRP sheet's lists of skills and talents into names, and tells the two apart."""

import re
from collections.abc import Callable

from rules.language import ENGLISH, Message, quoted
from rules.sheet_reading.text import QUOTATION, items, unquote, without_unclosed
from rules.wfrp2e import remarks, talent_names
from rules.wfrp2e.entry_draft import CHOICE, EntryDraft, is_group, listed_skills, without_mastery
from rules.wfrp2e.spellings import AND
from rules.wfrp2e.talents import TALENTS

_WORD = re.compile(r"[^\s(\[]+(?: ?(?:[(\[][^()\[\]]*[)\]]|\+?\d+%?))*")
_DESCRIPTIONS = Message("The descriptions of skills and talents were left out.")


class ListDraft(EntryDraft):
    """The part of a WFRP draft that reads lists of skills and talents."""

    def read_skills(self, text: str, wrapped: bool) -> None:
        for item in self._items(text, wrapped):
            for name in self.split_names(item):
                with self.doubtful_item():
                    self._read_skill_or_talent(name)

    def read_talents(self, text: str, wrapped: bool) -> None:
        for item in self._items(text, wrapped):
            for name in self.split_names(item):
                with self.doubtful_item():
                    if QUOTATION.fullmatch(name):
                        self.enter_talent(unquote(name), guess=False)
                    elif CHOICE.search(name):
                        self.leave_out(name, Message("{text} is a choice, so it was left out."))
                    elif self._is_skill(name) and not self.is_talent(name):
                        self._read_skill(name)
                    else:
                        self.enter_talent(name)

    def _items(self, text: str, wrapped: bool) -> list[str]:
        """The items of a list of skills or talents, without their descriptions."""
        text = self._without_unclosed(text)
        names = remarks.without_sentences(text, self._is_whole_name)
        found = items(names, self._is_skill_or_talent, wrapped=wrapped)
        if names != text:
            self.warn(_DESCRIPTIONS)
        for at, item in enumerate(found):
            name, description = remarks.described(item)
            if description and self._is_whole_name(name):
                found[at] = name
                self.warn(_DESCRIPTIONS)
            elif description and self._is_skill(name) and "(" not in item:  # "Trade: Smith"
                found[at] = f"{name} ({description})"
        return found

    def _without_unclosed(self, text: str) -> str:
        """Leave out each item whose bracket is never closed, so that it does not cost the list."""
        text, unclosed = without_unclosed(text)
        for item in unclosed:
            cause = Message("A bracket in {text} is never closed. Close it.", text=quoted(item))
            self.warn(Message("{cause} It was left out.", cause=cause))
        return text

    def split_names(self, item: str) -> list[str]:
        """Split an item that names several skills or talents with no comma between them."""
        return self._split(item, self._is_skill_or_talent)

    def _split(self, item: str, is_name: Callable[[str], bool]) -> list[str]:
        """Split "Perception Dodge Blow +10 and Luck" into names, if all of it is names."""
        words, names = _WORD.findall(item), []
        if item.startswith('"') or " ".join(words) != item:
            return [item]
        while words:
            starts = (words[:count] for count in range(min(4, len(words)), 0, -1))
            runs = (run for run in starts if not any(re.search(r"[\d)\]]", word) for word in run[:-1]))
            run = next((run for run in runs if is_name(" ".join(run))), [])
            if run:
                names.append(" ".join(run))
            elif not (names and AND.fullmatch(f" {words[0]} ")):
                return [item]
            words = words[len(run) or 1 :]
        return names

    def is_listed(self, skill: str) -> bool:
        return self._is_skill(remarks.described(skill)[0])

    def _is_skill(self, text: str) -> bool:
        name = without_mastery(text)[0].partition("(")[0].strip()
        return bool(listed_skills(without_mastery(name)[0] if "(" in text else name, self.language))

    def is_talent(self, text: str) -> bool:
        return talent_names.meaning(text, self.language) is not None

    def _is_skill_or_talent(self, text: str) -> bool:
        if self._is_skill(text):
            return True
        # Without brackets, only a listed kind shows where "SWG Flail" ends.
        found = talent_names.meaning(text, self.language)
        return found is not None and ("(" in text or talent_names.ends_plainly(found))

    def _is_whole_name(self, text: str) -> bool:
        """Whether this is a skill or a talent that waits for no specialisation."""
        if "(" not in text and any(map(is_group, listed_skills(text, self.language))):
            return False
        return self._is_skill_or_talent(text) and not talent_names.needs_kind(text)

    def _read_skill_or_talent(self, item: str) -> None:
        """Read an item as a skill, unless it can only be a talent."""
        is_skill = self._is_skill(item) or item.startswith('"') or self._without_characteristic(item)[1]
        # Orientation is a talent in English, and a skill in French.
        if (item in TALENTS and self.language == ENGLISH) or (
            not is_skill and not CHOICE.search(item) and self.is_talent(item)
        ):
            self.enter_talent(item)
        else:
            self._read_skill(item)
