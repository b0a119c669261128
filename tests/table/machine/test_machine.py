"""Whole evenings of second thoughts, in both games. `EVENINGS` makes the run longer."""

import asyncio
import functools
import itertools
import os
import random
import shutil

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from tests.table.machine import second_thoughts as stories
from tests.table.machine.driver import NPC, Driver, Glimpse, is_there
from tests.table.machine.watch import Watch
from tests.table.play import Play

EVENINGS = int(os.environ.get("EVENINGS", "3"))
ACTIONS = ("All-out", "Charge", "Swift", "Feint", "Strike to Stun", "Disarm", "Grapple")
in_a_fight = precondition(lambda self: self.books.table.fight)


def played(method):
    """Hypothesis calls plain functions, and the bot lives in the evening's own event loop."""

    @functools.wraps(method)
    def run(self, **drawn):
        self.runner.run(method(self, **drawn))

    return run


class Evening(RuleBasedStateMachine):
    """Hypothesis chooses what kind of thing happens next, and a seed from which the details and the dice follow."""

    system: str
    stories: tuple
    report = staticmethod(note)

    def __init__(self, database_url):
        super().__init__()
        self.database_url, self.runner, self.driver = database_url, asyncio.Runner(), None
        self.glimpses = []

    @initialize(seed=st.integers(0, 2**32))
    @played
    async def sit_down(self, seed):
        self.chance = random.Random(seed)
        play = await Play(self.database_url, stories.StoryDice(seed)).__aenter__()
        self.driver = Driver(play, self.system, Watch(play))
        await self.driver.begin()
        if self.chance.random() < 0.6:
            await self.driver.arrange(self.some(3))

    def teardown(self):
        with self.runner:
            if self.driver:
                self.report("\n".join(self.driver.transcript))
                self.runner.run(self.driver.play.__aexit__())

    @property
    def books(self):
        return self.driver.watch.now

    def some(self, count):
        """Different characters, most often the players'. While an NPC has copies, they stand in for it."""
        names = [each.name for each in self.books.characters]
        npcs = [each for each in names if each not in (*self.driver.party, NPC)] or [NPC]
        names = self.chance.sample(self.driver.party, 2)
        names.insert(self.chance.choice((0, 1, 1, 2, 2)), self.chance.choice(npcs))
        return names[:count]

    def maybe(self, *values):
        return self.chance.choice(values) if self.chance.random() < 0.5 else None

    def term(self):
        return f"{self.chance.choice(stories.terms_for(None, self.system)):+}"

    async def go_on(self, card, *names):
        """A few taps on a card, with the GM's second thoughts between them."""
        for _ in range(self.chance.randint(1, 6) if card else 0):
            if not is_there(card):
                return
            seen = Glimpse(card)
            self.glimpses.append(seen)
            if self.chance.random() < 0.4:
                await self.chance.choice([self.set_difficulty, self.driver.undo, *[lambda: self.correct(card)] * 2])()
            await self.tap(seen if self.chance.random() < 0.4 or not is_there(card) else Glimpse(card), names)

    async def tap(self, seen, names):
        buttons = [each for each in seen.offered if each.does != "correct"]
        buttons = [each for each in buttons if each.does not in ("close", "rest") or self.chance.random() < 0.3]
        if buttons and is_there(seen.card):
            names = self.driver.party[:1] if seen.card.private else names
            await self.driver.tap(self.chance.choice(buttons), self.chance.choice(names))

    async def correct(self, card):
        def fill_in(boxes):
            box = self.chance.choice([each for each in boxes if each not in ("seat", "reason")])
            typed = {box: str(self.chance.randint(3, 20)) if box == "number" else self.term()}
            return typed | {each: [self.chance.choice(boxes[each])] for each in ("seat", box) if boxes.get(each)}

        await self.driver.correct(card, fill_in)

    async def set_difficulty(self):
        diff = self.chance.choice([self.term(), self.term(), self.term(), "all"])
        await self.driver.difficulty(diff, self.maybe(*self.some(1)), self.maybe("next", "next", "cleared"))

    # Rolls

    @rule()
    @played
    async def roll_alone(self):
        secret = self.chance.random() < 0.2
        [who] = self.driver.party[:1] if secret else self.some(1)
        await self.go_on(await self.driver.test(who, self.maybe(self.term()), self.maybe(True), secret), who)

    @rule()
    @played
    async def call(self):
        names, resist = self.some(self.chance.randint(1, 3)), self.chance.random() < 0.3
        options = self.maybe({"visibility": "hidden"}, {"successes": 3}) or {}
        await self.go_on(await self.driver.call(names, self.maybe(self.term()), resist, **options), *names)

    @rule()
    @played
    async def contest(self):
        names = self.some(2)
        await self.go_on(await self.driver.oppose(*names, self.maybe(self.term())), *names)

    @rule()
    @played
    async def roll_after_the_gm_has_wavered(self):
        names = self.some(2)
        card = await (self.driver.call(names) if self.chance.random() < 0.5 else self.driver.oppose(*names))
        seen = [Glimpse(card)] if card else []
        for _ in range(self.chance.randint(2, 4) if card else 0):
            wavering = [self.set_difficulty, self.driver.undo, *[functools.partial(self.correct, card)] * 2]
            await self.chance.choice(wavering)()
            seen.append(Glimpse(card))
        for each in self.chance.sample(seen, min(3, len(seen))):
            await self.tap(each, names)

    @rule()
    @played
    async def go_back_to_a_card(self):
        if self.driver.cards:
            await self.go_on(self.chance.choice(self.driver.cards[-8:]), *self.some(3))

    @rule()
    @played
    async def tap_a_stale_button(self):
        if self.glimpses:
            await self.tap(self.chance.choice(self.glimpses[-12:]), self.some(3))

    # The GM

    @rule()
    @played
    async def change_the_scene(self):
        await self.set_difficulty()
        if to := self.maybe("round", "scene", "day", "day"):
            await self.driver.advance(to)

    @rule()
    @played
    async def correct_and_compare(self):
        for story in self.chance.sample(self.stories, 2):
            await stories.tell_twice(self.driver, story, *self.some(2), self.chance)

    @rule()
    @played
    async def undo(self):
        for _ in range(self.chance.randint(1, 3)):
            if recent := [each for each in self.books.actions[-6:] if each in self.driver.watch.changes]:
                await self.driver.undo(self.maybe(*recent))

    @rule()
    @played
    async def restart(self):
        if self.chance.random() < 0.3:
            await self.driver.restart()

    # Fights

    @rule()
    @played
    async def arrange_a_fight(self):
        await self.driver.arrange(self.some(self.chance.randint(0, 3)))

    @in_a_fight
    @rule()
    @played
    async def come_and_go(self):
        names = [each.who.name for each in self.books.table.fight.fighters]
        if self.chance.random() < 0.1:
            await self.driver.end_fight()
        elif self.chance.random() < len(names) / 6:
            await self.driver.remove(self.chance.choice(names))
        else:
            who = self.chance.choice([NPC, *(each for each in self.driver.party if each not in names)])
            await self.driver.add(who, self.maybe(1, 2, 3) if who == NPC else None)

    @in_a_fight
    @rule()
    @played
    async def pass_turns(self):
        for _ in range(self.chance.randint(1, 4)):
            await self.driver.next_turn()
            self.glimpses += map(Glimpse, self.driver.cards[-1:])


