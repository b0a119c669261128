"""Wounds, Fortune, Ki and the like."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, HealthStep, Status
from bot.records.entries import Audience, Entry
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.language import Name, any_of, quoted
from rules.names import Names
from rules.numbers import number
from rules.sheet import Sheet

CHANGES_KEPT, RESTS_KEPT = 12, 60
"""How many changes of health back a correction can reach, and how many advances of the day besides."""


def save_status(act: Act, status: Status) -> None:
    """Store a character's status, or delete the record if it holds only defaults."""
    if status != Status(status.id):
        act.put(status)
    elif stored := act.table.get(Status, status.id):
        act.drop(stored)


def change(act: Act, character: Character, pool: str, amount: int, *, secretly: bool = False) -> tuple[int, int]:
    """Add to a pool, or take from it, as far as it goes. Gives its value before and after."""
    rules, status = act.table.pool_rules(character), act.table.status(character.id)
    rule, before = rules[pool], act.table.pools(character)[pool]
    after = max(0, min(before + amount, rule.start if rule.capped else max(before, rule.most)))
    concealed = status.concealed
    if secretly:
        concealed = _plus(concealed, pool, before - after)
    # A daily pool can start from this one, as Fortune does from Fate, but only tomorrow.
    today = {name: act.table.pools(character)[name] for name, each in rules.items() if each.daily and rule.number}
    party = act.table.time_of(character.id).id if character.npc and after < before else status.party
    save_status(act, replace(status, pools={**status.pools, **today, pool: after}, concealed=concealed, party=party))
    return before, after


def lost_with(table: Table, character: Character, pool: str, amount: int) -> dict[str, int]:
    """What daily pools would lose with this much of another, as a full measure of Fortune shrinks with Fate."""
    held, former = table.pools(character), table.pool_rules(character)
    then = table.game.pools(character.sheet, {**table.status(character.id).pools, pool: held[pool] - amount})
    over = {name: min(held[name], former[name].start) - each.start for name, each in then.items() if each.daily}
    return {name: each for name, each in over.items() if each > 0}


def _plus(amounts: dict[str, int], pool: str, amount: int) -> dict[str, int]:
    return {name: each for name, each in {**amounts, pool: amounts.get(pool, 0) + amount}.items() if each}


def has_refilled(table: Table, character: int, pool: str, since: int) -> bool:
    """Whether a new day has refilled this pool after an id, so that nothing older can take from it or give to it."""
    found = table.get(Character, character)
    return since < table.time_of(character).day_began and found is not None and table.pool_rules(found)[pool].daily


def can_pay(table: Table, character: int, pool: str, amount: int, since: int) -> bool:
    """Whether a pool can pay this much more for something that was done at the time of this id."""
    return amount <= left(table, character, pool) or has_refilled(table, character, pool, since)


def history(table: Table, character: int) -> tuple[HealthStep, ...]:
    """The steps that led to a character's health. There are none if it has since changed in some other way."""
    steps, combat = table.status(character).history, table.game.combat
    return steps if steps and combat and steps[-1].after == left(table, character, combat.health) else ()


def room_in(steps: tuple[HealthStep, ...]) -> int:
    """How many more steps of any kind a history can take before it loses its oldest."""
    rests = sum(bool(step.days) for step in steps)
    return min(RESTS_KEPT - rests, CHANGES_KEPT - (len(steps) - rests))


def change_health(act: Act, character: Character, amount: int, step: HealthStep) -> tuple[int, int]:
    """Like `change`, and adds `step` to the character's history with the two values."""
    assert act.game.combat
    earlier = history(act.table, character.id)
    before, after = change(act, character, act.game.combat.health, amount)
    steps = (*earlier, replace(step, before=before, after=after))
    while room_in(steps) < 0:
        steps = steps[1:]
    save_status(act, replace(act.table.status(character.id), history=steps))
    return before, after


def disclose(act: Act, character: int, pool: str, amount: int) -> None:
    """Let public cards show what a secret roll has spent, now that it is revealed."""
    status = act.table.status(character)
    known = min(amount, status.concealed.get(pool, 0))
    save_status(act, replace(status, concealed=_plus(status.concealed, pool, -known)))


