"""What a GM looks up: the campaign, what is pending, and the secrets."""

from collections.abc import Mapping, Sequence

from bot.records.actions import Post
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Character
from bot.records.entries import Entry
from bot.records.requests import Request
from bot.table import calls, cast, difficulty, people, wording
from bot.table.acts import Visit
from bot.table.undo import Unconfirmed
from bot.ui import entry_cards
from bot.ui.cards import FIELD_LIMIT, Card, Colour
from bot.ui.controls import Style, Tap, Verb, button, menu, option, page_buttons
from bot.ui.text import bold, escape, lines, link, pack, when
from rules.names import listed

PENDING_PER_PAGE = 10
CONFIRMED = "sure"
_UNDECIDED = {"ask": "the GM chooses", "stalemate": "a stalemate", "reroll": "a re-roll"}


def campaign(visit: Visit, heading: str = "", obstacle: str = "") -> Card:
    """A campaign's settings. `obstacle` is why the bot cannot post here by itself, which its GM should know."""
    table, venue = visit.table, visit.venue
    settings = table.campaign
    gms = [entry_cards.person(table, user) for user in settings.gms]
    gms += [f"the role {entry_cards.person(table, role, role=True)}" for role in settings.gm_roles]
    bindings = venue.server.bindings
    places = [f"<#{place}>" for place, bound in bindings.items() if bound == table.id]
    places += ["wherever no other campaign is"] * (table.id == venue.server.id)
    party = escape(listed([each.name for each in cast.party(table)], "and", 20))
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


def label(request: Request) -> str:
    first, last = request.seats[0], request.seats[-1]
    if request.form == "attack":
        return f"{first.who.name} attacks {last.who.name}"
    if request.form == "contest":
        return f"{first.who.name} against {last.who.name}"
    return f"{calls.subject(request) or 'A test'} {'call' if request.form == 'call' else 'by ' + first.who.name}"


def pending(visit: Visit, requests: Sequence[Request], posts: Mapping[int, Post | None], page: int, pages: int) -> Card:
    rows = []
    for request in requests:
        names = [request.seats[index].who.name for index in request.waiting]
        post = posts[request.id]
        facts = [
            f"{bold(escape(label(request)))} waits for {escape(listed(names, 'and', 5)) or 'the GM'}",
            f"due {when(request.due, 'R')}" if request.due else "",
            f"[card]({link(visit.caller.server, post)})" if post else "",
        ]
        rows.append(" · ".join(filter(None, facts)))
    tap = Tap(Verb.PENDING, visit.table.id)
    choices = menu(
        "Post a card again",
        Tap(Verb.REPOST, visit.table.id),
        [option(label(each), each.id) for each in requests],
    )
    settings = pack([_setting(visit, each) for each in visit.table.all(SetDifficulty).values()], FIELD_LIMIT)
    return Card(
        "Pending",
        lines(*rows) or "Nothing is waiting for anyone.",
        Colour.GM,
        fields=[("Difficulties in force", block) for block in settings if block and not page],
        rows=[choices, page_buttons(tap, page, pages)],
    )


def _setting(visit: Visit, setting: SetDifficulty) -> str:
    character = visit.table.get(Character, setting.character)
    facts = [
        difficulty.describe(setting.difficulty),
        setting.subject,
        character.name if character else "",
        wording.LASTS[setting.lasts],
    ]
    return f"<#{setting.channel}>: {escape(', '.join(filter(None, facts)))}"


def secrets(visit: Visit, cards: Sequence[tuple[Entry, int]], page: int, *, more: bool) -> Card:
    """A page of secret cards, each given as its last roll and its number of rolls."""
    table = visit.table
    rows = [
        f"{when(last.at, 'R')} {entry_cards.line(table, last, visit.viewer)}"
        + f" And {rolls - 1} more on this card." * (rolls > 1)
        for last, rolls in cards
    ]
    choices = [option(people.sentence(table, last, visit.viewer), last.card) for last, _ in cards]
    turns = [
        button(label, Tap(Verb.SECRETS, table.id, 0, (to,)), disabled=not possible)
        for label, to, possible in (("Previous", page - 1, page > 0), ("Next", page + 1, more))
    ]
    return Card(
        "Secrets",
        lines(*rows) or "Nothing has been rolled out of sight.",
        Colour.GM,
        footer="Secret and blind rolls come first, then those with hidden numbers." * (more or page > 0),
        rows=[menu("Open a card, to read or reveal it", Tap(Verb.VIEW, table.id), choices), turns * (more or page > 0)],
    )


def ask_to_undo(visit: Visit, asked: Unconfirmed) -> Card:
    """The question before an undo that would pass over something later, or remove a character."""
    table, skipped, text = visit.table, asked.skipped, []
    if isinstance(skipped, Entry):
        text.append(f"The latest action cannot be undone: {entry_cards.line(table, skipped, visit.viewer)}")
    elif skipped:
        text.append(f"The latest card, {escape(label(skipped))}, has no die to take back.")
    text.append(f"{'Before it' if skipped else 'To be undone'}: {entry_cards.line(table, asked.entry, visit.viewer)}")
    if asked.removed:
        played = [
            escape(each.name) + (f" (played by {entry_cards.person(table, each.owner)})" if each.owner else "")
            for each in asked.removed
        ]
        text.append(f"⚠️ Undoing that {bold('removes')} {listed(played, 'and')} from the campaign, for good.")
    names = listed([each.name for each in asked.removed], "and", 3)
    undo = button(
        f"Undo, and remove {names}" if names else "Undo that",
        Tap(Verb.UNDO, table.id, asked.action, (CONFIRMED,)),
        Style.DANGER if names else Style.MAIN,
    )
    return Card("Undo?", lines(*text), Colour.GM, rows=[[undo, button("Cancel", Tap(Verb.CANCEL, table.id))]])
