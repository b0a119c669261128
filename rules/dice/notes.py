"""Parts what someone typed into the dice and the note after them, as in "1d10+4 axe blow".

After # or // anything is a note. Without them, a note starts at the first word that is not dice notation. Such a note
is refused if it looks like a slip in the dice, because the roll would otherwise be made without that part.
"""

import re
from collections.abc import Iterator

from rules.dice.notation import REPEATS, SIGNS
from rules.errors import Refusal
from rules.language import quoted

_FLAGS = re.IGNORECASE | re.VERBOSE
_SIGN = f"[{re.escape(SIGNS)}]"
_DIE = r"[dkw] \s* (?: [0-9%] | f (?![a-z]) | f [dk] [hl0-9] )"

_LEAD = re.compile(r"(?: \s* (?: (?: dice | skill ) \s* : | [/!] r (?: oll )? ) )+", _FLAGS)
_NO_NOTE = re.compile(r"[0-9a-z+*()%!<>=-]+")
_HAS_DIE = re.compile(_DIE, _FLAGS)
# "; w 2 rundzie" is the Polish for "in round 2".
_NEXT_ROLL = re.compile(
    rf"https?://\S*[^\s;] | ; (?! \s? w \s ) (?= (?: [ 0-9()x#] | times | {_SIGN} ){{0,30}}+ {_DIE} )", _FLAGS
)
_MARK = re.compile(r"#|//")
_WORD = re.compile(r"\S+")
# A letter that only makes sense beside a number has to stand by one or alone, so "red" and "elf" are not dice.
_DICE_WORD = re.compile(
    rf"""(?: [0-9()%!;] | {_SIGN} | [dkw]f | [dk][hl] | ro | [rekx]
           | [dw] (?=[0-9%]) | (?<![a-z]) [dwhlf] (?![a-z]) )++""",
    _FLAGS,
)
_LINK_OR_MENTION = re.compile(r"<?https?://\S+|<(?:@[!&]?|#|a?:\w+:)[0-9]+>", re.IGNORECASE)
# "d10 r hand" may be a reroll or the right hand, and some bots start a note with "!".
_DICE_OR_WORD = re.compile(r"\s (?! (?: [dk][hlf] | ro | rr ) (?:\s|$) ) (?: [a-z]+ | ! $ ) (?=\s|$)", _FLAGS)
# Some names, such as Erk and Kerr, spell several rules in a row.
_RULES_OR_NAME = re.compile(r"\s (?! (?: [dk][hlf] | r[or] ) (?:\s|$) ) [dehklorx]{2,} (?=\s|$)", _FLAGS)
_SLIP = re.compile(
    rf"""
    ^ (?: {_SIGN} | [!%)] | \S*\d | \W*\d       # +SB, kj1, ^ 2
        | [a-z] $ | [dkhlr]+ (?:\s|$)           # o, hk
        | (?: i[er] | ea ) (?:\s|$) )           # Rules of other bots
    | (?<!\w) (?: dis | (?: dis )? adv (?: antage )? ) \b
    | (?<!\w) \+ [a-z]                          # axe +SB
    | \b (?: plus | minus ) \s \d+ (?!\w)       # axe plus 4
    | \b (?: keep | drop | reroll ) \s (?: the \s )? (?: high | low ) est \b
    | (?: (?<!\w) {_SIGN} | [+*<>=≤≥] ) \s* \d  # axe +4
    | (?<!\w) [0-9]* [dkw] (?: [0-9%] | f\b )   # and 1d6 fire
    | (?<!\w) x \s? \d                          # axe x2
    | ^ (?: keep | drop | reroll | explode | plus | minus | times | vs\.? | versus | against | under | over )
      \s (?: \d+ (?!\w) | (?: the \s )? (?: high | low ) (?: est )? \b )
    | : \s? (?: true | yes ) \b                 # secrt: true
    """,
    _FLAGS,
)


def without_lead(typed: str) -> str:
    """Drop a "/r", "dice:" or "skill:" in front, which comes along by habit or with a pasted command."""
    lead = _LEAD.match(typed)
    return typed[lead.end() :] if lead else typed


def split_note(typed: str) -> tuple[str, str]:
    """The notation and the note. If several rolls have a note each, the notes are joined in their order."""
    if _NO_NOTE.fullmatch(typed):
        return typed, ""
    rolls = [_split_one(each.strip()) for each in _rolls(" ".join(typed.split()))]
    return "; ".join([dice for dice, _ in rolls]), "; ".join([note for _, note in rolls if note])


def _rolls(text: str) -> Iterator[str]:
    """Part the text at each semicolon that has dice after it and is not within a link."""
    start = 0
    for found in _NEXT_ROLL.finditer(text):
        if found[0] == ";":
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _split_one(text: str) -> tuple[str, str]:
    """Text that has no note comes back whole, so that the parser can say what is wrong with it."""
    repeats = REPEATS.match(text.lower())
    start = repeats.end() if repeats else 0
    mark = _MARK.search(text, start)
    for word in _WORD.finditer(text, start, mark.start() if mark else len(text)):
        if not _is_dice(word):
            dice, note = text[: word.start()].rstrip(), text[word.start() :]
            if not _HAS_DIE.search(dice, max(start, dice.rfind(";"))) or dice[-1] in f"{SIGNS}(;":
                return text, ""
            _check_unmarked(dice[start:].strip(), note)
            return dice, note
    if doubtful := _RULES_OR_NAME.search(text, start, mark.start() if mark else len(text)):
        raise _dice_or_note(text[doubtful.start() :].lstrip())
    if not mark:
        return text, ""
    note = text[mark.end() :].strip()
    if mark[0] == "//" and _DICE_WORD.fullmatch(note.replace(" ", "")) and re.search("[0-9]", note):
        raise Refusal(
            "{text} could be a division or a note. Write / to divide, or # before a note.",
            text=quoted(text[mark.start() :]),
        )
    return text[: mark.start()].rstrip(), note


def _is_dice(word: re.Match[str]) -> bool:
    # Before another word, "w" is the Polish for "in" and not the German for "d".
    if word[0] in "wW" and word.string[word.end() + 1 : word.end() + 3].isalpha():
        return False
    return bool(_DICE_WORD.fullmatch(word[0]))


def _check_unmarked(dice: str, note: str) -> None:
    """Refuse a note without # or // if some of it may belong to the dice, or some of the dice to it."""
    words = _MARK.split(_LINK_OR_MENTION.sub("link", note))[0].rstrip()
    doubtful = _DICE_OR_WORD.search(dice)
    if doubtful or _SLIP.search(words):
        raise _dice_or_note(f"{dice[doubtful.start() :]} {note}" if doubtful else note)


def _dice_or_note(text: str) -> Refusal:
    return Refusal(
        "{text} could be part of the dice or a note. Correct the dice, or put # where the note starts.",
        text=quoted(text),
    )
