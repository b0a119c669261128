"""Every other command and button, in short scenes. Each step with a name is timed."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from benchmarks import cast
from benchmarks.stage import Table, WrongAnswer
from standin.interactions import Answer, Interaction
from standin.messages import Message
from standin.world import User

Scenario = Callable[[Table], Awaitable[Answer]]

HERO, RIVAL = cast.NAMES[:2]
PAUSE = 0.004
"""Seconds between steps, so that one is not charged for the edits that follow the last. The floor gets it too."""


def showing(answer: Answer, text: str) -> Answer:
    """Refusals are quick, and must not be timed as answers."""
    if answer.message is None or text.lower() not in answer.message.text.lower():
        raise WrongAnswer(f"Expected {text!r} in {answer.message}.")
    return answer


def command(name: str, shows: str, /, *, by_gm: bool = False, **options: Any) -> Scenario:
    async def play(table: Table) -> Answer:
        user = table.gm if by_gm else table.players[0]
        return showing(await table.discord.slash(user, table.channel, name, **options), shows)

    return play


class Scene:
    """Plays at one table, and keeps the latencies by step."""

    def __init__(self, table: Table, latencies: defaultdict[str, list[float]]) -> None:
        self.table, self.discord, self._latencies = table, table.discord, latencies
        self.gm, self.hero, self.rival = table.gm, *table.players[:2]

    async def step(self, name: str, interaction: Interaction, shows: str) -> Answer:
        answer = await interaction
        self._latencies[name].append(answer.latency)
        await asyncio.sleep(PAUSE)
        return showing(answer, shows) if shows else answer

    async def slash(self, user: User, name: str, shows: str, /, **options: Any) -> Message:
        interaction = self.discord.slash(user, self.table.channel, name.split(",")[0], **options)
        return (await self.step(f"/{name}", interaction, shows)).message

    async def tap(self, user: User, card: Message, label: str, shows: str, name: str = "") -> Answer:
        return await self.step(f"{name or label} button", self.discord.tap(user, card, label), shows)


async def looking_up(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await scene.slash(hero, "roll", "For the pot", dice="2d10+3", note="For the pot")
    await scene.slash(hero, "odds", "%", skill="haggle", diff="hard")
    await scene.slash(hero, "odds, opposed", "Win", skill="haggle", against=RIVAL)
    await scene.slash(hero, "help", "Roll")
    await scene.slash(hero, "char show", HERO)
    await scene.slash(hero, "char list", HERO)
    await scene.slash(gm, "npc list", "NPCs")
    await scene.slash(gm, "campaign show", "Ashes")
    await scene.slash(hero, "log note", "ferryman", text="The ferryman lied.")
    await scene.slash(hero, "log show", "ferryman")
    await scene.slash(hero, "log show, searching", "ferryman", text="lied")


async def keeping_sheets(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await scene.slash(hero, "char use", HERO, name=HERO)
    await scene.slash(hero, "char adjust", "Wounds", what="wounds", amount="-1")
    for name, options in {
        "edit": {"what": "WS", "value": "99"},
        "skill": {"name": "Goose Herding", "stat": "Fel"},
        "talent": {"name": "Fleet Footed"},
    }.items():
        await scene.slash(hero, f"char {name}", "edited", **options)
        await scene.slash(gm, "gm undo", "Undone")
    await scene.slash(gm, "gm xp", "XP", amount=10)
    preview = await scene.slash(hero, "char create, rolled", "Preview", race="dwarf", name="Borri")
    await scene.tap(hero, preview, "Save", "Saved")
    await scene.tap(hero, await scene.slash(hero, "char delete", "Delete"), "Delete", "deleted")


async def calling(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await scene.slash(gm, "session start", HERO)
    await scene.slash(gm, "gm difficulty", "Thick fog", diff="-99", reason="Thick fog", lasts="next")
    card = await scene.slash(gm, "gm call", "Waiting", skill="perception")
    await scene.tap(hero, card, "Roll", HERO)
    # Fortune is offered only where a second die could pass, so no target makes sure of a failure.
    while "Failure" not in (failed := await scene.slash(hero, "test, to fail", "d100", skill="1")).text:
        pass
    await scene.tap(hero, failed, "Fortune", "reroll")
    await scene.slash(gm, "gm pending", "waits for")
    controls = (await scene.tap(gm, card, "GM…", "Waiting")).message
    await scene.tap(gm, controls, "GM: roll the rest", "succeeded")
    form = await scene.tap(gm, controls, "GM: correct", "")
    await scene.step(
        "The correction form", scene.discord.submit(form, {"Whose": HERO, "New modifier": "5"}), "corrected"
    )
    await scene.slash(gm, "gm call, blind", "succeeded", skill="perception", visibility="blind")
    await scene.slash(gm, "gm secrets", "Perception")
    card = await scene.slash(hero, "oppose", RIVAL, skill="agility", against=RIVAL, mod=99)
    await scene.tap(hero, card, f"Roll: {HERO}", "Ready", "A contest's first Roll")
    await scene.tap(scene.rival, card, f"Roll: {RIVAL}", "wins", "A contest's second Roll")
    await scene.slash(gm, "gm condition", "Prone", condition="prone", who=HERO)
    await scene.slash(gm, "gm advance", "new day", to="day")
    await scene.slash(gm, "session end", "Tests")


async def fighting(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await scene.slash(gm, "npc add", "Ghoul", line="Ghoul WS 32 S 37 T 45 Ag 34 W 11")
    await scene.slash(gm, "fight start", "Round 1", order=f"{HERO}, {RIVAL}")
    await scene.slash(gm, "fight add", "Ghoul 5", who="Ghoul", count=5)
    await scene.slash(hero, "attack", "Parry", target="Ghoul 1", weapon="Hand Weapon", mod=99)
    await scene.tap(hero, await scene.slash(gm, "fight show", "▶️"), "Attack Ghoul 1 again", "Ghoul 1", "Attack")
    await scene.tap(gm, await scene.slash(gm, "fight show", "▶️"), "Next", "End of turn")
    await scene.slash(hero, "cast", "The spell", number=5)
    await scene.slash(hero, "char adjust", "Wounds", what="wounds", amount="-1")
    await scene.slash(gm, "heal", "Heal", who=HERO, as_=RIVAL)
    await scene.slash(gm, "fight end", "ended")
    await scene.tap(gm, await scene.slash(gm, "npc delete", "Delete", name="Ghoul"), "Delete", "deleted")


SCENES = (looking_up, keeping_sheets, calling, fighting)
"""Each leaves the table fit for the next."""
