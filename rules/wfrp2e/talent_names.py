"""Which talents a typed name means."""

import re

from msgspec import Struct

from rules.language import ENGLISH, term
from rules.names import Names
from rules.sheet_reading.text import bracketed
from rules.wfrp2e import weapons
from rules.wfrp2e.lores import LORES
from rules.wfrp2e.skills import split
from rules.wfrp2e.spellings import AND, SPELLINGS, Lexicon
from rules.wfrp2e.talents import TALENTS

WEAPON_GROUP = "Specialist Weapon Group"
_TALENTS = Lexicon(TALENTS, SPELLINGS.talents)
_GROUPS = Lexicon(SPELLINGS.groups, SPELLINGS.groups)
_PETTY_MAGIC = SPELLINGS.specialisations["Petty Magic"]
_LISTED_KINDS = {WEAPON_GROUP: _GROUPS, "Petty Magic": Lexicon(_PETTY_MAGIC, _PETTY_MAGIC)}
_WITH_KINDS = (*_LISTED_KINDS, "Arcane Lore", "Dark Lore", "Divine Lore", "Lesser Magic")
"""The talents that are taken once for each kind, which follows in brackets."""
TALENT_KINDS = [
    *(f"{WEAPON_GROUP} ({group})" for group in SPELLINGS.groups),
    *(lore for lore in LORES if split(lore)[1]),
    *(f"Lesser Magic ({spell})" for spell in LORES["Lesser Magic"].spells),
]
"""Each listed kind of the talents that are taken once for a kind."""
_LISTED = Names.of([*TALENTS, *TALENT_KINDS])
_WORD_END = re.compile(r"[\s:–—-]+")
_EFFECT = re.compile(r" ?[:=–—]| - | [+x×] ?\d")
"""Starts what people write after a talent's name: "Hardy: +1 Wound"."""


class Meaning(Struct, frozen=True):
    """The talents that a text stands for, under the names that the rules act on."""

    names: list[str]
    doubtful: bool = False
    """Whether a typo was corrected or a remark left out."""


def meaning(text: str, language: str = ENGLISH, *, guess: bool = False) -> Meaning | None:
    """Read "Hardy", "SWG Flail" or "broń specjalna (palna, parująca)". A talent that is not listed gives None."""
    if len(shown := _LISTED.translated(text)) == 1 and text not in _LISTED:
        return Meaning(list(shown))
    head, parts = bracketed(text)
    talent, doubtful = _TALENTS.exact(head, language), False
    if not talent and not parts:
        talent, parts = _kind_without_brackets(text, language)
    if not talent and guess:
        talent, doubtful = _TALENTS.exact(_EFFECT.split(head)[0], language) or _TALENTS.guess(head), True
    if not talent:
        return None
    if talent not in _WITH_KINDS or not parts:
        return Meaning([talent], doubtful or bool(parts))
    if talent == WEAPON_GROUP:
        parts = [each.strip() for part in parts for each in AND.split(part.replace("/", " & ")) if each.strip()]
    names = []
    for part in parts:
        kind = _kind(talent, part, language)
        if not kind and guess and talent in _LISTED_KINDS and (kind := _LISTED_KINDS[talent].guess(part)):
            doubtful = True
        names.append(f"{talent} ({kind or part})")
    return Meaning(names or [talent], doubtful)


def further_group(text: str, before: str, language: str) -> Meaning | None:
    """Read the Fencing of "SWG Flail, Fencing", given the talent `before` it."""
    group = _GROUPS.exact(text, language) if split(before)[0] == WEAPON_GROUP else None
    return Meaning([f"{WEAPON_GROUP} ({group})"], doubtful=True) if group else None


def is_known(name: str) -> bool:
    """Whether the rules know a talent that is stored under this name."""
    talent, kind = split(name)
    if talent == WEAPON_GROUP:
        return kind in SPELLINGS.groups
    return talent in _WITH_KINDS or name in TALENTS


def needs_kind(text: str) -> bool:
    """Whether this is the bare name of a talent that is taken for one kind, such as one group of weapons."""
    return _TALENTS.exact(text) in _WITH_KINDS


def ends_plainly(found: Meaning) -> bool:
    """Whether none of these talents has a kind that its user made up, which might be the next name in a list."""
    return all(
        not kind or (talent in _LISTED_KINDS and _LISTED_KINDS[talent].exact(kind))
        for talent, kind in map(split, found.names)
    )


def _kind_without_brackets(text: str, language: str) -> tuple[str | None, list[str]]:
    for gap in reversed(list(_WORD_END.finditer(text))):
        talent, kind = _TALENTS.exact(text[: gap.start()], language), text[gap.end() :]
        if talent in _WITH_KINDS and not re.search(r"[(),;]", kind):
            return talent, [kind]
    return None, []


def _kind(talent: str, text: str, language: str) -> str | None:
    kind = _LISTED_KINDS[talent].exact(text, language) if talent in _LISTED_KINDS else None
    if kind or talent != WEAPON_GROUP:
        return kind
    # People also write "Fencing Weapons", or the weapon in place of its group.
    if weapon := weapons.WEAPONS.exact(text, language):
        return weapons.LISTED[weapon].group
    return _GROUPS.exact(re.sub(r"(?i)^(?:broń|armes?|des?|du) | (?:weapons?|group)$", "", text), language)


def weapon_group_shown(group: str) -> str:
    """The reader's word for a weapon group, which is not that for the career or weapon of the same English name."""
    return term(f"{WEAPON_GROUP} ({group})").partition(" (")[2].removesuffix(")") or group
