"""The card of a test, a call or an opposed test, drawn either for everyone or for a GM alone."""

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.records.remarks import SetByGm
from bot.records.requests import Call, Contest, Effect, Request, Seat, SingleTest
from bot.table.characters import finding
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.table.rolls import calls, seats
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, lines, quotation, when
from bot.ui.fights import attack_cards
from bot.ui.rolls import request_controls, seat_lines
from bot.words import roll_words
from rules.language import Message, Name, Plural, all_of, say, say_plural, term
from rules.targets import DIFFICULTY, MODIFIERS

_FOOTERS = {
    "secret": Message("Secret: only the roller and the GMs know of this."),
    "hidden": Message("Hidden: only the GMs know the targets."),
    "blind": Message("Blind: only the GMs know that this happened."),
}


def draw(table: Table, request: Request, *, gm: bool = False) -> Card:
    card = _body(table, request, gm)
    rows = request_controls.rows(table, request, gm=gm)
    return replace(card, rows=rows, footer=str(_FOOTERS.get(request.visibility, card.footer)))


def _body(table: Table, request: Request, gm: bool) -> Card:
    match request:
        case Assault():
            return attack_cards.body(table, request, gm)
        case Contest():
            return _contest(table, request, gm)
        case Call():
            return _call(table, request, gm)
    assert isinstance(request, SingleTest)
    return _test(table, request, gm)


def _test(table: Table, request: SingleTest, gm: bool) -> Card:
    game, seat = table.game, request.seats[0]
    veiled, subject = seat.veiled and not gm, seat_lines.subject(seat)
    colour, working = Colour.WAITING, seat_lines.working(seat, veiled)
    if seat.state == "waiting":
        title = subject if veiled else f"{subject}: {seat_lines.state(game, seat, veiled)[1]}"
        text = [say("Pick the stat that the GM names, then roll.") * seats.lacks_stat(game, seat), *working]
    elif seat.roll and not seat.stopped:
        result = seat.roll.result
        title = f"{seat_lines.icon(result)} {subject}: {roll_words.verdict(game, result, veiled)}"
        die = say("Rolled {die}", die=roll_words.die(result, veiled, bold)) if result.face is not None else ""
        colour, text = (
            seat_lines.COLOURS[result.success],
            [die + seat_lines.marks(game, seat, veiled), *working],
        )
    else:
        title = say("{subject}: not attempted", subject=subject)
        colour = Colour.WAITING if request.ask_gm else Colour.FAILURE
        text = [escape(roll_words.stop(seat.stopped, seat.who)), say("The GM has been asked.") * request.ask_gm]
    character, who = table.get(Character, seat.who.character), seat.who.name
    return Card(
        title,
        lines(
            quotation(people.note_text(table, request.note)),
            seat_lines.gate(game, seat, veiled),
            *text,
            *_effects(table, request, gm),
        ),
        colour,
        say("{healer} tends to {patient}", healer=who, patient=request.patient.name) if request.patient else who,
        character.sheet.details.get("portrait", "") if character else "",
    )


def _effects(table: Table, request: Request, gm: bool) -> list[str]:
    return [_effect(each, veiled=not gm and finding.is_npc(table, each.who)) for each in request.effects]


def _effect(effect: Effect, *, veiled: bool) -> str:
    who = escape(effect.who.name)
    if veiled:
        return say("{who}: {pool} changed", who=who, pool=Name(effect.pool))
    change = f"{who}: {term(effect.pool)} {effect.after - effect.amount} → {bold(str(effect.after))}"
    return say("{change} (kept from the player until revealed)", change=change) if effect.withheld else change


def _call(table: Table, request: Call, gm: bool) -> Card:
    game, subject, alone = table.game, term(calls.subject(request)), len(request.seats) == 1
    shown = [seat for seat in request.seats if gm or not seat.veiled]
    # What holds for everyone who rolls is said once, and anything else on each one's own line.
    rolling = [seat for seat in shown if seat.state != "out"]
    each_ones = [_conditions_of(seat) for seat in rolling]
    shared = [said for said in each_ones[0] if all(said in own for own in each_ones)] if rolling else []
    heading, rows = [] if alone else shared, []
    for seat in request.seats:
        rows.append(_call_line(table, request, seat, seat not in shown, subject))
        if alone:
            rows += seat_lines.working(seat, not shown)
        elif seat in rolling and (own := [said for said in _conditions_of(seat) if said not in shared]):
            rows.append(f"↳ {' · '.join(own)}")
    title = escape(subject or say("d{sides} test", sides=game.sides))
    return Card(
        say("{subject}: extended test", subject=title) if request.needed else title,
        "\n\n".join(
            filter(
                None,
                [
                    lines(quotation(people.note_text(table, request.note)), *heading),
                    lines(*rows),
                    lines(_summary(request), _due(request), *_effects(table, request, gm)),
                ],
            )
        ),
        Colour.WAITING if request.waiting else _call_colour(request),
        say("The GM calls for"),
    )


def _conditions_of(seat: Seat) -> list[str]:
    """What makes a seat's target differ from the number on its sheet."""
    target = seat.roll.result.target if seat.roll and seat.state != "waiting" else seat.target
    explained = {each.difficulty.term for each in seat.remarks if isinstance(each, SetByGm)}
    said = [term(seat.attempt.stat)]
    said += [roll_words.sum_of(target.terms[:1])] if target.terms and not target.trained else []
    said += [roll_words.terms([each]) for each in target.terms if each.kind in _SET_BY_THE_GM and each not in explained]
    remarks = [f"*{escape(str(roll_words.remark(remark)))}*" for remark in seat.remarks]
    return [*map(escape, filter(None, said)), *remarks]


