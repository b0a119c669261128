"""The cards of /privacy: a user's own data, exported or erased."""

from bot.table.core.acts import Visit
from bot.table.privacy import erasure
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import Button, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import bold, escape, lines
from rules.names import listed

_TRACES = "The last traces leave the database's files within a day."
ORPHANED = "Its only GM has left. Until `/campaign gm` names another, its GMs are everyone with Manage Server."


def done(text: str, *, scrubbed: bool) -> Card:
    return notice(text if scrubbed else f"{text} {_TRACES}")


PRIVACY = Card(
    "Your data on this server",
    lines(
        "Rollwright keeps your Discord id, your display name, your characters, and the rolls and notes "
        "that you make. It cannot read your messages, and keeps nothing that you do outside a server.",
        "**Export** sends you a copy. **Erase** asks before it does anything.",
    ),
    rows=[[Button("Export", Tap(Verb.TAKEOUT, 0), Style.MAIN), Button("Erase", Tap(Verb.ERASE, 0), Style.DANGER)]],
)
NOTHING_KEPT = notice("Nothing is stored outside a server. Use /privacy in each server where you have played.")


def ask_to_erase(visit: Visit) -> Card:
    text = lines(
        "In every campaign on this server, this erases the notes and reasons that you wrote, the characters "
        "that you own, with their sheets and names, your id and display name, and @mentions of you. "
        "It cannot be undone.",
        "Your dice stay in the log with no name. Other people's text is not searched for your name or your "
        "characters' names, so those stay where others typed them. So does what you made for others: NPCs, "
        "campaigns, text on their sheets, and names for their skills, weapons or foes.",
        "To leave a character with the table, hand it over first with `/char give`.",
        "Messages already posted in Discord, and exports or backups already made, are not changed.",
    )
    orphans = erasure.orphaned(visit.server_state, visit.caller.user)
    if orphans:
        names = bold(escape(listed([table.campaign.name for table in orphans], "and", 20)))
        text += (
            f"\n\n⚠️ You are the only GM of {names}. Everyone with Manage Server would become a GM there, "
            "and could read the secrets. To avoid that, first name another GM with `/campaign gm`, "
            "or use `/campaign delete`."
        )
    erase = Button("Erase my data", Tap(Verb.ERASE, 0, 0, (erasure.fingerprint(orphans),)), Style.DANGER)
    return Card("Erase your data?", text, Colour.FAILURE, rows=[[erase, cancel_button()]])
