"""The form in which a GM corrects a roll, a blow or a spell."""

from bot.records.assaults import Assault, Hazard, Spellcasting
from bot.records.requests import Request
from bot.table.core.snapshot import Table
from bot.table.rolls import corrections
from bot.table.rolls.corrections import Part
from bot.ui.core.controls import PER_FORM, PER_MENU, Box, Choice, Form, Tap, Verb
from bot.words import roll_words
from rules.language import Name, say, term


def form(table: Table, request: Request) -> Form:
    """The boxes that apply to this request."""
    parts = corrections.correctable(request)
    choices = [Choice(_label(request, part), str(part)) for part in parts[:PER_MENU]]
    steps = list(table.game.difficulties.by_name.values())[2:5]
    example = say("A name or a number: {examples}", examples=tuple(map(roll_words.difficulty, steps)))
    modifier = Box("mod", say("New modifier (empty keeps it, 0 removes it)"), example="+10", limit=10)
    boxes = [Box("seat", say("Whose roll?"), options=choices, required=True)] * (len(parts) > 1)
    if isinstance(request, Spellcasting):
        boxes += [Box("number", say("New casting number (empty keeps it)"), limit=2), modifier]
        if request.seats[-1].roll:
            boxes.append(Box("diff", say("New difficulty for Channelling"), example=example, limit=40))
    elif isinstance(request, Hazard):
        boxes.append(Box("number", say("New damage (empty keeps it)"), limit=40))
    else:
        boxes += [Box("diff", say("New difficulty (empty keeps it)"), example=example, limit=40), modifier]
    if isinstance(request, Assault) and request.blows and table.game.combat and table.game.combat.locations:
        locations = [Choice(term(each), each) for each in table.game.combat.locations]
        boxes.append(Box("location", say("Where it lands (empty keeps it)"), options=locations))
    boxes.append(Box("reason", say("Reason"), limit=200))
    tap = Tap(Verb.CORRECTED, table.id, request.id, (str(parts[0]),))
    return Form(say("Correct it, and keep the dice"), tap, boxes[:PER_FORM])


def _label(request: Request, part: Part) -> str:
    seat = request.seats[part.seat]
    if part.gate and seat.gate:
        return say("{who}, {subject}", who=seat.who.name, subject=Name(seat.gate.target.subject))
    if isinstance(request, Hazard):
        return request.defender(part.seat // 2).who.name
    if not isinstance(request, Assault) or len(request.blows) < 2:
        return seat.who.name
    attacker, victim = request.attacker(part.seat // 2).who.name, request.defender(part.seat // 2).who.name
    if part.seat % 2:
        return say(
            "{number}. {victim} defends against {attacker}", number=part.seat // 2 + 1, victim=victim, attacker=attacker
        )
    return say("{number}. {attacker} attacks {victim}", number=part.seat // 2 + 1, attacker=attacker, victim=victim)
