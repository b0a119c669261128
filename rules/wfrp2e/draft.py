"""Reads the numbers, weapons and armour of a WFRP sheet. Its skills and talents are read by `ListDraft`."""

import re

from msgspec.structs import replace

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, quoted
from rules.layout import Reading
from rules.names import fold
from rules.sheet import XP
from rules.sheet_reading.draft import XP_RANGE, whole_number
from rules.sheet_reading.text import LONGEST_NAME, QUOTATION, items, unquote
from rules.sheet_reading.vocabulary import is_money
from rules.wfrp2e import armour, pools, weapons
from rules.wfrp2e.coins import COINAGE
from rules.wfrp2e.headings import VOCABULARY
from rules.wfrp2e.list_draft import ListDraft
from rules.wfrp2e.profile import ARMOUR_POINTS, BONUSES, MAIN, STEPS
from rules.wfrp2e.races import PROFILE_TALENTS, RACE_NAMES
from rules.wfrp2e.spellings import AND

_WITH_SUM = re.compile(r"(\d{1,3})%? ?\((\d{1,3}(?: ?\+ ?\d{1,3}){1,3})\)")
_TWO_VALUES = re.compile(r"([^()]+)\((\d+%?)\)\W*")
_MOST_WORDS_BEFORE_WEAPON = 12
_NOT_WORN = Message("{piece} is among the trappings, so it gives no armour points. List it under Armour if it is worn.")
_PRICE_OR_PURSE = Message("{text} may be a weapon's price, so it was left out. Put it under Money if it is not.")
_BEFORE_A_SUM = re.compile(rf"(?:{AND.pattern}| )(?=\d)", re.IGNORECASE)


def _without_coins(item: str) -> tuple[str, str]:
    """Split "bow 5 gc" into the bow and the sum at its end, if there is one."""
    is_whole = item.startswith('"') or len(item) > 2 * LONGEST_NAME or is_money(item)
    for gap in () if is_whole else _BEFORE_A_SUM.finditer(item):
        if is_money(coins := item[gap.end() :]) and ")" not in coins:
            return item[: gap.start()], coins
    return item, ""


