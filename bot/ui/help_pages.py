"""The pages of /help, with the lessons that every game shares. Posted controls hold the pages' keys."""

from typing import Final

from msgspec import Struct

from rules.language import Message

OWN: Final = None
"""The place on a page for the game's own lessons, which are in its `Primer`."""
TABLE = Message("Rumours")
"""The random table that examples name."""


class Page(Struct, frozen=True):
    """A page that fits a phone's screen. A game that leaves it without lessons does not have it."""

    title: Message
    hint: Message
    lessons: tuple[Message | None, ...]


FOR_PLAYERS = {
    "play": Page(
        Message("First roll"),
        Message("Start here as a player"),
        (
            Message("`/test {example}` rolls a skill. Typos are fine."),
            Message("When the GM calls for a test, just tap **Roll**."),
            OWN,
            Message("`/char show` is your sheet, with menus to roll from."),
        ),
    ),
    "rolls": Page(
        Message("More rolls"),
        Message("Opposed tests, secrets, odds and plain dice"),
        (
            OWN,
            Message("`/odds {example}` gives your chances, without rolling."),
            Message("`/roll 2d10+20` rolls any dice."),
            Message("`/roll 1d10+3 save:axe` also keeps them, for `/roll axe`."),
        ),
    ),
    "resists": Page(
        Message("Ki and Resists"),
        Message("Spending Ki, and the Resist before a skill"),
        (OWN,),
    ),
    "fight": Page(
        Message("Fights"),
        Message("Your turn, and what can happen to you"),
        (
            OWN,
            Message("**Next** passes the turn. `/fight show` fetches the turn card from above the talk."),
        ),
    ),
    "spells": Page(
        Message("Spells"),
        Message("Casting, Channelling and magic missiles"),
        (OWN,),
    ),
    "sheet": Page(
        Message("Your sheet and XP"),
        Message("Advances, skills, talents and pools"),
        (
            OWN,
            Message("`/char edit` opens the whole sheet as text."),
        ),
    ),
    "things": Page(
        Message("Money, items and armour"),
        Message("Paying, carrying, giving and wearing"),
        (
            OWN,
            Message("`/char stow Helmet` takes it off. Both work for weapons too."),
            Message("`/char item Helmet to:{friend}` hands it over."),
            Message(
                "`/char edit what:counters value:+Rations 7` counts something, and `/char adjust what:rations "
                "amount:-1` uses one."
            ),
        ),
    ),
    "log": Page(
        Message("The log and your data"),
        Message("Looking back, luck, exports and privacy"),
        (
            Message("`/log note We reached the ferry` adds a line of story."),
            Message("`/log show` reads the log, and `/log show text:ferry` searches it."),
            Message("`/log export format:html` gives it as a page to keep."),
            Message("`/stats` shows how the dice have fallen."),
            Message("`/privacy` exports or erases your own data."),
        ),
    ),
    "characters": Page(
        Message("Characters"),
        Message("Making, importing, switching and handing on"),
        (
            OWN,
            Message("`/char create` opens a form. `/char import` reads a pasted stat block or a file."),
            Message("`/char list` shows everyone. `/char use {hero}` takes a free character, or switches among yours."),
            Message("`/char export` gives a copy as a file, and `/char delete` asks before it deletes."),
            Message("`/char give player:@Ben` hands yours to another player."),
        ),
    ),
}

FOR_GMS = {
    "gm": Page(
        Message("Running a game"),
        Message("Start here as a GM"),
        (
            Message("`/campaign create name:Ashes system:{system}` starts a game in this channel, with you as its GM."),
            Message("Players make their own characters, or you `/char import` the party and they pick."),
            Message("`/session start` begins an evening."),
            Message("`/gm call perception` posts one card for the party, and each player taps **Roll**."),
            Message("`/gm xp {award}` awards the party, and `/session end` posts the recap."),
        ),
    ),
    "calls": Page(
        Message("Calls and difficulty"),
        Message("Harder tests, long tasks and play by post"),
        (
            OWN,
            Message("`/gm difficulty none` lifts the difficulty."),
            Message("`/gm call {example} successes:4` pools successes, round after round."),
            Message("`/gm call perception due:2 days` reminds the players, and then rolls for the missing."),
            Message("`/gm pending` lists what waits on whom."),
        ),
    ),
    "secrets": Page(
        Message("Secrets and corrections"),
        Message("Hidden rolls, reveals and undo"),
        (
            Message("`/gm call perception visibility:hidden` keeps the targets to yourself."),
            Message("`/gm call perception visibility:blind` rolls at once, unnoticed."),
            Message("`/gm secrets` lists such rolls, and reveals them."),
            Message("**GM…** on a card corrects, closes or undoes it. `/gm undo` takes an action back."),
        ),
    ),
    "npcs": Page(
        Message("NPCs"),
        Message("Adding them, and acting as them"),
        (
            OWN,
            Message("`/npc import` reads stat blocks or a file."),
            Message("`/npc list` shows them all, and `/npc delete {foe}` asks before it deletes."),
        ),
    ),
    "turns": Page(
        Message("Running a fight"),
        Message("The order, who joins and who leaves"),
        (
            OWN,
            Message("`/fight add {foe} x3` brings in three copies of an NPC, who share a turn."),
            Message("Play NPCs from the turn card. Its **GM…** has their numbers."),
            Message("`/fight remove {foe} 2` takes one out."),
            Message("`/fight next` passes the turn, and `/fight end` ends the fight."),
        ),
    ),
    "harm": Page(
        Message("Conditions, harm and time"),
        Message("Lasting effects, falls, scenes and days"),
        (
            OWN,
            Message("`/gm condition none who:{hero}` lifts their conditions."),
            Message("`/gm advance scene` ends what lasts a scene."),
            Message("`/gm advance day days:7` lets a week pass, and lists what comes back."),
        ),
    ),
    "tables": Page(
        Message("Random tables"),
        Message("Your own tables, from pasted rows or a file"),
        (
            Message("`/table add Loot` opens a form for rows such as “01-10 A silver ring”."),
            Message(
                "`/table roll {table}` rolls on one, and `/table roll {table} secret:true` does so for your eyes only."
            ),
            Message("`/table list` shows them all, and `/table delete {table}` deletes one."),
            OWN,
        ),
    ),
    "campaign": Page(
        Message("The campaign"),
        Message("Settings, GMs, channels, parties and backups"),
        (
            Message("`/campaign show` lists the settings, and `/campaign settings physical_dice:true` changes one."),
            Message("`/campaign gm who:@Ben` names another GM."),
            Message(
                "`/campaign bind name:Ashes` plays that campaign in this channel, also after another took its place."
            ),
            Message("`/session start who:{hero}, {friend}` gives a channel or thread its own party."),
            Message(
                "`/campaign export` gives it all as a file, which `/campaign import` loads. `/campaign delete` asks "
                "before it deletes."
            ),
        ),
    ),
}
