"""A private word for someone whose command has probably not reached what they meant it to."""

from bot.records.campaigns import SetDifficulty
from bot.records.characters import Character
from bot.records.requests import Call, Request, SingleTest
from bot.table.characters import finding
from bot.table.core import backstage
from bot.table.core.acts import Act, Visit
from bot.table.rolls import calls
from bot.ui.core.cards import Card, notice
from bot.ui.core.markdown import escape, link
from rules.language import Name, all_of, say


def outside_the_campaign(visit: Visit) -> Card | None:
    """For a user in a default campaign that nobody plays, the way to the campaign that is theirs."""
    server_state, table, user = visit.server_state, visit.table, visit.caller.user
    if table.id != visit.caller.server or table.index.by_owner or table.campaign.given or table.campaign.gms:
        return None
    for other in (each for each in server_state.tables.values() if each.id != table.id):
        name = other.campaign.name
        if Visit(visit.caller, server_state, other, visit.store).gm:
            return notice(
                say(
                    "This channel is not part of {name}, so that went to the server's default campaign. "
                    "To play {name} here, pick it in /campaign bind, and then do that again.",
                    name=name,
                )
            )
        if finding.owned_by(other, user):
            return notice(say("This channel is not part of {name}. Use one of that campaign's channels.", name=name))
    return None


async def difficulty_backstage(act: Act) -> Card | None:
    """For a GM who has set a difficulty where no player rolls, the place where they do."""
    if not act.table.get(SetDifficulty, act.id) or not (stages := await backstage.front_stages(act)):
        return None
    places = " ".join(f"<#{each}>" for each in list(stages.values())[:5])
    return Card(text=say("That binds only rolls in this channel. For the players', set it in {places}.", places=places))


async def beside_the_mark(act: Act, request: Request) -> Card | None:
    """What the maker of a new test or call may have overlooked, if anything."""
    if isinstance(request, Call):
        return _out_of_sight(act, request)
    if isinstance(request, SingleTest) and act.owns(request.seats[0].who):
        return await _call_still_waiting(act, request)
    return None


def _out_of_sight(act: Act, call: Call) -> Card | None:
    waiting = (act.table.get(Character, call.seats[index].who.character) for index in call.waiting)
    played = [each for each in waiting if each and each.owner not in (0, act.caller.user)]
    if not (names := [each.name for each in played if act.sight.shuts_out(call.channel, each.owner)]):
        return None
    return notice(
        say(
            "This channel is closed to whoever plays {names}, so they will not see the call. "
            "Use /gm undo and call where they play, or roll for them under GM….",
            names=all_of(names, limit=5),
        )
    )


async def _call_still_waiting(act: Act, test: SingleTest) -> Card | None:
    [seat] = test.seats
    for call in act.table.all(Request).values():
        if not isinstance(call, Call) or call.private or not act.can_see(call.channel):
            continue
        called = (call.seats[index] for index in call.waiting)
        if any(each.who.is_(seat.who) and each.attempt.subject == seat.attempt.subject for each in called):
            text = say(
                "That was a separate roll. The {subject} call still waits for {who}: tap Roll on its card.",
                subject=Name(calls.subject(call)),
                who=seat.who.name,
            )
            post = await act.store.post(act.table.id, call.id)
            return Card(
                text=escape(text) + (f" [{say('Go to the card')}]({link(act.caller.server, post)})" if post else "")
            )
    return None
