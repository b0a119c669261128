"""The experience that a session's closing card offers to award."""

from msgspec.structs import replace

from bot.records.campaigns import Session, SessionAward
from bot.records.characters import Character
from bot.table.characters import awards, finding
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.language import Message, quoted
from rules.numbers import number

MOST = 9999


async def require_open(visit: Visit, session: int) -> None:
    """Refuse anyone but a GM, a second award, and one that would reach nobody."""
    visit.require_gm(Message("Only a GM can award experience."))
    if await visit.fetch(SessionAward, session):
        raise Refusal("This session's experience has been awarded already. /gm xp gives more.")
    if not _who_played(visit.table, session):
        raise Refusal("Nobody who played in this session is in the campaign now. /gm xp awards others.")


def _who_played(table: Table, session: int) -> list[Character]:
    played = table.get(Session, session)
    kept = [each for id_ in (played.characters if played else ()) if (each := table.get(Character, id_))]
    return finding.living(table, kept)


async def award(act: Act, session: int, typed: str, reason: str) -> None:
    """Award a typed amount to those who played. Its entries belong to the session, although that has ended."""
    await require_open(act, session)
    amount = number(typed.strip())
    if amount is None or not 1 <= amount <= MOST:
        raise Refusal("An award is from 1 to {most}, and {text} is not one.", most=MOST, text=quoted(typed))
    act.put(SessionAward(session, amount))
    await awards.give(act, amount, _who_played(act.table, session), reason)
    act.entries = [replace(entry, session=session) for entry in act.entries]