class WfrpDraft(ListDraft):
    """A WFRP sheet while it is being read or edited."""

    system = "wfrp2e"
    vocabulary = VOCABULARY
    coinage = COINAGE
    ranges = {
        **dict.fromkeys(MAIN, (0, 100)),
        **{"A": (0, 15), "W": (0, 300), "M": (0, 20), "Mag": (0, 10)},  # noqa: PIE800
        "IP": (0, pools.MOST_INSANITY),
        "FP": (0, pools.MOST_FATE),
        **dict.fromkeys(ARMOUR_POINTS.values(), (0, armour.MOST_POINTS)),
        XP: XP_RANGE,
    }
    pools = pools.NAMES
    steps = STEPS

    # Numbers

    def read_number(self, key: str, text: str) -> None:
        if key == XP:
            self.read_fields([("xp", text)])
            return
        if text.startswith("+") and key not in BONUSES:
            raise Refusal(
                "{stat} is {text}, so this is a career's advance scheme and not a character. "
                "Give the character's own profile.",
                stat=Name(key),
                text=quoted(text),
            )
        if (parts := _WITH_SUM.fullmatch(text)) and sum(map(int, parts[2].split("+"))) == int(parts[1]):
            text = parts[1]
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

    def is_armour_points(self, text: str, following: str) -> bool:
        if not armour.stated(text):
            return False
        # The French "arme à une main" starts with the German word for arms.
        last = fold(text).rpartition(" ")[2]
        named = weapons.WEAPONS.mentions(f"{last} {following[:LONGEST_NAME]}")
        return not (named and named[0][0].startswith(f"{last} "))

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

    def _advances_in_three_rows(self) -> dict[str, int] | None:
        """The advances that a profile's three rows show. None unless they leave no doubt."""
        if not self.rises or not self.rises.keys() >= STEPS.keys() & self.numbers.keys():
            return None
        rises = {key: self.rises[key] for key in STEPS if key in self.rises and self.rises[key][0]}
        # A talent such as Hardy may or may not be in the starting row.
        doubtful = {key for talent in self.talents for key in PROFILE_TALENTS.get(talent, ())}
        for key, (rise, stated) in rises.items():
            if rise < 0 or rise % STEPS[key] or (key in doubtful and rise != stated):
                return None
        return {key: rise for key, (rise, _) in rises.items()}

    def finish(self) -> Reading:
        if self.progress.taken is None and (taken := self._advances_in_three_rows()) is not None:
            self.progress = replace(self.progress, taken=taken)
        worn = self._worn()
        if not worn.points.keys() <= self.numbers.keys():
            self.numbers = worn.points | self.numbers
            for text, piece in worn.guesses:
                self.warn_of_guess(text, piece)
        if "armour" not in self.details and self.numbers.keys().isdisjoint(ARMOUR_POINTS.values()):
            for _, piece in armour.ARMOUR.mentions(self.details.get("trappings", ""))[:1]:
                self.warn(_NOT_WORN.of(piece=Name(piece)))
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

    def read_weapons(self, text: str, wrapped: bool) -> None:
        # Weapons have names of the writer's own, so only commas and small letters show that a line runs on.
        wrapped = wrapped and "," in text and not any(line[:1].isupper() for line in text.split("\n")[1:])
        for item in items(self._without_unclosed(text), self.is_weapon, wrapped=wrapped):
            with self.doubtful_item():
                if self._is_armour(item):
                    self._wear(item)
                else:
                    self.enter_weapon(item)

    def is_weapon(self, text: str) -> bool:
        return weapons.WEAPONS.exact(text) is not None

    def _is_armour(self, item: str) -> bool:
        """Whether an item of a mixed list is plainly armour."""
        if item.startswith('"') or re.search(r"\d", item) or weapons.read(item):
            return False
        return bool(armour.worn(item).points)

    def _wear(self, item: str) -> None:
        self.set_detail("armour", ", ".join(filter(None, [self.details.get("armour"), item])))

    def enter_weapon(self, item: str) -> None:
        if QUOTATION.fullmatch(item):
            self.add_weapon(weapons.stored_name(unquote(item), ENGLISH))
            return
        if is_money(item):
            raise Refusal("{text} is money, and not a weapon. Put it under Money.", text=quoted(item))
        item, coins = _without_coins(item)
        if coins:
            self.leave_out(coins, _PRICE_OR_PURSE)
        for text in weapons.separated(item):
            if meant := weapons.corrected(text):
                self.warn_of_guess(text, meant)
            self.add_weapon(meant or weapons.stored_name(text, self.language))

    # One-line characters

    def read_rest_of_line(self, text: str) -> None:
        """Tell skills, talents, weapons and armour apart by their names."""
        for bonus, key in BONUSES.items():
            if bonus in self.numbers and key not in self.numbers:
                self.set_number(key, self.numbers[bonus] * 10)
        for item in self._items(text, wrapped=False):
            for name in self._names_in_line(item):
                with self.doubtful_item():
                    if self._is_skill_or_talent(name) or name.startswith('"'):
                        self._read_skill_or_talent(name)
                    elif weapons.read(name):
                        self.enter_weapon(name)
                    elif self._is_armour(name):
                        self._wear(name)
                    elif is_money(name):
                        self.read_fields([("money", name)])
                    else:
                        self._read_skill_or_talent(name)

    def _names_in_line(self, item: str) -> list[str]:
        """Split an item into names. The last may be a weapon in the writer's own words: "Perception rusty sword"."""
        rest, coins = _without_coins(item)
        if coins:
            return [*self._names_in_line(rest), coins]
        names = self._split(item, self._is_any_name)
        if names != [item] or item.startswith('"') or self._is_any_name(item):
            return names
        words = item.split()
        for at in reversed(range(1, min(len(words), _MOST_WORDS_BEFORE_WEAPON + 1))):
            before, after = " ".join(words[:at]), " ".join(words[at:])
            names = self._split(before, self._is_any_name)
            # "Sword of the Hammer" and "Axe and a bow" are left to `enter_weapon`.
            if (
                weapons.read(after.partition("(")[0])
                and all(map(self._is_any_name, names))
                and not all(map(weapons.read, names))
            ):
                return [*names, after]
        return [item]

    def _is_any_name(self, text: str) -> bool:
        name = re.sub(r"(?i)^(?:best|poor) ", "", text.partition("(")[0])
        has_figures = " " not in name.strip() and "(" in text and weapons.read(text)
        return bool(
            self._is_skill_or_talent(text) or weapons.WEAPONS.exact(name) or armour.ARMOUR.exact(name) or has_figures
        )
