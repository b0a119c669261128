"""The cards for moving, deleting and erasing data."""

from collections.abc import Sequence
from pathlib import Path

import discord
from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.records.characters import Character
from bot.records.requests import Fight, Request
from bot.table import erasure
from bot.table.acts import Visit
from bot.table.snapshot import Table
from bot.ui import gm_cards, request_cards, showing
from bot.ui.cards import Card, Colour, notice
from bot.ui.controls import Style, Tap, Verb, button
from bot.ui.reply import Reply
from bot.ui.text import bold, escape, lines
from rules.errors import Refusal
from rules.names import listed
from rules.numbers import counted

_CANCEL = button("Cancel", Tap(Verb.CANCEL, 0))
_TRACES = "The last traces leave the database's files within a day."
ORPHANED = "Its only GM has left. Until `/campaign gm` names another, its GMs are everyone with Manage Server."
ARCHIVE = "It holds every sheet and every secret, so keep it from the players. `/campaign import` loads it."


def every_view(table: Table, record: Request | Fight) -> list[Card]:
    """What an archive's card has to be drawable as."""
    views = [showing.public_card(table, record)]
    if isinstance(record, Request):
        views += [request_cards.draw(table, record, gm=True), notice(gm_cards.label(record))]
    return views


async def hand_over(reply: Reply, title: str, text: str, files: Sequence[Path]) -> None:
    """A message for each file, because Discord also limits a whole request."""
    joining = "It is past Discord's upload limit, so it comes in parts. Join them in order to get the whole file."
    for number, file in enumerate(files, 1):
        card = Card(title, text, files=[discord.File(file)])
        if len(files) > 1:
            card = replace(card, title=f"{title}, part {number} of {len(files)}", text=lines(text, joining))
        if not await reply.private(card):
            raise Refusal("Discord did not take the file. Try again in a moment.")


def imported(visit: Visit) -> Card:
    """It is public, so it counts nothing: a number of entries or of open cards would tell of the secret ones."""
    card = gm_cards.campaign(visit, "An imported campaign")
    advice = "`/gm pending` and `/fight show` bring back any cards that were open. `/campaign gm` names GM roles again."
    return replace(card, text=f"{card.text}\n\n{advice}")


def ask_to_disband(table: Table) -> Card:
    name, cast = table.campaign.name, counted(len(table.all(Character)), "character")
    text = lines(
        f"This deletes {bold(escape(name))} for everyone, with its {cast} and its whole log. It cannot be undone.",
        "`/campaign export` makes a copy first.",
    )
    delete = button(f"Delete {name}", Tap(Verb.DISBAND, table.id), Style.DANGER)
    return Card("Delete the campaign?", text, Colour.FAILURE, rows=[[delete, _CANCEL]])


def done(text: str, *, scrubbed: bool) -> Card:
    return notice(text if scrubbed else f"{text} {_TRACES}")


PRIVACY = Card(
    "Your data on this server",
    lines(
        "Rollwright keeps your Discord id, your display name, your characters, and the rolls and notes "
        "that you make. It cannot read your messages, and keeps nothing that you do outside a server.",
        "**Export** sends you a copy. **Erase** asks before it does anything.",
    ),
    rows=[[button("Export", Tap(Verb.TAKEOUT, 0), Style.MAIN), button("Erase", Tap(Verb.ERASE, 0), Style.DANGER)]],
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
    orphans = erasure.orphaned(visit.venue, visit.caller.user)
    if orphans:
        names = bold(escape(listed([table.campaign.name for table in orphans], "and", 20)))
        text += (
            f"\n\n⚠️ You are the only GM of {names}. Everyone with Manage Server would become a GM there, "
            "and could read the secrets. To avoid that, first name another GM with `/campaign gm`, "
            "or use `/campaign delete`."
        )
    erase = button("Erase my data", Tap(Verb.ERASE, 0, 0, (erasure.fingerprint(orphans),)), Style.DANGER)
    return Card("Erase your data?", text, Colour.FAILURE, rows=[[erase, _CANCEL]])


async def announce(reply: Reply, campaign: Campaign, markdown: str) -> None:
    """Tell a campaign's table, which may not be able to see the channel where this was done."""
    card = Card(text=markdown, colour=Colour.GM, author=campaign.name)
    if not (campaign.home and await reply.host.courier.send(campaign.home, card)):
        await reply.public(card)
