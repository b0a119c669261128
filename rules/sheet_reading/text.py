"""Tidies and limits the text that users put on a sheet, and splits its lists into items."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from rules.errors import Refusal
from rules.language import Message, grouped, quoted
from rules.names import fold

LONGEST_NAME = 60
LONGEST_DETAIL = 1000
LONGEST_ITEM = 500
"""The most characters in one item of a list, counting all that it has in brackets."""
MOST_ITEMS = 300

UNNAMED_SKILL = Message("A skill has no name. Give it one of 1 to {most} characters.")
UNNAMED_TALENT = Message("A talent has no name. Give it one of 1 to {most} characters.")

QUOTATION = re.compile(r'(?<![^\s(,:])"(?:[^"\\\n]|\\.)*+"(?!\w)')
"""A JSON string. Whatever it holds is plain text, even if it looks like a label, a list or a number."""
BULLET = re.compile(r"^(?:[-–*+] |[•·▪●] ?)(?=[*_\"]*+[^\W\d_])", re.MULTILINE)

_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
# Unicode normalisation takes quadratic time over a run of combining marks.
_SYMBOL = r"[^\w\x00-\x7f]"
_TOO_MANY_SYMBOLS = re.compile(f"(?<!{_SYMBOL}){_SYMBOL}{{{LONGEST_DETAIL + 1}}}")
_PUNCTUATION = re.compile(rf"{QUOTATION.pattern}|[(\[\]),;\n]")
_WORDS_FOR_NONE = {"", "-", "–", "—", "none", "n a", "brak", "aucun", "aucune", "keine"}
_EMPHASIS = re.compile(
    rf"{QUOTATION.pattern}|(?<![^\s|(,;:])(\*{{1,3}}|_{{1,3}}|`)(?!\s)([^*_`\n]++)(?<!\s)\1(?![\w*`])"
)
_NUMBERING = re.compile(r"^\d{1,2}[.)] (?=[^\W\d_])", re.MULTILINE)
_TICK_BOX = re.compile(r"(?:[-*] )?(?:(?P<empty>\[ ?\]|☐)|\[[xX✓✔]\]|[☑☒✓✔✅]) ?")
_BRACKETS = re.compile(r"([^()]+)\(([^()]+)\)")


def tidy(text: str) -> str:
    """The same text with one kind of line end, composed accents and single spaces. Tabs stay tabs."""
    if found := _UNSTORABLE.search(text):
        before = text[max(0, found.start() - 30) : found.start()]
        code = f"U+{ord(found[0]):04X}"
        if before.strip():
            raise Refusal(
                "The text has the control code {code} after {text}. Remove it.", code=code, text=quoted(before)
            )
        raise Refusal("The text has the control code {code} at its start. Remove it.", code=code)
    text = _INVISIBLE.sub("", text)
    if _TOO_MANY_SYMBOLS.search(text):
        raise Refusal("The text has more than {most} symbols in a row. Remove them.", most=grouped(LONGEST_DETAIL))
    return "\n".join(
        "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))
        for line in unicodedata.normalize("NFC", text).splitlines()
    ).strip()


def one_line(text: str) -> str:
    """Tidy the text and put it on one line."""
    return " ".join(tidy(text).split())


def is_nothing(text: str) -> bool:
    """Whether the text only says that a list is empty, as "none" or a dash does."""
    return fold(text) in _WORDS_FOR_NONE


def without_markdown(text: str) -> str:
    """Remove the marks of bold, italic and code from around words. Text in double quotes keeps them."""
    return _EMPHASIS.sub(lambda found: found[2] or found[0], text)


def checked_name(text: str, if_empty: Message) -> str:
    """Tidy a name, and refuse one that is empty or too long. `if_empty` is given the longest length as `most`."""
    name = one_line(text)
    if not name:
        raise Refusal(if_empty.of(most=LONGEST_NAME))
    if len(name) > LONGEST_NAME:
        raise Refusal(
            "The name {name} is too long. Shorten it to {most} characters.", name=quoted(name), most=LONGEST_NAME
        )
    return name


def quote(text: str) -> str:
    """Write text as a JSON string, so that a stat block's reader takes it literally."""
    return json.dumps(text, ensure_ascii=False)


