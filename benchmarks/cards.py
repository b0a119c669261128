"""Reading the product's cards without their words, so in any language."""

from bot.ui.core.cards import Colour
from bot.ui.core.controls import Tap, Verb
from standin.errors import Impossible
from standin.messages import Message
from standin.world import Json


def controls(card: Message, verb: Verb, *details: str | int) -> list[Json]:
    """The usable buttons and menus with this verb, whose ids have all of these details."""
    taps = ((each, Tap.read(each["custom_id"])) for each in card.controls())
    return [each for each, tap in taps if tap.verb == verb and set(map(str, details)) <= set(tap.details)]


def control(card: Message, verb: Verb, *details: str | int, menu: bool = False) -> Json:
    """The first such button, or the first such `menu`."""
    for each in controls(card, verb, *details):
        if ("options" in each) == menu:
            return each
    raise Impossible(f"{card} has no {verb.name} {'menu' if menu else 'button'} with {details}.")


def is_refusal(message: Message) -> bool:
    """Whether this is a refusal or an error: a private, red card of nothing but text."""
    embed = next(iter(message.embeds), {})
    is_bare = not embed.keys() & {"title", "author", "fields", "footer"}
    return message.private and embed.get("color") == Colour.FAILURE and is_bare