def follow_sheet(act: Act, character: Character, sheet: Sheet, recounted: Collection[str]) -> None:
    """Fit the pools to a character's new sheet, which holds Fate and the `recounted` counters as they now are.

    A pool that looks full stays so. Otherwise one that failed to follow would betray a secret roll.
    """
    status, old = act.table.status(character.id), act.table.pool_rules(character)
    on_the_sheet = {*recounted, *(pool for pool, rule in old.items() if rule.number)}
    kept = {pool: value for pool, value in status.pools.items() if pool not in on_the_sheet}
    new, concealed = act.game.pools(sheet, kept), dict(status.concealed)
    kept = {pool: value for pool, value in kept.items() if pool in new}
    for pool in kept.keys() & old.keys():
        start, spent = new[pool].start, concealed.get(pool, 0)
        if start != old[pool].start == kept[pool] + spent:
            kept[pool] = max(0, start - spent)
            if spent:
                concealed[pool] = start - kept[pool]
    save_status(act, replace(status, pools=kept, concealed=concealed))


def withhold(act: Act, character: int, pool: str, amount: int) -> None:
    """Adjust the amount that blind rolls have added to a pool, which stays hidden until they are revealed."""
    status = act.table.status(character)
    save_status(act, replace(status, withheld=_plus(status.withheld, pool, amount)))


def left(table: Table, character: int, pool: str, *, apparent: bool = False) -> int:
    found = table.get(Character, character)
    return table.pools(found, apparent=apparent).get(pool, 0) if found else 0


def _find(table: Table, character: Character, text: str) -> str:
    rules = table.pool_rules(character)
    spelt = (each for each in table.game.layout.numbers_called(text) if each in rules)
    if pool := next(spelt, None) or Names.of(rules).find(text):
        return pool
    if on_the_sheet := Names.of(table.game.layout.editable()).exact(text):
        raise Refusal(
            "{who} has no pool of {stat}. Set it with /char edit what:{stat}.",
            who=character.name,
            stat=Name(on_the_sheet[0]),
        )
    raise Refusal(
        "{text} is not one of {choices}. Other numbers change with /char edit. "
        "Add a counter of your own like this: /char edit what:counters value:+Arrows 20",
        text=quoted(text),
        choices=any_of(list(map(Name, [*rules, "Money"]))),
    )


def adjust(act: Act, name: str, what: str, amount: str, note: str) -> Entry:
    """Change a character's pool by a typed amount such as "+4", "-1" or "=3"."""
    character = finding.in_play(act, finding.own(act, name))
    rules = act.table.pool_rules(character)
    pool = _find(act.table, character, what)
    text, before = amount.strip(), act.table.pools(character)[pool]
    value = number(text.removeprefix("="))
    if value is None or text[0].isdigit():
        n = value or 1
        raise Refusal(
            "{text} does not say which way: +{amount} adds, -{amount} takes away and ={amount} sets.",
            text=quoted(amount),
            amount=n,
        )
    step = value - before if text[0] == "=" else value
    if before + step < 0 and not rules[pool].capped:
        raise Refusal(
            "{who} has {amount} {pool}, which cannot go below 0.", who=character.name, amount=before, pool=Name(pool)
        )
    if step > 0 and before + step > rules[pool].most and not rules[pool].capped:
        raise Refusal(
            "{who} has {amount} {pool}, which cannot go above {most}.",
            who=character.name,
            amount=before,
            pool=Name(pool),
            most=rules[pool].most,
        )
    if act.game.combat and pool == act.game.combat.health:
        _, after = change_health(act, character, step, HealthStep(act.id, 0, 0, 0, None if text[0] == "=" else step))
    else:
        lost = lost_with(act.table, character, pool, -step)
        _, after = change(act, character, pool, step)
        for daily, excess in lost.items():
            change(act, character, daily, -excess)
    event = events.Adjusted(pool, before, after, about=(character.who,), note=act.note(note))
    if act.table.status(character.id).concealed.get(pool) and not character.npc:
        return act.log(event, Audience.SECRET, character.owner)
    return act.log(event, finding.audience_for(character))
