"""Reads the numbers, weapons and armour of a WFRP sheet. Its skills and talents are read by `ListDraft`."""

import re

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, quoted
from rules.layout import Reading
from rules.names import fold
from rules.sheet import XP
from rules.sheet_reading.draft import XP_RANGE, whole_number
from rules.sheet_reading.text import LONGEST_NAME, QUOTATION, unquote
from rules.wfrp2e import armour, weapons
from rules.wfrp2e.headings import VOCABULARY
from rules.wfrp2e.list_draft import ListDraft
from rules.wfrp2e.profile import ARMOUR_POINTS, BONUSES, MAIN
from rules.wfrp2e.races import RACE_NAMES

_TWO_VALUES = re.compile(r"([^()]+)\((\d+%?)\)\W*")


class WfrpDraft(ListDraft):
    """A WFRP sheet while it is being read or edited."""

    system = "wfrp2e"
    vocabulary = VOCABULARY
    ranges = {
        **dict.fromkeys(MAIN, (0, 100)),
        **{"A": (0, 15), "W": (0, 300), "M": (0, 20), "Mag": (0, 10), "IP": (0, 99), "FP": (0, 20)},  # noqa: PIE800
        **dict.fromkeys(ARMOUR_POINTS.values(), (0, armour.MOST_POINTS)),
        XP: XP_RANGE,
    }

    # Numbers

    def read_number(self, key: str, text: str) -> None:
        if text.startswith("+") and key not in BONUSES:
            raise Refusal(
                "{stat} is {text}, so this is a career's advance scheme and not a character. "
                "Give the character's own profile.",
                stat=Name(key),
                text=quoted(text),
            )
        if both := _TWO_VALUES.fullmatch(text):
            self.warn(
                Message(
                    "{stat} is given as {text}. The number in brackets was left out.", stat=Name(key), text=quoted(text)
                )
            )
        value = whole_number(both[1] if both else text, key)
        if key in BONUSES:
            self.numbers[key] = value
        else:
            self.set_number(key, value)

    def read_armour_points(self, text: str) -> None:
        if not (points := armour.stated(text)):
            super().read_armour_points(text)
        for key, value in points.items():
            self.set_number(key, value)

    def change_detail(self, key: str, text: str, *, partly: bool = False) -> None:
        """Other armour brings other points. `finish` fills them in. One piece leaves those stated for elsewhere."""
        before = self._worn().points
        super().change_detail(key, text)
        if (after := self._worn().points) == before:
            return
        for part in ARMOUR_POINTS.values():
            if not (partly and after.get(part, 0) == before.get(part, 0) != self.numbers.get(part)):
                self.numbers.pop(part, None)

    def _worn(self) -> armour.Worn:
        return armour.worn(self.details.get("armour", ""))

    def read_title(self, title: str) -> None:
        """Split "Odo Brandt, Human Sergeant" into a name, a race and a career."""
        if "advance scheme" in fold(title):
            raise Refusal("This is a career's advance scheme and not a character. Give the character's own profile.")
        name, *rest = re.split(r", | [-–—] ", title, maxsplit=1)
        race, _, career = "".join(rest).partition(" ")
        if RACE_NAMES.exact(race):
            self.read_fields([("name", name), ("race", race), ("career", career)])
        elif len(title) > LONGEST_NAME:
            self.read_fields([("name", name), ("career", "".join(rest))])
        else:
            self.set_name(title)

    def finish(self) -> Reading:
        worn = self._worn()
        if not worn.points.keys() <= self.numbers.keys():
            self.numbers = worn.points | self.numbers
            for text, piece in worn.guesses:
                self._warn_of_guess(text, piece)
        for bonus, key in BONUSES.items():
            given, score = self.numbers.get(bonus), self.numbers.get(key)
            if not given or score is None or given == score // 10:
                continue
            mismatch = Message(
                "{bonus} is given as {given}, but {stat} {score} makes it {actual}.",
                bonus=Name(bonus),
                given=given,
                stat=Name(key),
                score=score,
                actual=score // 10,
            )
            if self.inferred:
                raise Refusal("{cause} The numbers may be out of order. Put each under its heading.", cause=mismatch)
            self.warn(
                Message(
                    "{cause} Rolls use {actual}, so check {stat}.", cause=mismatch, actual=score // 10, stat=Name(key)
                )
            )
        return super().finish()

    # Weapons

    def enter_weapon(self, item: str) -> None:
        if QUOTATION.fullmatch(item):
            self.add_weapon(weapons.stored_name(unquote(item), ENGLISH))
            return
        for text in weapons.separated(item):
            if meant := weapons.corrected(text):
                self._warn_of_guess(text, meant)
            self.add_weapon(meant or weapons.stored_name(text, self.language))

    # One-line characters

    def read_rest_of_line(self, text: str) -> None:
        """Tell skills, talents, weapons and armour apart by their names."""
        for bonus, key in BONUSES.items():
            if bonus in self.numbers and key not in self.numbers:
                self.set_number(key, self.numbers[bonus] * 10)
        for item in self._items(text, wrapped=False):
            for name in self._split(item, self._is_any_name):
                with self.doubtful_item():
                    if self._is_skill_or_talent(name) or name.startswith('"'):
                        self._read_skill_or_talent(name)
                    elif weapons.read(name):
                        self.enter_weapon(name)
                    elif armour.worn(name).points and not re.search(r"\d", name):
                        self.set_detail("armour", ", ".join(filter(None, [self.details.get("armour"), name])))
                    else:
                        self._read_skill_or_talent(name)

    def _is_any_name(self, text: str) -> bool:
        name = re.sub(r"(?i)^(?:best|poor) ", "", text.partition("(")[0])
        has_figures = " " not in name.strip() and "(" in text and weapons.read(text)
        return bool(
            self._is_skill_or_talent(text) or weapons.WEAPONS.exact(name) or armour.ARMOUR.exact(name) or has_figures
        )
