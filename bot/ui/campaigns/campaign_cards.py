"""The cards of /campaign: its settings, its archive and its deletion."""

from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.records.characters import Character
from bot.records.requests import Fight, Request
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import Button, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from bot.ui.rolls import pending_cards, request_cards
from rules.names import listed
from rules.numbers import counted

_UNDECIDED = {"ask": "the GM chooses", "stalemate": "a stalemate", "reroll": "a re-roll"}


def campaign(visit: Visit, heading: str = "", obstacle: str = "") -> Card:
    """A campaign's settings. `obstacle` is why the bot cannot post here by itself, which its GM should know."""
    table, server_state = visit.table, visit.server_state
    settings = table.campaign
    gms = [entry_cards.person(table, user) for user in settings.gms]
    gms += [f"the role {entry_cards.person(table, role, role=True)}" for role in settings.gm_roles]
    bindings = server_state.server.bindings
    places = [f"<#{place}>" for place, bound in bindings.items() if bound == table.id]
    places += ["wherever no other campaign is"] * (table.id == server_state.server.id)
    party = escape(listed([each.name for each in finding.party(table)], "and", 20))
    text = [
        f"Game: {bold(table.game.title)}",
        f"GMs: {', '.join(gms) or 'everyone with Manage Server, until `/campaign gm` names one'}",
        f"Played in: {', '.join(places) or 'no channel yet, until `/campaign bind`'}",
        f"Party: {party or 'nobody yet. Join with `/char create` or `/char import`'}",
        f"Physical dice: {'anyone' if settings.physical_dice else 'GMs only'}",
        f"An opposed test with no winner: {_UNDECIDED[settings.undecided]}",
        *(
            f"{rule.label}: {rule.shown(settings.house_rules.get(name, rule.default))}"
            for name, rule in table.game.house_rules.items()
        ),
    ]
    return Card(escape(settings.name), lines(*text), Colour.GM, heading, fields=warning(obstacle))


def warning(obstacle: str) -> list[tuple[str, str]]:
    """A field that says what does not work where the bot cannot post by itself. None if there is no obstacle."""
    text = f"Rolls and taps work here, but deadlines do not, and older cards may lag. {obstacle}"
    return [("⚠️ Rollwright cannot post here by itself", escape(text))] if obstacle else []


ARCHIVE = "It holds every sheet and every secret, so keep it from the players. `/campaign import` loads it."


def every_view(table: Table, record: Request | Fight) -> list[Card]:
    """What an archive's card has to be drawable as."""
    views = [showing.public_card(table, record)]
    if isinstance(record, Request):
        views += [request_cards.draw(table, record, gm=True), notice(pending_cards.label(record))]
    return views


def imported(visit: Visit) -> Card:
    """It is public, so it counts nothing: a number of entries or of open cards would tell of the secret ones."""
    card = campaign(visit, "An imported campaign")
    advice = "`/gm pending` and `/fight show` bring back any cards that were open. `/campaign gm` names GM roles again."
    return replace(card, text=f"{card.text}\n\n{advice}")


def ask_to_delete(table: Table) -> Card:
    name, cast = table.campaign.name, counted(len(table.all(Character)), "character")
    text = lines(
        f"This deletes {bold(escape(name))} for everyone, with its {cast} and its whole log. It cannot be undone.",
        "`/campaign export` makes a copy first.",
    )
    delete = Button(f"Delete {name}", Tap(Verb.DELETE_CAMPAIGN, table.id), Style.DANGER)
    return Card("Delete the campaign?", text, Colour.FAILURE, rows=[[delete, cancel_button()]])


async def announce(reply: Reply, campaign: Campaign, markdown: str) -> None:
    """Tell a campaign's table, which may not be able to see the channel where this was done."""
    card = Card(text=markdown, colour=Colour.GM, author=campaign.name)
    if not (campaign.home and await reply.host.sender.send(campaign.home, card)):
        await reply.public(card)
