"""The cards of /campaign: its settings, its archive and its deletion."""

from msgspec.structs import replace

from bot.records.campaigns import Campaign
from bot.records.characters import Character
from bot.records.fights import Fight
from bot.records.requests import Request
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
from bot.words import event_words
from rules.language import (
    Message,
    all_of,
    first_known,
    labelled,
    language_name,
    quoted,
    say,
    say_plural,
    speaking,
    term,
)

_UNDECIDED = {
    "ask": Message("An opposed test with no winner: the GM chooses"),
    "stalemate": Message("An opposed test with no winner: a stalemate"),
    "reroll": Message("An opposed test with no winner: a re-roll"),
}


def announced(visit: Visit, heading: Message, obstacle: Message | None = None) -> Card:
    """A campaign's settings for everyone, under a heading that says what has changed."""
    with visit.table.in_public():
        return replace(campaign(visit, obstacle), author=str(heading))


def moved_in(
    visit: Visit, heading: Message, former: Table, obstacle: Message | None = None, *, here: bool = True
) -> Card:
    """A campaign's settings, and the way back to the `former` one, whose place it has taken: `here` or elsewhere."""
    card = announced(visit, heading, obstacle)
    with visit.table.in_public():
        return replace(card, text=f"{card.text}\n\n{escape(way_back(visit, former, here=here))}".rstrip())


def way_back(visit: Visit, former: Table, *, here: bool = True) -> str:
    """How to get back a campaign that lost its place. Empty for a default campaign in which nothing has happened."""
    if former.id == visit.table.id or former.id not in visit.server_state.tables:
        return ""
    name = quoted(former.campaign.name)
    if here:
        return say(
            "{name} was played in this channel, and nothing of it is lost. To get it back, pick it in /campaign bind.",
            name=name,
        )
    return say(
        "{name} was played there, and nothing of it is lost. To get it back, pick it and that place in /campaign bind.",
        name=name,
    )


def campaign(visit: Visit, obstacle: Message | None = None) -> Card:
    """A campaign's settings. `obstacle` is why the bot cannot post here by itself, which its GM should know."""
    table, server_state = visit.table, visit.server_state
    settings = table.campaign
    gms = [entry_cards.person(table, user) for user in settings.gms]
    gms += [say("the role {role}", role=entry_cards.person(table, role, role=True)) for role in settings.gm_roles]
    bindings = server_state.server.bindings
    places = [f"<#{place}>" for place, bound in bindings.items() if bound == table.id]
    places += [say("wherever no other campaign is")] * (table.id == server_state.server.id)
    party = escape(str(all_of([each.name for each in finding.all_parties(table)], 20)))
    # An archive may name a language that has no catalogue here.
    language = first_known(settings.language)
    text = [
        say("Game: {game}", game=bold(term(table.game.title))),
        say("GMs: {gms}", gms=tuple(gms))
        if gms
        else say("GMs: everyone with Manage Server, until `/campaign gm` names one"),
        say("Played in: {places}", places=tuple(places))
        if places
        else say("Played in: no channel yet, until `/campaign bind`"),
        say("Party: {names}", names=party)
        if party
        else say("Party: nobody yet. Join with `/char create` or `/char import`"),
        say("Language: {language}", language=language_name(language)),
        say("Physical dice: anyone") if settings.physical_dice else say("Physical dice: GMs only"),
        str(_UNDECIDED[settings.undecided]),
        *(
            labelled(rule.label, event_words.house_rule(rule, settings.house_rules.get(name, rule.default)))
            for name, rule in table.game.house_rules.items()
        ),
    ]
    return Card(escape(settings.name), lines(*text), Colour.GM, fields=warning(obstacle))


def warning(obstacle: Message | None) -> list[tuple[str, str]]:
    """A field that says what does not work where the bot cannot post by itself. None if there is no obstacle."""
    if not obstacle:
        return []
    text = say("Rolls and taps work here, but deadlines do not, and older cards may lag. {obstacle}", obstacle=obstacle)
    return [(say("⚠️ Rollwright cannot post here by itself"), escape(text))]


ARCHIVE = Message("It holds every sheet and every secret, so keep it from the players. `/campaign import` loads it.")


def every_view(table: Table, record: Request | Fight) -> list[Card]:
    """Draw a record in every way that it can be shown, so that an import can check that none of them fails."""
    views = [showing.public_card(table, record)]
    if isinstance(record, Request):
        views += [request_cards.draw(table, record, gm=True), notice(pending_cards.label(record))]
    return views


def imported(visit: Visit, former: Table) -> Card:
    """The public card for an imported campaign. It has no counts, which would give away secret entries."""
    with visit.table.in_public():
        card = moved_in(visit, Message("An imported campaign"), former)
        advice = say(
            "`/gm pending` and `/fight show` bring back any cards that were open. `/campaign gm` names GM roles again."
        )
        return replace(card, text=f"{card.text}\n\n{advice}")


def ask_to_delete(table: Table) -> Card:
    name = table.campaign.name
    text = lines(
        say_plural(
            "This deletes {name} for everyone, with its {count} character and its whole log. It cannot be undone.",
            "This deletes {name} for everyone, with its {count} characters and its whole log. It cannot be undone.",
            len(table.all(Character)),
            name=bold(escape(name)),
        ),
        say("`/campaign export` makes a copy first."),
    )
    delete = Button(say("Delete {name}", name=name), Tap(Verb.DELETE_CAMPAIGN, table.id), Style.DANGER)
    return Card(say("Delete the campaign?"), text, Colour.FAILURE, rows=[[delete, cancel_button()]])


async def announce(reply: Reply, campaign: Campaign, markdown: Message) -> None:
    """Post a notice in the campaign's home channel, or in the current channel if that fails."""
    with speaking(campaign.language):
        card = Card(text=str(markdown), colour=Colour.GM, author=campaign.name)
    if not (campaign.home and await reply.host.sender.send(campaign.home, card)):
        await reply.public(card)
