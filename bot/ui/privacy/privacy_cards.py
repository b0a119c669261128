"""The cards of /privacy: a user's own data, exported or erased."""

from bot.table.core.acts import Visit
from bot.table.privacy import erasure
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import Button, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import bold, escape, lines
from rules.language import Message, all_of, say

ORPHANED = Message("Its only GM has left. Until `/campaign gm` names another, its GMs are everyone with Manage Server.")


def done(text: str, *, scrubbed: bool) -> Card:
    """The notice after a deletion. Unless the database's files were scrubbed already, it says when they will be."""
    traces = say("The last traces leave the database's files within a day.")
    return notice(text if scrubbed else f"{text} {traces}")


def privacy() -> Card:
    """The card of /privacy in a server."""
    text = lines(
        say(
            "Rollwright keeps your Discord id, your display name, your characters, and the rolls and notes "
            "that you make. It cannot read your messages, and keeps nothing that you do outside a server."
        ),
        say("**Export** sends you a copy. **Erase** asks before it does anything."),
    )
    buttons = [
        Button(say("Export"), Tap(Verb.TAKEOUT, 0), Style.MAIN),
        Button(say("Erase"), Tap(Verb.ERASE, 0), Style.DANGER),
    ]
    return Card(say("Your data on this server"), text, rows=[buttons])


def nothing_kept() -> Card:
    """The card of /privacy outside a server."""
    return notice(say("Nothing is stored outside a server. Use /privacy in each server where you have played."))


def ask_to_erase(visit: Visit) -> Card:
    text = lines(
        say(
            "In every campaign on this server, this erases the notes, reasons, random tables and saved rolls that you "
            "wrote, the characters that you own, with their sheets and names, your id and display name, and "
            "@mentions of you. It cannot be undone."
        ),
        say(
            "Your dice stay in the log with no name. Other people's text is not searched for your name or your "
            "characters' names, so those stay where others typed them. So does what you made for others: NPCs, "
            "campaigns, text on their sheets, and names for their skills, weapons or foes."
        ),
        say("To leave a character with the table, hand it over first with `/char give`."),
        say("Messages already posted in Discord, and exports or backups already made, are not changed."),
    )
    orphans = erasure.orphaned(visit.server_state, visit.caller.user)
    if orphans:
        names = bold(escape(str(all_of([table.campaign.name for table in orphans], 20))))
        text += "\n\n" + say(
            "⚠️ You are the only GM of {names}. Everyone with Manage Server would become a GM there, "
            "and could read the secrets. To avoid that, first name another GM with `/campaign gm`, "
            "or use `/campaign delete`.",
            names=names,
        )
    erase = Button(say("Erase my data"), Tap(Verb.ERASE, 0, 0, (erasure.fingerprint(orphans),)), Style.DANGER)
    return Card(say("Erase your data?"), text, Colour.FAILURE, rows=[[erase, cancel_button()]])
