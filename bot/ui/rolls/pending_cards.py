"""The list of /gm pending: what waits on whom, and the difficulties in force."""

from collections.abc import Mapping, Sequence

from bot.records.actions import Post
from bot.records.assaults import Assault
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Character
from bot.records.fights import Fight
from bot.records.places import ELSEWHERE
from bot.records.requests import Call, Contest, Request
from bot.table.core.acts import Visit
from bot.table.rolls import calls, contests
from bot.ui.core.cards import FIELD_LIMIT, Card, Colour
from bot.ui.core.controls import Choice, Tap, Verb, menu, page_buttons
from bot.ui.core.markdown import bold, escape, lines, link, pack, when
from bot.ui.fights import fight_cards
from bot.words import event_words, roll_words
from rules.language import Name, all_of, quoted, say, term

PENDING_PER_PAGE = 10


def label(request: Request) -> str:
    """A request's short name in plain text, such as "Fear call"."""
    first, last = request.seats[0].who.name, request.seats[-1].who.name
    if isinstance(request, Assault):
        return say("{attacker} attacks {victim}", attacker=first, victim=last)
    if isinstance(request, Contest):
        return say("{first} against {second}", first=first, second=last)
    subject = calls.subject(request)
    if isinstance(request, Call):
        return say("{subject} call", subject=Name(subject)) if subject else say("A test call")
    return say("{subject} by {who}", subject=Name(subject), who=first) if subject else say("A test by {who}", who=first)


def pending(visit: Visit, requests: Sequence[Request], posts: Mapping[int, Post | None], page: int, pages: int) -> Card:
    rows, choices = [], []
    for request in requests:
        names = [request.seats[index].who.name for index in contests.awaited(visit.table, request)]
        post, what = posts[request.id], bold(escape(label(request)))
        note = quoted(request.note.text) if request.note else ""
        choices.append(
            Choice(label(request), request.id, " · ".join(filter(None, [str(all_of(names, limit=3)), str(note)])))
        )
        facts = [
            _waits(what, names),
            escape(str(note)),
            _place(visit, request.channel),
            say("due {when}", when=when(request.due, "R")) if isinstance(request, Call) and request.due else "",
            f"[{say('card')}]({link(visit.caller.server, post)})" if post else "",
        ]
        rows.append(" · ".join(filter(None, facts)))
    tap = Tap(Verb.PENDING, visit.table.id)
    fights = [_turn(visit, each) for each in visit.table.all(Fight).values() if each.up and not page]
    settings = pack([_setting(visit, each) for each in visit.table.all(SetDifficulty).values()], FIELD_LIMIT)
    return Card(
        say("Pending"),
        lines(*fights, *rows) or say("Nothing is waiting for anyone."),
        Colour.GM,
        fields=[(say("Difficulties in force"), block) for block in settings if block and not page],
        rows=[
            menu(say("Post a card again"), Tap(Verb.REPOST, visit.table.id), choices),
            page_buttons(tap, page, pages),
        ],
    )


def _waits(what: str, names: Sequence[str]) -> str:
    if not names:
        return say("{what} waits for the GM", what=what)
    return say("{what} waits for {names}", what=what, names=escape(str(all_of(names, limit=5))))


def _place(visit: Visit, place: int) -> str:
    """A mention of a place, unless the caller is in it or it was left behind by an import."""
    return "" if place in (visit.caller.channel, ELSEWHERE) else f"<#{place}>"


def _turn(visit: Visit, fight: Fight) -> str:
    what = bold(say("⚔️ Round {round}", round=fight.round))
    names = [fight_cards.name(visit.table, each) for each in fight.up]
    return " · ".join(filter(None, [_waits(what, names), _place(visit, fight.channel)]))


def _setting(visit: Visit, setting: SetDifficulty) -> str:
    character = visit.table.get(Character, setting.character)
    facts = [
        str(roll_words.difficulty(setting.difficulty)),
        term(setting.subject),
        character.name if character else "",
        str(event_words.LASTS[setting.lasts]),
    ]
    return f"<#{setting.channel}>: {escape(', '.join(filter(None, facts)))}"
