"""What the weapons written on a sheet do."""

import re
from functools import lru_cache

from msgspec.structs import asdict, replace

from rules import data
from rules.combat import Weapon
from rules.errors import Refusal
from rules.language import ENGLISH, quoted
from rules.names import Names, fold
from rules.numbers import number
from rules.sheet import Sheet
from rules.wfrp2e.spellings import AND, SPELLINGS, Lexicon

UNARMED, UNNAMED, MAGIC_MISSILE = "Unarmed", "A weapon", "Magic missile"
QUALITIES = (
    *("Armour Piercing", "Balanced", "Defensive", "Experimental", "Fast", "Impact", "Precise"),
    *("Pummelling", "Shrapnel", "Slow", "Snare", "Tiring", "Unreliable", "Best", "Poor"),
)


class _Listed(Weapon, frozen=True):
    aliases: tuple[str, ...] = ()
    reload: int = 0


LISTED = data.load(__package__, "weapons.toml", dict[str, _Listed])
_LISTED_NAMES = Names.of(LISTED)
_IN_ENGLISH = {
    name: tuple(fold(each) + plural for each in (name, *weapon.aliases) for plural in ("", "s"))
    for name, weapon in LISTED.items()
}
WEAPONS = Lexicon(LISTED, {name: {ENGLISH: _IN_ENGLISH[name], **SPELLINGS.weapons.get(name, {})} for name in LISTED})
_QUALITIES = Lexicon(QUALITIES, SPELLINGS.qualities)
COMMONEST = (
    *("Hand Weapon", "Natural Weapons", "Great Weapon", "Dagger", "Spear", "Quarter Staff", "Halberd", "Flail"),
    *("Morning Star", "Rapier", "Lance", "Shield", "Gauntlet", "Improvised", "Bow", "Longbow", "Crossbow"),
    *("Pistol", "Firearm", "Sling", "Javelin", "Throwing Dagger", "Throwing Axe", "Net", "Whip"),
)
"""What an unknown weapon is likeliest to count as."""
# BF is French. The Polish S is so short that it counts only at the start of a bracket, with its number: "(S+2".
_STRENGTH_DAMAGE = re.compile(r"(?:\b(?:SB|BF)\b|(?<=\()S(?=\s*[-+−–]\s*\d))(\s*[-+−–]\s*\d{1,2})?", re.IGNORECASE)
_FIXED_DAMAGE = re.compile(r"\b(?:damage|dmg)\s*(\d{1,2})\b", re.IGNORECASE)
_JOINT = re.compile(
    rf"(?P<plain>{AND.pattern}| plus | ?[|•·] ?|\. )| ?/ ?| (?:with|w/|or|z|ze|lub|albo|avec|ou|mit|oder) ",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|une?|eine?[mnr]?|\d+) ", re.IGNORECASE)
_QUALIFIED = re.compile(r"([^()]+)\(([^()]+)\)")


def _mentions(words: str, phrase: str) -> bool:
    return f" {phrase} " in f" {words} "


def _kind(text: str, language: str = ENGLISH) -> str | None:
    """The listed weapon that a text names first. An English name beats a foreign one: an "Arc Hammer" is no bow."""
    if kind := WEAPONS.exact(text, language) or _qualified_kind(text, language):
        return kind
    named = WEAPONS.mentions(text, language)
    if language == ENGLISH:
        named.sort(key=lambda each: " " not in each[0] and each[0] not in _IN_ENGLISH[each[1]])
    return named[0][1] if named else None


def _qualified_kind(text: str, language: str) -> str | None:
    """The weapon that brackets make of an everyday one: "Bow (long)" or "Sword (two-handed)"."""
    if not (found := _QUALIFIED.match(text)):
        return None
    name = found[1]
    is_everyday = name not in _LISTED_NAMES and _kind(name, language) == "Hand Weapon"
    for qualifier in re.split("[,;]", found[2]):
        for phrase in (f"{qualifier} {name}", f"{name} {qualifier}", *([qualifier] if is_everyday else [])):
            if kind := WEAPONS.exact(phrase, language):
                return kind
    return None


def _listed(text: str) -> Weapon | None:
    if not (kind := _kind(text)):
        return None
    return Weapon(**{key: value for key, value in asdict(LISTED[kind]).items() if key in Weapon.__struct_fields__})


