"""/cast, which only WFRP has. So this is the one module of the bot that knows a game."""

from msgspec import Struct

from bot.records.characters import Character
from bot.records.entries import Audience, Entry, Roll, Spell
from bot.records.requests import Request, Seat, SingleTest
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.fights import attacking, blows
from bot.table.rolls import calls, seats
from rules.combat import Attack, Weapon
from rules.errors import Refusal
from rules.language import Name
from rules.targets import Attempt, Result, Target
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


def cast_spell(act: Act, spell: Incantation, as_: str) -> tuple[list[Entry], Request | None]:
    """The entries of the Channelling test and the spell, and what follows: a missile's hit, or a miscast's test."""
    if not isinstance(act.game, Wfrp2e):
        raise Refusal(
            "{command} is for {games} only, and this campaign plays {game}. Use /test or /roll.",
            command="/cast",
            games=Name(Wfrp2e.title),
            game=Name(act.game.title),
        )
    caster = finding.own(act, as_)
    sheet = caster.sheet
    count = magic.dice_to_roll(sheet, spell.dice)
    if spell.dark and "Dark Magic" not in sheet.talents:
        raise Refusal("{who} does not have the Dark Magic talent. Leave dark out.", who=caster.name)
    if bool(spell.target) != (spell.damage is not None):
        raise Refusal("A magic missile takes both target and damage. Any other spell takes neither.")
    foe = attacking.in_the_fight(act, finding.find(act, spell.target)) if spell.target else None
    if foe:
        attacking.check_target(act, caster, foe)
    finding.appear(act, caster.who)
    audience = Audience.VEILED if caster.npc else Audience.PUBLIC

    channelled = False
    if spell.channel:
        seat = seats.seat_for(act, caster.who, Attempt("Channelling"))
        if seats.is_barred(seat):
            raise Refusal("{who} is not trained in Channelling. Leave channel out.", who=caster.name)
        test = SingleTest(act.id, act.caller.user, act.caller.channel, (seat,))
        channelled = bool(seats.roll(act, test, seat, None).result.success)
    casting = magic.cast(
        sheet,
        spell.number,
        count,
        act.dice,
        channelled=channelled,
        ingredient=spell.ingredient,
        divine=magic.is_divine(sheet) if spell.divine is None else spell.divine,
        dark=spell.dark,
    )
    act.log(Spell(caster.who, casting, act.note(spell.name)), audience)
    entries = list(act.entries)
    if casting.all_ones:
        return entries, calls.call_for(act, fear.MISCAST, [caster])
    return entries, _missile(act, caster, foe, spell) if foe and casting.success else None


def _missile(act: Act, caster: Character, foe: Character, spell: Incantation) -> Request:
    """Resolve a magic missile, which hits without a test and cannot be parried or dodged."""
    weapon = Weapon(spell.name or weapons.MAGIC_MISSILE, spell.damage, strength=False, missile=True, magic=True)
    hit = Result(Target(weapon.name, (), 100, method="passes"), None, True)
    seat = Seat(
        caster.who, Attempt(""), hit.target, caster.npc, "done", roll=Roll(0, caster.who, hit, game=act.game.key)
    )
    act.card = act.new_id()
    finding.appear(act, foe.who)
    return act.put(blows.settle(act, blows.aimed(act, act.card, seat, foe, Attack(weapon))))
