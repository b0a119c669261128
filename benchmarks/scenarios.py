"""Every other command and button. To time one more, add a line to SCENARIOS."""

from collections.abc import Awaitable, Callable
from typing import Any

from benchmarks import cast
from benchmarks.stage import Table, WrongAnswer
from standin.interactions import Answer
from standin.messages import Message

Scenario = Callable[[Table], Awaitable[Answer]]
"""Plays a moment at a table, leaves the table fit for the next, and returns the answer to be timed."""

HERO, RIVAL = cast.NAMES[:2]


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


async def set_difficulty(table: Table) -> Answer:
    answer = await command("gm difficulty", "Thick fog", by_gm=True, diff="hard", reason="Thick fog")(table)
    await table.discord.slash(table.gm, table.channel, "gm difficulty", diff="none")
    return answer


async def _call_and_roll(table: Table) -> tuple[Answer, Answer]:
    discord = table.discord
    earlier = set(discord.history[table.channel.id])
    call = await discord.slash(table.gm, table.channel, "gm call", skill="perception")

    def card() -> Message | None:
        posted = (message for message in discord.seen(table.channel) if message.id not in earlier)
        return next((message for message in posted if message.button("Roll")), None)

    # The card may be the answer itself or a message of its own. The whole party rolls, which closes the call.
    message = await discord.until(card)
    taps = [await discord.tap(player, message, "Roll") for player in table.players]
    return call, showing(taps[0], HERO)


async def call_test(table: Table) -> Answer:
    return (await _call_and_roll(table))[0]


async def tap_roll(table: Table) -> Answer:
    return (await _call_and_roll(table))[1]


async def _play_a_session(table: Table) -> tuple[Answer, Answer]:
    start = await command("session start", HERO, by_gm=True)(table)
    await command("test", "Haggle", skill="haggle")(table)
    return start, await command("session end", "Tests", by_gm=True)(table)


async def start_session(table: Table) -> Answer:
    return (await _play_a_session(table))[0]


async def end_session(table: Table) -> Answer:
    return (await _play_a_session(table))[1]


SCENARIOS: dict[str, Scenario] = {
    "/roll": command("roll", "For the pot", dice="2d10+3", note="For the pot"),
    "/odds": command("odds", "%", skill="haggle", diff="hard"),
    "/oppose": command("oppose", "Watchman", by_gm=True, skill="silent move", against="Watchman 30", as_=RIVAL),
    "/char show": command("char show", HERO),
    "/char list": command("char list", HERO),
    "/char use": command("char use", HERO, name=HERO),
    "/campaign show": command("campaign show", "Ashes", by_gm=True),
    "/log note": command("log note", "ferryman", text="The ferryman lied."),
    "/log show": command("log show", "ferryman"),
    "/gm difficulty": set_difficulty,
    "/gm call": call_test,
    "Roll button": tap_roll,
    "/log show, searching": command("log show", "ferryman", text="lied"),
    "/session start": start_session,
    "/session end": end_session,
    "/stats, with its chart": command("stats", "passed"),
}
