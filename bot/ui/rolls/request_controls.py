"""The buttons and menus under a request: the players' first, the GM's last."""

from bot.records.assaults import Assault
from bot.records.requests import Call, Contest, Request, SingleTest
from bot.table.characters import finding
from bot.table.core.snapshot import Table
from bot.table.rolls import answering, calls, corrections, fortune, reveal, seats, single_tests
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.fights import attack_cards
from rules.language import Message, Name, say, term

_Labels = tuple[Message, Message]
"""A roll button's label without a boost, and with one."""
_ROLL = Message("Roll"), Message("Roll with {amount} {pool}")
_ROLL_SIDE = Message("Roll: {who}"), Message("Roll: {who} with {amount} {pool}")
_ROLL_SIDE_AGAIN = Message("Roll again: {who}"), Message("Roll again: {who} with {amount} {pool}")


def rows(table: Table, request: Request, *, gm: bool) -> list[list[Control]]:
    if not table.id:
        return []  # Outside a server nothing is stored for a button to find.
    if not gm and isinstance(request, SingleTest) and single_tests.needs_leave(request):
        label = say("Check for the GM's answer") if request.ask_gm else say("Ask the GM")
        return [[_button(table, request, label, Verb.ASK, style=Style.MAIN)]]

    waiting, players = request.waiting, []
    if isinstance(request, Assault):
        players = attack_cards.buttons(table, request)
    elif isinstance(request, Contest):
        players = _contest_buttons(table, request, gm)
    elif waiting:
        players = _roll_buttons(table, request, waiting, _ROLL, answering.ANY_SEAT, request.round, gm)
    if reroll := fortune.reroll_on_offer(table, request, npcs=gm):
        label = say("{pool}: reroll", pool=Name(table.game.spending.reroll))
        players.append(_button(table, request, label, Verb.REROLL, request.round, style=Style.GOOD))
    gms = _gm_buttons(table, request, gm, reroll) if gm or not request.private else []
    buttons = [players + gms] if len(players) + len(gms) <= 3 else [players, gms]
    if isinstance(request, Assault):
        return [*buttons, attack_cards.aftermath(table, request)]
    return [*_menus(table, request), *buttons] if waiting else buttons


def _button(
    table: Table, request: Request, label: str, verb: Verb, *details: str | int, style: Style = Style.QUIET
) -> Control:
    return Button(label, Tap(verb, table.id, request.id, details), style)


def _gm_buttons(table: Table, request: Request, gm: bool, reroll: bool) -> list[Control]:
    found = []
    # On a public card, the button would tell that an NPC is untrained.
    if [index for index in answering.barred(request) if gm or not finding.is_npc(table, request.seats[index].who)]:
        found.append(_button(table, request, say("GM: allow untrained"), Verb.ALLOW))
    if isinstance(request, Call):
        if request.waiting:
            found.append(_button(table, request, say("GM: roll the rest"), Verb.REST, request.round, request.edition))
        for pool, amount in {(each.pool, each.amount) for each in calls.consequences_on_offer(request, table.game)}:
            label = say("GM: {amount} {pool}", amount=f"{amount:+}", pool=Name(pool))
            found.append(_button(table, request, label, Verb.CONSEQUENCE))
    could_go_on = bool(request.stalemate) if isinstance(request, Contest) else reroll and isinstance(request, Call)
    if not request.closed and (request.live or could_go_on):
        label = say("Withdraw") if answering.can_be_withdrawn(request) else say("GM: close")
        found.append(_button(table, request, label, Verb.CLOSE))
    if corrections.correctable(request):
        found.append(_button(table, request, say("GM: correct"), Verb.CORRECT))
    if reveal.has_secrets(request):
        revealing = _button(table, request, say("Reveal to everyone"), Verb.REVEAL, style=Style.DANGER)
        found.append(revealing if gm else _button(table, request, say("GM: view"), Verb.VIEW))
    return found


def _roll_buttons(
    table: Table, request: Request, indexes: list[int], labels: _Labels, seat: int, round_: int, gm: bool
) -> list[Control]:
    offered = {
        amount
        for index in indexes
        # A GM who wants to boost an NPC does so from their own view of the card.
        if gm or not finding.is_npc(table, request.seats[index].who)
        for amount in seats.boosts_on_offer(table, request.seats[index], apparent=not request.private)
    }
    pool = table.game.spending.boost.pool if table.game.spending.boost else ""
    who = request.seats[indexes[0]].who.name
    return [
        Button(
            str(labels[bool(amount)].of(who=who, amount=amount, pool=Name(pool))),
            Tap(Verb.ROLL, table.id, request.id, (seat, amount, round_, request.edition)),
            Style.MAIN,
        )
        for amount in sorted({0, *offered})
    ]


def _contest_buttons(table: Table, request: Contest, gm: bool) -> list[Control]:
    again = bool(request.stalemate) and not request.closed
    found, labels = [], _ROLL_SIDE_AGAIN if again else _ROLL_SIDE
    for index in (0, 1) if again else request.waiting:
        found += _roll_buttons(table, request, [index], labels, index, request.round + again, gm)
    if 1 in request.waiting:
        found.append(_button(table, request, say("Decline"), Verb.DECLINE))
    if request.undecided:
        for label, choice in ((say("Stalemate"), "stalemate"), (say("Re-roll"), "reroll")):
            found.append(_button(table, request, label, Verb.RULE, choice, request.round))
    return found


def _menus(table: Table, request: Request) -> list[list[Control]]:
    waiting, game = [request.seats[index] for index in request.waiting], table.game
    # A menu that several people share shows nobody's choice.
    chosen = waiting[0].attempt if len(request.seats) == 1 else None
    stats = game.subjects.stats.suggest("") if any(seat.picks_stat for seat in waiting) else []
    stat_options = [Choice(term(stat), stat, chosen=bool(chosen and chosen.stat == stat)) for stat in stats]
    talent_options = [
        Choice(term(talent), talent, str(hint), chosen=bool(chosen and talent in chosen.talents))
        for talent, hint in answering.talents_on_offer(table, request).items()
    ]
    return [
        menu(say("Which stat did the GM name?"), Tap(Verb.STAT, table.id, request.id), stat_options),
        menu(
            say("Does a talent apply?"),
            Tap(Verb.TALENT, table.id, request.id),
            talent_options,
            0,
            game.talents.limit,
        ),
    ]
