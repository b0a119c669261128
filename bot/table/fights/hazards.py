"""/gm damage: harm with no attacker, such as a fall or a fire."""

from msgspec import Struct
from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Blow, Hazard
from bot.records.base import Who
from bot.records.characters import Character
from bot.records.entries import Roll
from bot.records.requests import Seat
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.fights import attacking, blows
from rules.combat import IGNORES_ARMOUR, IGNORES_TOUGHNESS, Attack, Combat, Force, Weapon
from rules.dice import Throw, throw
from rules.errors import Refusal
from rules.language import Message, Name, quoted
from rules.targets import Attempt, Result, Target


class Harm(Struct, frozen=True):
    """What /gm damage was told."""

    amount: str
    who: str
    armour: bool = True
    toughness: bool = True
    location: str = ""
    reason: str = ""


def deal(act: Act, harm: Harm) -> Hazard | None:
    """Roll the damage for each victim. Gives its card, unless the game has no blows and so only logs it."""
    act.require_gm(Message("Only a GM can deal damage."))
    victims = finding.find_many(act, harm.who)
    if len(victims) > blows.MOST:
        raise Refusal("One card holds {most} characters. Name fewer with who:.", most=blows.MOST)
    for victim in victims:
        finding.appear(act, victim.who)
    if act.game.combat:
        return _strike(act, act.game.combat, harm, victims)
    _take_health(act, harm, victims)
    return None


def with_amount(act: Act, hazard: Hazard, index: int, amount: str) -> Hazard:
    """The same card with other damage for one of its blows, which has yet to be played again."""
    return replace(hazard, throws=(*hazard.throws[:index], _roll(act, amount), *hazard.throws[index + 1 :]))


def _roll(act: Act, amount: str) -> Throw:
    thrown, *others = throw(amount, act.dice)
    if others or thrown.goal or (thrown.total < 0 and not thrown.faces):
        raise Refusal(
            "{text} is not an amount of damage. Give a number or one roll, such as 1d10+3. To heal, use /char adjust.",
            text=quoted(amount),
        )
    return thrown


def _strike(act: Act, combat: Combat, harm: Harm, victims: list[Character]) -> Hazard:
    for victim in victims:
        combat.check_victim(victim.sheet)
    attack = Attack(Weapon(), location=attacking.read_location(combat, harm.location) if harm.location else "")
    force = Force(features=(IGNORES_ARMOUR,) * (not harm.armour) + (IGNORES_TOUGHNESS,) * (not harm.toughness))
    hazard = Hazard(
        act.id,
        act.caller.user,
        act.place,
        tuple(seat for victim in victims for seat in _seats(act, victim)),
        note=act.note(harm.reason),
        blows=tuple(Blow(act.new_id(), attack, force, "take") for _ in victims),
        repeated=True,
        throws=tuple(_roll(act, harm.amount) for _ in victims),
    )
    for index in range(len(victims)):
        hazard = blows.settle(act, hazard, index)
    return act.put(hazard)


def _seats(act: Act, victim: Character) -> tuple[Seat, Seat]:
    """The two seats of a blow: nobody's, which has hit without a die, and the victim's."""
    certain = Target("", (), act.game.sides, method="passes")
    hit = Roll(0, Who(), Result(certain, None, True), game=act.game.key)
    return (
        Seat(hit.who, Attempt(""), certain, state="done", roll=hit),
        Seat(victim.who, Attempt(""), replace(certain, method="fails"), victim.npc, "out"),
    )


def _take_health(act: Act, harm: Harm, victims: list[Character]) -> None:
    game, pool = Name(act.game.title), act.game.health
    if not pool:
        raise Refusal("{game} has no health for damage to take. Use /char adjust.", game=game)
    if harm.location:
        raise Refusal("{game} has no hit locations. Leave location out.", game=game)
    if lacking := [victim for victim in victims if pool not in act.table.pool_rules(victim)]:
        raise Refusal(
            "{who} has no {pool} yet. Give a number with /char edit what:{pool} as:{sheet} value:",
            who=lacking[0].name,
            pool=Name(pool),
            sheet=finding.followed_by(act.table, lacking[0]).name,
        )
    for victim in victims:
        thrown, about = _roll(act, harm.amount), (victim.who,)
        act.log(events.Harmed(thrown, about=about, note=act.note(harm.reason)))
        before, after = pools.change(act, victim, pool, -max(0, thrown.total))
        if after != before:
            act.log(events.Wounded(pool, before, after, about=about), finding.audience_for(victim))
