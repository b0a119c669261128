"""The list of /gm pending: what waits on whom, and the difficulties in force."""

from collections.abc import Mapping, Sequence

from bot.records.actions import Post
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Character
from bot.records.requests import Request
from bot.table.core.acts import Visit
from bot.table.rolls import calls, difficulty
from bot.ui.core.cards import FIELD_LIMIT, Card, Colour
from bot.ui.core.controls import Choice, Tap, Verb, menu, page_buttons
from bot.ui.core.markdown import bold, escape, lines, link, pack, when
from bot.words import wording
from rules.names import listed

PENDING_PER_PAGE = 10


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
        [Choice(label(each), each.id) for each in requests],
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
