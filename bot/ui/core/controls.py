"""Buttons, menus and forms. Each carries a verb, a campaign and a row, so none depends on this process's memory."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum, auto, unique

from msgspec import Struct

from rules.language import say

PER_ROW = PER_FORM = 5
PER_MENU = 25


@unique
class Verb(StrEnum):
    """What a control does. Posted buttons hold these values, so a value must never change its meaning."""

    ROLL = auto()
    STAT = auto()
    TALENT = auto()
    REST = auto()
    CLOSE = auto()
    ASK = auto()
    ALLOW = auto()
    CONSEQUENCE = "toll"
    DECLINE = auto()
    RULE = auto()
    REROLL = auto()
    CORRECT = auto()
    CORRECTED = auto()
    VIEW = auto()
    REVEAL = auto()
    UNDO = auto()
    UNDO_CARD = auto()
    PENDING = auto()
    REPOST = auto()
    DEFEND = auto()
    STRIKE = auto()
    AGAIN = auto()
    FATE = auto()
    NEXT = auto()
    SHEET = auto()
    LIST = "cast"
    TYPED = auto()
    RETYPE = auto()
    TABLE_TYPED = auto()
    TABLE_RETYPE = auto()
    TABLES = auto()
    DRAFT = auto()
    CREATE = auto()
    CREATE_CHOICE = auto()
    ADVANCE = auto()
    ADVANCE_FORM = auto()
    ADVANCE_TYPED = auto()
    ALLOW_ADVANCE = auto()
    DECLINE_ADVANCE = auto()
    SAVE = auto()
    CANCEL = auto()
    CLAIM = auto()
    DELETE = auto()
    HELP = auto()
    LOG = auto()
    SESSION_CONTROLS = auto()
    SESSION_LOG = auto()
    AWARD = auto()
    AWARDED = auto()
    ARCHIVE = auto()
    CHART = auto()
    DELETE_CAMPAIGN = "disband"
    TAKEOUT = auto()
    ERASE = auto()
    SECRETS = auto()
    MEANT = auto()
    HAND_BACK = auto()
    COUNT_AS = auto()
    ATTACK = auto()
    KEEP = auto()
    WEAPON = auto()
    ACTION = auto()
    RUN_FIGHT = auto()
    ASK_DEFENCES = auto()
    LEAVE = auto()
    END_FIGHT = auto()
    TAKE_OUT = auto()
    BURN = auto()
    CAST = "spell"
    CAST_AT = auto()
    CAST_AGAIN = auto()
    TEST = auto()
    CONTROLS = auto()
    SUPPLY = auto()
    SUPPLIED = auto()
    SHEET_ATTACK = auto()


class Style(IntEnum):
    MAIN = 1
    QUIET = 2
    GOOD = 3
    DANGER = 4


class Tap(Struct, frozen=True):
    """A control's custom id: what to do, in which campaign, and to which record."""

    verb: Verb
    campaign: int
    row: int = 0
    details: tuple[str | int, ...] = ()

    @classmethod
    def read(cls, custom_id: str) -> "Tap":
        verb, campaign, row, *details = custom_id.split(":")
        return cls(Verb(verb), int(campaign), int(row), tuple(details))

    def __str__(self) -> str:
        return ":".join([self.verb, str(self.campaign), str(self.row), *map(str, self.details)])

    def number(self, index: int) -> int:
        return int(self.details[index])


class Button(Struct, frozen=True):
    label: str
    tap: Tap
    style: Style = Style.QUIET
    disabled: bool = False


class Choice(Struct, frozen=True):
    """One option of a menu."""

    label: str
    value: str | int
    hint: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    placeholder: str
    tap: Tap
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


Control = Button | Menu


def cancel_button(campaign: int = 0, draft: int = 0) -> Button:
    """The Cancel button of a confirmation. Given a `draft`, it also discards that import preview."""
    return Button(say("Cancel"), Tap(Verb.CANCEL, campaign, draft))


def menu(placeholder: str, tap: Tap, choices: Sequence[Choice], least: int = 1, most: int = 1) -> list[Control]:
    """A row that holds a menu. With nothing to choose from, an empty row."""
    return [Menu(placeholder, tap, choices[:PER_MENU], least, min(most, len(choices), PER_MENU))] if choices else []


def page_buttons(tap: Tap, page: int, pages: int) -> list[Control]:
    """Previous and Next buttons, which add the page to show to the details of `tap`. Empty for one page."""
    if pages < 2:
        return []

    def turn(label: str, to: int) -> Control:
        return Button(label, Tap(tap.verb, tap.campaign, tap.row, (*tap.details, to)), disabled=not 0 <= to < pages)

    return [
        turn(say("Previous"), page - 1),
        turn(say("Next ({page} of {pages})", page=page + 1, pages=pages), page + 1),
    ]


class Box(Struct, frozen=True):
    """A text box of a form, or a menu if it has options."""

    key: str
    label: str
    value: str = ""
    example: str = ""
    long: bool = False
    required: bool = False
    limit: int = 4000
    options: Sequence[Choice] = ()


class Form(Struct, frozen=True):
    title: str
    tap: Tap
    boxes: Sequence[Box]
