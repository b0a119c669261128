"""A command's options, including those typed straight through into another option's box."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rules.errors import Refusal
from rules.games import BOOST
from rules.language import Value, all_of, any_of, quoted
from rules.numbers import number

HINT = " · "
"""Separates a suggestion from its hint. A pasted command sends both, so the hint has to be cut off."""
LONGEST_NOTE = 200
_KEY = re.compile(r"(?:^|\s)([A-Za-z_]+):")
_PROSE = ("note", "reason", "text")
_HIDING = ("true", "yes", "hidden", "blind")
_OTHER_KEYS = {"difficulty": "diff", "modifier": "mod", "talents": "talent"}
_FLAGS = {
    "": True,
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


class Ask(Struct, frozen=True):
    """Everything that a command that starts with free text can be asked, still in the user's words."""

    skill: str = ""
    diff: str = ""
    mod: int = 0
    stat: str = ""
    talent: str = ""
    boost: int | None = None
    with_: str = ""
    as_: str = ""
    secret: bool = False
    note: str = ""
    rolled: int | None = None
    against: str = ""
    their_skill: str = ""
    their_diff: str = ""
    who: str = ""
    lasts: str = ""
    reason: str = ""
    visibility: str = ""
    successes: int = 0
    due: str = ""
    overdue: str = ""
    dice: str = ""
    save: str = ""
    forget: bool = False
    text: str = ""
    target: str = ""
    weapon: str = ""
    action: str = ""
    situation: str = ""
    condition: str = ""
    location: str = ""
    count: int | None = None
    together: bool = True
    name: str = ""
    to: str = ""
    level: int | None = None
    limit_break: bool | None = None
    rank: str = ""
    remove: bool = False

    @classmethod
    def read(cls, **options: Any) -> "Ask":
        """Take all of a command's options, with None for those left out. One given in its own box wins."""
        values = {name: value for name, value in options.items() if value is not None}
        for name, value in list(values.items()):
            if type(value) is str:
                if ":" in value:
                    value, spilt = _spill(name, value, options)
                    values = spilt | values
                values[name] = _text(name, value).strip()
        ask = cls(**values)
        if len(ask.note) > LONGEST_NOTE or len(ask.reason) > LONGEST_NOTE:
            raise Refusal(
                "Keep a note or a reason to {most} characters. /log note takes longer ones.", most=LONGEST_NOTE
            )
        return ask


def option_name(parameter: str) -> str:
    """What users see an option as. Python cannot have `as` or `with`, and a boost is named by its game."""
    return BOOST.option if parameter == "boost" else parameter.rstrip("_")


def split_tail(text: str) -> tuple[str, str]:
    """Part "haggle diff:hard" into "haggle" and " diff:hard"."""
    found = _KEY.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def one_of(text: str, choices: tuple[str, ...], option: Value) -> Any:
    """The choice that a typed word means; the first if there is none."""
    meant = [choice for choice in choices if choice.startswith(text.lower())]
    if text and len(meant) != 1:
        raise Refusal(
            "{option} is {choices}, and {text} is none of them.",
            option=option,
            choices=any_of(choices),
            text=quoted(text),
        )
    return meant[0]


def _spill(box: str, text: str, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    names = {option_name(name): name for name in options}
    keys: list[tuple[str, re.Match[str]]] = []
    for found in _KEY.finditer(text):
        key, rest = found[1].lower(), text[found.end() :]
        name, in_prose = names.get(_OTHER_KEYS.get(key, key)), (keys[-1][0] if keys else box) in _PROSE
        # A sentence has a space after its colon, "the secret: he is the duke", and so may a name, "Lore: Fire".
        spaced = rest.startswith(" ")
        if name and not (in_prose and spaced and rest.strip().lower() not in _HIDING):
            keys.append((name, found))
        elif not in_prose and not spaced and not (box == "dice" and rest.startswith("//")):
            # A mistyped "secret:" must not roll in public. A note after dice may hold a link, though.
            raise Refusal(
                "This command has no option {text}. It takes {options}.",
                text=quoted(key),
                options=all_of(list(names), limit=12),
            )
    ends = [found.start() for _, found in keys] + [len(text)]
    spilt = {
        name: _READERS.get(name, _text)(name, text[found.end() : end].strip())
        for (name, found), end in zip(keys, ends[1:], strict=True)
    }
    return text[: ends[0]], spilt


def _text(name: str, text: str) -> str:
    text = text.replace("\0", "")
    # Dice have no suggestions, and a dot between them multiplies.
    return text if name in _PROSE or name == "dice" else text.partition(HINT)[0]


def _whole_number(name: str, text: str) -> int:
    value = number(text)
    if value is None:
        raise Refusal(
            "{option} takes a whole number, and {text} is not one.", option=option_name(name), text=quoted(text)
        )
    return value


def _flag(name: str, text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise Refusal("{option} is true or false, and {text} is neither.", option=name, text=quoted(text))
    return _FLAGS[text.lower()]


_READERS: dict[str, Callable[[str, str], Any]] = {
    **dict.fromkeys(("mod", "boost", "rolled", "successes", "count", "level"), _whole_number),
    **dict.fromkeys(("secret", "forget", "remove", "limit_break", "together"), _flag),
}
