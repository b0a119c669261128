"""Which spells a sheet holds: those of its lores, and those that it lists under Spells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.combat import KnownSpell
from rules.errors import Refusal
from rules.language import ENGLISH
from rules.names import Names, fold
from rules.sheet import Sheet
from rules.sheet_reading.text import LONGEST_NAME, items, unquote, without_unclosed
from rules.wfrp2e import talent_names
from rules.wfrp2e.lores import LORES
from rules.wfrp2e.skills import split
from rules.wfrp2e.spellings import AND, Lexicon

_ROWS = {name: row for lore in LORES.values() for name, row in lore.spells.items()}
LISTED = {name: KnownSpell(name, row.number, row.ingredient, row.damage) for name, row in _ROWS.items()}

_LESSER_MAGIC = "Lesser Magic"
"""The talent that is taken once for each spell, which its brackets name."""
_TALENTS = {split(lore)[0] for lore in LORES}
_BY_KIND = {split(name)[1]: name for name, lore in LORES.items() if lore.spellings}
_KINDS = Lexicon(_BY_KIND, {kind: LORES[name].spellings for kind, name in _BY_KIND.items()})
_SPELLS = Lexicon(
    LISTED, {name: {language: [each] for language, each in row.translations.items()} for name, row in _ROWS.items()}
)

_AFTER_THE_NAME = re.compile(r" ?[(\[:–—]| - ")
_FIGURES = {
    "number": re.compile(r"(?:(?:cn|casting number|number|pm|poziom mocy|difficulte|zs) ?)?([1-9]\d?)"),
    "damage": re.compile(r"(?:damage|dmg|obrazenia|sila|degats|schaden) ?(\d\d?)|(\d\d?) (?:damage|dmg|degats)"),
    "ingredient": re.compile(r"(?:ingredient|skladnik|zutat) ?([0-3])"),
}
"""How each of a spell's numbers is written, once folded."""


class Spellbook(Struct, frozen=True):
    """What a sheet says of spells."""

    spells: tuple[KnownSpell, ...]
    """Magic missiles first, and then those under Spells before those of the lores."""
    without_number: tuple[str, ...]
    """What is under Spells, is in no lore and has no casting number."""
    unknown_lores: tuple[str, ...]
    """The talents whose brackets name no lore and no spell."""


def spellbook(sheet: Sheet) -> Spellbook:
    """Read a sheet's talents and its Spells. The numbers written there win over those of a lore."""
    return _spellbook(sheet.talents, sheet.details.get("spells", ""))


@lru_cache(maxsize=256)
def _spellbook(talents: tuple[str, ...], text: str) -> Spellbook:
    spells: dict[str, KnownSpell] = {}
    lores, without_number = list(filter(_gives_spells, talents)), []
    for item in _items(text):
        if spell := read(item):
            spells.setdefault(fold(spell.name), spell)
        elif (meant := talent_names.meaning(item)) and all(map(_gives_spells, meant.names)):
            lores += meant.names
        else:
            without_number.append(item)
    for name in (name for talent in lores for name in _given_by(talent)):
        spells.setdefault(fold(name), LISTED[name])
    return Spellbook(
        tuple(sorted(spells.values(), key=lambda spell: not spell.is_missile)),
        tuple(without_number),
        tuple(talent for talent in lores if not _given_by(talent)),
    )


def _items(text: str) -> list[str]:
    """Spells is free text, so whatever is no list counts as one item."""
    closed, unclosed = without_unclosed(text)
    try:
        return [*map(unquote, items(closed)), *unclosed]
    except Refusal:
        return [text]


def _gives_spells(talent: str) -> bool:
    return split(talent)[0] in _TALENTS


def _given_by(talent: str) -> list[str]:
    """The spells of a talent, whose brackets are stored as they were typed: "Arcane Lore (Tradycja Ognia)"."""
    if talent in LORES:
        return list(LORES[talent].spells)
    group, kind = split(talent)
    if group == _LESSER_MAGIC:
        return list(filter(None, map(_SPELLS.exact, AND.split(kind))))
    words = re.sub("['’]", " ", kind)  # As in "Domaine de l'Ombre".
    return [name for _, each in _KINDS.mentions(words) for name in LORES[_BY_KIND[each]].spells]


def read(text: str) -> KnownSpell | None:
    """Read "Magic Dart", "Sleep (CN 7)" or "Spark (6, damage 3)". A spell with no casting number gives None."""
    name, *rest = _AFTER_THE_NAME.split(text.strip(), maxsplit=1)
    figures = _figures(re.split(r"[,;()\[\]]", "".join(rest)))
    if listed := _SPELLS.exact(name):
        return replace(LISTED[listed], **figures)
    return replace(KnownSpell(name[:LONGEST_NAME].strip(), 0), **figures) if name and "number" in figures else None


def _figures(parts: Iterable[str]) -> dict[str, int]:
    """The first of each kind of number. Other remarks, such as "48 yards", are passed over."""
    figures: dict[str, int] = {}
    for part in parts:
        for key, pattern in _FIGURES.items():
            if found := pattern.fullmatch(fold(part)):
                figures.setdefault(key, int(found[1] or found[2]))
    return figures


def names(spells: Sequence[KnownSpell]) -> Names:
    """These spells' names, in every language that has one for them."""
    translations = ((each.name, _ROWS[each.name].translations) for each in spells if each.name in _ROWS)
    translated = Names((language, text, name) for name, row in translations for language, text in row.items())
    return Names.of(each.name for each in spells) + translated


def find(spells: Sequence[KnownSpell], text: str, language: str = ENGLISH, *, exactly: bool) -> KnownSpell | None:
    """The one of these spells that a typed name means. Unless it must be spelt `exactly`, a part or a typo will do."""
    by_name = {fold(each.name): each for each in spells}
    listed = _SPELLS.exact(text, language)
    shown = names(spells).translated(text) if fold(listed or text) not in by_name else []
    whole = shown[0] if len(shown) == 1 else listed or text
    name = whole if exactly or fold(whole) in by_name else names(spells).find(text, language)
    return by_name.get(fold(name or ""))
