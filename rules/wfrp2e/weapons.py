"""What the weapons written on a sheet do."""

import re
from functools import lru_cache

from msgspec.structs import asdict, replace

from rules import data
from rules.combat import Weapon
from rules.errors import Refusal
from rules.language import quoted
from rules.names import Names, fold
from rules.numbers import number
from rules.sheet import Sheet

UNARMED, UNNAMED, MAGIC_MISSILE = "Unarmed", "A weapon", "Magic missile"
QUALITIES = (
    *("Armour Piercing", "Balanced", "Defensive", "Experimental", "Fast", "Impact", "Precise"),
    *("Pummelling", "Shrapnel", "Slow", "Snare", "Tiring", "Unreliable", "Best", "Poor"),
)


class _Listed(Weapon, frozen=True):
    aliases: tuple[str, ...] = ()


LISTED = data.load(__package__, "weapons.toml", dict[str, _Listed])
_LISTED_NAMES = Names.of(LISTED)
_SPELLINGS = {fold(spelling): name for name, weapon in LISTED.items() for spelling in (name, *weapon.aliases)}
_STRENGTH_DAMAGE = re.compile(r"\bSB\b(\s*[-+−–]\s*\d{1,2})?", re.IGNORECASE)
_FIXED_DAMAGE = re.compile(r"\b(?:damage|dmg)\s*(\d{1,2})\b", re.IGNORECASE)


def _mentions(words: str, phrase: str) -> bool:
    return f" {phrase} " in f" {words} "


def _listed(words: str) -> Weapon | None:
    named = [spelling for spelling in _SPELLINGS if _mentions(words, spelling)]
    # The first named wins, and the longest there: "crossbow pistol", "sword and shield".
    best = min(named, key=lambda spelling: (f" {words} ".index(f" {spelling} "), -len(spelling)), default=None)
    if not best:
        return None
    return Weapon(**{key: value for key, value in asdict(LISTED[_SPELLINGS[best]]).items() if key != "aliases"})


@lru_cache(maxsize=1024)
def read(text: str) -> Weapon | None:
    """Read "Hand Weapon (Club)", "Best Rapier" or a weapon's own figures, "Runefang (SB+2, Impact)"."""
    words = fold(text)
    weapon = _listed(words)
    if own := _STRENGTH_DAMAGE.search(text):
        weapon = replace(weapon or Weapon(), damage=number(own[1] or "0"), strength=True)
    elif own := _FIXED_DAMAGE.search(text):
        weapon = replace(weapon or Weapon(), damage=int(own[1]), strength=False)
    if weapon is None:
        return None
    written = [quality for quality in QUALITIES if _mentions(words, fold(quality))]
    qualities = [*weapon.qualities, *written]
    if "Fast" in written and _mentions(words, "halberd"):
        qualities = written  # Used as a spear, it gives up Impact and Slow.
    return replace(
        weapon,
        name=text,
        missile=weapon.missile or _mentions(words, "missile"),
        qualities=tuple(dict.fromkeys(qualities)),
    )


def without_figures(weapon: Weapon) -> Weapon:
    """The same weapon, under a name that gives no number away."""
    name = _FIXED_DAMAGE.sub("", _STRENGTH_DAMAGE.sub("", weapon.name.partition("(")[0]))
    return replace(weapon, name=name.strip(" ,") or UNNAMED)


def carried(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*sheet.weapons, UNARMED]))


def find(sheet: Sheet, text: str) -> Weapon:
    """One of the character's weapons, or any that the book lists, since weapons get picked up."""
    as_written = text if read(text) and not _LISTED_NAMES.exact(text) else None
    name = Names.of(carried(sheet)).find(text) or as_written or _LISTED_NAMES.find(text)
    if weapon := name and read(name):
        return weapon
    raise Refusal(
        "{weapon} is not a weapon with known damage. Pick one from the suggestions, "
        "or write its figures after its name, such as Runefang (SB+2, Impact) or Dart (missile, damage 2).",
        weapon=quoted(name or text),
    )


def has_shield(sheet: Sheet) -> bool:
    return _mentions(fold(" ".join(sheet.weapons)), "shield")


def has_quality(sheet: Sheet, quality: str) -> str:
    """The first carried weapon with this quality, if any."""
    return next((text for text in sheet.weapons if (weapon := read(text)) and quality in weapon.qualities), "")
