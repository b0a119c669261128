"""What follows from a spell's dice: whether it works, and so whether its missiles hit."""

from msgspec.structs import replace

from bot.records.assaults import Spellcasting
from bot.records.entries import Audience, Roll, Spell
from bot.table.core.acts import Act
from bot.table.rolls import effects
from bot.table.rolls.effects import Told
from rules.targets import Result


def settle(act: Act, spell: Spellcasting, *, first_time: bool = False) -> Spellcasting:
    """Log the casting as it now stands, and give each missile its hit or its miss. The blows have still to land."""
    caster = spell.seats[-1]
    bonus = [spell.bonus] if spell.bonus and caster.result.success else []
    made = replace(spell.casting, terms=(*bonus, *(each for each in spell.casting.terms if each != spell.bonus)))
    entry = Spell(spell.caster, made, spell.note, not first_time, caster.rolled_by)
    if not first_time:
        act.cancel(lambda entries: [each for each in entries if isinstance(each.content, Spell)])
    effects.retell(act, [], [Told(entry, Audience.VEILED if caster.veiled else Audience.PUBLIC)])
    for index in range(len(spell.blows)):
        seat = spell.attacker(index)
        hit = Roll(0, seat.who, Result(seat.target, None, made.success), game=act.game.key)
        spell = spell.with_seat(2 * index, replace(seat, roll=hit))
    return replace(spell, casting=made)
