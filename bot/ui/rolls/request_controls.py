"""The buttons and menus under a request: the players' first, the GM's last."""

from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.records.requests import Call, Contest, Request, SingleTest
from bot.table.characters import finding
from bot.table.core.snapshot import Table
from bot.table.rolls import answering, calls, contests, corrections, fortune, requests, reveal, seats, single_tests
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.fights import attack_cards
from rules.language import Message, Name, say, term

_Labels = tuple[Message, Message]
"""A roll button's label without a boost, and with one."""
_ROLL = Message("Roll"), Message("Roll with {amount} {pool}")
_ROLL_AGAIN = Message("Roll again"), Message("Roll again with {amount} {pool}")
_ROLL_SIDE = Message("Roll: {who}"), Message("Roll: {who} with {amount} {pool}")
_ROLL_SIDE_AGAIN = Message("Roll again: {who}"), Message("Roll again: {who} with {amount} {pool}")
_IN_ONE_ROW = 4
"""With more buttons than this, the GM's go in a row of their own."""


def rows(
    table: Table, request: Request, *, gm: bool, alone: bool = False, reroll_has_lapsed: bool = False
) -> list[list[Control]]:
    """The controls of a card. With `gm`, it is a GM's private view, which has those that `GM…` opens.

    A card that a player sees `alone` has none of the GM's.
    """
    if not table.id or requests.is_of_another_game(table, request):
        return []  # Outside a server nothing is stored for a button to find, and another game's rolls stand.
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
    if not reroll_has_lapsed and fortune.on_offer(table, request, npcs=gm):
        label = say("{pool}: reroll", pool=Name(table.game.spending.reroll))
        players.append(_button(table, request, label, Verb.REROLL, request.round, style=Style.GOOD))
    gms = []
    if gm:
        gms = [*number_buttons(table, request), *_awaited_steps(table, request, gm), *_private_controls(table, request)]
    elif not request.private and not alone:
        gms = [*_awaited_steps(table, request, gm), _button(table, request, say("GM…"), Verb.CONTROLS)]
    buttons = [players + gms] if len(players) + len(gms) <= _IN_ONE_ROW else [players, gms]
    if isinstance(request, Assault):
        return [*buttons, attack_cards.aftermath(table, request)]
    return [*_menus(table, request), *buttons] if waiting else buttons


def _button(
    table: Table, request: Request, label: str, verb: Verb, *details: str | int, style: Style = Style.QUIET
) -> Control:
    return Button(label, Tap(verb, table.id, request.id, details), style)


def number_buttons(table: Table, request: Request) -> list[Control]:
    """The button with which a GM gives what an NPC's sheet lacks. It is never public."""
    if not (missing := answering.missing_numbers(table, request, request.waiting)):
        return []
    return [
        _button(table, request, say("GM: enter {number}", number=Name(missing[0][1])), Verb.SUPPLY, style=Style.MAIN)
    ]


def _awaited_steps(table: Table, request: Request, gm: bool) -> list[Control]:
    """The GM's buttons that play is waiting on, which the public card has too."""
    found = []
    # On a public card, the button would tell that an NPC is untrained.
    if [index for index in answering.barred(request) if gm or not finding.is_npc(table, request.seats[index].who)]:
        found.append(_button(table, request, say("GM: allow untrained"), Verb.ALLOW))
    if isinstance(request, Call):
        offered = calls.consequences_on_offer(table, request)
        for pool, amount in {(each.pool, each.amount) for each in offered if table.get(Character, each.who.character)}:
            label = say("GM: {amount} {pool}", amount=f"{amount:+}", pool=Name(pool))
            found.append(_button(table, request, label, Verb.CONSEQUENCE))
    if isinstance(request, Contest) and request.undecided:
        for label, choice in ((say("Stalemate"), "stalemate"), (say("Re-roll"), "reroll")):
            found.append(_button(table, request, label, Verb.RULE, choice, request.round))
    return found


def _private_controls(table: Table, request: Request) -> list[Control]:
    found = []
    if isinstance(request, Call | Contest) and request.waiting:
        found.append(_button(table, request, say("GM: roll the rest"), Verb.REST, request.round, request.edition))
    if corrections.correctable(request):
        found.append(_button(table, request, say("GM: correct"), Verb.CORRECT))
    if not request.closed and (request.live or _could_go_on(table, request)):
        found.append(_button(table, request, say("GM: close"), Verb.CLOSE))
    found.append(_button(table, request, say("GM: undo this"), Verb.UNDO_CARD))
    if reveal.has_secrets(request):
        found.append(_button(table, request, say("Reveal to everyone"), Verb.REVEAL, style=Style.DANGER))
    return found


def _could_go_on(table: Table, request: Request) -> bool:
    """Whether a card that waits for nobody still offers its players another die."""
    if isinstance(request, Contest):
        return bool(request.stalemate)
    return isinstance(request, Call) and bool(fortune.on_offer(table, request, npcs=True))


def _roll_buttons(
    table: Table, request: Request, indexes: list[int], labels: _Labels, seat: int, round_: int, gm: bool
) -> list[Control]:
    if gm and seat == answering.ANY_SEAT and len(request.seats) > 1 and _are_all_played(table, request, indexes):
        return []  # A shared button acts only for the tapper's own.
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


def _are_all_played(table: Table, request: Request, indexes: list[int]) -> bool:
    characters = (table.get(Character, request.seats[index].who.character) for index in indexes)
    return all(each and each.owner for each in characters)


def _contest_buttons(table: Table, request: Contest, gm: bool) -> list[Control]:
    still_there = all(table.get(Character, seat.who.character) for seat in request.seats if seat.who.character)
    again = bool(request.stalemate) and not request.closed and still_there
    sides, round_ = [0, 1] if again else request.waiting, request.round + again
    tapping = [index for index in sides if gm or not contests.needs_no_tap(table, request, request.seats[index])]
    if not tapping and (again or not contests.awaited(table, request)):
        tapping = sides[:1]  # It is for the GM to go on.
    # A button for each side and each amount would be too many, so each acts for whoever taps it.
    # In a GM's view, such a button could not act for a player's side.
    shared = [index for index in tapping if not gm or finding.is_npc(table, request.seats[index].who)]
    shared, found = shared if table.game.spending.boost else [], []
    if shared:
        found = _roll_buttons(table, request, shared, _ROLL_AGAIN if again else _ROLL, answering.ANY_SEAT, round_, gm)
    for index in [each for each in tapping if each not in shared]:
        found += _roll_buttons(table, request, [index], _ROLL_SIDE_AGAIN if again else _ROLL_SIDE, index, round_, gm)
    if 1 in request.waiting and (gm or not finding.is_npc(table, request.seats[1].who)):
        found.append(_button(table, request, say("Decline"), Verb.DECLINE))
    if not gm and not request.by_gm and answering.can_be_withdrawn(request):
        found.append(_button(table, request, say("Withdraw"), Verb.CLOSE))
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
