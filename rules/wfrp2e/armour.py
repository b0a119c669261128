"""Armour points, as a sheet states them or as they follow from the pieces that it names."""

import re
from functools import lru_cache

from msgspec import Struct

from rules import data
from rules.names import fold
from rules.wfrp2e.profile import ARMOUR_POINTS
from rules.wfrp2e.spellings import AND, SPELLINGS, Lexicon

MOST_POINTS = 10


class _Piece(Struct, frozen=True):
    layers: tuple[str, ...]
    covers: tuple[str, ...]


class _Tables(Struct):
    materials: dict[str, int]
    weights: dict[str, str]
    pieces: dict[str, _Piece]


class Worn(Struct, frozen=True):
    """What the text of a sheet's armour comes to."""

    points: dict[str, int]
    """By key of `Sheet.numbers`. It is empty if nothing in the text is known."""
    unknown: tuple[str, ...]
    guesses: tuple[tuple[str, str], ...]
    """Each misspelt piece, with the name that it was taken for."""


_TABLES = data.load(__package__, "armour.toml", _Tables)
NAMES = (*_TABLES.pieces, *_TABLES.weights)
ARMOUR = Lexicon(NAMES, SPELLINGS.armour)
_LOCATIONS = Lexicon(SPELLINGS.locations, SPELLINGS.locations)
_SAME_WORDS = {r"\barmor\b": "armour", r"\bchain(?:[ -]?mail)?\b": "mail"}
_FILLERS = {
    *("ap", "pz", "pa", "point", "points", "on", "the", "to", "and", "each", "all", "over", "locations"),
    *("left", "right", "lewa", "prawa", "gauche", "droit", "droite"),
}
_QUALITY = re.compile(r"\b(?:best|good|common|poor|quality|craftsmanship)\b", re.IGNORECASE)
_HEADING = re.compile(r"(?<!full )\b(?:leather|mail|plate) armou?r ?(?=[(:] ?[a-z])", re.IGNORECASE)
"""In "Mail Armour (Mail Coif)", the first words are not a suit."""
_NOTHING = {"", "none", "no armour", "n a", "brak", "aucune", "keine", "-", "–", "—"}
_BETWEEN_PIECES = re.compile(rf"[,;:\n()\[\]]|{AND.pattern}", re.IGNORECASE)


def stated(text: str) -> dict[str, int]:
    """Read "Head 2, Body 3", "2 head, 1 arms and legs" or one number for everywhere. Anything else gives nothing."""
    if fold(text) == "none":
        text = "0"
    words = [word for word in re.findall(r"\d+|[^\W\d]+", fold(text)) if word not in _FILLERS]
    if not words or re.search(r"[-−+]\d", text) or any(word.isdecimal() and len(word) > 6 for word in words):
        return {}
    if len(words) == 1 and words[0].isdecimal():
        return dict.fromkeys(ARMOUR_POINTS.values(), int(words[0]))
    points: dict[str, int] = {}
    number, is_used = None, True
    # Each number is for the locations after it, so a list that ends in a number is read backwards.
    for word in words if words[0].isdecimal() else reversed(words):
        if word.isdecimal() and is_used:
            number, is_used = int(word), False
        elif number is not None and (location := _LOCATIONS.exact(word)):
            is_used = True
            if points.setdefault(ARMOUR_POINTS[location.lower()], number) != number:
                return {}
        else:
            return {}
    return points if is_used else {}


@lru_cache(maxsize=1024)
def worn(text: str) -> Worn:
    """Read a sheet's armour, such as "Medium Armour (Mail Shirt, Leather Jack)". Points within it win."""
    given = stated(text) if re.search(r"\d", text) else {}
    names, unknown, guesses = [], [], []
    parts = [] if given else _parts(text)
    for part in parts:
        usual = _in_usual_words(part)
        if found := ARMOUR.mentions(usual):
            names += [name for _, name in found]
        elif name := _whole_name(usual, alone=len(parts) == 1):
            names.append(name)
        elif name := ARMOUR.guess(usual):
            names.append(name)
            guesses.append((part, name))
        elif (points := stated(part)) and _LOCATIONS.mentions(part):
            given |= points
        elif fold(usual) not in _NOTHING and not points and not _LOCATIONS.exact(part):
            unknown.append(part)
    pieces = [name for name in names if name in _TABLES.pieces]
    if not pieces and not unknown and not given:
        pieces = [_TABLES.weights[name] for name in names]
    given = {key: value for key, value in given.items() if value <= MOST_POINTS}
    return Worn(_layered(pieces) | given if pieces or given else {}, tuple(unknown), tuple(guesses))


def _whole_name(text: str, alone: bool) -> str | None:
    """Allow for a missing "Armour". A material such as plate is a suit only when `alone`, unlike in "Helm (plate)"."""
    short_for = ARMOUR.exact(f"{text} armour")
    return ARMOUR.exact(text) or (short_for if alone or short_for in _TABLES.weights else None)


def _parts(text: str) -> list[str]:
    text = re.sub(r": ?(?=\d)", " ", _HEADING.sub("", _QUALITY.sub("", text)))
    return list(dict.fromkeys(filter(None, (each.strip(" .") for each in _BETWEEN_PIECES.split(text)))))


def _in_usual_words(text: str) -> str:
    for pattern, word in _SAME_WORDS.items():
        text = re.sub(pattern, word, text, flags=re.IGNORECASE)
    return text


def _layered(names: list[str]) -> dict[str, int]:
    pieces = [_TABLES.pieces[name] for name in names]
    layers = {(location, layer) for piece in pieces for location in piece.covers for layer in piece.layers}
    return {
        key: sum(points for material, points in _TABLES.materials.items() if (location, material) in layers)
        for location, key in ARMOUR_POINTS.items()
    }
