"""A corrected action leaves what it would have left had it been made that way with the same dice.

A story is played with one term, corrected to another, undone, and played again with that other term from the start.
"""

import random
from collections import Counter

from msgspec.structs import replace

from bot.records import events
from bot.records.entries import Decision, Spell

PERCENTILE, D10 = (-60, -30, -20, 0, 10, 30, 50), (-8, -6, -4, -2, -1, 0)


class StoryDice:
    """Seeded dice. In a story they are fixed, so that a face does not depend on when it is thrown."""

    def __init__(self, seed):
        self.random, self.thrown = random.Random(seed), []
        self.usual, self.first = {}, {}
        """By sides, the face that a die shows, and the one that it shows just once before that."""

    def roll(self, sides):
        face = self.first.pop(sides, None) or self.usual.get(sides) or self.random.randint(1, sides)
        self.thrown.append(face)
        return face


class Telling:
    """One playing of a story. The second makes only the choices that the first had the chance to make."""

    def __init__(self, driver, seed, term, first=None):
        self.driver, self.dice, self.chance = driver, driver.play.dice, random.Random(seed)
        self.term, self.first, self.chosen = term, first, []
        self.dice.usual = {100: self.chance.randint(1, 100), 10: self.chance.randint(2, 9)}
        self.dice.first = {}
        self.card, self.box, self.part = None, "mod", "0"
        self.afterwards = []
        """The buttons to tap once it has been corrected."""

    async def step(self, action, *values, tests=True, face=None, **options):
        """With `tests`, its first d100 is its own."""
        face = face or self.chance.randint(1, self.chance.choice((40, 100)))
        self.dice.first[100] = face if tests else None
        answer = await action(*values, **options)
        self.dice.first[100] = None
        return answer

    async def choice(self, action, *values, likely=0.7, **options):
        wanted = self.chance.random() < likely and (not self.first or self.first.chosen[len(self.chosen)])
        self.chosen.append(bool(await self.step(action if wanted else _nothing, *values, **options)))

    async def tap(self, does, who, **options):
        await self.choice(self.driver.answer, self.card, does, who, tests=does != "take", **options)

    async def roll(self, who):
        """With Ki if that is on offer, and otherwise without. Either way the dice are the same."""
        face = self.chance.randint(1, 100)
        await self.tap("roll", who, ki=self.chance.randint(1, 2), face=face)
        await self.step(self.driver.answer, self.card, "roll", who, face=face)

    async def correct(self, term):
        def fill_in(boxes):
            if self.part in boxes.get("seat", ["0"]):
                return {self.box: f"{term:+}".removeprefix("+" * (self.box == "number"))} | (
                    {"seat": [self.part]} if "seat" in boxes else {}
                )
            return None

        return await self.step(self.driver.correct, self.card, fill_in, tests=False)

    async def more_befalls(self, victim, foe):
        """Later damage and healing. The dice that are left for the story's own action are kept from them."""
        driver, own, self.dice.first = self.driver, self.dice.first, {}
        for _ in range(self.chance.randint(0, 3)):
            match self.chance.choice(["attack", "missile", "heal", "by hand"]):
                case "attack" if victim in driver.party:
                    await self.step(
                        driver.answer, await self.step(driver.attack, foe, victim, 30), "take", victim, tests=False
                    )
                case "heal":
                    await self.choice(driver.heal, foe, victim, 30, likely=1)
                case "by hand":
                    await driver.set_wounds(victim, self.chance.choice(["-3", "+4", "=2", "=7"]))
                case _:
                    await self.step(driver.cast, foe, victim, 3, tests=False)
        self.dice.first = own


async def _nothing(*values, **options):
    return None


# The stories. Each is given two different characters.


async def a_test(telling, who, other):
    driver, resist = telling.driver, telling.chance.random() < 0.3
    telling.card = await telling.step(driver.test, who, telling.term, resist)
    await telling.roll(who)
    await telling.tap("fortune", who)


async def a_call(telling, who, other):
    driver, chance, telling.box = telling.driver, telling.chance, "diff"
    options = {"resist": chance.random() < 0.4, "visibility": chance.choice(["public", "public", "hidden"])}
    telling.card = await telling.step(driver.call, [who], f"{telling.term:+}", **options)
    await telling.roll(who)
    await telling.tap("fortune", who)
    await telling.tap("consequence", who)


async def a_contest(telling, who, other):
    telling.card = await telling.step(telling.driver.oppose, who, other, telling.term)
    await telling.roll(who)
    await telling.step(telling.driver.answer, telling.card, "roll", other)
    for each in (who, other):
        await telling.tap("fortune", each)


