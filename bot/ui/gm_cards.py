"""What a GM looks up: the campaign, what is pending, and the secrets."""

from collections.abc import Mapping, Sequence

from bot.records.actions import Post
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Character
from bot.records.entries import Entry
from bot.records.requests import Request
from bot.table import calls, cast, difficulty, wording
from bot.table.acts import Visit
from bot.ui import entry_cards
from bot.ui.cards import FIELD_LIMIT, Card, Colour
from bot.ui.controls import Tap, Verb, menu, option, page_buttons
from bot.ui.text import bold, escape, lines, link, mention, pack, when
from rules.names import listed

PENDING_PER_PAGE = 10
_UNDECIDED = {"ask": "the GM chooses", "stalemate": "a stalemate", "reroll": "a re-roll"}


def campaign(visit: Visit, heading: str = "") -> Card:
    table, venue = visit.table, visit.venue
    settings = table.campaign
    gms = [*map(mention, settings.gms), *(mention(role, role=True) for role in settings.gm_roles)]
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
    return Card(escape(settings.name), lines(*text), Colour.GM, heading)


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


def secrets(visit: Visit, cards: Sequence[Sequence[Entry]]) -> Card:
    rows = [
        f"{when(entries[0].at, 'R')} {entry_cards.line(visit.table, entries[-1], visit.viewer)}"
        + f" And {len(entries) - 1} more on this card." * (len(entries) > 1)
        for entries in cards
    ]
    choices = [
        option(wording.sentence(entries[-1], visit.game, visit.viewer, lambda *_: ""), entries[0].card)
        for entries in cards
    ]
    text = lines(*rows) or "Nothing has been rolled out of sight."
    return Card(
        "Secrets",
        text,
        Colour.GM,
        rows=[menu("Open a card, to read or reveal it", Tap(Verb.VIEW, visit.table.id), choices)],
    )
