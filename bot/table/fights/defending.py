"""The taps that answer a blow: a defence, a burnt point, and the GM's word that its victim is out."""

from typing import Literal

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.base import Who
from bot.records.characters import Character, StandingOrder
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import blows, defences, turn_order
from bot.table.fights.game import combat_of
from bot.table.rolls import requests
from rules.errors import Refusal
from rules.language import Message, Name, any_of

EVERY_BLOW = -1
_USED_UP = {
    "parry": Message("{who} has no parry left this round. Choose again."),
    "dodge": Message("{who} has no dodge left this round. Choose again."),
}
_NOT_THEIRS_TO_BUY = {
    "parry": Message("An extra parry takes a {pool} Point, which only {who}'s player can spend."),
    "dodge": Message("An extra dodge takes a {pool} Point, which only {who}'s player can spend."),
}


def unanswered(assault: Assault) -> list[int]:
    """The indexes of the blows that wait for their defenders."""
    return [seat // 2 for seat in assault.waiting]


def _callers_first(visit: Visit, assault: Assault, indexes: list[int]) -> int:
    """The first of these blows that is aimed at the caller's own character or else, for a GM, at anyone."""
    own = [each for each in indexes if visit.owns(assault.defender(each).who)]
    if not own and not visit.gm:
        names = any_of(list(dict.fromkeys(assault.defender(each).who.name for each in indexes)))
        raise Refusal("This blow is aimed at {who}. Only their player or a GM can answer it.", who=names)
    return (own or indexes)[0]


async def defend(
    act: Act, id_: int, choice: Literal["parry", "dodge", "take"], buying: int, shown: int = EVERY_BLOW
) -> Assault:
    """Answer the caller's first blow among those `shown` as waiting, a bit for each. So a double tap answers one.

    With `buying`, a point may be spent on a defence that has been used up.
    """
    assault = await requests.find_as(act, Assault, id_)
    waiting = unanswered(assault)
    meant = [each for each in range(len(assault.blows)) if shown >> each & 1]
    if not waiting or (index := _callers_first(act, assault, meant)) not in waiting:
        raise Refusal("This blow has been answered already.")
    who = assault.defender(index).who
    if choice != "take":
        assault = assault.with_blow(
            index, replace(assault.blows[index], bought=_is_bought(act, assault, index, choice, buying))
        )
    assault = blows.settle(
        act, defences.defend(act, assault, index, None if choice == "take" else choice, by_hand=True), index
    )
    # Their other blows wait only while there is something to choose, and Take it declines to pay for any of them.
    for other in [each for each in unanswered(assault) if assault.defender(each).who.is_(who)]:
        open_ = defences.on_offer(act.table, assault, other)
        if not open_ or (choice == "take" and all(open_.values())):
            assault = blows.settle(act, defences.defend(act, assault, other, None), other)
    return act.put(assault)


def _is_bought(act: Act, assault: Assault, index: int, choice: Literal["parry", "dodge"], buying: int) -> bool:
    """Whether this defence takes a point. Refuses one that cannot be made."""
    who, pool = assault.defender(index).who, combat_of(act.table).extra_defence
    costly = defences.on_offer(act.table, assault, index).get(choice)
    if costly is None or (costly and not buying):
        raise Refusal(_USED_UP[choice].of(who=who.name))
    if costly and (not act.owns(who) or not pools.left(act.table, who.character, pool)):
        raise Refusal(_NOT_THEIRS_TO_BUY[choice].of(pool=Name(pool), who=who.name))
    if costly and defences.seat_for(act, assault, index, choice).target.hopeless:
        raise Refusal("No die could pass this, so {who} keeps the {pool}.", who=who.name, pool=Name(pool))
    return costly


def survivable(table: Table, assault: Assault) -> list[int]:
    """The blows with a grave critical that a player's character could burn a point to survive. One does for a card."""
    combat = combat_of(table)
    saved = [assault.defender(index).who for index, blow in enumerate(assault.blows) if blow.is_survived]
    return [
        index
        for index, blow in enumerate(assault.blows)
        if blow.outcome.critical
        and combat.is_grave(blow.outcome.critical)
        and (who := assault.defender(index).who) not in saved
        and not finding.is_npc(table, who)
        and pools.left(table, who.character, combat.saving)
    ]


async def to_survive(visit: Visit, id_: int) -> tuple[Assault, int]:
    """An attack, and the blow of it that the caller could burn a point for."""
    assault, pool = await requests.find_as(visit, Assault, id_), Name(combat_of(visit.table).saving)
    if not (open_ := survivable(visit.table, assault)):
        raise Refusal("Nobody here has both a grave critical and a {pool} Point to burn for it.", pool=pool)
    return assault, _callers_first(visit, assault, open_)


async def burn_fate(act: Act, id_: int, index: int) -> Assault:
    """Burn a point to survive a critical."""
    assault, meant = await to_survive(act, id_)
    if meant != index:
        raise Refusal("That has been settled already.")
    assault = blows.with_choice(act, assault, index, replace(assault.blows[index], fate_burnt=True))
    for other in blows.at_the_same_victim(assault, index):
        assault = blows.with_choice(act, assault, other, assault.blows[other])
    return act.put(assault)


def fallen(table: Table, assault: Assault) -> list[Who]:
    """The NPCs that have taken a critical on this card and are still in the fight."""
    victims = [assault.defender(index).who for index, blow in enumerate(assault.blows) if blow.outcome.critical]
    fight = table.fight if table.fight and table.fight.id < assault.id else None
    return [
        who for who in dict.fromkeys(victims) if fight and fight.place_of(who.character) and finding.is_npc(table, who)
    ]


async def take_out(act: Act, id_: int, character: int) -> Assault:
    """Take one of the `fallen` out of the fight."""
    act.require_gm(Message("Only a GM can take someone out of a fight."))
    assault = await requests.find_as(act, Assault, id_)
    if not (leaving := [who for who in fallen(act.table, assault) if who.character == character]):
        raise Refusal("That has been settled already.")
    index = max(at for at in range(len(assault.blows)) if assault.defender(at).who == leaving[0])
    act.put(assault.with_blow(index, replace(assault.blows[index], took_out=True)))
    turn_order.take_out(act, leaving)
    return await requests.find_as(act, Assault, id_)


def set_order(act: Act, name: str, order: StandingOrder) -> Character:
    """Set how a character meets blows without being asked. An NPC's order is also its copies'."""
    combat_of(act.table, "/char defence")
    character = finding.own(act, name)
    for each in (character, *finding.stand_ins(act.table, character)):
        act.put(replace(defences.habits(act.table, each.id), order=order))
    return character
