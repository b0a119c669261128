"""Founding a campaign, and running it: its places, its GMs and its settings."""

import secrets
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from bot.records.actions import Change
from bot.records.campaigns import ONLY, Campaign, SetDifficulty
from bot.records.characters import Character
from bot.records.entries import Difference, Entry, Event
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import ENGLISH, quoted
from rules.names import Names, fold, listed
from rules.sheet_reading.text import LONGEST_NAME

MOST_CAMPAIGNS = 100
MOST_GMS = 20
IMPORTED = Event("campaign", subject="import")


def new_id() -> int:
    """An id for a campaign. Other ids are times within one server, but this has to be unique among all servers."""
    return 2**62 + secrets.randbits(62)


def require_authority(visit: Visit, to: str) -> None:
    if not visit.caller.manages_server and not visit.gm:
        raise Refusal(f"You need the Manage Server permission, or to be this channel's GM, to {to}.")


def checked_name(visit: Visit, name: str, own_id: int = 0) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A campaign's name has 1 to {LONGEST_NAME} characters.")
    if any(fold(each.campaign.name) == fold(name) and each.id != own_id for each in visit.server_state.tables.values()):
        raise Refusal(f"This server has a campaign called {quoted(name)}. Use /campaign bind to play it here.")
    return name


def require_room(visit: Visit) -> None:
    if len(visit.server_state.tables) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds {MOST_CAMPAIGNS} campaigns. Delete one with /campaign delete first.")


def game_called(text: str) -> str:
    games = Names((ENGLISH, spelling, key) for key, game in GAMES.items() for spelling in (key, game.title))
    if key := games.find(text):
        return key
    raise Refusal(f"{quoted(text)} is not a game that Rollwright knows. Choose {listed(list(GAMES))}.")


def create(act: Act, name: str, system: str) -> Table:
    require_authority(act, "create a campaign")
    require_room(act)
    campaign = Campaign(ONLY, checked_name(act, name), game_called(system), (act.caller.user,), home=act.caller.channel)
    act.table = Table.of(new_id())
    act.put(campaign)
    _bind(act, act.caller.channel, act.table.id)
    act.log(Event("campaign", subject="create", note=campaign.name))
    return act.table


def check_may_import(visit: Visit) -> None:
    require_authority(visit, "import a campaign")
    require_room(visit)


def adopt(act: Act, table: Table) -> None:
    """Found a campaign whose other rows have been stored. A name that is taken here gets a number."""
    check_may_import(act)
    campaign, caller = table.campaign, act.caller
    taken = {fold(each.campaign.name) for each in (*act.server_state.tables.values(), act.server_state.table_in(()))}
    names = chain([campaign.name], (f"{campaign.name[: LONGEST_NAME - 4]} {number}" for number in count(2)))
    name = next(name for name in names if fold(name) not in taken)
    gms = tuple(dict.fromkeys((caller.user, *campaign.gms)))[:MOST_GMS]
    act.table, act.table_before = table.after(Change(campaign, None)), table
    act.put(replace(campaign, name=name, gms=gms, gm_roles=(), home=caller.channel))
    _bind(act, caller.channel, table.id)
    act.log(IMPORTED)


def _bind(act: Act, place: int, campaign: int | None) -> None:
    others = {each: bound for each, bound in act.server_state.server.bindings.items() if each != place}
    act.server = replace(act.server_state.server, bindings=others | ({place: campaign} if campaign else {}))


def bind(act: Act, name: str, places: tuple[int, ...], *, remove: bool) -> Table:
    """Play a campaign in a place. That takes a say over the campaign, and over whatever is played there now."""
    place, place_table = places[0], act.server_state.table_in(places)
    tables = {each.campaign.name: each for each in act.server_state.tables.values()}
    chosen = Names.of(tables).find(name) if name else None
    if name and not chosen:
        raise Refusal(f"This server has no campaign called {quoted(name)}. Pick one from the suggestions.")
    table = tables[chosen] if chosen else act.table
    for concerned in (place_table,) if remove else (table, place_table):
        # What falls to the default campaign is free for any GM to take.
        if concerned.id != act.caller.server or concerned is table:
            require_authority(
                Visit(act.caller, act.server_state, concerned, act.store), "change where a campaign is played"
            )
    if remove and place not in act.server_state.server.bindings:
        raise Refusal("No campaign is bound to that place itself. /campaign show lists the bound ones.")
    act.table = place_table if remove else table
    _bind(act, place, None if remove else table.id)
    act.log(Event("campaign", subject="unbind" if remove else "bind"))
    return act.table


def appoint(act: Act, id_: int, *, role: bool, remove: bool) -> Entry:
    """Those who manage the server may always do this, since a GM can vanish. It is never done quietly."""
    require_authority(act, "change who is a GM")
    campaign, field = act.table.campaign, "gm_roles" if role else "gms"
    current: tuple[int, ...] = getattr(campaign, field)
    if (id_ in current) != remove:
        raise Refusal(
            "They are not a named GM of this campaign." if remove else "They are a GM of this campaign already."
        )
    if not remove and len(current) >= MOST_GMS:
        raise Refusal(f"A campaign can name {MOST_GMS} GMs. Name a role instead.")
    changed = tuple(each for each in current if each != id_) if remove else (*current, id_)
    act.put(replace(campaign, **{field: changed}, home=campaign.home or act.caller.channel))
    kind = "role" if role else "user"
    return act.log(Event("gm", subject=f"{'remove' if remove else 'add'} {kind}", person=id_))


def configure(act: Act, house_rules: dict[str, int | None], **settings: Any) -> Table:
    """`settings` are fields of the campaign. None, there or in a house rule, leaves it alone."""
    act.require_gm("change the campaign's settings")
    before = act.table.campaign
    changes = {name: new for name, new in settings.items() if new is not None and new != getattr(before, name)}
    if "name" in changes:
        changes["name"] = checked_name(act, changes["name"], act.table.id)
    if "system" in changes:
        if act.table.all(Character) or act.table.fight:
            raise Refusal(
                "This campaign has characters or a fight in its present game. Use /campaign create for a new one."
            )
        for setting in list(act.table.all(SetDifficulty).values()):
            act.drop(setting)
    differences = [
        Difference(name.replace("_", " "), str(getattr(before, name)), str(new)) for name, new in changes.items()
    ]
    game = GAMES[changes.get("system", before.system)]
    for name, value in house_rules.items():
        if value is not None:
            if not (rule := game.house_rules.get(name)):
                raise Refusal(f"{game.title} has no house rule {name}. Leave it out.")
            changes["house_rules"] = changes.get("house_rules", before.house_rules) | {name: int(value)}
            old = before.house_rules.get(name, rule.default)
            differences.append(Difference(rule.label, rule.shown(old), rule.shown(value)))
    if changes:
        act.put(replace(before, **changes))
        act.log(Event("campaign", subject="settings", differences=tuple(differences)))
    return act.table
