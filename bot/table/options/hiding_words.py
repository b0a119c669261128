"""Words such as "blind" typed among a skill's or after dice. They may be mere words, or ask for a hidden roll."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.options import attempts
from bot.table.options.typed_options import Ask
from rules.language import Message
from rules.names import fold
from rules.sheet import Sheet

Command = Literal["test", "call", "oppose"]
# An underscore parts words here, as in Discord's _italics_.
_WORD = re.compile(r"(?<![^\W_])(?:secret|hidden|blind|private)(?:ly)?(?![^\W_])", re.IGNORECASE)
_BOXES = ("skill", "with_", "their_skill")


class Doubt(Struct, frozen=True):
    """A command that could mean two things."""

    word: str
    text: str
    """What was typed in the box that holds the word."""
    hidden: Ask | None
    """The command without the word, and hidden as that asks. None if this command cannot be hidden."""


def doubt(visit: Visit, command: Command, ask: Ask) -> Doubt | None:
    """What has to be asked before anything is rolled. A skill on the sheet leaves no doubt."""
    for box in _BOXES:
        text = getattr(ask, box)
        if not text or not _WORD.search(text):
            continue
        sheets = _sheets(visit, command, ask, box)
        if _is_a_skill(visit, text, sheets):
            continue
        readings = [(found[0], _without(text, found)) for found in _WORD.finditer(text)]
        word, rest = next((each for each in readings if _is_a_skill(visit, each[1], sheets)), readings[0])
        return Doubt(word, text, _hidden(command, replace(ask, **{box: rest}), word.lower()) if rest else None)
    return None


def doubt_in_note(ask: Ask, note: str) -> Doubt | None:
    """What has to be asked before /roll shows its dice, given the note that was typed after them."""
    found = None if ask.secret else _WORD.search(note)
    return Doubt(found[0], ask.dice, replace(ask, secret=True)) if found else None


def _without(text: str, word: re.Match[str]) -> str:
    rest = f"{text[: word.start()].rstrip('(_ ')} {text[word.end() :].lstrip(')_ ')}"
    return rest.strip(" ,:;")


def _hidden(command: Command, ask: Ask, word: str) -> Ask | None:
    if command == "call":
        return replace(ask, visibility="hidden" if word == "hidden" and ask.visibility != "blind" else "blind")
    return replace(ask, secret=True) if command == "test" else None


def _sheets(visit: Visit, command: Command, ask: Ask, box: str) -> list[Sheet]:
    """The sheets of those who would roll what is in this box, as far as the caller may read them."""
    if command == "call":
        visit.require_gm(Message("Only a GM can call for a test."))
        rolling = finding.find_many(visit, ask.who)
    else:
        name = ask.against if box == "their_skill" else ask.as_
        found = finding.lookup(visit, name) if name else finding.acting(visit)
        rolling = [found] if found else []
    return [each.sheet for each in rolling if visit.gm or not each.npc] or [visit.table.roller(0).sheet]


def _is_a_skill(visit: Visit, text: str, sheets: Sequence[Sheet]) -> bool:
    """Whether the text names a skill that these sheets or their game have, with all such words in its name."""
    language, words = visit.caller.language, [fold(word) for word in _WORD.findall(text)]
    for sheet in sheets if text else ():
        names, typed = visit.game.subjects.names(sheet), attempts.read_words(visit, text, sheet, False).skill
        known = names.exact(typed, language) or [each for each in names.match(typed, language) if each in sheet.skills]
        if any(all(fold(name).split().count(word) >= words.count(word) for word in words) for name in known):
            return True
    return False
