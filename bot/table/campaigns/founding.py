"""Founding a campaign, and running it: its places, its GMs and its settings."""

import secrets
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from bot.records import events
from bot.records.actions import Change
from bot.records.campaigns import ONLY, Campaign, SetDifficulty
from bot.records.characters import Character
from bot.records.entries import Entry
from bot.records.events import SettingChange
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import ENGLISH, Message, Name, any_of, language_name, languages, quoted, speaking
from rules.names import Names, fold
from rules.sheet_reading.text import LONGEST_NAME

MOST_CAMPAIGNS = 100
MOST_GMS = 20
IMPORTED = events.CampaignChanged("import")


def new_id() -> int:
    """An id for a campaign. Other ids are times within one server, but this has to be unique among all servers."""
    return 2**62 + secrets.randbits(62)


def require_authority(visit: Visit, refusal: Message) -> None:
    """Refuse anyone who is neither a GM of the campaign nor a manager of the server."""
    if not visit.caller.manages_server and not visit.gm:
        raise Refusal(refusal)


def checked_name(visit: Visit, name: str, own_id: int = 0) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("A campaign's name has 1 to {most} characters.", most=LONGEST_NAME)
    if any(fold(each.campaign.name) == fold(name) and each.id != own_id for each in visit.server_state.tables.values()):
        raise Refusal(
            "This server has a campaign called {text}. Use /campaign bind to play it here.", text=quoted(name)
        )
    return name


def require_room(visit: Visit) -> None:
    if len(visit.server_state.tables) >= MOST_CAMPAIGNS:
        raise Refusal("A server holds {most} campaigns. Delete one with /campaign delete first.", most=MOST_CAMPAIGNS)


def game_called(text: str) -> str:
    games = Names((ENGLISH, spelling, key) for key, game in GAMES.items() for spelling in (key, game.title))
    if key := games.find(text):
        return key
    raise Refusal(
        "{text} is not a game that Rollwright knows. Choose {choices}.", text=quoted(text), choices=any_of(list(GAMES))
    )


def language_called(text: str) -> str:
    """The code of a language that has a catalogue, from that code or from its name in any of them."""
    codes = sorted(languages())
    spellings = ((code, name) for code in codes for name in (code, *(language_name(code, each) for each in codes)))
    if code := Names((ENGLISH, name, code) for code, name in spellings).find(text, shown=str):
        return code
    raise Refusal("Rollwright does not speak {text}. Choose {choices}.", text=quoted(text), choices=any_of(codes))


def create(act: Act, name: str, system: str) -> Table:
    require_authority(
        act, Message("You need the Manage Server permission, or to be this channel's GM, to create a campaign.")
    )
    require_room(act)
    caller, name = act.caller, checked_name(act, name)
    campaign = Campaign(
        ONLY, name, game_called(system), (caller.user,), home=caller.channel, language=caller.server_language
    )
    act.table = Table.of(new_id())
    act.put(campaign)
    _bind(act, act.caller.channel, act.table.id)
    act.log(events.CampaignChanged("create", note=act.note(campaign.name)))
    return act.table


def check_may_import(visit: Visit) -> None:
    require_authority(
        visit, Message("You need the Manage Server permission, or to be this channel's GM, to import a campaign.")
    )
    require_room(visit)


def adopt(act: Act, table: Table) -> None:
    """Found a campaign whose other rows have been stored. A name that is taken here gets a number."""
    check_may_import(act)
    campaign, caller = table.campaign, act.caller
    # The name is stored, so an unnamed campaign must not take its name from the importer's language.
    with speaking(ENGLISH):
        wanted = campaign.name
        existing = (*act.server_state.tables.values(), act.server_state.table_in(()))
        taken = {fold(each.campaign.name) for each in existing}
    names = chain([wanted], (f"{wanted[: LONGEST_NAME - 4]} {number}" for number in count(2)))
    name = next(name for name in names if fold(name) not in taken)
    gms = tuple(dict.fromkeys((caller.user, *campaign.gms)))[:MOST_GMS]
    act.table, act.table_before = table.after(Change(campaign, None)), table
    act.put(replace(campaign, given=name, gms=gms, gm_roles=(), home=caller.channel))
    _bind(act, caller.channel, table.id)
    act.log(IMPORTED)


