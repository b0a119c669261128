"""Erasing a user from a server, so that everyone else's game goes on."""

from collections.abc import Iterable

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, Status
from bot.storage import bulk
from bot.storage.errors import Unavailable
from bot.table.characters import keeping
from bot.table.core.acts import THE_CLOCK, Act, Caller
from bot.table.core.long_jobs import LongJobs
from bot.table.core.snapshot import ServerState, Table
from bot.table.privacy import user_data
from bot.table.privacy.redaction import Redaction
from rules.dice import SystemDice
from rules.errors import Refusal
from rules.sheet import Sheet

_PREFIX = "erasing "


class _Plan(Struct, frozen=True):
    """What an erasure has to remove. It is stored, as a half-finished erasure could not work it out again."""

    server: int
    user: int
    characters: dict[int, set[int]]
    """The ids of their characters, by campaign."""


class Erased(Struct, frozen=True):
    tables: list[Table]
    """The server's campaigns as they were before."""
    orphaned: list[Table]
    played_in: int


class Unwarned(Exception):
    """The campaigns that would lose their last GM are not the ones that the user was warned about."""


def orphaned(server_state: ServerState, user: int) -> list[Table]:
    """The campaigns whose only GM this is. With none named, they and their secrets fall to those with Manage Server."""
    return [
        table for table in server_state.tables.values() if table.campaign.gms == (user,) and not table.campaign.gm_roles
    ]


def fingerprint(tables: Iterable[Table]) -> int:
    """A number that identifies a set of campaigns and is short enough to fit in a button's id."""
    return sum(table.id for table in tables)


async def erase(jobs: LongJobs, caller: Caller, warned_of: int | None = None) -> Erased:
    """Erase the caller from a server. Its commands wait meanwhile, since they could write an erased name back."""
    tables = jobs.tables
    with jobs.one_at_a_time(caller.server):
        async with tables.alone(caller.server, caller.user) as server_state:
            orphans = orphaned(server_state, caller.user)
            if orphans and warned_of not in (None, fingerprint(orphans)):
                raise Unwarned
            name = f"{_PREFIX}{caller.server} {caller.user}"
            plan = await _plan(jobs, caller, server_state, name)
            took_part = {
                id_: await _took_part(jobs, table, caller.user) or bool(plan.characters[id_])
                for id_, table in server_state.tables.items()
            }
            try:
                for table in server_state.tables.values():
                    await _carry_out(jobs, caller, server_state, table, plan.characters[table.id], took_part[table.id])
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
    return Erased(before, orphans, sum(took_part.values()))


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
        theirs = await user_data.characters_of(jobs.store, table, caller.user)
        plan.characters.setdefault(table.id, set()).update(each.id for each in theirs)
    await jobs.owe_scrub()
    await jobs.store.save_fact(name, json.encode(plan).decode())
    return plan


async def _took_part(jobs: LongJobs, table: Table, user: int) -> bool:
    return user in table.campaign.gms or await bulk.has_entries_by(jobs.store, table.id, user)


async def _carry_out(
    jobs: LongJobs, caller: Caller, state: ServerState, table: Table, characters: set[int], took_part: bool
) -> None:
    store, redaction = jobs.store, Redaction(caller.user, characters, table)
    act = Act(Caller(THE_CLOCK, "", caller.server, (0,), caller.now), state, table, store, SystemDice())
    if took_part and (commit := _leave(act, caller.user, characters).commit()):
        await store.commit(commit)
    await bulk.rewrite_records(store, table.id, redaction.record)
    await bulk.rewrite_actions(store, table.id, redaction.action)
    await bulk.rewrite_entries(store, table.id, redaction.entry)


def _leave(act: Act, user: int, characters: set[int]) -> Act:
    """Take their characters off every card, as a deletion would, but in an action that cannot be undone."""
    act.log(events.Erased())
    campaign = act.table.campaign
    if user in campaign.gms:
        act.put(replace(campaign, gms=tuple(gm for gm in campaign.gms if gm != user)))
        act.log(events.GmChanged(appointed=False))
    for id_ in sorted(characters):
        if character := act.table.get(Character, id_):
            keeping.remove(act, character)
        # Even for what is long gone: an action that has changed a record stands in the way of undoing earlier ones.
        for record in (Character(id_, Sheet(act.game.key, "")), Status(id_)):
            if (type(record), id_) not in act.changes:
                act.drop(record)
    return act