def separated(text: str) -> list[str]:
    """Split "axe and sling" into its weapons. "Bow and 10 arrows" is one."""
    parts, start = [], 0
    if WEAPONS.exact(re.sub(r"\([^()]*\)$", "", text)):
        return [text]  # Such as "Throwing Axe/Hammer".
    joints = [
        each for each in _JOINT.finditer(text) if text.count("(", 0, each.end()) == text.count(")", 0, each.end())
    ]
    for at, joint in enumerate(joints, 1):
        end = joints[at].start() if at < len(joints) else len(text)
        after = text[joint.end() : end]
        # After "with" or a slash, more words describe the same weapon: "staff with a hammer head".
        is_another = read(after) if joint["plain"] else WEAPONS.exact(_ARTICLE.sub("", after).partition("(")[0])
        if is_another and read(text[start : joint.start()]):
            parts.append(text[start : joint.start()])
            start = joint.end()
    return [*parts, text[start:]]


def stored_name(text: str, language: str) -> str:
    """The name to store a weapon under, which means the same whatever the sheet's language: a French lance is a Spear.

    English names stay as they were typed.
    """
    kind = _kind(text, language)
    if kind and WEAPONS.exact(text, language) == kind:
        is_english = fold(text).replace(" ", "") in (each.replace(" ", "") for each in _IN_ENGLISH[kind])
        return kind if not is_english or (language != ENGLISH and fold(text) == fold(kind)) else text
    return f"{kind} ({text})" if kind and kind != _kind(text) else text


def corrected(text: str) -> str | None:
    """The text with a misspelt weapon's name put right, if that is why it cannot be read."""
    name, bracket, rest = text.partition(" (")
    quality = re.match(r"(?i)(?:best|good|poor) |", name)
    before = quality[0] if quality else ""
    kind = None if read(text) else WEAPONS.guess(name.removeprefix(before))
    return kind and f"{before}{kind}{bracket}{rest}"


@lru_cache(maxsize=1024)
def read(text: str) -> Weapon | None:
    """Read "Hand Weapon (Club)", "Best Rapier" or a weapon's own figures, "Runefang (SB+2, Impact)"."""
    words = fold(text)
    weapon = _listed(text)
    if own := _STRENGTH_DAMAGE.search(text):
        weapon = replace(weapon or Weapon(), damage=number(own[1] or "0"), strength=True)
    elif own := _FIXED_DAMAGE.search(text):
        weapon = replace(weapon or Weapon(), damage=int(own[1]), strength=False)
    if weapon is None:
        return None
    mentioned = {name for _, name in _QUALITIES.mentions(text)}
    written = [quality for quality in QUALITIES if quality in mentioned]
    qualities = [*weapon.qualities, *written]
    if "Fast" in written and _kind(text) == "Halberd":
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


def unknown(sheet: Sheet) -> list[str]:
    """The sheet's weapons that have no known damage."""
    return [text for text in dict.fromkeys(sheet.weapons) if not read(text)]


def carried(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*sheet.weapons, UNARMED]))


def find(sheet: Sheet, text: str) -> Weapon:
    """One of the character's weapons, or any that the book lists, since weapons get picked up."""
    as_written = text if read(text) and not _LISTED_NAMES.exact(text) else None
    name = Names.of(carried(sheet)).find(text) or as_written or _LISTED_NAMES.find(text)
    if weapon := name and read(name):
        if weapon.unarmed and "Natural Weapons" in sheet.talents:
            return replace(weapon, name="Natural Weapons", damage=LISTED["Natural Weapons"].damage, unarmed=False)
        return weapon
    raise Refusal(
        "{weapon} is not a weapon with known damage. Pick one from the suggestions, "
        "or write its figures after its name, such as Runefang (SB+2, Impact) or Dart (missile, damage 2).",
        weapon=quoted(name or text),
    )


def reloading(sheet: Sheet, weapon: Weapon) -> int:
    """The half actions that this character takes to reload a weapon. One that is not listed takes none."""
    listed = LISTED.get(_kind(weapon.name) or "") if weapon.missile and not weapon.magic else None
    if not listed:
        return 0
    is_gun = listed.group in ("Gunpowder", "Engineer")
    return max(0, listed.reload - ("Rapid Reload" in sheet.talents) - (is_gun and "Master Gunner" in sheet.talents))


def for_parrying(sheet: Sheet) -> list[str]:
    """The sheet's melee weapons and shields, apart from claws and the like."""
    held = (text for text in sheet.weapons if (weapon := read(text)) and not (weapon.missile or weapon.unarmed))
    return [text for text in held if _kind(text) != "Natural Weapons"]


def has_shield(sheet: Sheet) -> bool:
    return any(name == "Shield" for text in sheet.weapons for _, name in WEAPONS.mentions(text))


def has_quality(sheet: Sheet, quality: str) -> str:
    """The first carried weapon with this quality, if any."""
    return next((text for text in sheet.weapons if (weapon := read(text)) and quality in weapon.qualities), "")
