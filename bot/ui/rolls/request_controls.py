"""The buttons and menus under a request: the players' first, the GM's last."""

from bot.records.requests import Request
from bot.table.characters import finding
from bot.table.core.snapshot import Table
from bot.table.rolls import answering, calls, corrections, difficulty, fortune, reveal, seats, single_tests
from bot.ui.core.controls import Box, Button, Choice, Control, Form, Style, Tap, Verb, menu
from bot.ui.fights import attack_cards


def rows(table: Table, request: Request, *, gm: bool) -> list[list[Control]]:
    if not table.id:
        return []  # Outside a server nothing is stored for a button to find.
    if not gm and single_tests.needs_leave(request):
        label = "Check for the GM's answer" if request.ask_gm else "Ask the GM"
        return [[_button(table, request, label, Verb.ASK, style=Style.MAIN)]]

    waiting, players = request.waiting, []
    if request.form == "attack":
        players = attack_cards.buttons(table, request)
    elif request.form == "contest":
        players = _contest_buttons(table, request, gm)
    elif waiting:
        players = _roll_buttons(table, request, waiting, "Roll", answering.ANY_SEAT, request.round, gm)
    if reroll := fortune.reroll_on_offer(table, request, npcs=gm):
        label = f"{table.game.reroll}: reroll"
        players.append(_button(table, request, label, Verb.REROLL, request.round, style=Style.GOOD))
    gms = _gm_buttons(table, request, gm, reroll) if gm or not request.private else []
    buttons = [players + gms] if len(players) + len(gms) <= 3 else [players, gms]
    return [*_menus(table, request), *buttons] if waiting else buttons


def _button(
    table: Table, request: Request, label: str, verb: Verb, *details: str | int, style: Style = Style.QUIET
) -> Control:
    return Button(label, Tap(verb, table.id, request.id, details), style)


def _gm_buttons(table: Table, request: Request, gm: bool, reroll: bool) -> list[Control]:
    found = []
    # On a public card, the button would tell that an NPC is untrained.
    if [index for index in answering.barred(request) if gm or not finding.is_npc(table, request.seats[index].who)]:
        found.append(_button(table, request, "GM: allow untrained", Verb.ALLOW))
    if request.form == "call":
        if request.waiting:
            found.append(_button(table, request, "GM: roll the rest", Verb.REST, request.round))
        for pool, amount in set(calls.consequences_on_offer(request, table.game).values()):
            found.append(_button(table, request, f"GM: {amount:+} {pool}", Verb.CONSEQUENCE))
    if not request.closed and (request.live or request.stalemate or (reroll and request.form == "call")):
        label = "Withdraw" if answering.can_be_withdrawn(request) else "GM: close"
        found.append(_button(table, request, label, Verb.CLOSE))
    if corrections.correctable(request):
        found.append(_button(table, request, "GM: correct", Verb.CORRECT))
    if reveal.has_secrets(request):
        revealing = _button(table, request, "Reveal to everyone", Verb.REVEAL, style=Style.DANGER)
        found.append(revealing if gm else _button(table, request, "GM: view", Verb.VIEW))
    return found


def _roll_buttons(
    table: Table, request: Request, indexes: list[int], label: str, seat: int, round_: int, gm: bool
) -> list[Control]:
    offered = {
        amount
        for index in indexes
        # A GM who wants to boost an NPC does so from their own view of the card.
        if gm or not finding.is_npc(table, request.seats[index].who)
        for amount in seats.boosts_on_offer(table, request.seats[index], apparent=not request.private)
    }
    pool = table.game.boost.pool if table.game.boost else ""
    return [
        Button(
            f"{label} with {amount} {pool}" if amount else label,
            Tap(Verb.ROLL, table.id, request.id, (seat, amount, round_)),
            Style.MAIN,
        )
        for amount in sorted({0, *offered})
    ]


def _contest_buttons(table: Table, request: Request, gm: bool) -> list[Control]:
    again = bool(request.stalemate) and not request.closed
    found = []
    for index in (0, 1) if again else request.waiting:
        label = f"Roll{' again' * again}: {request.seats[index].who.name}"
        found += _roll_buttons(table, request, [index], label, index, request.round + again, gm)
    if 1 in request.waiting:
        found.append(_button(table, request, "Decline", Verb.DECLINE))
    if request.undecided:
        for label, choice in (("Stalemate", "stalemate"), ("Re-roll", "reroll")):
            found.append(_button(table, request, label, Verb.RULE, choice, request.round))
    return found


def _menus(table: Table, request: Request) -> list[list[Control]]:
    waiting, game = [request.seats[index] for index in request.waiting], table.game
    # A menu that several people share shows nobody's choice.
    chosen = waiting[0].attempt if len(request.seats) == 1 else None
    stats = game.stats().suggest("") if any(seat.picks_stat for seat in waiting) else []
    stat_options = [Choice(stat, stat, chosen=bool(chosen and chosen.stat == stat)) for stat in stats]
    talent_options = [
        Choice(talent, talent, hint, chosen=bool(chosen and talent in chosen.talents))
        for talent, hint in answering.talents_on_offer(table, request).items()
    ]
    return [
        menu("Which stat did the GM name?", Tap(Verb.STAT, table.id, request.id), stat_options),
        menu(
            "Does a talent apply?",
            Tap(Verb.TALENT, table.id, request.id),
            talent_options,
            0,
            game.talent_limit,
        ),
    ]


def correction_form(table: Table, request: Request, indexes: list[int]) -> Form:
    choices = [Choice(request.seats[index].who.name, index) for index in indexes]
    example = ", ".join(difficulty.describe(each) for each in list(table.game.difficulties.values())[2:5])
    boxes = [
        *([Box("seat", "Whose roll?", options=choices)] if len(indexes) > 1 else []),
        Box("diff", "New difficulty (empty keeps it)", example=f"A name or a number: {example}", limit=40),
        Box("mod", "New modifier (empty keeps it, 0 removes it)", example="+10", limit=10),
        Box("reason", "Reason", limit=200),
    ]
    return Form("Correct the target, keep the die", Tap(Verb.CORRECTED, table.id, request.id, (indexes[0],)), boxes)
