"""Buttons, menus and forms. Each carries a verb, a campaign and a row, so none depends on this process's memory."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum, auto
from typing import Any

from msgspec import Struct

from bot.ui.text import shorten

Control = dict[str, Any]
"""A component as Discord's API takes it."""
PER_ROW = 5
PER_MENU = 25


class Verb(StrEnum):
    """These are in buttons that have been posted, so a value never changes its meaning."""

    ROLL = auto()
    STAT = auto()
    TALENT = auto()
    REST = auto()
    CLOSE = auto()
    ASK = auto()
    ALLOW = auto()
    TOLL = auto()
    DECLINE = auto()
    RULE = auto()
    REROLL = auto()
    CORRECT = auto()
    CORRECTED = auto()
    VIEW = auto()
    REVEAL = auto()
    UNDO = auto()
    PENDING = auto()
    REPOST = auto()
    DEFEND = auto()
    STRIKE = auto()
    AGAIN = auto()
    FATE = auto()
    NEXT = auto()
    SHEET = auto()
    CAST = auto()
    TYPED = auto()
    RETYPE = auto()
    DRAFT = auto()
    SAVE = auto()
    CANCEL = auto()
    CLAIM = auto()
    DELETE = auto()
    HELP = auto()
    LOG = auto()
    CHART = auto()
    DISBAND = auto()
    TAKEOUT = auto()
    ERASE = auto()
    SECRETS = auto()
    MEANT = auto()


class Style(IntEnum):
    MAIN = 1
    QUIET = 2
    GOOD = 3
    DANGER = 4


class Tap(Struct, frozen=True):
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


def button(label: str, tap: Tap, style: Style = Style.QUIET, *, disabled: bool = False) -> Control:
    return {
        "type": 2,
        "style": int(style),
        "label": shorten(label, 80),
        "custom_id": str(tap),
        "disabled": disabled,
    }


def option(label: str, value: str | int, hint: str = "", *, chosen: bool = False) -> Control:
    described = {"description": shorten(hint, 100)} if hint else {}
    return {"label": shorten(label, 100), "value": str(value), "default": chosen, **described}


def menu(placeholder: str, tap: Tap, options: Sequence[Control], least: int = 1, most: int = 1) -> list[Control]:
    """A row that holds a menu. With nothing to choose from, an empty row."""
    if not options:
        return []
    limits = {"min_values": least, "max_values": min(most, len(options), PER_MENU)}
    return [
        {
            "type": 3,
            "custom_id": str(tap),
            "placeholder": placeholder,
            "options": list(options[:PER_MENU]),
            **limits,
        }
    ]


def action_rows(rows: Iterable[Sequence[Control]]) -> list[Control]:
    return [
        {"type": 1, "components": list(row[start : start + PER_ROW])}
        for row in rows
        for start in range(0, len(row), PER_ROW)
    ]


def page_buttons(tap: Tap, page: int, pages: int) -> list[Control]:
    """Each is `tap` with the page to show as its last detail."""
    if pages < 2:
        return []

    def turn(label: str, to: int) -> Control:
        return button(label, Tap(tap.verb, tap.campaign, tap.row, (*tap.details, to)), disabled=not 0 <= to < pages)

    return [turn("Previous", page - 1), turn(f"Next ({page + 1} of {pages})", page + 1)]


class Box(Struct, frozen=True):
    """A text box of a form, or a menu if it has options."""

    key: str
    label: str
    value: str = ""
    example: str = ""
    long: bool = False
    required: bool = False
    limit: int = 4000
    options: Sequence[Control] = ()


class Form(Struct, frozen=True):
    title: str
    tap: Tap
    boxes: Sequence[Box]