def _bind(act: Act, place: int, campaign: int | None) -> None:
    others = {each: bound for each, bound in act.server_state.server.bindings.items() if each != place}
    act.server = replace(act.server_state.server, bindings=others | ({place: campaign} if campaign else {}))


def bind(act: Act, name: str, places: tuple[int, ...], *, remove: bool) -> Table:
    """Bind a campaign to a channel. The caller needs authority over it and over the campaign played there now."""
    place, place_table = places[0], act.server_state.table_in(places)
    tables = {each.campaign.name: each for each in act.server_state.tables.values()}
    chosen = Names.chosen(tables).find(name, shown=str) if name else None
    if name and not chosen:
        raise Refusal("This server has no campaign called {text}. Pick one from the suggestions.", text=quoted(name))
    table = tables[chosen] if chosen else act.table
    for concerned in (place_table,) if remove else (table, place_table):
        # What falls to the default campaign is free for any GM to take.
        if concerned.id != act.caller.server or concerned is table:
            require_authority(
                Visit(act.caller, act.server_state, concerned, act.store),
                Message(
                    "You need the Manage Server permission, or to be this channel's GM, "
                    "to change where a campaign is played."
                ),
            )
    if remove and place not in act.server_state.server.bindings:
        raise Refusal("No campaign is bound to that place itself. /campaign show lists the bound ones.")
    act.table = place_table if remove else table
    _bind(act, place, None if remove else table.id)
    act.log(events.CampaignChanged("unbind" if remove else "bind"))
    return act.table


def appoint(act: Act, id_: int, *, role: bool, remove: bool) -> Entry:
    """Add or remove a GM, and log it publicly. Server managers may always do this, in case the GM has left."""
    require_authority(
        act, Message("You need the Manage Server permission, or to be this channel's GM, to change who is a GM.")
    )
    campaign, field = act.table.campaign, "gm_roles" if role else "gms"
    current: tuple[int, ...] = getattr(campaign, field)
    if (id_ in current) != remove:
        if remove:
            raise Refusal("They are not a named GM of this campaign.")
        raise Refusal("They are a GM of this campaign already.")
    if not remove and len(current) >= MOST_GMS:
        raise Refusal("A campaign can name {most} GMs. Name a role instead.", most=MOST_GMS)
    changed = tuple(each for each in current if each != id_) if remove else (*current, id_)
    act.put(replace(campaign, **{field: changed}, home=campaign.home or act.caller.channel))
    return act.log(events.GmChanged(not remove, role=id_) if role else events.GmChanged(not remove, user=id_))


def configure(act: Act, house_rules: dict[str, int | None], **settings: Any) -> Table:
    """Change the campaign's fields (`settings`) and house rules. A value of None leaves that one unchanged."""
    act.require_gm(Message("Only a GM can change the campaign's settings."))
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
    told = [
        SettingChange(name, before.given if name == "name" else getattr(before, name), new)
        for name, new in changes.items()
    ]
    if "name" in changes:
        changes["given"] = changes.pop("name")
    game = GAMES[changes.get("system", before.system)]
    for name, value in house_rules.items():
        if value is not None:
            if not (rule := game.house_rules.get(name)):
                raise Refusal("{game} has no house rule {rule}. Leave it out.", game=Name(game.title), rule=name)
            changes["house_rules"] = changes.get("house_rules", before.house_rules) | {name: int(value)}
            old = before.house_rules.get(name, rule.default)
            told.append(SettingChange(name, int(old), int(value)))
    if changes:
        act.put(replace(before, **changes))
        act.log(events.SettingsChanged(tuple(told)))
    return act.table
