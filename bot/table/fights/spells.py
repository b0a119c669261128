"""Casting a spell, which only WFRP has. So this is the one module of the bot that knows a game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.records.assaults import Spellcasting
from bot.records.base import Note
from bot.records.characters import Character, LastAttack
from bot.records.requests import Request, Seat
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.fights import attacking, blows, casting, turns
from bot.table.fights.game import combat_of, require_able
from bot.table.options.typed_options import HINT
from bot.table.rolls import calls, requests, rolling, seats
from rules.combat import Attack, Casting, KnownSpell, Technique, Weapon
from rules.errors import Refusal
from rules.language import Name, quoted
from rules.targets import Attempt, Target
from rules.wfrp2e import fear, magic, weapons
from rules.wfrp2e import spells as lores
from rules.wfrp2e.ruleset import Wfrp2e


class Typed(Struct, frozen=True):
    """What /cast was told of the spell. The caster's sheet fills in the rest."""

    name: str = ""
    number: int | None = None
    damage: int | None = None
    targets: str = ""


class Incantation(Struct, frozen=True):
    """A spell that is ready for its dice."""

    caster: Character
    spell: KnownSpell
    foes: Sequence[Character] = ()
    """One for each magic missile."""
    technique: Technique = Technique()
    named_by: int = 0
    """The user who wrote the spell's name, if not the caller. Erasing them takes it out of the log."""


class Cast(Struct, frozen=True):
    """A spell's card, and the test that a miscast calls for."""

    card: Spellcasting
    call: Request | None = None


def suggested(visit: Visit, as_: str, text: str) -> list[KnownSpell]:
    """The caster's spells that someone who has typed this much may be after."""
    held = {each.name: each for each in combat_of(visit.table).spells(finding.actor(visit, as_).sheet)}
    return [held[name] for name in lores.names(list(held.values())).suggest(text, visit.caller.language)]


def cast_typed(act: Act, typed: Typed, technique: Technique, as_: str) -> Cast:
    """/cast. A magic missile without a target goes at the caster's last foe."""
    if not isinstance(act.game, Wfrp2e):
        raise Refusal(
            "{command} is for {games} only, and this campaign plays {game}. Use /test or /roll.",
            command="/cast",
            games=Name(Wfrp2e.title),
            game=Name(act.game.title),
        )
    caster = finding.actor(act, as_)
    magic.dice_to_roll(caster.sheet, technique.dice)  # Someone who cannot cast is told that first.
    spell = _filled_in(act, caster, typed)
    if typed.targets and not spell.is_missile:
        raise Refusal("Only a magic missile takes a target. Leave target out, or give damage if this is one.")
    foes = _named(act, typed.targets) if typed.targets else _last_foe(act, caster) if spell.is_missile else []
    is_theirs = spell.name in (each.name for each in lores.spellbook(caster.sheet).spells)
    return cast(act, Incantation(caster, spell, foes, technique, caster.owner if is_theirs else 0))


def _filled_in(visit: Visit, caster: Character, typed: Typed) -> KnownSpell:
    """The spell with the numbers that were typed, and otherwise with its own."""
    name, held = typed.name.partition(HINT)[0].strip(), lores.spellbook(caster.sheet).spells
    spell = lores.find(held, name, visit.caller.language, exactly=True)
    # A quickly made NPC has no list, and "Spark (6, damage 3)" brings its own numbers.
    if not spell and ("(" in name or (caster.npc and typed.number is None)):
        spell = lores.read(name)
    if name and not spell and typed.number is None:
        spell = lores.find(held, name, visit.caller.language, exactly=False)
    if typed.number is not None:
        # A number with no target is a plain casting roll, which lets a missile go at a door.
        spell = spell or KnownSpell(name, typed.number)
        spell = replace(spell, number=typed.number, damage=spell.damage if typed.targets else None)
    if spell:
        return spell if typed.damage is None else replace(spell, damage=typed.damage)
    if not name:
        raise Refusal("Which spell? Pick one with spell:, or give its casting number with number:.")
    raise Refusal(
        "{who}'s sheet has no casting number for {text}. Give it with number:, or add the spell with /char edit.",
        who=caster.name,
        text=quoted(name),
    )


def _named(visit: Visit, text: str) -> list[Character]:
    """Whom a list names. An NPC's bare name means its copies, and a name that is given twice is hit twice."""
    names = [text] if finding.called(visit.table, text) else filter(None, map(str.strip, text.split(",")))
    return [each for name in names for each in finding.meant_by(visit, finding.find(visit, name))]


def _last_foe(visit: Visit, caster: Character) -> list[Character]:
    """The caster's last foe, unless a fight is going on without them."""
    foe = attacking.last_foe(visit, caster)
    return [foe] if foe and (not visit.fight or visit.fight.place_of(foe.id)) else []


def cast(act: Act, incantation: Incantation) -> Cast:
    """Roll a spell, with its Channelling test and its missiles. Whatever refuses it does so before any die."""
    caster, technique = incantation.caster, incantation.technique
    require_able(act.table, caster)
    magic.check(caster.sheet, technique)
    made = _declared(act, incantation)
    requests.admit(act, made)
    if technique.channel:
        made = made.with_seat(len(made.seats) - 1, rolling.roll(act, made, made.seats[-1], None))
    thrown = magic.cast_with(caster.sheet, incantation.spell.number, technique, act.dice)
    made = casting.settle(act, replace(made, casting=thrown), first_time=True)
    for index in range(len(made.blows)):
        made = blows.settle(act, made, index)
    if incantation.foes:
        act.put(LastAttack(caster.id, act.id, incantation.foes[-1].id))
    turns.note_action(act, [caster.id])
    return Cast(act.put(made), calls.call_for(act, fear.MISCAST, [caster]) if thrown.all_ones else None)


def _declared(act: Act, incantation: Incantation) -> Spellcasting:
    """A spell before its dice. A magic missile hits without a test, and cannot be parried or dodged."""
    caster, spell, foes = incantation.caster, incantation.spell, incantation.foes
    if spell.is_missile and not foes:
        raise Refusal("At whom does {who} cast it? Name them with target:.", who=caster.name)
    if len(foes) > blows.MOST:
        raise Refusal("One card holds {most} magic missiles. Name fewer targets.", most=blows.MOST)
    weapon = Weapon(spell.name or weapons.MAGIC_MISSILE, spell.damage, strength=False, missile=True, magic=True)
    unrolled = Seat(caster.who, Attempt(""), Target(weapon.name, (), 100, method="passes"), caster.npc, "done")
    missiles = [blows.aimed(act, act.new_id(), caster, foe, Attack(weapon)) for foe in foes]
    own, channels = replace(unrolled, state="out"), incantation.technique.channel
    if channels:
        own = seats.seat_for(act, caster.who, Attempt(magic.CHANNELLING))
        if seats.is_barred(own):
            raise Refusal("{who} is not trained in Channelling. Leave channel out.", who=caster.name)
    return Spellcasting(
        act.id,
        act.caller.user,
        act.caller.channel,
        (*(seat for _, defender in missiles for seat in (unrolled, defender)), seats.taken_up(act, own)),
        note=Note(spell.name, incantation.named_by or act.caller.user) if spell.name else None,
        blows=tuple(blow for blow, _ in missiles),
        casting=Casting(spell.number, ()),
        bonus=magic.channelled(caster.sheet) if channels else None,
        technique=incantation.technique,
    )