async def a_resist_before_a_skill(telling, who, other):
    """No command gives that Resist a modifier, but being awkward takes 20 off it."""
    driver, telling.part = telling.driver, "0g"
    await driver.condition("distracted", who)
    await driver.condition("awkward", who, remove=not (telling.first and telling.term))
    telling.card = await driver.test(who)
    await telling.roll(who)
    await driver.condition("awkward", who, remove=True)


async def an_attack(telling, who, victim, mod=None):
    telling.dice.first[10] = telling.chance.choice([10, telling.chance.randint(1, 9)])
    telling.card = await telling.step(telling.driver.attack, who, victim, mod or telling.term)
    await telling.tap("fortune", who)
    await telling.tap(telling.chance.choice(["parry", "dodge", "parry", "take"]), victim, likely=0.9)
    await telling.tap("fortune", victim, likely=0.5)
    await telling.tap("burn", victim)
    await telling.more_befalls(victim, who)
    telling.afterwards = [("take", victim)]


async def a_defence(telling, who, victim):
    driver, telling.box, telling.part = telling.driver, "diff", "1"
    if victim in driver.party:
        await driver.difficulty(f"{telling.term:+}", victim, "next")
        await an_attack(telling, who, victim, mod=40)
        telling.card = telling.card if telling.card and len(telling.card.rolls) > 1 else None


async def a_healing(telling, who, patient):
    await telling.driver.set_wounds(patient, telling.chance.choice(["=1", "=4", "-5"]))
    telling.card = await telling.step(telling.driver.heal, who, patient, telling.term)
    await telling.tap("fortune", who)
    await telling.more_befalls(patient, who)


async def a_spell(telling, who, victim):
    channel, telling.box = telling.chance.random() < 0.5, "number"
    telling.dice.first[10] = telling.chance.randint(1, 10)
    telling.card = await telling.step(telling.driver.cast, who, victim, telling.term, channel, tests=channel)
    await telling.tap("burn", victim)
    await telling.more_befalls(victim, who)


def terms_for(story, system):
    special = {a_spell: (3, 8, 12, 16, 25), a_resist_before_a_skill: (0, -20)}
    return special.get(story, PERCENTILE if system == "wfrp2e" else D10)


def _outcome(books, since, card):
    """Pools, conditions, the card's rolls, and what the log says has followed from any roll, in no order."""
    told = Counter()
    for entry in [each for each in books.standing if each.id > since and each.card in books.requests]:
        if isinstance(event := entry.content, events.Adjusted) and event.pool != "Wounds":
            # Only health is played again in order. Any other pool's entry has the totals of when it was made.
            told[event.about[0].name, event.pool, event.after - event.before] += 1
        elif isinstance(entry.content, events.Hit | events.PoolChange | events.CriticalSuffered | events.PointSpent):
            told[repr(entry.content)] += 1
        elif isinstance(entry.content, Spell):
            told[repr(replace(entry.content, corrected=False))] += 1
    for entries in [each for each in books.tests if each[0].card == card]:
        roll = entries[-1].content
        result = roll.result
        told[f"{roll.who.name} rolled {roll.first}, {result.face} against {result.target.value}: {result.success}"] += 1
    decisions = [each.content for each in books.standing if each.card == card and isinstance(each.content, Decision)]
    return {**books.pools, **books.conditions, **told, "winner": [each.winner for each in decisions[-1:]]}


def _assert_alike(one, other, message):
    unlike = {key: (one.get(key), other.get(key)) for key in one | other if one.get(key) != other.get(key)}
    assert not unlike, f"{message}: {unlike}"


async def _finish(telling, since):
    for does, who in telling.afterwards:
        await telling.step(telling.driver.answer, telling.card, does, who, tests=False)
    card = telling.driver.button(telling.card, "correct").record
    return lambda: _outcome(telling.driver.watch.now, since, card)


async def tell_twice(driver, story, who, other, chance):
    watch, dice, seed = driver.watch, driver.play.dice, chance.random()
    terms = terms_for(story, driver.system)
    (wrong, right), away, since = chance.sample(terms, 2), chance.choice(terms), watch.now.log[-1].id
    if story is a_resist_before_a_skill:
        wrong, right = 0, -20
    try:
        await story(first := Telling(driver, seed, wrong), who, other)
        if not await first.correct(right):
            return
        outcome = await _finish(first, since)
        corrected = outcome()

        dice.usual, dice.first = {}, {}
        if away != right:
            assert await first.correct(away)
            assert await first.correct(right)
            _assert_alike(corrected, outcome(), "a correction away and back changed these")

        while watch.now.actions[-1] > since:
            assert await driver.undo(), "the latest action cannot be undone"
        await story(second := Telling(driver, seed, right, first), who, other)
        _assert_alike(corrected, (await _finish(second, since))(), "these differ, as (corrected, made that way)")
    finally:
        dice.usual, dice.first = {}, {}
