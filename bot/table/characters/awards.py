"""Awarding experience."""

from bot.records import events
from bot.records.campaigns import MAIN_PARTY
from bot.records.characters import Character
from bot.table.characters import finding, pools
from bot.table.core import backstage
from bot.table.core.acts import Act
from rules.errors import Refusal
from rules.language import Message, Name


async def award(act: Act, amount: int, who: str, reason: str) -> None:
    """Award experience to the characters that a GM has named."""
    act.require_gm(Message("Only a GM can award experience."))
    await give(act, amount, finding.find_many(act, who), reason)


async def give(act: Act, amount: int, characters: list[Character], reason: str) -> None:
    """Add experience to each of these characters, and log it.

    An award from a GM-only channel belongs where its character plays. Its reason stays behind, as a note.
    """
    if not act.game.advancement:
        raise Refusal("{game} has no experience to award.", game=Name(act.game.title))
    pool, here, stages = act.game.advancement.pool, act.place, await backstage.front_stages(act)
    for character in characters:
        place = here if character.npc else stages.get(act.table.party_of(character.id), stages.get(MAIN_PARTY, here))
        before, after = pools.change(act, character, pool, amount)
        note = act.note(reason) if place == here else None
        with act.on(act.card, place):
            act.log(
                events.Awarded(pool, before, after, about=(character.who,), note=note), finding.audience_for(character)
            )
    if reason and all(each.channel != here for each in act.entries):
        act.log(events.Noted(note=act.note(reason)))
