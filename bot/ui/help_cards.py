"""/help, and the greeting for a new server."""

from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.ui.campaigns import campaign_cards
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Style, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.help_pages import FOR_GMS, FOR_PLAYERS, OWN, TABLE, Page
from rules.language import Message, Name, say
from rules.ruleset import Ruleset


def greeting() -> Card:
    """The card that is posted when a server adds the bot."""
    return Card(
        say("Rollwright has joined the table"),
        lines(
            say("I roll for Warhammer Fantasy Roleplay 2e and Chaos Fantasy."),
            say("`/test 45` rolls under a number, with no set-up."),
            say("`/campaign create` starts a game in a channel, and makes you its GM."),
            say("`/help` takes a player or a GM to their first roll."),
        ),
        Colour.GM,
    )


def _outside_a_server() -> Card:
    return Card(
        say("Rollwright"),
        lines(
            say(
                "`/test 45` rolls d100 under a number, `/odds 45` gives the chances, "
                "and `/roll 2d10+20` rolls any dice."
            ),
            say("Nothing is stored here. Characters, GMs and the log need Rollwright added to a server."),
        ),
    )


def draw(visit: Visit, key: str, obstacle: Message | None) -> Card:
    """One page, with a menu of the others. The reader's own side of the table comes first, and is the default."""
    if not visit.caller.server:
        return _outside_a_server()
    in_order = FOR_GMS | FOR_PLAYERS if visit.gm else FOR_PLAYERS | FOR_GMS
    pages = {each: page for each, page in in_order.items() if _lessons(visit.game, each, page)}
    keys = list(pages)
    # An older card may offer a page of the game that was played here then.
    key = key if key in pages else keys[0]
    following = keys[(keys.index(key) + 1) % len(keys)]
    text = [_whom_you_play(visit)] * (key == "play") + _written(visit.game, _lessons(visit.game, key, pages[key]))
    choices = [Choice(_label(each, page), each, str(page.hint)) for each, page in pages.items()]
    return Card(
        str(pages[key].title),
        lines(*(f"- {each}" for each in text)),
        Colour.GM,
        fields=campaign_cards.warning(obstacle) if visit.gm else [],
        footer=say(
            "This channel plays {campaign}, in {game}.", campaign=visit.table.campaign.name, game=Name(visit.game.title)
        ),
        rows=[
            menu(say("All topics…"), Tap(Verb.HELP, 0), choices),
            [Button(f"{_label(following, pages[following])} →", Tap(Verb.HELP, 0, 0, (following,)), Style.MAIN)],
        ],
    )


def _label(key: str, page: Page) -> str:
    return say("GM: {topic}", topic=page.title) if key in FOR_GMS else str(page.title)


def _lessons(game: Ruleset, key: str, page: Page) -> list[Message]:
    own = game.primer.lessons.get(key, ())
    return [lesson for each in page.lessons for lesson in (own if each is OWN else [each])]


def _written(game: Ruleset, lessons: list[Message]) -> list[str]:
    """Lessons with this game's names in their examples."""
    names = {"hero": game.primer.hero, "friend": game.primer.friend, "foe": game.primer.foe, "system": game.key}
    return [str(each.of(example=game.example, table=TABLE, award=game.primer.award, **names)) for each in lessons]


def _whom_you_play(visit: Visit) -> str:
    if playing := finding.played_by(visit.table, visit.caller.user):
        return say("You are playing {name}.", name=bold(escape(playing.name)))
    return say(
        "First get a character: `/char create` opens a form, `/char import` reads a stat block, "
        "and `/char use {hero}` takes one that the GM has brought.",
        hero=visit.game.primer.hero,
    )
