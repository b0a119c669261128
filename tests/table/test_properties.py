"""Random evenings, from fixed seeds."""

import os
import random
import re

import pytest
from sqlalchemy import select

from bot.records.assaults import Assault
from bot.records.requests import Request, SingleTest
from bot.storage import log, rows
from bot.storage.schema import campaigns, records
from tests.table.machine.watch import without_editions
from tests.table.openapi import check_requests
from tests.table.play import GM_BUTTON, Play
from tests.table.sheets import HILDA, JOE, KURT, MARA, chaos, wfrp

ARMED = {"weapons": ["Hand Weapon"]}
LAST_WORDS = ("Reveal", "GM: undo this")


class Evening:
    """Anna, Ben and a Watchman. `shade` shifts every secret number by a little."""

    def __init__(self, play, system, shade=0):
        self.play, self.system, self.shade = play, system, shade
        self.skill = "perception" if system == "wfrp2e" else "stealth"
        self.stat = "" if system == "wfrp2e" else " stat:agility"

    async def begin(self):
        play, shade = self.play, self.shade
        await play.gm(f"/campaign create name:Evening system:{self.system}")
        if self.system == "wfrp2e":
            sheets = (
                KURT | ARMED,
                HILDA | ARMED,
                wfrp("Watchman", {"Perception": 0}, more=ARMED, Int=43 + shade, WS=33 + shade, Ag=30),
            )
        else:
            sheets = JOE, MARA, chaos("Watchman", {"Stealth": 4}, Agility=4 + shade, Fortitude=3 + shade)
        self.names = [sheet["name"] for sheet in sheets]
        await play.anna.brings(sheets[0])
        await play.ben.brings(sheets[1])
        await play.gm.brings(sheets[2], "/npc import")

    def open_lines(self):
        play, skill, stat, (_, bens, _) = self.play, self.skill, self.stat, self.names
        lines = [
            (play.ben, f"/test {skill}{stat}"),
            (play.ben, f"/oppose {skill} against:Watchman their_skill:{skill}{stat}"),
            (play.ben, f"/oppose {skill} against:@anna their_skill:{skill}{stat}"),
            (play.ben, "/char adjust xp amount:+5"),
            (play.gm, f"/gm call {skill}{stat}"),
            (play.gm, f"/gm call {skill}{stat} successes:2"),
            (play.gm, f"/gm call {skill}{stat} visibility:hidden diff:-{1 + self.shade}"),
            (play.gm, f"/test {skill}{stat} as:Watchman"),
            (play.gm, "/gm difficulty -1"),
            (play.gm, "/gm advance scene"),
            (play.gm, "/gm advance day"),
            (play.gm, "/gm xp 10"),
            (play.gm, "/fight next"),
        ]
        if self.system == "chaos":
            return [
                *lines,
                (play.gm, f"/gm condition distracted who:{bens}"),
                (play.gm, f"/fight start order:{bens}, Watchman"),
            ]
        fighting = [(play.ben, "/attack target:Watchman"), (play.gm, f"/attack target:{bens} as:Watchman")]
        return [*lines, *fighting, (play.gm, "/fight start"), (play.gm, "/fight add Watchman count:2")]

    async def act_openly(self, chance):
        """A command, or anyone's tap on any recent button."""
        play = self.play
        buttons = [(card, label) for card in play.public()[-4:] for label in card.buttons]
        buttons = [each for each in buttons if each[1] != GM_BUTTON or chance.random() < 0.4]
        if not buttons or chance.random() < 0.35:
            person, line = chance.choice(self.open_lines())
            return await person(line)
        card, label = chance.choice(buttons)
        # What Anna spends in secret she cannot spend again, and the table would rightly see that.
        people = (
            [play.ben, play.gm] if label.startswith("Fortune") or " Ki" in label else [play.anna, play.ben, play.gm]
        )
        person = play.gm if label.startswith("GM") else chance.choice(people)
        if label == GM_BUTTON:
            card = await play.gm.tap(card, label)
            # Undo and Reveal have properties of their own, and what an NPC may spend depends on its secrets.
            labels = [each for each in card.buttons if each in ("GM: correct", "GM: roll the rest", "GM: close")]
            if not labels:
                return card
            label = chance.choice(labels)
        if " Ki" in label and self.names[0] in card:
            person = play.ben
        return await self.tap(person, card, label, "+1")

    async def act_secretly(self, chance):
        play, skill, stat = self.play, self.skill, self.stat
        person, line = chance.choice(
            [
                (play.gm, f"/gm call {skill}{stat} visibility:blind"),
                (play.gm, f"/gm call {'primal nature' if stat else 'terror'} visibility:blind"),
                (play.gm, f"/gm call {'concentration loss' if stat else 'heal'} visibility:blind"),
                (play.gm, f"/test {'concentration loss' if stat else 'terror'} as:{self.names[1]} secret:true"),
                (play.anna, f"/test {skill}{stat} secret:true" + " ki:1" * bool(stat)),
                (play.anna, "/roll 3d6 secret:true"),
                (play.gm, f"/test 5 as:{self.names[1]} secret:true"),
                (play.gm, "/char adjust xp amount:+1 as:Watchman"),
                (play.gm, "/log note A twist secret:true"),
            ]
        )
        before = await state(play)
        card = await person(line)
        tapped = set()
        while labels := [each for each in card.buttons if each not in tapped and not each.startswith(LAST_WORDS)]:
            tapped.add(label := labels[0])
            await self.tap(person, card, label, "+60" if chance.random() < 0.3 else "-60")
        if chance.random() < 0.3 and before != await state(play):
            await play.gm("/gm undo")

    async def tap(self, person, card, label, correction):
        """Tap a button, and fill in the form if it is a correction's."""
        answer = await person.tap(card, label)
        if hasattr(answer, "modal"):
            options = answer.modal["components"][0]["component"].get("options", ())
            await person.submit(answer, {"mod": correction, **({"seat": [options[-1]["value"]]} if options else {})})
        return answer

    async def known_to_ben(self):
        ben = self.play.ben
        await self.play.gm("/session start")
        for line in (
            "/log show",
            "/stats",
            "/char list",
            "/char show",
            f"/char show name:{self.names[0]}",
            f"/odds {self.skill} against:Watchman",
        ):
            await ben(line)
        seen = [(card.text, card.buttons, card.menus) for card in ben.sees()]
        seen += [await ben.suggest("test", "skill"), await ben.suggest("oppose", "against"), await ben.export()]
        # Ids differ from run to run.
        return [re.sub(r"\b(?=\w*\d)\w{11,}\b", "id", str(each)) for each in seen]


