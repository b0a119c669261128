"""The experience that a session's closing card offers to award."""

from msgspec.structs import replace

from bot.records.campaigns import Session, SessionAward
from bot.records.entries import Entry
from bot.table.characters import pools
from bot.table.core.acts import Act, Visit
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.numbers import number

MOST = 9999


async def require_open(visit: Visit, session: int) -> None:
    """Refuse anyone but a GM, a second award, and one that would reach another party."""
    visit.require_gm(Message("Only a GM can award experience."))
    if await visit.fetch(SessionAward, session):
        raise Refusal("This session's experience has been awarded already. /gm xp gives more.")
    played = visit.table.get(Session, session)
    if played and played.party != visit.table.party:
        raise Refusal("This session's party no longer plays here. Name its characters in /gm xp.")


async def award(act: Act, session: int, typed: str, reason: str) -> list[Entry]:
    """Award the party a typed amount. Its entries belong to the session, although that has ended."""
    await require_open(act, session)
    amount = number(typed.strip())
    if amount is None or not 1 <= amount <= MOST:
        raise Refusal("An award is from 1 to {most}, and {text} is not one.", most=MOST, text=quoted(typed))
    act.put(SessionAward(session, amount))
    pools.award_xp(act, amount, "", reason)
    act.entries = [replace(entry, session=session) for entry in act.entries]
    return list(act.entries)
