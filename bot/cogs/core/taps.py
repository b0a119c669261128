"""Routes every button, menu and form by the verb in its id."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.cogs.core.options import Interaction
from bot.ui.core.controls import Tap, Verb
from bot.ui.delivery import stale_cards
from bot.ui.delivery.reply import Reply
from rules.errors import Refusal

Answer = Callable[[Reply, Tap], Awaitable[None]]
ANSWERS: dict[Verb, Answer] = {}


_OF_A_CARD: set[Verb] = set()


def on(*verbs: Verb, of_a_card: bool = False) -> Callable[[Answer], Answer]:
    """Register the answer to taps. With `of_a_card`, their row is the request or the fight that their message shows."""

    def register(answer: Answer) -> Answer:
        ANSWERS.update(dict.fromkeys(verbs, answer))
        _OF_A_CARD.update(verbs if of_a_card else ())
        return answer

    return register


async def route(interaction: Interaction) -> None:
    async with Reply(interaction) as reply:
        try:
            tap = Tap.read(_data(reply)["custom_id"])
        except ValueError:
            raise Refusal(
                "This button is from a newer Rollwright than the one now running. Tell the bot's host."
            ) from None
        refusal = None
        try:
            await ANSWERS[tap.verb](reply, tap)
        except Refusal as refused:
            refusal = refused
        if tap.verb in _OF_A_CARD:
            await stale_cards.redraw(reply, tap)
        if refusal:
            raise refusal


def _data(reply: Reply) -> dict[str, Any]:
    return dict(reply.interaction.data or {})


def chosen(reply: Reply) -> list[str]:
    """What was picked in a menu."""
    return list(_data(reply).get("values", []))


def filled_in(reply: Reply) -> dict[str, str]:
    """What was typed or picked in each box of a form."""
    boxes = [label["component"] for label in _data(reply)["components"]]
    return {box["custom_id"]: box.get("value") or "".join(box.get("values", [])) for box in boxes}
