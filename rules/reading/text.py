"""Users' text: what a sheet may hold of it, and the lists in it."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator

from rules.errors import Refusal
from rules.language import Message, quoted
from rules.names import fold

LONGEST_NAME = 60
LONGEST_DETAIL = 1000
LONGEST_ITEM = 500
"""One item of a list, with all that it has in brackets."""
MOST_ITEMS = 300

UNNAMED_SKILL = Message("A skill has no name. Give it one of 1 to {most} characters.")
UNNAMED_TALENT = Message("A talent has no name. Give it one of 1 to {most} characters.")

QUOTATION = re.compile(r'(?<![^\s(,:])"(?:[^"\\\n]|\\.)*+"(?!\w)')
"""A JSON string. Whatever it holds is plain text, even if it looks like a label, a list or a number."""
BULLET = re.compile(r"^(?:[-–*+] |[•·▪●] ?)(?=[*_\"]*+[^\W\d_])", re.MULTILINE)

_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
# Unicode normalisation takes quadratic time over a run of combining marks.
_SIGN = r"[^\w\x00-\x7f]"
_HEAP_OF_SIGNS = re.compile(f"(?<!{_SIGN}){_SIGN}{{{LONGEST_DETAIL + 1}}}")
_PUNCTUATION = re.compile(rf"{QUOTATION.pattern}|[(\[\]),;\n]")
_NOTHING = {"", "-", "–", "—", "none", "n a", "brak", "aucun", "aucune", "keine"}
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
    if _HEAP_OF_SIGNS.search(text):
        raise Refusal("The text has more than {most} symbols in a row. Remove them.", most=f"{LONGEST_DETAIL:,}")
    return "\n".join(
        "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))
        for line in unicodedata.normalize("NFC", text).splitlines()
    ).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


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
    return json.dumps(text, ensure_ascii=False)


def unquote(text: str) -> str:
    if not QUOTATION.fullmatch(text):
        return text
    try:
        return tidy(json.loads(text))
    except ValueError:
        return text


def bracketed(name: str) -> tuple[str, list[str]]:
    """Part "Speak Language (Breton, Reikspiel)" into its head and what it lists."""
    found = _BRACKETS.fullmatch(name)
    if not found:
        return name, []
    return found[1].strip(), [part.strip() for part in re.split("[,;]", found[2]) if part.strip()]


def items(text: str, known: Callable[[str], bool] = lambda _: False, *, wrapped: bool = False) -> list[str]:
    """The items of a list, parted by commas, semicolons or lines, but never within brackets or quotes.

    A line end may also fall inside an item. What is `known` tells which it is; failing that, `wrapped` does.
    """
    found: list[str] = []
    for count, (mark, part) in enumerate(_parts(BULLET.sub(",", text.strip().removesuffix(".")))):
        if count == MOST_ITEMS:
            raise Refusal("The list {text} has more than {most} items. Shorten it.", text=quoted(text), most=MOST_ITEMS)
        if mark == "\n" and found and _runs_on(found[-1], part, known, wrapped):
            part = _joined(found.pop(), part)
        if len(part) > LONGEST_ITEM:
            raise Refusal("{text} is too long for an item of a list. Put commas between the items.", text=quoted(part))
        found.append(part)
    return [item.removeprefix("and ") for item in found if item.startswith('"') or fold(item) not in _NOTHING]


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each part, with the mark that came before it."""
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


def _runs_on(line: str, following: str, known: Callable[[str], bool], wrapped: bool) -> bool:
    if len(line) + len(following) > LONGEST_ITEM:
        return False
    if following[0] in "([+" or following.rstrip("%").isdecimal() or line.endswith(("-", "/", "+", " or")):
        return True
    if following.startswith("or ") or known(_joined(line, following)):
        return True
    return wrapped and not known(line) and not known(following)
