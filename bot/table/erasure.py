"""Erasing a user from a server, so that everyone else's game goes on."""

from collections.abc import Iterable

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records.characters import Character, Status
from bot.records.entries import Event
from bot.storage import bulk
from bot.storage.errors import Unavailable
from bot.table import characters
from bot.table.acts import THE_CLOCK, Act, Caller
from bot.table.chores import Chores
from bot.table.redaction import Redaction
from bot.table.snapshot import Table, Venue
from bot.table.traces import Traces
from rules.dice import SystemDice
from rules.errors import Refusal

_PREFIX = "erasing "


class _Plan(Struct, frozen=True):
    """Stored while it is carried out, because erasing destroys the very clues that it was made from."""

    server: int
    user: int
    traces: dict[int, Traces]
    """By campaign."""


class Erased(Struct, frozen=True):
    tables: list[Table]
    """The server's campaigns as they were before."""
    orphaned: list[Table]
    played_in: int


class Unwarned(Exception):
    """Other campaigns would lose their last GM than the user was told."""


def orphaned(venue: Venue, user: int) -> list[Table]:
    """The campaigns whose only GM this is. With none named, they and their secrets fall to those with Manage Server."""
    return [table for table in venue.tables.values() if table.campaign.gms == (user,) and not table.campaign.gm_roles]


def fingerprint(tables: Iterable[Table]) -> int:
    """Short enough for a button to say which campaigns its warning was about."""
    return sum(table.id for table in tables)


async def erase(chores: Chores, caller: Caller, warned_of: int | None = None) -> Erased:
    """The server's own commands wait meanwhile, since any of them could copy a name to where it had been erased."""
    tables = chores.tables
    with chores.one_at_a_time(caller.server):
        async with tables.alone(caller.server, caller.user) as venue:
            orphans = orphaned(venue, caller.user)
            if orphans and warned_of not in (None, fingerprint(orphans)):
                raise Unwarned
            name = f"{_PREFIX}{caller.server} {caller.user}"
            plan = await _plan(chores, caller, venue, name)
            try:
                for table in venue.tables.values():
                    await _carry_out(chores, caller, venue, table, plan.traces[table.id])
                await bulk.drop_fact(chores.store, name)
            except Unavailable as error:
                chores.later()
                raise Refusal(
                    "The database failed partway through. The erasure will be finished as soon as it is back."
                ) from error
            finally:
                tables.forget(caller.server)
                tables.forget_cards(venue.tables)
    before = list(venue.tables.values())
    return Erased(before, orphans, sum(_took_part(plan.traces[table.id], table) for table in before))


async def resume(chores: Chores, now: int) -> bool:
    """Finish the erasures that a crash or an outage cut short. Gives whether all are finished."""
    plans = [json.decode(value, type=_Plan) for value in await bulk.facts_starting(chores.store, _PREFIX)]
    finished = True
    for plan in plans:
        if chores.store.shards.hold(plan.server):
            if chores.free(plan.server):
                await erase(chores, Caller(plan.user, "", plan.server, (0,), now))
            else:
                finished = False
    return finished


async def _plan(chores: Chores, caller: Caller, venue: Venue, name: str) -> _Plan:
    begun = await chores.store.fact(name)
    plan = json.decode(begun, type=_Plan) if begun else _Plan(caller.server, caller.user, {})
    for table in venue.tables.values():
        await plan.traces.setdefault(table.id, Traces(caller.user)).gather(chores.store, table)
    await chores.owe_scrub()
    await chores.store.save_fact(name, json.encode(plan).decode())
    return plan


def _took_part(traces: Traces, table: Table) -> bool:
    return bool(traces.made or traces.sheets or traces.user in table.campaign.gms)


async def _carry_out(chores: Chores, caller: Caller, venue: Venue, table: Table, traces: Traces) -> None:
    store, redaction = chores.store, Redaction(traces, table)
    act = Act(Caller(THE_CLOCK, "", caller.server, (0,), caller.now), venue, table, store, SystemDice())
    if _took_part(traces, table) and (commit := _leave(act, traces).commit()):
        await store.commit(commit)
    await bulk.rewrite_records(store, table.id, redaction.record)
    await bulk.rewrite_actions(store, table.id, redaction.action)
    await bulk.rewrite_entries(store, table.id, redaction.entry)


def _leave(act: Act, traces: Traces) -> Act:
    """Take their characters off every card, as a deletion would, but in an action that cannot be undone."""
    act.log(Event("erase"))
    campaign = act.table.campaign
    if traces.user in campaign.gms:
        act.put(replace(campaign, gms=tuple(gm for gm in campaign.gms if gm != traces.user)))
        act.log(Event("gm", subject="remove user"))
    for id_, sheets in traces.sheets.items():
        if character := act.table.get(Character, id_):
            characters.remove(act, character)
        # Even for what is long gone: an action that has changed a record stands in the way of undoing earlier ones.
        for record in (Character(id_, sheets[-1]), Status(id_)):
            if (type(record), id_) not in act.changes:
                act.drop(record)
    return act
