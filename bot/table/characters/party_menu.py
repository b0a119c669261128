"""Players take the characters that a GM has brought, one each, and can change their minds."""

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, PartyMenu
from bot.table.characters import finding, keeping
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from rules.errors import Refusal


def current(table: Table) -> PartyMenu | None:
    """The campaign's menu. It has at most one."""
    return next(iter(table.all(PartyMenu).values()), None)


def offer(act: Act) -> PartyMenu:
    """Put every free character on the menu, making one if there is none."""
    menu = current(act.table) or PartyMenu(act.new_id(), ())
    kept = [id_ for id_ in menu.offered if act.table.get(Character, id_)]
    free = [each.id for each in keeping.unclaimed(act.table)]
    return act.put(replace(menu, offered=tuple(dict.fromkeys([*kept, *free]))))


def taken(table: Table) -> list[Character]:
    """The menu's characters that have a player."""
    menu = current(table)
    found = (table.get(Character, id_) for id_ in (menu.offered if menu else ()))
    return [each for each in found if each and each.owner]


def take(act: Act, id_: int) -> tuple[Character, list[Character]]:
    """Take a free character, in exchange for any that the caller took before. Also gives those."""
    character, user = finding.by_id(act.table, id_), act.caller.user
    menu = offer(act)
    owned = finding.owned_by(act.table, user)
    own = [each for each in owned if each.id not in menu.offered]
    if own and not character.owner:
        raise Refusal(
            "You have {own} already. To play {who} as well, use /char use.", own=own[0].name, who=character.name
        )
    given_up = [] if character.owner else list(owned)
    for each in given_up:
        _free(act, each)
    return keeping.use(act, character), given_up


def hand_back(act: Act) -> list[Character]:
    """Return to the menu what the caller took from it."""
    theirs = [each for each in taken(act.table) if each.owner == act.caller.user]
    if not theirs:
        raise Refusal("You have no character from this menu. Hand one of your own to a player with /char give.")
    for each in theirs:
        _free(act, each)
    return theirs


def _free(act: Act, character: Character) -> None:
    act.put(replace(character, owner=0))
    act.log(events.HandedBack(about=(character.who,)))
