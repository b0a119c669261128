"""Erasing a user from a server, so that everyone else's game goes on."""

from collections.abc import Iterable

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records.characters import Character, Status
from bot.records.entries import Event
from bot.storage import bulk
from bot.storage.errors import Unavailable
from bot.table.characters import keeping
from bot.table.core.acts import THE_CLOCK, Act, Caller
from bot.table.core.long_jobs import LongJobs
from bot.table.core.snapshot import ServerState, Table
from bot.table.privacy.redaction import Redaction
from bot.table.privacy.user_data import UserData
from rules.dice import SystemDice
from rules.errors import Refusal

_PREFIX = "erasing "


class _Plan(Struct, frozen=True):
    """Stored while it is carried out, because erasing destroys the very clues that it was made from."""

    server: int
    user: int
    their_data: dict[int, UserData]
    """By campaign."""


class Erased(Struct, frozen=True):
    tables: list[Table]
    """The server's campaigns as they were before."""
    orphaned: list[Table]
    played_in: int


class Unwarned(Exception):
    """Other campaigns would lose their last GM than the user was told."""


def orphaned(server_state: ServerState, user: int) -> list[Table]:
    """The campaigns whose only GM this is. With none named, they and their secrets fall to those with Manage Server."""
    return [
        table for table in server_state.tables.values() if table.campaign.gms == (user,) and not table.campaign.gm_roles
    ]


def fingerprint(tables: Iterable[Table]) -> int:
    """Short enough for a button to say which campaigns its warning was about."""
    return sum(table.id for table in tables)


async def erase(jobs: LongJobs, caller: Caller, warned_of: int | None = None) -> Erased:
    """The server's own commands wait meanwhile, since any of them could copy a name to where it had been erased."""
    tables = jobs.tables
    with jobs.one_at_a_time(caller.server):
        async with tables.alone(caller.server, caller.user) as server_state:
            orphans = orphaned(server_state, caller.user)
            if orphans and warned_of not in (None, fingerprint(orphans)):
                raise Unwarned
            name = f"{_PREFIX}{caller.server} {caller.user}"
            plan = await _plan(jobs, caller, server_state, name)
            try:
                for table in server_state.tables.values():
                    await _carry_out(jobs, caller, server_state, table, plan.their_data[table.id])
                await bulk.drop_fact(jobs.store, name)
            except Unavailable as error:
                jobs.later()
                raise Refusal(
                    "The database failed partway through. The erasure will be finished as soon as it is back."
                ) from error
            finally:
                tables.forget(caller.server)
                tables.forget_cards(server_state.tables)
    before = list(server_state.tables.values())
    return Erased(before, orphans, sum(_took_part(plan.their_data[table.id], table) for table in before))


async def resume(jobs: LongJobs, now: int) -> bool:
    """Finish the erasures that a crash or an outage cut short. Gives whether all are finished."""
    plans = [json.decode(value, type=_Plan) for value in await bulk.facts_starting(jobs.store, _PREFIX)]
    finished = True
    for plan in plans:
        if jobs.store.shards.hold(plan.server):
            if jobs.free(plan.server):
                await erase(jobs, Caller(plan.user, "", plan.server, (0,), now))
            else:
                finished = False
    return finished


async def _plan(jobs: LongJobs, caller: Caller, server_state: ServerState, name: str) -> _Plan:
    begun = await jobs.store.fact(name)
    plan = json.decode(begun, type=_Plan) if begun else _Plan(caller.server, caller.user, {})
    for table in server_state.tables.values():
        await plan.their_data.setdefault(table.id, UserData(caller.user)).gather(jobs.store, table)
    await jobs.owe_scrub()
    await jobs.store.save_fact(name, json.encode(plan).decode())
    return plan


def _took_part(their_data: UserData, table: Table) -> bool:
    return bool(their_data.made or their_data.sheets or their_data.user in table.campaign.gms)


async def _carry_out(
    jobs: LongJobs, caller: Caller, server_state: ServerState, table: Table, their_data: UserData
) -> None:
    store, redaction = jobs.store, Redaction(their_data, table)
    act = Act(Caller(THE_CLOCK, "", caller.server, (0,), caller.now), server_state, table, store, SystemDice())
    if _took_part(their_data, table) and (commit := _leave(act, their_data).commit()):
        await store.commit(commit)
    await bulk.rewrite_records(store, table.id, redaction.record)
    await bulk.rewrite_actions(store, table.id, redaction.action)
    await bulk.rewrite_entries(store, table.id, redaction.entry)


def _leave(act: Act, their_data: UserData) -> Act:
    """Take their characters off every card, as a deletion would, but in an action that cannot be undone."""
    act.log(Event("erase"))
    campaign = act.table.campaign
    if their_data.user in campaign.gms:
        act.put(replace(campaign, gms=tuple(gm for gm in campaign.gms if gm != their_data.user)))
        act.log(Event("gm", subject="remove user"))
    for id_, sheets in their_data.sheets.items():
        if character := act.table.get(Character, id_):
            keeping.remove(act, character)
        # Even for what is long gone: an action that has changed a record stands in the way of undoing earlier ones.
        for record in (Character(id_, sheets[-1]), Status(id_)):
            if (type(record), id_) not in act.changes:
                act.drop(record)
    return act