_SET_BY_THE_GM = (DIFFICULTY, *MODIFIERS)


def _due(request: Call) -> str:
    if not request.due or not request.waiting:
        return ""
    time, relative = when(request.due), when(request.due, "R")
    if request.overdue == "roll":
        return say("Due {time} ({relative}). Whoever is missing then is rolled for.", time=time, relative=relative)
    return say("Due {time} ({relative}). Whoever is missing then is skipped.", time=time, relative=relative)


def _call_line(table: Table, request: Call, seat: Seat, veiled: bool, subject: str) -> str:
    game = table.game
    icon, state = seat_lines.state(game, seat, veiled)
    own = f" ({seat_lines.subject(seat)})" if roll_words.subject(seat.target) != subject and seat.target.subject else ""
    if seat.attempt.talents and not veiled:
        talents = escape(str(all_of(list(map(Name, seat.attempt.talents)))))
        state = say("{result}, with {talents}", result=state, talents=talents)
    if request.needed and seat.state == "waiting" and seat.roll:
        state = lines(state, say("Last attempt: {result}", result=seat_lines.rolled(game, seat, veiled)))
    if seat.roll and seat.gate:
        first, die = Name(seat.gate.target.subject), roll_words.die(seat.gate, veiled)
        state = say("{result}, after passing {test} with {die}", result=state, test=first, die=die)
    return f"{icon} {seat_lines.name(seat)}{own}: {state}"


def _progress(request: Call) -> str:
    """How far an extended test has come."""
    needed, successes = request.needed, request.successes
    attempts = Plural("{count} attempt", "{count} attempts", sum(seat.tries for seat in request.seats))
    if successes >= needed:
        told = say_plural(
            "Complete: {successes} of {count} success in {attempts}.",
            "Complete: {successes} of {count} successes in {attempts}.",
            needed,
            successes=successes,
            attempts=attempts,
        )
    elif request.waiting:
        told = say_plural(
            "{successes} of {count} success in {attempts} so far.",
            "{successes} of {count} successes in {attempts} so far.",
            needed,
            successes=successes,
            attempts=attempts,
        )
    else:
        told = say_plural(
            "Stopped at {successes} of {count} success in {attempts}.",
            "Stopped at {successes} of {count} successes in {attempts}.",
            needed,
            successes=successes,
            attempts=attempts,
        )
    return f"{told} {_missing(request)}" if request.waiting else bold(told)


def _summary(request: Call) -> str:
    if request.needed:
        return _progress(request)
    if request.waiting:
        return _missing(request)
    tried = [seat for seat in request.seats if seat.state == "done" and seat.result.success is not None]
    if len(request.seats) > 1 and tried:
        return bold(
            say_plural(
                "{count} of {tried} succeeded.", "{count} of {tried} succeeded.", request.successes, tried=len(tried)
            )
        )
    return say("Closed.") * request.closed


def _missing(request: Request) -> str:
    names = all_of([request.seats[index].who.name for index in request.waiting], limit=20)
    return say("Waiting for {names}.", names=escape(str(names)))


def _call_colour(request: Call) -> Colour:
    if request.needed:
        return seat_lines.COLOURS[request.successes >= request.needed]
    outcomes = {seat.result.success for seat in request.seats if seat.state == "done"}
    return seat_lines.COLOURS[outcomes.pop()] if len(outcomes) == 1 else Colour.PLAIN


def _contest(table: Table, request: Contest, gm: bool) -> Card:
    game, sides = table.game, []
    for seat in request.seats:
        veiled = seat.veiled and not gm
        icon, state = seat_lines.state(game, seat, veiled)
        gate = seat_lines.gate(game, seat, veiled) if seat.roll else ""
        heading = f"{icon} {escape(seat.who.name)}, {seat_lines.subject(seat)}"
        sides.append((heading, lines(gate, state[0].upper() + state[1:], *seat_lines.working(seat, veiled))))
    title, colour, status = _contest_status(request)
    progress = [say("Round {round}", round=request.round)] * (request.round > 1)
    if request.rerolls:
        progress.append(say_plural("After {count} re-roll", "After {count} re-rolls", request.rerolls))
    return Card(
        title,
        lines(quotation(people.note_text(table, request.note)), status),
        colour,
        say("Opposed test"),
        fields=sides,
        footer=". ".join(progress),
    )


def _contest_status(request: Contest) -> tuple[str, Colour, str]:
    first, second = (escape(seat.who.name) for seat in request.seats)
    against = say("{first} against {second}", first=first, second=second)
    if request.winner is not None:
        return say("🏆 {winner} wins", winner=(first, second)[request.winner]), Colour.SUCCESS, ""
    if request.closed:
        return against, Colour.PLAIN, say("Closed with no winner.")
    if request.stalemate:
        return say("Stalemate"), Colour.PLAIN, say("Neither gains the advantage. Both can roll again next round.")
    if request.undecided:
        return say("No winner yet"), Colour.GM, say("The GM chooses a stalemate or a re-roll.")
    return (
        against,
        Colour.WAITING,
        say("Both dice are shown once both sides have tapped Roll."),
    )
