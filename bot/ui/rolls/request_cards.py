"""The card of a test, a call or an opposed test, drawn either for everyone or for a GM alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.records.remarks import SetByGm
from bot.records.requests import Call, Contest, Effect, Request, Seat, SingleTest
from bot.table.characters import finding
from bot.table.core import people
from bot.table.core.snapshot import Table
from bot.table.rolls import calls, contests, seats
from bot.ui.core.cards import Card, Colour
from bot.ui.core.markdown import bold, escape, lines, quotation, when
from bot.ui.fights import attack_cards
from bot.ui.rolls import request_controls, seat_lines
from bot.words import roll_words
from rules.games import phrase
from rules.language import Message, Name, Plural, all_of, labelled, say, say_plural, term
from rules.ruleset import Ruleset
from rules.targets import DIFFICULTY, LASTING, MODIFIERS, NAMED

_FOOTERS = {
    "secret": Message("Secret: only the roller and the GMs know of this."),
    "hidden": Message("Hidden: only the GMs know the targets."),
    "blind": Message("Blind: only the GMs know that this happened."),
}


def draw(
    table: Table, request: Request, *, gm: bool = False, alone: bool = False, reroll_has_lapsed: bool = False
) -> Card:
    """A request's card. Only the log can tell that a reroll has lapsed, so a card drawn again is told."""
    with table.in_public(unless=gm or alone):
        table = table.seen_from(request.channel)
        card = _body(table, request, gm)
        rows = request_controls.rows(table, request, gm=gm, alone=alone, reroll_has_lapsed=reroll_has_lapsed)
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
    colour, working, setback = (
        Colour.WAITING,
        seat_lines.working(seat, veiled),
        seat_lines.setback(table, request, seat),
    )
    if seat.state == "waiting":
        aim = seat_lines.state(game, seat, veiled)[1] + seat_lines.source(seat.target, veiled)
        title = subject if veiled else labelled(subject, aim)
        pick = say("Pick the stat that the GM names, then roll.") * seats.lacks_stat(game, seat)
        text = [*working, seat_lines.warning(table, request, seat, gm=gm), pick]
    elif seat.roll and not seat.stopped:
        result = seat.roll.result
        title = labelled(f"{seat_lines.icon(result)} {subject}", roll_words.verdict(game, result, veiled))
        die = f"🎲 {roll_words.die(result, veiled, bold)}" if result.face is not None else ""
        die += seat_lines.source(result.target, veiled) + seat_lines.marks(game, seat, veiled)
        colour, text = seat_lines.COLOURS[result.success], [die.strip(), *working, setback]
    else:
        title = say("{subject}: not attempted", subject=subject)
        colour = Colour.WAITING if request.ask_gm else Colour.FAILURE
        why = setback or escape(roll_words.stop(seat.stopped, seat.who))
        text = [why, _others_trained(table, seat), say("The GM has been asked.") * request.live]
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


def _others_trained(table: Table, seat: Seat) -> str:
    """Who could try what a player's character may not."""
    if not seats.is_barred(seat) or finding.is_npc(table, seat.who):
        return ""
    return escape(str(seats.who_is_trained(table, seat.attempt.subject)))


def _effects(table: Table, request: Request, gm: bool) -> list[str]:
    return [_effect(each, veiled=not gm and finding.is_npc(table, each.who)) for each in request.effects]


def _effect(effect: Effect, *, veiled: bool) -> str:
    who = escape(effect.who.name)
    if veiled:
        return say("{who}: {pool} changed", who=who, pool=Name(effect.pool))
    change = labelled(who, f"{term(effect.pool)} {effect.after - effect.amount} → {bold(str(effect.after))}")
    return say("{change} (kept from the player until revealed)", change=change) if effect.withheld else change


def _call(table: Table, request: Call, gm: bool) -> Card:
    game, subject, alone = table.game, term(calls.subject(request)), len(request.seats) == 1
    shown = [seat for seat in request.seats if gm or not seat.veiled]
    # What holds for everyone who rolls is said once, and anything else on each one's own line.
    rolling = [seat for seat in shown if seat.state != "out"]
    each_ones = [_conditions_of(seat) for seat in rolling]
    shared = [said for said in each_ones[0] if all(said in own for own in each_ones)] if rolling else []
    heading, rows = [] if alone else shared, []
    for seat in _in_order(game, request):
        rows.append(_call_line(table, request, seat, seat not in shown, subject))
        if alone:
            rows += seat_lines.working(seat, not shown)
        elif seat in rolling and (own := [said for said in _conditions_of(seat) if said not in shared]):
            rows.append(f"↳ {' · '.join(own)}")
        warning = seat_lines.warning(table, request, seat, gm=gm, with_target=alone)
        if said := warning or seat_lines.setback(table, request, seat):
            rows.append(said if alone else f"↳ {said}")
    title = escape(subject or say("d{sides} test", sides=game.sides))
    return Card(
        say("{subject}: extended test", subject=title) if request.needed else title,
        "\n\n".join(
            filter(
                None,
                [
                    lines(quotation(people.note_text(table, request.note)), *heading),
                    lines(*rows),
                    lines(
                        _summary(request), deadline(request), *_effects(table, request, gm), _threshold(table, request)
                    ),
                ],
            )
        ),
        Colour.WAITING if request.waiting else _call_colour(request),
        say("The GM calls for"),
    )


