"""A sheet while it is being read or edited. Every format fills in a draft, so each limit is checked in one place."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar

from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Plural, grouped, quoted
from rules.layout import Reading
from rules.money import Coinage
from rules.names import fold, quoted_name
from rules.numbers import plain
from rules.progress import Progress
from rules.sheet import MOST_IN_A_POOL, XP, Counter, Sheet, Skill
from rules.sheet_reading import counters, progress, trappings
from rules.sheet_reading.text import LONGEST_DETAIL, UNNAMED_SKILL, checked_name, items, one_line, tidy, unquote
from rules.sheet_reading.vocabulary import DASHES, Vocabulary

MOST_SKILLS = 150
MOST_TALENTS = 100
MOST_WEAPONS = 20
MOST_COUNTERS = 20
LONGEST_PORTRAIT = 500
MOST_WARNINGS = 20
XP_RANGE = (0, 999_999)

UNREADABLE = Message("{text} could not be read, so it was left out.")
NO_PLACE = Message("{text} has no place on a sheet, so it was left out.")
_UNNAMED_CHARACTER = Message("The character has no name. Give it one of 1 to {most} characters.")
_UNNAMED_WEAPON = Message("A weapon has no name. Give it one of 1 to {most} characters.")
_UNNAMED_COUNTER = Message("A counter has no name. Give it one of 1 to {most} characters.")
_DETAIL_TOO_LONG = {
    "race": Message("The text for race is too long. Shorten it to {most} characters."),
    "career": Message("The text for career is too long. Shorten it to {most} characters."),
    "armour": Message("The text for armour is too long. Shorten it to {most} characters."),
    "trappings": Message("The text for trappings is too long. Shorten it to {most} characters."),
    "money": Message("The text for money is too long. Shorten it to {most} characters."),
    "spells": Message("The text for spells is too long. Shorten it to {most} characters."),
    "notes": Message("The text for notes is too long. Shorten it to {most} characters."),
    "portrait": Message("The text for portrait is too long. Shorten it to {most} characters."),
}

_PORTRAIT = re.compile(
    r"https://(?:[A-Za-z0-9-]++\.)++[A-Za-z]{2,}+(?::[0-9]{1,4})?(?:[/?#](?:[\w.~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*+)?",
    re.ASCII,
)
"""A portrait's address. The pattern is strict, because Discord refuses a whole card with a malformed one."""
# Spreadsheets also write 31 as 31.0 and 3.1E+01. "31.000" is not among these: it may mean thousands.
_WHOLE = re.compile(r"[-+]?(?:\d{1,6}(?:[.,]00?)?|\d(?:\.\d{1,18})?e[-+]?\d{1,2})", re.IGNORECASE)
_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))
_THOUSANDS = re.compile(r"(?<=\d)[ ,.](?=\d{3}\b)")


class Overfull(Refusal):
    """A refusal of a list that is longer than a sheet can hold."""


def whole_number_or_none(text: str) -> int | None:
    """Read a cell such as "37", "37%" or "37*". A dash is 0, and anything but one whole number is None."""
    cell = text.translate(_MINUS).lstrip("* ").rstrip("%*. ")
    if cell in ("-", "--"):
        return 0
    if not _WHOLE.fullmatch(cell) or not (value := float(cell.replace(",", "."))).is_integer():
        return None
    return int(value)


def whole_number(text: str, key: str) -> int:
    """Read the cell for the sheet's number `key`, and refuse anything but one whole number."""
    if (value := whole_number_or_none(text)) is None:
        raise Refusal(
            "{stat} is {text}, which is not one whole number. Write just the number.", stat=Name(key), text=quoted(text)
        )
    return value


