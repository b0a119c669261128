"""Keeping characters: choosing, editing, handing over and deleting."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import Party
from bot.records.characters import Character, Player, RolledCharacters
from bot.records.entries import Entry
from bot.records.sheet_changes import CounterChanged, changes
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.fights import turns
from bot.table.rolls import answering
from rules.advances import Recruit
from rules.errors import Refusal
from rules.language import Message
from rules.layout import Reading
from rules.sheet import Sheet

MOST_CHARACTERS = 2000
MOST_PER_PLAYER = 50


def to_show(visit: Visit, name: str) -> Character:
    character = finding.find(visit, name) if name else finding.own(visit)
    if character.npc:
        visit.require_gm(Message("Only a GM can see an NPC's sheet."))
    return character


def sheet_today(visit: Visit, character: Character) -> Sheet:
    """The sheet with the numbers that change in play, such as Fate and its counters, as they stand."""
    current = visit.table.pools(character, apparent=not visit.controls(character.who))
    numbers = character.sheet.numbers
    played = {rule.number: current[name] for name, rule in visit.table.pool_rules(character).items() if rule.number}
    return replace(
        character.sheet,
        numbers=numbers | {key: n for key, n in played.items() if n or key in numbers},
        counters={name: replace(each, left=current[name]) for name, each in character.sheet.counters.items()},
    )


def create(act: Act, sheet: Sheet, owner: int, *, npc: bool, recruit: Recruit | None = None) -> Character:
    """Add a character to the campaign. Check first that its name is free. A rolled one comes from a `recruit`."""
    if len(act.table.all(Character)) >= MOST_CHARACTERS:
        raise Refusal("A campaign holds {most} characters. Delete some first.", most=MOST_CHARACTERS)
    character = act.put(Character(act.new_id(), sheet, owner, npc))
    event = events.Created(about=(character.who,))
    if recruit and not npc:
        event = replace(event, rolled=rolled_by(act.table, owner), chose_career=recruit.chose_career)
    act.log(event, finding.audience_for(character))
    if not npc and (party := act.table.get(Party, act.table.party)):
        act.put(replace(party, members=(*party.members, character.id)))
    if owner:
        act.put(Player(owner, character.id))
    return character


def rolled_by(table: Table, user: int) -> int:
    """How many characters a player has rolled here, saved or not."""
    return (table.get(RolledCharacters, user) or RolledCharacters(user)).count


def update(act: Act, character: Character, sheet: Sheet, event: events.Advanced | None = None) -> Entry | None:
    """Replace what `sheet_today` gave. Every edit of a sheet comes through here. None if nothing differs.

    It is logged as an edit, unless another `event` tells of it.
    """
    if not (changed := changes(sheet_today(act, character), sheet)):
        return None
    if sheet.name != character.name:
        finding.require_free(act.table, sheet.name, character.id)
    # The other counters stay as they are stored, so that what was spent of them can still be undone.
    recounted, stored = {each.name for each in changed if isinstance(each, CounterChanged)}, character.sheet.counters
    counters = {name: each if name in recounted else stored[name] for name, each in sheet.counters.items()}
    sheet = replace(sheet, counters=counters)
    for copy in finding.stand_ins(act.table, character):
        if finding.followed_by(act.table, copy).id == character.id:
            pools.follow_sheet(act, copy, sheet, recounted)
            act.put(replace(copy, sheet=replace(sheet, name=copy.name)))
    pools.follow_sheet(act, character, sheet, recounted)
    character = act.put(replace(character, sheet=sheet))
    return act.log(event or events.Edited(changed, about=(character.who,)), finding.audience_for(character))


def edit(act: Act, name: str, change: Callable[[Sheet], Reading]) -> tuple[Entry, list[Message]]:
    """Change one thing on a sheet. Also gives what was guessed at, and any addition that the rules will not act on."""
    character, layout = finding.own(act, name), act.game.layout
    reading = change(sheet_today(act, character))
    sheet = with_past_career(act, character.sheet, reading.sheet)
    if not (entry := update(act, character, sheet)):
        raise Refusal("{who}'s sheet says that already.", who=character.name)
    known = layout.without_effect(character.sheet)
    return entry, [*reading.warnings, *(each for each in layout.without_effect(sheet) if each not in known)]


def with_past_career(visit: Visit, before: Sheet, after: Sheet) -> Sheet:
    """A new version of a sheet, which remembers the earlier career if it names another."""
    careers = visit.game.advancement and visit.game.advancement.careers
    return careers.rewritten(before, after) if careers else after


def unclaimed(table: Table) -> list[Character]:
    return finding.owned_by(table, 0)


def use(act: Act, character: Character) -> Character:
    """Play one of your own characters, or take one that the GM has left for anybody."""
    user = act.caller.user
    if character.npc:
        raise Refusal("{who} is an NPC. A GM rolls for an NPC with as:.", who=character.name)
    if character.owner not in (0, user):
        raise Refusal(
            "{who} is another player's character. They or a GM can hand it over with /char give.", who=character.name
        )
    if not character.owner:
        _hand_over(act, character, user)
    act.put(Player(user, character.id))
    return character


def give(act: Act, name: str, to: int) -> Entry:
    character = finding.own(act, name)
    if character.owner == to:
        raise Refusal("{who} is theirs already.", who=character.name)
    # Being handed a second character does not change whom someone rolls as.
    playing = finding.played_by(act.table, to)
    act.put(Player(to, (playing or character).id))
    return _hand_over(act, character, to)


def _hand_over(act: Act, character: Character, to: int) -> Entry:
    act.put(replace(character, owner=to, npc=False, extra=False, original=0))
    return act.log(events.Given(to, about=(character.who,)))


def delete(act: Act, id_: int) -> Entry:
    character = finding.by_id(act.table, id_)
    if not act.controls(character.who):
        raise Refusal("{who} is not your character.", who=character.name)
    entry = act.log(events.Deleted(about=(character.who,)), finding.audience_for(character))
    remove(act, character)
    return entry


def remove(act: Act, character: Character) -> None:
    """Take a character out of the campaign, its fight and its open cards."""
    if fight := act.table.fight_of(character.id):
        with act.on(fight.id, fight.channel):
            turns.leave(act, [character.who])
    act.drop(character)
    answering.leave(act)
