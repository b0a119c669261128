"""Turns the texts of trappings and money into items and a purse, and back. No word is lost either way."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.errors import Refusal
from rules.language import grouped, quoted, understood
from rules.money import MOST_MONEY, Coinage
from rules.names import Names
from rules.sheet import DETAILS, Item, Sheet
from rules.sheet_reading import list_edits
from rules.sheet_reading.text import is_nothing

KEYS = ("trappings", "money")
"""The details that are read here."""
MOST_OF_AN_ITEM = 999_999
LONGEST_LIST = 2000
"""The characters of either text. Whatever fitted in the 1,000 of format 1 still does when it is written as a list."""

_COUNT = r"(?P<count>[1-9][0-9]{0,5})"
_UNIT = r"[^\W\d_]{1,2}\.? "
"""A word this short makes the number before it a measure, as in "10 ft pole" or "1000 gc in trade goods"."""
_COUNTED = (
    re.compile(rf"{_COUNT} ?[x×] (?P<name>.+)"),
    re.compile(rf"{_COUNT} (?!{_UNIT})(?P<name>\D.*)"),
    re.compile(rf"(?P<name>.+) [x×] ?{_COUNT}"),
    re.compile(rf"(?P<name>.+) \({_COUNT}\)"),
)
_MARKS = re.compile(r"[(\[\]);\n]|(?<!\d),|,(?!\d{3}(?!\d))")
"""Brackets, and what parts items. The comma of 1,000 does not."""
_BULLET = re.compile(r"^(?:[-–*+] |[•·▪●] ?)")


class Belongings(Struct, frozen=True):
    """What the two texts come to."""

    items: tuple[Item, ...]
    money: int
    details: dict[str, str]
    """All the details, without the trappings, and with only what is no sum under money."""
    states_money: bool
    """Whether either text had a sum, even one of nothing."""


def parts(text: str) -> list[str]:
    """Split a list at commas, semicolons and line ends outside brackets. A bracket without a partner is dropped."""
    opened: list[int] = []
    cuts: list[int] = []
    letters = list(text)
    for mark in _MARKS.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif mark[0] not in ")]":
            cuts.append(mark.start())
        elif opened:
            start = opened.pop()
            cuts = [cut for cut in cuts if cut < start]
        else:
            letters[mark.start()] = " "
    for at in opened:
        letters[at] = " "
    spans = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return list(filter(None, (_bare("".join(letters[start + 1 : end])) for start, end in spans)))


def _bare(text: str) -> str:
    """Without a bullet, or the full stop that ends a list."""
    text = " ".join(text.split())
    while (shorter := _BULLET.sub("", text.removesuffix(".") if text.count(".") == 1 else text).strip()) != text:
        text = shorter
    return text


def as_name(text: str) -> str:
    """The text as the name of one item, with nothing in it that would part a list."""
    return _bare(" ".join(parts(text)))


def read_item(part: str) -> Item:
    """Read "Rope", "3 Torches", "Torch x3" or "Torches (3)"."""
    found = next(filter(None, (form.fullmatch(part) for form in _COUNTED)), None)
    return Item(name, int(found["count"])) if found and (name := _bare(found["name"])) else Item(part)


def read(details: dict[str, str], coinage: Coinage) -> Belongings:
    """Read a sheet's trappings and money. Coins among the trappings go in the purse. Nothing is refused."""
    items: dict[str, Item] = {}
    money, states_money, remarks = 0, False, []
    for key in KEYS:
        text = details.get(key, "")
        for part in [] if key == "trappings" and is_nothing(text) else parts(text):
            # Among the trappings, only the name of a coin shows that a number is money.
            amount = coinage.read(part.removeprefix("+")) if coinage.coins or key == "money" else None
            if amount is not None and money + amount <= MOST_MONEY:
                money, states_money = money + amount, True
            elif key == "money":
                remarks.append(part)
            else:
                _gather(items, part)
    rest = {key: text for key, text in details.items() if key not in KEYS}
    return Belongings(tuple(items.values()), money, _in_order(rest | {"money": ", ".join(remarks)}), states_money)


