"""Armour points, as a sheet states them or as they follow from the pieces that it names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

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
    pieces: tuple[str, ...]
    """The listed pieces, by their English names."""


_TABLES = data.load(__package__, "armour.toml", _Tables)
NAMES = (*_TABLES.pieces, *_TABLES.weights)
ARMOUR = Lexicon(NAMES, SPELLINGS.armour)
_LOCATIONS = Lexicon(SPELLINGS.locations, SPELLINGS.locations)
_SAME_WORDS = {r"\barmor\b": "armour", r"\bchain(?:[ -]?mail)?\b": "mail"}
_FILLERS = {
    *("ap", "pz", "pa", "point", "points", "on", "the", "to", "and", "each", "all", "over", "locations"),
    *("everywhere", "na", "wszedzie", "partout", "uberall"),
    *("left", "right", "lewa", "prawa", "gauche", "droit", "droite"),
}
_QUALITY = re.compile(r"\b(?:best|good|common|poor|quality|craftsmanship)\b", re.IGNORECASE)
_HEADING = re.compile(r"(?<!full )\b(?:leather|mail|plate) armou?r ?(?=[(:] ?[a-z])", re.IGNORECASE)
"""In "Mail Armour (Mail Coif)", the first words are not a suit."""
_NOTHING = {"", "none", "no armour", "n a", "brak", "aucune", "keine", "-", "–", "—"}
_WITHOUT = re.compile(r"(?:no|without|except|minus|bez|oprócz|sans|sauf|ohne|außer) ", re.IGNORECASE)
_BETWEEN_PIECES = re.compile(
    rf"[,;:\n()\[\]]|{AND.pattern}|(?<!all) (?:over|under|sur|sous|über|unter) | (?={_WITHOUT.pattern})", re.IGNORECASE
)
_PIECE_WITH_BRACKETS = re.compile(r"(?<![^,;()\n])([^,;()\n]++)\(([^()]++)\)")
_OVERALL = re.compile(r"[,;] *((?:ap|pz|pa)\W*\d+|\d+ ?(?:ap|pz|pa))\.? *$", re.IGNORECASE)
"""In "Leather Jack, AP 2", the points of whatever the pieces cover."""
_WITH_ARMOUR = ("{} armour", "{} pancerz", "armure {}", "{} Rüstung")
_ELSEWHERE = "elsewhere"
_WORDS_FOR_ELSEWHERE = {
    _ELSEWHERE,
    "else",
    "other",
    "others",
    "rest",
    "reszta",
    "pozostale",
    "ailleurs",
    "reste",
    "sonst",
}
_INITIALS = {location[0]: key for location, key in ARMOUR_POINTS.items()}


def stated(text: str) -> dict[str, int]:
    """Read "Head 2, Body 3", "2 head, 1 elsewhere" or one number for everywhere. Anything else gives nothing."""
    if re.search(r"(?<![^\W\d])[-−+]\d|\+\d|\d{7}", text):
        return {}
    points = _stated_in_order(text)
    if not points:  # Each clause may have an order of its own: "2 head, body 3".
        for clause in map(_stated_in_order, re.split("[,;]", text)):
            if not clause or clause.keys() & points.keys():
                return {}
            points |= clause
    rest = points.pop(_ELSEWHERE, None)
    return points if rest is None else dict.fromkeys(ARMOUR_POINTS.values(), rest) | points


def _stated_in_order(text: str) -> dict[str, int]:
    words = [word for word in re.findall(r"\d+|[^\W\d]+", fold(text)) if word not in _FILLERS]
    words = ["0" if word == "none" else word for word in words]
    numbers, names = [word for word in words if word.isdecimal()], [word for word in words if not word.isdecimal()]
    if not names:
        return dict.fromkeys(ARMOUR_POINTS.values(), int(words[0])) if len(words) == 1 else {}
    if len(names) == len(numbers) and words == names + numbers:  # A row of locations above a row of numbers.
        words = [word for pair in zip(names, numbers, strict=True) for word in pair]
    initials = _INITIALS if len(names) > 2 and _INITIALS.keys() >= set(names) else {}
    points: dict[str, int] = {}
    number, is_used = None, True
    # Each number is for the locations after it, so a list that ends in a number is read backwards.
    for word in words if words[0].isdecimal() else reversed(words):
        if word.isdecimal() and is_used:
            number, is_used = int(word), False
        elif number is not None and (key := initials.get(word) or _location_key(word)):
            is_used = True
            if points.setdefault(key, number) != number:
                return {}
        else:
            return {}
    return points if is_used else {}


def _location_key(word: str) -> str | None:
    if word in _WORDS_FOR_ELSEWHERE:
        return _ELSEWHERE
    return ARMOUR_POINTS[location.lower()] if (location := _LOCATIONS.exact(word)) else None


@lru_cache(maxsize=1024)
def worn(text: str) -> Worn:
    """Read a sheet's armour, such as "Medium Armour (Mail Shirt, Leather Jack)". Points within it win."""
    given = stated(text) if re.search(r"\d", text) else {}
    names: list[str] = []
    unknown, guesses, missing = [], [], set[tuple[str, str]]()
    parts = [] if given else _parts(_PIECE_WITH_BRACKETS.sub(_without_needless_brackets, text))
    alone = len(parts) == 1 or all(fold(_in_usual_words(part)) in _TABLES.materials for part in parts)
    is_lacking = False
    for part in parts:
        usual = _in_usual_words(part)
        # In "except arms and legs", the second location is bare too.
        is_lacking = bool(_WITHOUT.match(part) or (is_lacking and _LOCATIONS.exact(part)))
        if is_lacking and (layers := _layers_named(usual)):
            missing |= layers
        elif name := ARMOUR.exact(" ".join(reversed(usual.replace(" of ", " ").split()))):  # "Shirt of mail"
            names.append(name)
        elif found := ARMOUR.mentions(usual):
            names += [name for _, name in found]
        elif name := _whole_name(usual, alone=alone) or _in_same_material(usual, names):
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
    # In "Full Plate (no helmet), Helmet", the piece that the suit lacks is worn after all.
    missing -= _layers(name for name in pieces if _layers([name]) <= missing)
    points = _points(_layers(pieces) - missing)
    if (overall := _OVERALL.search(text)) and not re.search(r"\d", text[: overall.start()]):
        number = stated(overall[1])
        given = {key: value for key, value in number.items() if points[key] or not pieces} | given
    given = {key: value for key, value in given.items() if value <= MOST_POINTS}
    points = points | given if pieces or given else {}
    return Worn(points, tuple(unknown), tuple(guesses), tuple(pieces))


