"""/help, and the greeting for a new server."""

from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.ui.campaigns import campaign_cards
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from rules.language import Message, Name, say

TOPICS = {"play": Message("Playing"), "gm": Message("Running a game"), "fight": Message("Fights")}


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


def draw(visit: Visit, topic: str, obstacle: Message | None) -> Card:
    if not visit.caller.server:
        return _outside_a_server()
    fields = {"play": _playing, "gm": _running, "fight": _fighting}[topic](visit)
    fields += campaign_cards.warning(obstacle) if visit.gm else []
    buttons = [
        Button(str(name), Tap(Verb.HELP, 0, 0, (key,)), Style.MAIN, disabled=key == topic)
        for key, name in TOPICS.items()
    ]
    here = say(
        "This channel plays {campaign}, in {game}.",
        campaign=bold(escape(visit.table.campaign.name)),
        game=Name(visit.game.title),
    )
    return Card(str(TOPICS[topic]), here, Colour.GM, fields=fields, rows=[buttons])


def _playing(visit: Visit) -> list[tuple[str, str]]:
    game, playing = visit.game, finding.played_by(visit.table, visit.caller.user)
    start = lines(
        say("`/char create` opens a form, or rolls a new character if you give it a race.")
        if game.layout.races
        else say("`/char create` opens a form."),
        say("`/char import` reads a pasted stat block or a file."),
        say("`/char use` takes a character that the GM has brought."),
    )
    return [
        (
            say("1. Get a character"),
            say("You are playing {name}. `/char show` is the sheet.", name=bold(escape(playing.name)))
            if playing
            else start,
        ),
        (
            say("2. Roll"),
            lines(
                say("`/test {example}` rolls a skill. Typos are fine.", example=game.example),
                say("When the GM calls for a test, just tap **Roll**."),
                say("Spend {pool} with the buttons, before the die.", pool=Name(game.spending.boost.pool))
                if game.spending.boost
                else "",
                say("After a failure, tap **{pool}** for a second die.", pool=Name(game.spending.reroll))
                if game.spending.reroll
                else "",
            ),
        ),
        (
            say("3. And then"),
            lines(
                say("`/oppose` challenges someone. `/odds` gives your chances. `/roll` rolls any dice."),
                say("`/char adjust` and `/char edit` keep the sheet up to date."),
                say("`/char advance` spends XP. `/char item` and `/char equip` keep track of things."),
                say("`/log show` and `/stats` look back. `/privacy` exports or erases your data."),
            ),
        ),
    ]


def _running(visit: Visit) -> list[tuple[str, str]]:
    return [
        (
            say("1. Set up"),
            lines(
                say("`/campaign create` starts a game in this channel, with you as its GM."),
                say("Players make their own characters, or you `/char import` the party and they pick."),
                say("`/npc add` takes an NPC in one line."),
                say("`/session start` begins an evening, so that `/session end` can post its recap."),
                say("Its `who` gives a channel or thread a party of its own."),
                say("`/table add` keeps your random tables, and `/table roll` rolls on one."),
            ),
        ),
        (
            say("2. Call for a test"),
            lines(
                say("`/gm call` posts one card for the party, and each player taps Roll."),
                say("`visibility:hidden` keeps the targets to yourself, and `visibility:blind` rolls unnoticed."),
                say("`/oppose` sets two sides against each other. `/gm difficulty` sets the scene's difficulty."),
            ),
        ),
        (
            say("3. Have the last word"),
            lines(
                say("**GM…** on a card corrects, closes or undoes it. `/gm undo` takes an action back."),
                say("`/gm pending` lists what waits on whom, and `/gm secrets` what was rolled out of sight."),
                say("`/gm advance` moves on a round, a scene or some days. `/gm damage` deals a fall or a fire."),
            ),
        ),
    ]


def _fighting(visit: Visit) -> list[tuple[str, str]]:
    turns = (say("Turns"), say("Act from the turn card, or tap **Next**. The GM ends the fight under its **GM…**."))
    if not visit.game.combat:
        return [
            (
                say("Order"),
                say("`/fight start` takes the order as names with commas between, and marks everyone as fighting."),
            ),
            turns,
        ]
    return [
        (
            say("Initiative"),
            say("`/fight start` rolls it for the party. `/fight add` brings in an NPC, or several copies of one."),
        ),
        (
            say("Blows and spells"),
            lines(
                say("Tap **Attack**, or use `/attack`. The defender taps **Parry**, **Dodge** or **Take it**."),
                say("`/char defence` sets a standing order, so that nobody waits for you."),
                say("`/cast` suggests your spells, and `/heal` treats Wounds."),
                say("`/gm call skill:fear` tests the party's nerve."),
            ),
        ),
        turns,
    ]
