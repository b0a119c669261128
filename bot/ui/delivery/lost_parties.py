"""Parties whose channel or thread has been deleted."""

import asyncio

from msgspec.structs import replace

from bot.records.campaigns import Party
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.ui.core.cards import notice
from bot.ui.delivery.reply import Reply
from rules.language import all_of, say


async def look_for(reply: Reply) -> None:
    """Before a GM's command for a whole party, note on its caller which parties' places are gone."""
    visit = await reply.visit()
    places = [each.channel for each in visit.table.all(Party).values() if visit.gm and each.id != visit.table.party]
    found = await asyncio.gather(*map(reply.host.sender.find_gone, places))
    gone = frozenset(place for place, is_gone in zip(places, found, strict=True) if is_gone)
    reply.caller = replace(reply.caller, gone=gone)


async def point_out(reply: Reply, visit: Visit) -> None:
    """Tell a GM who moves time on that it has not moved for such a party."""
    if stranded := finding.stranded(visit):
        text = say(
            "No time has passed for {names}, whose party's place has been deleted. "
            "/session start with who:everyone takes them back, and with their names moves them.",
            names=all_of([each.name for each in stranded], limit=5),
        )
        await reply.private(notice(text))