def _threshold(table: Table, request: Call) -> str:
    """Why the rules have made a call by themselves, and what comes of failing it."""
    if not (rule := calls.threshold_of(table, request)):
        return ""
    affliction = escape(str(phrase(rule.affliction).of(who=request.seats[0].who.name)))
    if request.effects:
        return affliction
    if calls.consequences_on_offer(table, request):
        return say("If the GM agrees: {consequence}", consequence=affliction)
    return say("Called because {pool} reached {level}.", pool=Name(rule.pool), level=request.threshold)


def _in_order(game: Ruleset, request: Call) -> Sequence[Seat]:
    """The seats as they were called or, if they were rolled blind, the best result first."""

    def merit(seat: Seat) -> tuple[object, ...]:
        result = seat.result
        margin = 0 if result.face is None else result.target.value - result.face
        return bool(seat.roll), result.success is not False, game.standing(result), result.face is not None, margin

    was_blind = request.visibility == "blind" or any(seat.asked.unseen for seat in request.seats)
    return sorted(request.seats, key=merit, reverse=True) if was_blind else request.seats


def _conditions_of(seat: Seat) -> list[str]:
    """What makes a seat's target differ from the number on its sheet."""
    target = seat_lines.shown_target(seat)
    explained = {each.difficulty.term for each in seat.remarks if isinstance(each, SetByGm)}
    added = [each for each in target.terms[1:] if each.kind in _EXPLAINED and each.name not in seat.attempt.talents]
    said = [term(seat.attempt.stat)]
    said += [roll_words.label(target.terms[0])] if target.terms and not target.trained else []
    said += [roll_words.terms([each]) for each in added if each not in explained]
    remarks = [f"*{escape(str(roll_words.remark(remark)))}*" for remark in seat.remarks]
    return [*map(escape, filter(None, said)), *remarks]


_EXPLAINED = (DIFFICULTY, *MODIFIERS, LASTING, NAMED)
"""The kinds of term that a group's card names."""


def deadline(request: Call) -> str:
    """When a call is due and what happens then. Empty if nothing is."""
    if not request.due or not request.waiting:
        return ""
    time, relative = when(request.due), when(request.due, "R")
    if request.overdue == "roll":
        return say("Due {time} ({relative}). Whoever is missing then is rolled for.", time=time, relative=relative)
    return say("Due {time} ({relative}). Whoever is missing then is skipped.", time=time, relative=relative)


def _call_line(table: Table, request: Call, seat: Seat, veiled: bool, subject: str) -> str:
    game = table.game
    icon, state = seat_lines.state(game, seat, veiled)
    if len(request.seats) == 1 and seat.state == "waiting":
        state += seat_lines.source(seat.target, veiled)
    own = f" ({seat_lines.subject(seat)})" if roll_words.subject(seat.target) != subject and seat.target.subject else ""
    if seat.attempt.talents and not veiled:
        talents = escape(str(all_of(list(map(Name, seat.attempt.talents)))))
        state = say("{result}, with {talents}", result=state, talents=talents)
    if request.needed and seat.state == "waiting" and seat.roll:
        state = lines(state, say("Last attempt: {result}", result=seat_lines.rolled(game, seat, veiled)))
    if seat.roll and seat.gate:
        first, die = Name(seat.gate.target.subject), roll_words.die(seat.gate, veiled)
        state = say("{result}, after passing {test} with {die}", result=state, test=first, die=die)
    return labelled(f"{icon} {seat_lines.name(seat)}{own}", state)


def progress(request: Call) -> str:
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
        return progress(request)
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
    sides = [_side(table, request, seat, gm) for seat in request.seats]
    title, colour, status = _contest_status(table, request)
    rounds = [say("Round {round}", round=request.round)] * (request.round > 1)
    if request.rerolls:
        rounds.append(say_plural("After {count} re-roll", "After {count} re-rolls", request.rerolls))
    return Card(
        title,
        lines(quotation(people.note_text(table, request.note)), status),
        colour,
        say("Opposed test"),
        fields=sides,
        footer=". ".join(rounds),
    )


def _side(table: Table, request: Contest, seat: Seat, gm: bool) -> tuple[str, str]:
    """One side of an opposed test, as a field."""
    game, veiled = table.game, seat.veiled and not gm
    target, is_ready = seat_lines.shown_target(seat), contests.is_as_good_as_ready(table, request, seat)
    icon, state = seat_lines.state(game, seat, veiled)
    if seat.state == "ready" or (is_ready and not request.closed):
        icon, state = (
            seat_lines.READY,
            say("ready") if veiled else say("ready, {target}", target=roll_words.aim(target)),
        )
    if seat.roll and not seat.stopped:
        state = seat_lines.outcome(game, seat.result, veiled)
    if not seat.stopped:
        state += seat_lines.source(target, veiled) + seat_lines.marks(game, seat, veiled)
    return f"{icon} {escape(seat.who.name)}, {seat_lines.subject(seat)}", lines(
        seat_lines.gate(game, seat, veiled) if seat.roll else "",
        state if target.method == "total" and seat.state == "waiting" and not veiled else state[0].upper() + state[1:],
        *([] if seat.stopped else seat_lines.working(seat, veiled)),
        seat_lines.warning(table, request, seat, gm=gm),
        seat_lines.setback(table, request, seat),
    )


def _contest_status(table: Table, request: Contest) -> tuple[str, Colour, str]:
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
    if not contests.awaited(table, request):
        return against, Colour.WAITING, say("Waiting for the GM.")
    return against, Colour.WAITING, say("Both dice are rolled once both sides are ready.")
