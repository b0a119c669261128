"""/cast, which only WFRP has. So this is the one module of the bot that knows a game."""

from msgspec import Struct
from msgspec.structs import replace

from bot.records.assaults import Spellcasting
from bot.records.characters import Character
from bot.records.requests import Request, Seat
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.fights import blows, casting
from bot.table.rolls import calls, requests, rolling, seats
from rules.combat import Attack, Casting, Weapon
from rules.errors import Refusal
from rules.language import Name
from rules.targets import Attempt, Target
from rules.wfrp2e import fear, magic, weapons
from rules.wfrp2e.ruleset import Wfrp2e


class Incantation(Struct, frozen=True):
    number: int
    dice: int | None = None
    name: str = ""
    channel: bool = False
    ingredient: int = 0
    divine: bool | None = None
    dark: bool = False
    target: str = ""
    damage: int | None = None


def cast_spell(act: Act, spell: Incantation, as_: str) -> tuple[Spellcasting, Request | None]:
    """Cast a spell, with its Channelling test and its missiles. Also gives the test that a miscast calls for."""
    if not isinstance(act.game, Wfrp2e):
        raise Refusal(
            "{command} is for {games} only, and this campaign plays {game}. Use /test or /roll.",
            command="/cast",
            games=Name(Wfrp2e.title),
            game=Name(act.game.title),
        )
    caster = finding.actor(act, as_)
    sheet = caster.sheet
    count = magic.dice_to_roll(sheet, spell.dice)
    if spell.dark and "Dark Magic" not in sheet.talents:
        raise Refusal("{who} does not have the Dark Magic talent. Leave dark out.", who=caster.name)
    if bool(spell.target) != (spell.damage is not None):
        raise Refusal("A magic missile takes both target and damage. Any other spell takes neither.")
    made = _declared(act, caster, spell)
    requests.admit(act, made)
    if spell.channel:
        made = made.with_seat(len(made.seats) - 1, rolling.roll(act, made, made.seats[-1], None))
    divine = magic.is_divine(sheet) if spell.divine is None else spell.divine
    thrown = magic.cast(
        sheet, spell.number, count, act.dice, ingredient=spell.ingredient, divine=divine, dark=spell.dark
    )
    made = casting.settle(act, replace(made, casting=thrown), first_time=True)
    for index in range(len(made.blows)):
        made = blows.settle(act, made, index)
    return act.put(made), calls.call_for(act, fear.MISCAST, [caster]) if thrown.all_ones else None


def _declared(act: Act, caster: Character, spell: Incantation) -> Spellcasting:
    """A spell before its dice. A magic missile hits without a test, and cannot be parried or dodged."""
    weapon = Weapon(spell.name or weapons.MAGIC_MISSILE, spell.damage, strength=False, missile=True, magic=True)
    unrolled = Seat(caster.who, Attempt(""), Target(weapon.name, (), 100, method="passes"), caster.npc, "done")
    foes = [finding.in_play(act, finding.find(act, spell.target))] if spell.target else []
    missiles = [blows.aimed(act, act.new_id(), caster, foe, Attack(weapon)) for foe in foes]
    own = replace(unrolled, state="out")
    if spell.channel:
        own = seats.seat_for(act, caster.who, Attempt(magic.CHANNELLING))
        if seats.is_barred(own):
            raise Refusal("{who} is not trained in Channelling. Leave channel out.", who=caster.name)
    return Spellcasting(
        act.id,
        act.caller.user,
        act.caller.channel,
        (*(seat for _, defender in missiles for seat in (unrolled, defender)), seats.taken_up(act, own)),
        note=act.note(spell.name),
        blows=tuple(blow for blow, _ in missiles),
        casting=Casting(spell.number, ()),
        bonus=magic.channelled(caster.sheet) if spell.channel else None,
    )