class Wfrp(Evening):
    system = "wfrp2e"
    stories = (
        *(stories.a_test, stories.a_call, stories.a_contest, stories.a_healing, stories.a_spell),
        *(stories.an_attack, stories.an_attack, stories.an_attack, stories.a_defence),
    )

    @rule()
    @played
    async def attack(self):
        for _ in range(2):
            names = self.some(2)
            card = await self.driver.attack(*names, self.maybe(30, self.term()), self.maybe(*ACTIONS))
            await self.go_on(card, *names)

    @rule()
    @played
    async def fight_from_the_turn_card(self):
        if not self.books.table.fight:
            await self.driver.arrange()
        if not any(each.band for each in self.books.table.fight.fighters):
            await self.driver.add(NPC, 3)
        for _ in range(self.chance.randint(2, 4)):
            if not self.books.table.fight:
                return
            if action := self.maybe(*ACTIONS, "Swift", "Defensive stance"):
                await self.driver.choose_action(action)
            self.glimpses.append(Glimpse(self.driver.play.turn_card))
            card = await self.driver.attack_from_the_turn_card(self.maybe(*self.some(3)))
            await self.go_on(card, *self.driver.party)

    @rule()
    @played
    async def heal_or_cast(self):
        names = self.some(2)
        if self.chance.random() < 0.5:
            await self.go_on(await self.driver.heal(*names, self.maybe(self.term())), *names)
        else:
            await self.go_on(await self.driver.cast(*names, self.chance.randint(3, 16), self.maybe(True)), *names)


class Chaos(Evening):
    system = "chaos"
    stories = (stories.a_test, stories.a_call, stories.a_contest, stories.a_resist_before_a_skill)

    @rule()
    @played
    async def set_a_condition(self):
        name = self.chance.choice(["distracted", "awkward", "damaged", "none"])
        await self.driver.condition(name, *self.some(1))


@pytest.mark.parametrize("evening", [Wfrp, Chaos])
def test_second_thoughts_come_out_right(evening, empty_database, tmp_path, no_errors_logged):
    paths = (shutil.copy(empty_database, tmp_path / f"{number}.db") for number in itertools.count())
    # Shrinking would play hundreds of evenings. A failure prints all that was typed and tapped instead.
    chosen = settings(
        max_examples=EVENINGS,
        stateful_step_count=30 if EVENINGS > 3 else 15,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(lambda: evening(f"sqlite:///{next(paths)}"), settings=chosen)


@pytest.mark.parametrize("evening", [Wfrp, Chaos])
def test_each_story(evening, sqlite_path, no_errors_logged):
    """Hypothesis leaves some rules out of each evening, so a quick run could miss the stories."""
    machine = evening(f"sqlite:///{sqlite_path}")
    machine.report = print
    try:
        machine.sit_down(seed=1)
        for story in machine.stories * 2:
            machine.runner.run(stories.tell_twice(machine.driver, story, *machine.some(2), machine.chance))
        for _ in range(3 * (evening is Wfrp)):
            machine.fight_from_the_turn_card()
    finally:
        machine.teardown()