@contextmanager
def refusals_at(place: Message) -> Iterator[None]:
    """Put a place in a file, such as "Row 3", before any refusal that is raised within the block."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("{place}: {cause}", place=place, cause=refusal.message) from None


class Draft(ABC):
    """A sheet that can still be changed, with its warnings so far. Each game has a subclass."""

    system: ClassVar[str]
    vocabulary: ClassVar[Vocabulary]
    coinage: ClassVar[Coinage] = Coinage()
    ranges: ClassVar[Mapping[str, tuple[int, int]]]
    """The least and the most of each number that a sheet keeps, in the sheet's order."""
    pools: ClassVar[tuple[str, ...]] = ()
    """The names of the game's own pools apart from XP, which no counter may take."""

    steps: ClassVar[Mapping[str, int]] = {}
    """The numbers whose advances a sheet keeps count of, each with what one advance adds."""

    skills_have_levels: ClassVar[bool] = False

    def __init__(self, sheet: Sheet | None = None) -> None:
        sheet = sheet or Sheet(self.system, "")
        self.name = sheet.name
        self.numbers = dict(sheet.numbers)
        self.skills = dict(sheet.skills)
        self.talents = list(sheet.talents)
        self.progress = sheet.progress
        self.rises: dict[str, tuple[int, int | None]] = {}
        """From a profile of three rows: how far each number has risen, and what its middle row says."""
        self.weapons = list(sheet.weapons)
        self.details = trappings.as_details(sheet, self.coinage)
        """Trappings and money are text here. `finish` makes items and a purse of them."""
        self.counters = dict(sheet.counters)
        self.language = ENGLISH
        self.inferred = False
        """Whether some number was matched to its column by the usual order, not by a heading above it."""
        self.warnings: dict[Message, None] = {}
        self._spellings = {fold(name): name for name in self.skills}

    # What each game reads in its own way

    @abstractmethod
    def read_number(self, key: str, text: str) -> None:
        """Read the text of one cell as the sheet's number `key`."""

    @abstractmethod
    def read_skills(self, text: str, wrapped: bool) -> None:
        """Read a list of skills. If it is `wrapped`, a line may end in the middle of one."""

    @abstractmethod
    def read_talents(self, text: str, wrapped: bool) -> None:
        """Read a list of talents. If it is `wrapped`, a line may end in the middle of one."""

    @abstractmethod
    def is_listed(self, skill: str) -> bool:
        """Whether this is the name of a skill in the game's own list."""

    def is_talent(self, text: str) -> bool:
        """Whether this is the name of a talent in the game's own list."""
        return False

    def is_weapon(self, text: str) -> bool:
        """Whether this is the name of a weapon in the game's own list."""
        return False

    def is_armour_points(self, text: str, following: str) -> bool:
        """Whether this part of a line, before the `following` words, gives armour points and nothing else."""
        return text.isdecimal()

    def read_title(self, title: str) -> None:
        """Read the line that heads a stat block."""
        self.set_name(title)

    def read_armour_points(self, text: str) -> None:
        """Read the text labelled Armour Points. A game that has none leaves it out with a warning."""
        self.leave_out(f"Armour Points: {text}", UNREADABLE)

    def read_weapons(self, text: str, wrapped: bool) -> None:
        """Read a list of weapons. If it is `wrapped`, a line may end in the middle of one."""
        for item in items(text, wrapped=wrapped):
            with self.doubtful_item():
                self.enter_weapon(item)

    def enter_weapon(self, item: str) -> None:
        """Add the weapons that one item of a list names. One in quotation marks is not split or guessed at."""
        self.add_weapon(unquote(item))

    def read_rest_of_line(self, text: str) -> None:
        """Read what a one-line character has besides its name and numbers."""
        self.read_fields([("skills", text)])

    def change_detail(self, key: str, text: str, *, partly: bool = False) -> None:
        """Set a detail of an existing sheet, and whatever follows from it. `partly` if items were added or removed."""
        self.set_detail(key, text)

    # What all games share

    @contextmanager
    def doubtful_item(self) -> Iterator[None]:
        """Turn a refusal within the block into a warning, so that one item of a list does not cost the sheet."""
        try:
            yield
        except Overfull:
            raise
        except Refusal as refusal:
            self.warn(Message("{cause} It was left out.", cause=refusal.message))

    def read_fields(self, fields: list[tuple[str, str]], *, wrapped: bool = False) -> None:
        """Read (field, text) pairs. `wrapped` text has been broken into lines wherever they were full."""
        # A talent may belong to a skill that is listed after it.
        for field, text in sorted(fields, key=lambda pair: pair[0] == "talents"):
            runs_on = wrapped and not text.startswith("\n")
            if field == "name":
                self.set_name(text)
            elif field == "skills":
                self.read_skills(tidy(text), runs_on)
            elif field == "talents":
                self.read_talents(tidy(text), runs_on)
            elif field == "weapons":
                self.read_weapons(tidy(text), runs_on)
            elif field == "counters":
                self._read_counters(tidy(text))
            elif field == "progress":
                with self.doubtful_item():
                    self.set_progress(progress.read(text))
            elif field == "xp":
                self._read_xp(one_line(text))
            elif field == "armour_points":
                self.read_armour_points(one_line(text))
            else:
                self._add_detail(field, text)

    def set_name(self, name: str) -> None:
        self.name = checked_name(name, _UNNAMED_CHARACTER)

    def set_number(self, key: str, value: int) -> None:
        """Set a number, and refuse one that is out of range or was already given another value."""
        least, most = self.ranges[key]
        if not least <= value <= most:
            raise Refusal(
                "{stat} is {value}, but it goes from {least} to {most}. Correct it.",
                stat=Name(key),
                value=plain(value),
                least=plain(least),
                most=most,
            )
        if self.numbers.setdefault(key, value) != value:
            raise Refusal(
                "{stat} is given as both {first} and {second}. Keep one. "
                "If the second is another character's, put an empty line and their name above it.",
                stat=Name(key),
                first=plain(self.numbers[key]),
                second=plain(value),
            )

    def set_detail(self, key: str, text: str) -> None:
        """Set a free-text detail, and refuse one that is too long or a portrait with a bad address."""
        text = tidy(text).replace("\t", " ")
        if len(text) > (most := trappings.LONGEST_LIST if key in trappings.KEYS else LONGEST_DETAIL):
            raise Refusal(_DETAIL_TOO_LONG[key].of(most=grouped(most)))
        if key == "portrait" and text and not (len(text) <= LONGEST_PORTRAIT and _PORTRAIT.fullmatch(text)):
            raise Refusal(
                "{text} cannot be a portrait. Give a picture's https:// address of at most {most} characters.",
                text=quoted(text),
                most=LONGEST_PORTRAIT,
            )
        self.details[key] = text

    def _add_detail(self, key: str, text: str) -> None:
        text = "\n".join(filter(None, [self.details.get(key), text.strip()]))
        with self.doubtful_item():
            self.set_detail(key, text)

    def set_progress(self, given: Progress) -> None:
        """Set the advances and careers so far, and refuse any that this game cannot have."""
        progress.check(given, self.steps)
        self.progress = given

    def _read_xp(self, text: str) -> None:
        value = whole_number_or_none(_THOUSANDS.sub("", text.lower().removesuffix("xp")))
        if value is not None and XP_RANGE[0] <= value <= XP_RANGE[1] and self.numbers.get(XP, value) == value:
            self.set_number(XP, value)
        elif text:
            self._add_detail("notes", f"{XP} {text}")
            self.warn(Message("The XP {text} is not one number, so it was put in the notes.", text=quoted(text)))

    def own_skill(self, name: str) -> str | None:
        """The sheet's own spelling of this skill, if it has it."""
        return self._spellings.get(fold(name))

    def add_skill(self, name: str, skill: Skill) -> None:
        """Add a skill, and refuse one that is already on the sheet with other values."""
        name = self.own_skill(name) or checked_name(name, UNNAMED_SKILL)
        if self.skills.setdefault(name, skill) != skill:
            raise Refusal("{skill} is listed twice, and not the same each time. Keep one.", skill=quoted_name(name))
        self._spellings[fold(name)] = name
        check_skill_count(len(self.skills))

    def add_weapon(self, weapon: str) -> None:
        self.weapons.append(checked_name(weapon, _UNNAMED_WEAPON))
        if len(self.weapons) > MOST_WEAPONS:
            raise Overfull("A sheet holds at most {most} weapons. Remove some.", most=MOST_WEAPONS)

    def _read_counters(self, text: str) -> None:
        for item in items(text):
            with self.doubtful_item():
                self.add_counter(*counters.read_item(item))

    def add_counter(self, name: str, counter: Counter) -> None:
        """Add a counter, and refuse one whose name is taken or that holds more than it can."""
        name, most = checked_name(name, _UNNAMED_COUNTER), min(counter.most or MOST_IN_A_POOL, MOST_IN_A_POOL)
        if fold(name).removesuffix(" points") in map(fold, (*self.pools, XP)) or self.vocabulary.field(name) == "xp":
            raise Refusal("The game keeps {text} itself. Give the counter another name.", text=quoted(name))
        if fold(name) in map(fold, self.counters):
            raise Refusal("The counter {text} is listed twice. Keep one.", text=quoted(name))
        if max(counter.left, counter.most) > most:
            raise Refusal("The counter {text} cannot go above {most}. Correct it.", text=quoted(name), most=most)
        self.counters[name] = counter
        if len(self.counters) > MOST_COUNTERS:
            raise Overfull("A sheet holds at most {most} counters. Remove some.", most=MOST_COUNTERS)

    def warn(self, warning: Message) -> None:
        """Add a warning, unless the same one has been given already."""
        self.warnings[warning] = None

    def leave_out(self, text: str, warning: Message) -> None:
        """Warn that some of the user's text was left out. `warning` is given it, in quotation marks, as `text`."""
        self.warn(warning.of(text=quoted(text)))

    def finish(self) -> Reading:
        """Return the finished sheet with its warnings, or refuse a sheet that has no name."""
        if not self.name:
            raise Refusal("The character has no name. Put it first, or after “Name:”.")
        owned = trappings.read(self.details, self.coinage)
        sheet = Sheet(
            self.system,
            self.name,
            {key: self.numbers[key] for key in self.ranges if key in self.numbers},
            {name: self.skills[name] for name in sorted(self.skills, key=str.casefold)},
            tuple(self.talents),
            tuple(self.weapons),
            owned.details,
            dict(self.counters),
            items=owned.items,
            money=owned.money,
            progress=self.progress,
        )
        trappings.check(sheet, self.coinage)
        warnings = list(self.warnings)
        if len(warnings) > MOST_WARNINGS:
            more = len(warnings) - MOST_WARNINGS + 1
            warnings[-more:] = [Plural("There is {count} more warning.", "There are {count} more warnings.", more)]
        return Reading(sheet, tuple(warnings), states_money=owned.states_money)


def check_skill_count(count: int) -> None:
    if count > MOST_SKILLS:
        raise Overfull("A sheet holds at most {most} skills. Remove some.", most=MOST_SKILLS)


def check_talent_count(count: int) -> None:
    if count > MOST_TALENTS:
        raise Overfull("A sheet holds at most {most} talents. Remove some.", most=MOST_TALENTS)
