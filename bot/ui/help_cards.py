"""/help, and the greeting for a new server."""

from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.fights.game import is_wfrp
from bot.ui.campaigns import campaign_cards
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines

TOPICS = {"play": "Playing", "gm": "Running a game", "fight": "Fights"}

GREETING = Card(
    "Rollwright has joined the table",
    lines(
        "I roll for Warhammer Fantasy Roleplay 2e and Chaos Fantasy.",
        "`/test 45` rolls under a number, with no set-up.",
        "`/campaign create` starts a game in a channel, and makes you its GM.",
        "`/help` takes a player or a GM to their first roll.",
    ),
    Colour.GM,
)
OUTSIDE_A_SERVER = Card(
    "Rollwright",
    lines(
        "`/test 45` rolls d100 under a number, `/odds 45` gives the chances, and `/roll 2d10+20` rolls any dice.",
        "Nothing is stored here. Characters, GMs and the log need Rollwright added to a server.",
    ),
)


def draw(visit: Visit, topic: str, obstacle: str) -> Card:
    if not visit.caller.server:
        return OUTSIDE_A_SERVER
    fields = {"play": _playing, "gm": _running, "fight": _fighting}[topic](visit)
    fields += campaign_cards.warning(obstacle) if visit.gm else []
    buttons = [
        Button(name, Tap(Verb.HELP, 0, 0, (key,)), Style.MAIN, disabled=key == topic) for key, name in TOPICS.items()
    ]
    here = f"This channel plays {bold(escape(visit.table.campaign.name))}, in {visit.game.title}."
    return Card(TOPICS[topic], here, Colour.GM, fields=fields, rows=[buttons])


def _playing(visit: Visit) -> list[tuple[str, str]]:
    game, playing = visit.game, finding.played_by(visit.table, visit.caller.user)
    start = lines(
        "`/char create` opens a form"
        + (", or rolls a new character if you give it a race." if game.layout.races else "."),
        "`/char import` reads a pasted stat block or a file.",
        "`/char use` takes a character that the GM has brought.",
    )
    return [
        (
            "1. Get a character",
            f"You are playing {bold(escape(playing.name))}. `/char show` is the sheet." if playing else start,
        ),
        (
            "2. Roll",
            lines(
                f"`/test {game.example}` rolls a skill. Typos are fine.",
                "When the GM calls for a test, just tap **Roll**.",
                f"Spend {game.boost.pool} with the buttons, before the die." if game.boost else "",
                f"After a failure, tap **{game.reroll}** for a second die." if game.reroll else "",
            ),
        ),
        (
            "3. And then",
            lines(
                "`/oppose` challenges someone. `/odds` gives your chances. `/roll` rolls any dice.",
                "`/char adjust` and `/char edit` keep the sheet up to date.",
                "`/log show` and `/stats` look back. `/privacy` exports or erases your data.",
            ),
        ),
    ]


def _running(visit: Visit) -> list[tuple[str, str]]:
    return [
        (
            "1. Set up",
            lines(
                "`/campaign create` starts a game in this channel, with you as its GM.",
                "Players make their own characters, or you `/char import` the party and they pick.",
                "`/npc add` takes an NPC in one line.",
                "`/session start` begins an evening, so that `/session end` can post its recap.",
            ),
        ),
        (
            "2. Call for a test",
            lines(
                "`/gm call` posts one card for the party, and each player taps Roll.",
                "`visibility:hidden` keeps the targets to yourself, and `visibility:blind` rolls unnoticed.",
                "`/oppose` sets two sides against each other. `/gm difficulty` sets the scene's difficulty.",
            ),
        ),
        (
            "3. Have the last word",
            lines(
                "**GM: correct** on a card judges the same die again. `/gm undo` takes an action back.",
                "`/gm pending` lists what waits on whom, and `/gm secrets` what was rolled out of sight.",
                "`/gm advance` moves on a round, a scene or a day.",
            ),
        ),
    ]


def _fighting(visit: Visit) -> list[tuple[str, str]]:
    turns = ("Turns", "Tap **Next** when your turn is over. The GM finishes with `/fight end`.")
    if not is_wfrp(visit):
        return [
            (
                "Order",
                "`/fight start` takes the order as names with commas between, and marks everyone as fighting.",
            ),
            turns,
        ]
    return [
        (
            "Initiative",
            "`/fight start` rolls it for the party. `/fight add` brings in an NPC, or several copies of one.",
        ),
        (
            "Blows and spells",
            lines(
                "`/attack` rolls hit, location and damage. The defender taps **Parry**, **Dodge** or **Take it**.",
                "`/char defence` sets a standing order, so that nobody waits for you.",
                "`/cast` rolls a spell or a magic missile, and `/heal` treats Wounds.",
                "`/gm call skill:fear` tests the party's nerve.",
            ),
        ),
        turns,
    ]
