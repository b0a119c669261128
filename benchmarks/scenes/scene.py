"""The people of a scene, and the record of each step that they take."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import msgspec

from benchmarks import cast
from benchmarks.campaigns import CHAOS_SKILLS, CHAOS_STATS, WFRP, Campaign
from benchmarks.cards import control, is_refusal
from benchmarks.stage import WrongAnswer
from bot.ui.core.controls import Verb
from rules.language import speaking, term
from standin.errors import Unanswered
from standin.interactions import Answer, Interaction
from standin.messages import Message
from standin.state import Write
from standin.world import Channel, Json, User

PAUSE = 0.004
"""Seconds between steps, so that one is not charged for the edits that follow the last. The floor gets it too."""

Result = Literal["first", "public", "new"]
"""What a step is for: its first answer, the first new message that everyone sees, or the first new one of all."""


def _is_wanted(message: Message, result: Result, answer: Answer) -> bool:
    if result == "first":
        return message is answer.message
    return message.id > answer.interaction.id and (result == "new" or not message.private)


class Step(msgspec.Struct, frozen=True):
    name: str
    seconds: float
    """Until the result that its user was after."""
    calls: int
    """To Discord, up to the one that showed that result."""
    interaction: Interaction


class Scene:
    """Plays in one campaign. A step that is refused raises `WrongAnswer`, since a refusal is quick."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.discord, self.chance = campaign, campaign.table.discord, campaign.chance
        self.game, self.large = campaign.kind.game, campaign.kind.large
        self.is_wfrp = self.game == WFRP
        self.steps: list[Step] = []
        table = campaign.table
        self.gm, self.guest = Person(self, table.gm, table.channel), Person(self, campaign.guest, table.channel)
        self.hero, self.rival = (Person(self, table.players[n], table.channel, campaign.party[n]) for n in (0, 1))

    def word(self, name: str) -> str:
        """Something in the game, as this campaign's players type it."""
        with speaking(self.campaign.kind.language):
            return term(name)

    def any_test(self) -> dict[str, Any]:
        """Options that name a skill which every character may roll. They vary, so that no cache is flattered."""
        if self.is_wfrp:
            skill, diff = self.chance.choice(list(cast.SKILLS)), self.chance.choice(list(cast.DIFFICULTIES))
            return {"skill": self.word(skill), "diff": self.word(diff)}
        skill, stat = self.chance.choice(CHAOS_SKILLS), self.chance.choice(CHAOS_STATS)
        return {"skill": self.word(skill), "stat": self.word(stat), "diff": str(self.chance.randint(-9, -1))}

    async def step(self, name: str, send: Callable[[], Interaction], *, result: Result = "first") -> Answer:
        """Take a step, and wait for its result: the message that its user was after."""
        discord, calls = self.discord, self.discord.calls
        discord.writes.clear()
        interaction = send()
        began, answer = time.perf_counter() - interaction.age, await interaction

        def wanted() -> Write | None:
            self._check(name, interaction)
            return next((each for each in discord.writes if _is_wanted(each.message, result, answer)), None)

        if answer.message:
            try:
                write = await discord.until(wanted)
            except Unanswered:
                raise WrongAnswer(f"{name} had no {result} result in {self.campaign.kind}: {answer.message}") from None
            self.steps.append(Step(name, write.at - began, write.call - calls, interaction))
            answer = msgspec.structs.replace(answer, message=write.message)
        else:
            self.steps.append(Step(name, answer.latency, discord.calls - calls, interaction))
        await self.settle()
        self._check(name, interaction)
        return answer

    async def settle(self) -> None:
        """Wait until the bot has done whatever follows an answer."""
        while True:
            calls = self.discord.calls
            await asyncio.sleep(PAUSE * 3 / 4)
            if not self.campaign.bot.is_busy:
                await asyncio.sleep(PAUSE / 4)  # For a call that it made just before it fell idle.
                if calls == self.discord.calls:
                    return

    def _check(self, name: str, interaction: Interaction) -> None:
        if refusals := [each for each in interaction.messages if is_refusal(each)]:
            raise WrongAnswer(f"{name} was refused in {self.campaign.kind}: {refusals}")


class Person:
    """Each method takes a step, and gives its result. A step that opens a form gives None, and `fill` comes next."""

    def __init__(self, scene: Scene, user: User, channel: Channel, name: str = "") -> None:
        self._scene, self._discord, self.user, self.channel = scene, scene.discord, user, channel
        self.name = name
        """Their character's."""
        self._latest: Answer | None = None

    def moved_to(self, channel: Channel) -> "Person":
        return Person(self._scene, self.user, channel, self.name)

    async def __call__(self, name: str, /, *, result: Result = "first", **options: Any) -> Message | None:
        """Use a command. Words after a comma in its name tell this use from others."""
        command = name.removeprefix("/").partition(",")[0]
        return await self._step(name, partial(self._discord.slash, self.user, self.channel, command, **options), result)

    async def type(self, command: str, option: str, text: str) -> None:
        """Ask for suggestions."""
        send = partial(self._discord.autocomplete, self.user, self.channel, command, **{option: text})
        await self._step(f"/{command} {option}: suggestions", send)

    async def tap(
        self, name: str, card: Message, verb: Verb, *details: str, result: Result = "first"
    ) -> Message | None:
        """Tap the first button with this verb and these details."""
        send = partial(self._discord.use, self.user, card, control(card, verb, *details))
        return await self._step(f"{name} button", send, result)

    async def pick(
        self, name: str, card: Message, verb: Verb, *details: str, choice: str | int = 0, result: Result = "first"
    ) -> Message | None:
        """Pick from the first such menu: by label, by value, or by place if `choice` is a number."""
        menu = control(card, verb, *details, menu=True)
        picked = menu["options"][choice]["value"] if isinstance(choice, int) else choice
        return await self._step(f"{name} menu", partial(self._discord.use, self.user, card, menu, picked), result)

    async def fill(self, name: str, /, *, result: Result = "first", **boxes: str) -> Message:
        """Submit the form that their last step opened, with these texts by the keys of its boxes."""
        return await self._step(f"{name} form", partial(self._submit, boxes), result)

    async def fill_wrongly(self, **boxes: str) -> Message:
        """Get a form refused, for the button that opens it again. That is not timed."""
        refusal = (await self._submit(boxes)).message
        await self._scene.settle()
        return refusal

    def _submit(self, boxes: dict[str, str]) -> Interaction:
        if not self._latest.modal:
            raise WrongAnswer(f"Expected a form, and not {self._latest.message}.")
        labels = {each["component"]["custom_id"]: each["label"] for each in self._latest.modal["components"]}
        return self._discord.submit(self._latest, {labels[key]: text for key, text in boxes.items()})

    @property
    def boxes(self) -> dict[str, Json]:
        """Those of the open form, by key."""
        return {each["component"]["custom_id"]: each["component"] for each in self._latest.modal["components"]}

    async def _step(self, name: str, send: Callable[[], Interaction], result: Result = "first") -> Message | None:
        self._latest = await self._scene.step(name, send, result=result)
        return self._latest.message
