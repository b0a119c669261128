"""One command at a WFRP table in English, checked by a word of its answer."""

from collections.abc import Awaitable, Callable
from typing import Any

from benchmarks import cast
from benchmarks.stage import Table, WrongAnswer
from standin.interactions import Answer

Scenario = Callable[[Table], Awaitable[Answer]]

HERO = cast.NAMES[0]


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
