"""Keeping characters: choosing, editing, handing over and deleting."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.records.characters import Character, Player, Status
from bot.records.entries import Difference, Entry, Event
from bot.table.characters import finding, pools
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.rolls import answering
from rules.errors import Refusal
from rules.sheet import Sheet

MOST_CHARACTERS = 2000
MOST_PER_PLAYER = 50


def to_show(visit: Visit, name: str) -> Character:
    character = finding.find(visit, name) if name else finding.own(visit)
    if character.npc:
        visit.require_gm("see an NPC's sheet")
    return character


def sheet_today(visit: Visit, character: Character) -> Sheet:
    """The sheet with the numbers that change in play, such as Fate, as they stand."""
    current = visit.table.pools(character, apparent=not visit.controls(character.who))
    numbers = character.sheet.numbers
    played = {rule.number: current[name] for name, rule in visit.table.pool_rules(character).items() if rule.number}
    return replace(character.sheet, numbers=numbers | {key: n for key, n in played.items() if n or key in numbers})


def differences(before: Sheet, after: Sheet) -> tuple[Difference, ...]:
    old, new = _facts(before), _facts(after)
    return tuple(
        Difference(what, old.get(what, ""), new.get(what, "")) for what in old | new if old.get(what) != new.get(what)
    )


def _facts(sheet: Sheet) -> dict[str, str]:
    facts = {"Name": sheet.name} | {key: str(value) for key, value in sheet.numbers.items()}
    for name, skill in sheet.skills.items():
        marks = [str(skill.level or "trained"), skill.stat, "Limit Break" * skill.limit_break]
        facts[f"Skill {name}"] = ", ".join(filter(None, marks))
        facts |= {f"Talent {talent} in {name}": rank for talent, rank in skill.talents.items()}
    facts |= {f"Talent {talent}": "yes" for talent in sheet.talents} | {
        f"Weapon {each}": "yes" for each in sheet.weapons
    }
    return facts | {key.title(): text for key, text in sheet.details.items()}


def create(act: Act, sheet: Sheet, owner: int, *, npc: bool) -> Character:
    """The caller has checked that the name is free."""
    if len(act.table.all(Character)) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign holds {MOST_CHARACTERS} characters. Delete some first.")
    character = act.put(Character(act.new_id(), sheet, owner, npc))
    act.log(Event("create", (character.who,)), finding.audience_for(character))
    if owner:
        act.put(Player(owner, character.id))
    return character


def update(act: Act, character: Character, sheet: Sheet) -> None:
    if changed := differences(character.sheet, sheet):
        _rewrite(act, character, sheet, changed)


def _rewrite(act: Act, character: Character, sheet: Sheet, changed: tuple[Difference, ...]) -> Entry:
    if sheet.name != character.name:
        finding.require_free(act.table, sheet.name, character.id)
    character = act.put(replace(character, sheet=sheet))
    return act.log(Event("edit", (character.who,), differences=changed), finding.audience_for(character))


def edit(act: Act, name: str, change: Callable[[Sheet], Sheet]) -> Entry:
    """Editing a number that changes in play, such as Fate, also sets its current value."""
    character = finding.own(act, name)
    today = sheet_today(act, character)
    sheet = change(today)
    if not (changed := differences(today, sheet)):
        raise Refusal(f"{character.name}'s sheet says that already.")
    status, rules = act.table.status(character.id), act.table.pool_rules(character)
    kept = {pool: value for pool, value in status.pools.items() if not (pool in rules and rules[pool].number)}
    pools.save_status(act, replace(status, pools=kept))
    return _rewrite(act, character, sheet, changed)


def unclaimed(table: Table) -> list[Character]:
    return finding.owned_by(table, 0)


def use(act: Act, character: Character) -> Character:
    """Play one of your own characters, or take one that the GM has left for anybody."""
    user = act.caller.user
    if character.npc:
        raise Refusal(f"{character.name} is an NPC. A GM rolls for an NPC with as:.")
    if character.owner not in (0, user):
        raise Refusal(f"{character.name} is another player's character. They or a GM can hand it over with /char give.")
    if not character.owner:
        _hand_over(act, character, user)
    act.put(Player(user, character.id))
    return character


def give(act: Act, name: str, to: int) -> Entry:
    character = finding.own(act, name)
    if character.owner == to:
        raise Refusal(f"{character.name} is theirs already.")
    # Being handed a second character does not change whom someone rolls as.
    playing = finding.played_by(act.table, to)
    act.put(Player(to, (playing or character).id))
    return _hand_over(act, character, to)


def _hand_over(act: Act, character: Character, to: int) -> Entry:
    act.put(replace(character, owner=to, npc=False, extra=False))
    return act.log(Event("give", (character.who,), person=to))


def delete(act: Act, id_: int) -> Entry:
    character = finding.by_id(act.table, id_)
    if not act.controls(character.who):
        raise Refusal(f"{character.name} is not your character.")
    entry = act.log(Event("delete", (character.who,)), finding.audience_for(character))
    remove(act, character)
    return entry


def remove(act: Act, character: Character) -> None:
    if fight := act.table.fight:
        act.put(fight.without(character.who))
    if status := act.table.get(Status, character.id):
        act.drop(status)
    act.drop(character)
    answering.leave(act)