def unquote(text: str) -> str:
    """Undo `quote`. Text that is not one JSON string is returned as it is."""
    if not QUOTATION.fullmatch(text):
        return text
    try:
        return tidy(json.loads(text))
    except ValueError:
        return text


def bracketed(name: str) -> tuple[str, list[str]]:
    """Split "Speak Language (Breton, Reikspiel)" into the name before the brackets and the items in them."""
    found = _BRACKETS.fullmatch(name)
    if not found:
        return name, []
    return found[1].strip(), [part.strip() for part in re.split("[,;]", found[2]) if part.strip()]


def items(text: str, known: Callable[[str], bool] = lambda _: False, *, wrapped: bool = False) -> list[str]:
    """The items of a list, parted by commas, semicolons or lines, but never within brackets or quotes.

    An item after an empty tick box is left out. A line end may also fall inside an item.
    Two lines are joined if together they make a `known` name, or if the text is `wrapped` and neither is known alone.
    """
    found: list[str] = []
    unmarked = _NUMBERING.sub(",", BULLET.sub(",", text.strip().removesuffix(".")))
    for count, (mark, part) in enumerate(_parts(unmarked)):
        if count == MOST_ITEMS:
            raise Refusal("The list {text} has more than {most} items. Shorten it.", text=quoted(text), most=MOST_ITEMS)
        if box := _TICK_BOX.match(part):
            part, mark = "" if box["empty"] else part[box.end() :], ","
        if mark == "\n" and found and found[-1] and _continues_item(found[-1], part, known, wrapped):
            part = _joined(found.pop(), part)
        if len(part) > LONGEST_ITEM:
            raise Refusal("{text} is too long for an item of a list. Put commas between the items.", text=quoted(part))
        found.append(part)
    return [item.removeprefix("and ") for item in found if item.startswith('"') or not is_nothing(item)]


def without_unclosed(text: str) -> tuple[str, list[str]]:
    """Cut each item with a bracket that is never closed out of a list, as far as its next comma. Also return those."""
    opened: list[int] = []
    ends = [-1]
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] in "([":
            opened.append(len(ends) - 1)
        elif mark[0] in ")]":
            del opened[-1:]
        elif mark[0] in ",;\n":
            ends.append(mark.start())
    if not opened or len(ends) > MOST_ITEMS:
        return text, []
    parts, cut = [text[start + 1 : end + 1] for start, end in pairwise([*ends, len(text)])], sorted(set(opened))
    return "".join("," if at in cut else part for at, part in enumerate(parts)), [
        parts[at].strip(" ,;\n") for at in cut
    ]


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Split text at commas, semicolons and line ends, and yield each part after the mark that came before it."""
    depth, start, before = 0, 0, ","
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif mark[0] in ",;\n" and not depth:
            if part := " ".join(text[start : mark.start()].split()):
                yield before, part
                before = mark[0]
            elif mark[0] != "\n":
                before = mark[0]
            start = mark.end()
    if depth:
        raise Refusal("A bracket in {text} is never closed. Close it.", text=quoted(text[start:]))
    if part := " ".join(text[start:].split()):
        yield before, part


def _joined(line: str, following: str) -> str:
    return line + following if line.endswith(("-", "/")) else f"{line} {following}"


def _continues_item(line: str, following: str, known: Callable[[str], bool], wrapped: bool) -> bool:
    """Whether the following line continues the same item of a list."""
    if len(line) + len(following) > LONGEST_ITEM:
        return False
    if following[0] in "([+" or following.rstrip("%").isdecimal() or line.endswith(("-", "/", "+", " or")):
        return True
    if following.startswith("or ") or known(_joined(line, following)):
        return True
    return wrapped and not known(line) and not known(following)
