"""Casting with a tap: from the turn card, from a sheet, and again."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from bot.records.assaults import Spellcasting
from bot.records.base import Who
from bot.records.characters import Character
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import attacking, spells, turn_actions
from bot.table.fights.spells import Cast, Incantation
from bot.table.rolls import requests
from rules.combat import KnownSpell
from rules.errors import Refusal


def held_by(table: Table, character: Character) -> Sequence[KnownSpell]:
    """The spells that a character can cast from a menu."""
    return table.game.combat.spells(character.sheet) if table.game.combat else ()


def key(spell: KnownSpell) -> int:
    """What stands for a spell in a menu. It changes with the numbers, so a menu casts only what it shows."""
    return crc32(f"{spell.name}:{spell.number}:{spell.damage}".encode())


def _picked(table: Table, caster: Character, picked: int) -> Incantation:
    for spell in held_by(table, caster):
        if key(spell) == picked:
            return Incantation(caster, spell, named_by=caster.owner)
    raise Refusal("{who}'s spells have changed since this menu was drawn. Pick from a new one.", who=caster.name)


def on_their_turn(act: Act, id_: int, moment: int, picked: int, foe: int) -> Cast:
    """Have whoever is up cast a spell, a missile at `foe`, and pass the turn. A band casts one at a time."""
    fight, (caster, *others) = turn_actions.whose_turn(act, id_, moment)
    incantation = _picked(act.table, caster, picked)
    if incantation.spell.is_missile:
        victim = finding.by_id(act.table, foe)
        if not fight.place_of(victim.id):
            raise Refusal("{who} is not in this fight.", who=victim.name)
        incantation = replace(incantation, foes=[victim])
    keeps = turn_actions.plan_of(act.table, fight, caster).keeps_the_turn
    act.take_up(act.id, fight.channel)
    cast = spells.cast(act, incantation)
    card = act.put(replace(cast.card, repeated=True))
    turn_actions.finish(act, keeps=keeps or bool(others))
    return replace(cast, card=card)


def on_a_sheet(visit: Visit, character: int, picked: int) -> Incantation:
    """The spell that was picked on a sheet, if that character is the caller's to use."""
    return _picked(visit.table, finding.actor(visit, finding.by_id(visit.table, character).name), picked)


def from_a_sheet(act: Act, character: int, picked: int, foes: Sequence[int]) -> Cast:
    """Cast the spell that was picked on a sheet."""
    incantation = on_a_sheet(act, character, picked)
    return spells.cast(act, replace(incantation, foes=[finding.by_id(act.table, each) for each in foes]))


def targets_for(visit: Visit, caster: Character, most: int) -> list[Character]:
    """Whom to offer for a missile: the fighters, or else all whom the caller knows of. Likelier foes come first."""
    if visit.fight:
        found = [visit.table.get(Character, each.who.character) for each in visit.fight.fighters]
    else:
        found = [*finding.suggestions(visit, "", lambda _: True, visit.table.size)]
    last = attacking.last_foe(visit, caster)
    others = [each for each in found if each and each.id != caster.id]
    if not others:
        raise Refusal("There is nobody to cast it at. Name someone with /cast and target:.")
    return sorted(others, key=lambda each: (each != last, each.npc == caster.npc))[:most]


def _still_standing(spell: Spellcasting) -> list[Who]:
    """A spell's targets, without those whom the GM has taken out because of it."""
    targets = [spell.defender(index).who for index in range(len(spell.blows))]
    fallen = [who for who, blow in zip(targets, spell.blows, strict=True) if blow.took_out]
    return [who for who in targets if who not in fallen]


def can_be_repeated(table: Table, spell: Spellcasting) -> bool:
    """Whether Cast again would do anything but refuse."""
    foes = _still_standing(spell)
    if spell.repeated or not spell.technique or (spell.blows and not foes):
        return False
    return all(table.get(Character, who.character) for who in (spell.caster, *foes))


async def again(act: Act, id_: int) -> Cast:
    """The same spell at the same foes. Each card gives one, so a double tap does not cast twice."""
    earlier = await requests.find_as(act, Spellcasting, id_)
    if not act.controls(earlier.caster):
        raise Refusal("Only {who}'s player or a GM can cast with them.", who=earlier.caster.name)
    if earlier.repeated or not earlier.technique:
        raise Refusal("This spell has been cast again already. Use the button on the newer card.")
    caster, *foes = (finding.still_there(act.table, who) for who in (earlier.caster, *_still_standing(earlier)))
    act.put(replace(earlier, repeated=True))
    act.take_up(act.id, act.caller.channel)
    name, named_by = (earlier.note.text, earlier.note.by) if earlier.note else ("", 0)
    damage = earlier.blows[0].attack.weapon.damage if earlier.blows else None
    spell = KnownSpell(name, earlier.casting.number, damage=damage)
    return spells.cast(act, Incantation(caster, spell, foes, earlier.technique, named_by))
