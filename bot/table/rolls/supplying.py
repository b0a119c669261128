"""The GM gives a number that an NPC needs and its sheet lacks, such as a Resist. It is asked for only once."""

from collections.abc import Mapping

from bot.records.characters import Character
from bot.records.requests import Contest, Request
from bot.table.characters import keeping
from bot.table.core.acts import Act, Visit
from bot.table.rolls import answering, requests
from rules.errors import Refusal
from rules.language import Message, quoted


async def wanted(visit: Visit, id_: int) -> tuple[Request, list[tuple[Character, str]]]:
    """A request, and the numbers that it waits for."""
    visit.require_gm(Message("Only a GM can give an NPC its numbers."))
    request = await requests.find(visit, id_)
    may_go_again = isinstance(request, Contest) and request.stalemate and not request.closed
    to_roll = [0, 1] if may_go_again else request.waiting
    if not to_roll:
        raise Refusal("Nobody on this card has still to roll.")
    return request, answering.missing_numbers(visit.table, request, to_roll)


async def supply(act: Act, id_: int, typed: Mapping[int, str]) -> Request:
    """Write what was typed for each NPC on its sheet and its copies'. A number that is there by now stays."""
    request, missing = await wanted(act, id_)
    # The edits are not the card's own, so that revealing it does not show them.
    with act.on(act.id, act.place):
        for npc, name in missing:
            if npc.id in typed:
                _write(act, npc, name, typed[npc.id])
    return request


def _write(act: Act, npc: Character, name: str, text: str) -> None:
    copies = [each.id for each in act.table.all(Character).values() if each.original == npc.id]
    for id_ in (npc.id, *copies):
        character = act.table.all(Character)[id_]  # Afresh, since most copies follow their original.
        if name not in character.sheet.numbers:
            sheet = act.game.layout.edit(keeping.sheet_today(act, character), name, text, act.caller.language).sheet
            if name not in sheet.numbers:
                raise Refusal("{text} is not a number.", text=quoted(text))
            keeping.update(act, character, sheet)