class Extremes:
    """Dice that show their lowest or highest face, so that a small shift in a target changes no outcome."""

    def __init__(self):
        self.random = random.Random(0)

    def roll(self, sides):
        return self.random.choice((1, 1, sides)) if sides > 10 or self.random.random() < 0.9 else 1


async def state(play):
    """Every record that undo answers for, straight from the database."""
    stored = await play.bot.tables.store.query(select(records.c.data))
    found = [rows.read_record(row.data) for row in stored]
    found = [without_editions(each) if isinstance(each, Request) else each for each in found]
    return sorted((each for each in found if each.undoable), key=lambda each: (type(each).__name__, each.id))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("system", ["wfrp2e", "chaos"])
async def test_a_player_cannot_tell_an_evening_with_secrets_from_one_without(system, seed, tmp_path, no_errors_logged):
    views = []
    for secrets in (False, True):
        dice = Extremes()
        async with Play(f"sqlite:///{tmp_path}/{secrets}.db", dice) as play:
            evening = Evening(play, system, shade=int(secrets))
            await evening.begin()
            for step in range(40):
                dice.random.seed(f"{seed} {step}")
                await evening.act_openly(random.Random(f"open {seed} {step}"))
                if secrets and step % 2:
                    await evening.act_secretly(random.Random(f"secret {seed} {step}"))
            views.append(await evening.known_to_ben())
            if secrets and seed == 1 and "DISCORD_OPENAPI" in os.environ:
                check_requests(play.env)
    assert views[0] == views[1]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("system", ["wfrp2e", "chaos"])
async def test_undo_restores_the_state_exactly(play, system, seed):
    play.dice.then_anything(seed)
    evening, chance = Evening(play, system), random.Random(seed)
    await evening.begin()
    at_first, store = await state(play), play.bot.tables.store
    [campaign] = [row.id for row in await store.query(select(campaigns.c.id))]

    for _ in range(50):
        before, [last] = await state(play), await log.undoable(store, campaign, 1)
        await evening.act_openly(chance)
        [latest] = await log.undoable(store, campaign, 1)
        # An attack is undone whole, so its later taps go further back than one step.
        answers_a_blow = any(isinstance(each, Assault) and each.id == latest.card for each in before)
        if latest != last and not answers_a_blow and chance.random() < 0.4:
            await play.gm("/gm undo")
            assert await state(play) == before

    while (await log.undoable(store, campaign, 1))[0].kind != "create":
        assert (await play.gm("/gm undo")).text.startswith("Undone")
    # A target that was shown and never rolled for has no entry, so undo passes it by.
    assert [each for each in await state(play) if not isinstance(each, SingleTest)] == at_first