def _without_needless_brackets(found: re.Match[str]) -> str:
    """Join "Jack (leather)" into one name. In "Mail Shirt (Body 2)", drop what is only that one layer's points."""
    if name := ARMOUR.exact(_in_usual_words(f"{found[2]} {found[1]}")):
        return name
    own = _points(_layers(name for _, name in ARMOUR.mentions(_in_usual_words(found[1]))[-1:]))
    return found[1] if any(own.values()) and stated(found[2]) and stated(found[2]).items() <= own.items() else found[0]


def _layers_named(text: str) -> set[tuple[str, str]]:
    """The layers of the pieces that a text names, or else every layer on the locations that it names."""
    locations = [location.lower() for _, location in _LOCATIONS.mentions(text)]
    return _layers(name for _, name in ARMOUR.mentions(text)) or set(product(locations, _TABLES.materials))


def _whole_name(text: str, alone: bool) -> str | None:
    """Allow for a missing "Armour". A material such as plate is a suit only when `alone`, unlike in "Helm (plate)"."""
    short_for = next(filter(None, (ARMOUR.exact(form.format(text)) for form in _WITH_ARMOUR)), None)
    return ARMOUR.exact(text) or (short_for if alone or short_for in _TABLES.weights else None)


def _in_same_material(text: str, before: list[str]) -> str | None:
    """Read the second piece of "Leather Jack and Leggings"."""
    piece = _TABLES.pieces.get(before[-1]) if before else None
    name = ARMOUR.exact(f"{piece.layers[-1]} {text}") if piece else None
    return name if name not in _TABLES.weights.values() else None


def _parts(text: str) -> list[str]:
    text = re.sub(r": ?(?=\d)", " ", _HEADING.sub("", _QUALITY.sub("", text)))
    return list(dict.fromkeys(filter(None, (each.strip(" .") for each in _BETWEEN_PIECES.split(text)))))


def _in_usual_words(text: str) -> str:
    for pattern, word in _SAME_WORDS.items():
        text = re.sub(pattern, word, text, flags=re.IGNORECASE)
    return text


def _layers(names: Iterable[str]) -> set[tuple[str, str]]:
    """Each (location, material) that these pieces cover."""
    pieces = [_TABLES.pieces[name] for name in names if name in _TABLES.pieces]
    return {(location, layer) for piece in pieces for location in piece.covers for layer in piece.layers}


def _points(layers: set[tuple[str, str]]) -> dict[str, int]:
    return {
        key: sum(points for material, points in _TABLES.materials.items() if (location, material) in layers)
        for location, key in ARMOUR_POINTS.items()
    }