def _gather(items: dict[str, Item], part: str) -> None:
    for item in (read_item(part), Item(part)):
        held = items.get(item.key, Item(item.name, 0))
        if held.count + item.count <= MOST_OF_AN_ITEM:
            items[item.key] = Item(held.name, held.count + item.count)
            return


def _in_order(details: dict[str, str]) -> dict[str, str]:
    return {key: details[key] for key in DETAILS if details.get(key)}


def written(items: Sequence[Item], coinage: Coinage) -> str:
    """Items as a list that `read` reads."""
    return ", ".join(next(_spellings(item, coinage), f"{item.count} x {item.name}") for item in items)


def _spellings(item: Item, coinage: Coinage) -> Iterator[str]:
    """The plain ways to write an item that would not be misread, as "2 gold" would."""
    for text in (item.name, f"{item.count} {item.name}"):
        is_money = coinage.coins and coinage.read(text.removeprefix("+")) is not None
        if read_item(text) == item and not is_money and not is_nothing(text):
            yield text


def as_details(sheet: Sheet, coinage: Coinage) -> dict[str, str]:
    """A sheet's details with its items and its purse among them, as JSON and stat blocks have them."""
    texts = {"trappings": written(sheet.items, coinage), "money": coinage.written(sheet.money) if sheet.money else ""}
    joined = {key: ", ".join(filter(None, [text, sheet.details.get(key)])) for key, text in texts.items()}
    return _in_order(sheet.details | joined)


def check(sheet: Sheet, coinage: Coinage) -> None:
    """Refuse belongings that are more than a sheet holds."""
    if sheet.money > MOST_MONEY:
        raise Refusal("A purse holds at most {most}.", most=coinage.shown(MOST_MONEY))
    if any(item.count > MOST_OF_AN_ITEM for item in sheet.items):
        raise Refusal("A sheet holds at most {most} of one item.", most=grouped(MOST_OF_AN_ITEM))
    details = as_details(sheet, coinage)
    if any(len(details.get(key, "")) > LONGEST_LIST for key in KEYS):
        raise Refusal(
            "A sheet's trappings and its money each hold {most} characters when written out. Remove something first.",
            most=grouped(LONGEST_LIST),
        )


def with_more(items: Sequence[Item], name: str, count: int) -> tuple[Item, ...]:
    """The items with more of one, or with a negative count fewer. One that runs out leaves the list."""
    key = Item(name).key
    listed = items if any(each.key == key for each in items) else [*items, Item(name, 0)]
    counted = (Item(each.name, each.count + count) if each.key == key else each for each in listed)
    return tuple(each for each in counted if each.count > 0)


def same_name(names: Sequence[str], text: str) -> str | None:
    """The name that a text spells, apart from its case and an English plural, or else that a card shows so."""
    typed = text.casefold()
    for ending in ("", "s", "es"):
        for name in names:
            if name.casefold() == typed + ending or name.casefold() + ending == typed:
                return name
    return next(iter(Names.of(names).translated(text)), None) if understood() else None


def find_name(names: Sequence[str], text: str) -> str | None:
    """The name that a text means, even if it is cut short or misspelt."""
    return same_name(names, text) or Names.of(names).find(text, shown=str)


def changed(items: Sequence[Item], value: str, coinage: Coinage) -> str:
    """The text of the trappings after "+Lantern, -2 Torches". Without a count, all of an item goes."""
    coins = []
    for adding, text in list_edits.signed_items(value):
        item, held = read_item(as_name(text)), {each.name: each.count for each in items}
        if adding and coinage.coins and coinage.read(text) is not None:
            coins.append(text)
        elif adding:
            items = with_more(items, same_name(list(held), item.name) or item.name, item.count)
        elif name := find_name(list(held), item.name):
            items = with_more(items, name, -(held[name] if item.name == as_name(text) else item.count))
        else:
            raise Refusal("{text} is not in that list. See what is with /char show.", text=quoted(text))
    check(Sheet("", "", items=tuple(items)), coinage)
    return ", ".join([written(items, coinage), *coins])
