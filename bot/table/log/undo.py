"""Taking back a whole action, with all that it spent and changed."""

from itertools import filterfalse, pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.records import events, sheet_changes
from bot.records.actions import Action, Change
from bot.records.assaults import Assault
from bot.records.campaigns import MAIN_PARTY, ONLY, Party, Scene, UndoHorizon
from bot.records.characters import Character, Status
from bot.records.entries import FINAL, Audience, Entry, Roll
from bot.records.fights import Fight
from bot.records.places import Place
from bot.records.requests import Request, SingleTest
from bot.records.sheet_changes import SheetChange
from bot.storage import log
from bot.table.campaigns import founding
from bot.table.characters import finding, marks
from bot.table.core import people
from bot.table.core.acts import Act, Visit
from bot.table.core.history import REACH
from bot.table.core.snapshot import Table
from bot.table.log import restoring
from bot.table.log.restoring import Touch
from bot.table.rolls import difficulty, requests
from bot.words import entry_words
from rules.errors import Refusal
from rules.language import Message

Logged = tuple[Action, list[Entry]]
MOST_RESTORED = 20
"""How many pools an undo's entry names."""


class Undone(Struct, frozen=True):
    entry: Entry
    entries: list[Entry]
    """What was undone."""
    cards: dict[int, Request | None]
    """The cards that it concerned, as they now are."""


class Unconfirmed(Exception):
    """An undo that is possible, but that the GM may not mean."""

    def __init__(self, action: int, entry: Entry, skipped: Entry | Request | None, removed: list[Character]) -> None:
        self.action, self.entry = action, entry
        self.skipped = skipped
        """What happened later, and would stay: an entry that cannot be undone, or a card with no die yet."""
        self.removed = removed


def _of_this_party(table: Table) -> log.Places:
    """The places where the caller's party plays."""
    if not table.all(Party):
        return log.ANYWHERE
    is_main = table.party == MAIN_PARTY
    listed = (each for each in table.all(Place) if (table.party_in(each) == table.party) != is_main)
    return log.Places(frozenset(listed), but=is_main)


async def recent(visit: Visit, limit: int) -> list[Entry]:
    """One entry for each of this party's latest actions that could be undone."""
    entries = (
        await log.undoable(visit.store, visit.table.id, limit * 4, _of_this_party(visit.table)) if visit.gm else []
    )
    return list({entry.action: entry for entry in entries}.values())[:limit]


async def _latest(act: Act) -> tuple[int, Entry | Request | None]:
    """This party's latest action that can be undone, and what is later still but cannot be."""
    places = _of_this_party(act.table)
    last = await log.latest(act.store, act.table.id, places)
    found = [last] if last and last.kind not in FINAL else await log.undoable(act.store, act.table.id, 1, places)
    if not found:
        if last:
            raise Refusal(
                "There is nothing to undo. The latest action, {action}, cannot be undone.",
                action=entry_words.described(last),
            )
        raise Refusal("There is nothing to undo.")
    if found[0] != last:
        return found[0].action, last
    [(newest, _)] = await log.page(act.store, act.table.id, act.viewer, log.EVERYTHING, 1)
    # A test that waits for its die, or was refused, has no entry.
    unrolled = await act.store.last_after(act.table.id, Request, newest.id)
    is_theirs = isinstance(unrolled, SingleTest) and act.table.party_in(unrolled.channel) == act.table.party
    return found[0].action, unrolled if is_theirs else None


async def undo(act: Act, action: int = 0, *, confirmed: bool = False) -> Undone:
    """The latest action, unless another is named. Anyone may undo their own deletion of a character.

    Raises `Unconfirmed` rather than pass over something later, or remove a character, without being told to.
    """
    skipped = None
    if not action:
        act.require_gm(Message("Only a GM can undo."))
        action, skipped = await _latest(act)
    since = await _since(act, action)
    first = since[0][1][0] if since and since[0][0].id == action == since[0][1][0].id else None
    if not (first and first.kind == "delete" and first.user == act.caller.user):
        act.require_gm(Message("Only a GM can undo."))
    if not first or first.kind in FINAL:
        raise Refusal("That has been undone already, or is not something that can be. Pick from the suggestions.")

    attack = _attack_in(since[0], first)
    if attack and attack.id != action:
        since = await _since(act, attack.id)
    await _check_the_reach(act, since)
    undone = [each for each in since if (_card_of(each) == attack.id if attack else _is_or_reveals(each, action))]
    others = [each for each in since if each not in undone]
    undone = _without_a_turn_that_stands(act, undone, others) if attack else undone
    _check_the_way(act, undone, others)
    removed = [each for each in _characters_made(undone) if not each.extra]
    if (skipped or removed) and not confirmed:
        raise Unconfirmed(action, first, skipped, removed)
    return await _take_back(act, undone)


async def undo_card(act: Act, id_: int) -> Undone | None:
    """Take back a request whole, with its taps and its reveal. One that has logged nothing is only dropped: None."""
    act.require_gm(Message("Only a GM can undo."))
    request = await requests.find(act, id_)
    act.take_up(act.id, request.channel)  # The undo is not one of the card's own entries.
    since = await _since(act, id_)
    if since and since[0][0].id < id_ and (cause := await log.entry(act.store, act.table.id, since[0][0].id)):
        raise Refusal(
            "This card follows from another action: {action}. Undo that instead.", action=entry_words.described(cause)
        )
    undone = [each for each in since if _card_of(each) == id_]
    if since:
        await _check_the_reach(act, since)
    if not undone:
        act.drop(request)
        return None
    others = [each for each in since if each not in undone]
    undone = _without_a_turn_that_stands(act, undone, others)
    _check_the_way(act, undone, others)
    taken_back = await _take_back(act, undone)
    # A target that was shown before its die has no entry, so it is left over.
    if left := await act.fetch(Request, id_):
        act.drop(left)
    # A tap that rolls nothing has no entry either, but may have claimed the difficulty for the next roll.
    difficulty.give_back(act, replace(request, seats=()))
    return replace(taken_back, cards=taken_back.cards | {id_: None})


def _is_or_reveals(logged: Logged, action: int) -> bool:
    """Whether this is the action, or the reveal of the card that it made, which cannot stand without it."""
    return logged[0].id == action or (logged[1][0].kind == "reveal" and _card_of(logged) == action)


def _card_of(logged: Logged) -> int:
    """The card that an action was on. A tap may begin by putting a missing number on a sheet."""
    entries = logged[1]
    return next((each for each in entries if each.kind != "edit"), entries[0]).card


async def _check_the_reach(act: Act, since: list[Logged]) -> None:
    """Refuse if what the first of these actions changed is no longer known."""
    horizon = await act.fetch(UndoHorizon, ONLY)
    if sum(len(entries) for _, entries in since) > REACH or (horizon and since[0][0].id < horizon.first):
        raise Refusal("That is more than {most} entries back, which is too long ago to undo.", most=REACH)
    # An archive holds the log, but not what each of its actions changed.
    if any(entries[0].content == founding.IMPORTED for _, entries in since):
        raise Refusal("That began before the campaign was imported, so it cannot be undone. Correct it by hand.")


async def _take_back(act: Act, undone: list[Logged]) -> Undone:
    for each, _ in reversed(undone):
        for change in each.changes:
            await restoring.restore(act, change)
    for id_ in [id_ for kind, id_ in act.changes if kind is Status]:
        marks.bring_home(act, id_)  # Its character may have changed party since.
    act.undoes = tuple(each.id for each, _ in undone)
    entries = [entry for _, logged in undone for entry in logged]
    act.reinstates_from = min(entry.card for entry in entries)
    return Undone(_log(act, entries), entries, await _cards(act, entries))


async def _since(act: Act, action: int) -> list[Logged]:
    return await log.standing_since(act.store, act.table.id, action, REACH + 1)


def _attack_in(logged: Logged, first: Entry) -> Assault | None:
    """The attack that is undone whole with an action: one that it made or answered, not one that it only amended."""
    for change in logged[0].changes:
        before, after = change.before, change.after
        if change.key == (Request, first.card) and isinstance(after, Assault):
            amends = first.kind == "correct" or (isinstance(first.content, Roll) and first.content.cause)
            answers = isinstance(before, Assault) and set(before.waiting).difference(after.waiting) and not amends
            return after if (answers and not after.closed) or after.id == logged[0].id else None
    return None


def _without_a_turn_that_stands(act: Act, undone: list[Logged], others: list[Logged]) -> list[Logged]:
    """An attack gives back the turn that it took, unless the fight has moved on since.

    Then the passing of that turn becomes an action of its own, whose entries stand.
    """
    own = {change.key for action, _ in undone for change in action.changes if isinstance(change.record, Fight | Scene)}

    def is_of_the_turn(change: Change) -> bool:
        return change.key in own

    if not any(is_of_the_turn(change) for action, _ in others for change in action.changes):
        return undone
    rest = []
    for action, entries in undone:
        if ids := [each.id for each in entries if (Fight, each.card) in own]:
            act.spares += ((Action(ids[0], tuple(filter(is_of_the_turn, action.changes))), ids),)
        changes = tuple(filterfalse(is_of_the_turn, action.changes))
        rest.append((replace(action, changes=changes), [each for each in entries if each.id not in ids]))
    return rest


def _touches(logged: Logged) -> set[Touch]:
    action, entries = logged
    cards = {Touch((Request, entry.card)) for entry in entries if entry.kind not in ("turn", "fight", "condition")}
    return cards.union(*map(restoring.touched_by, action.changes))


def _characters_made(undone: list[Logged]) -> list[Character]:
    made = (change.after for action, _ in undone for change in action.changes if change.before is None)
    return [each for each in made if isinstance(each, Character)]


def _check_the_way(act: Act, undone: list[Logged], others: list[Logged]) -> None:
    """Refuse if a later action changed the same thing, or involves a character that the undo would remove."""
    made = {each.id for each in _characters_made(undone)}
    for later in reversed(others):
        touched = set().union(*(_touches(each) for each in undone if each[0].id < later[0].id))
        involved = {who.character for entry in later[1] for who in entry.about}
        if restoring.overlap(touched, _touches(later)) or involved & made:
            if not act.gm:  # What stands in the way may be a secret.
                raise Refusal("Play has moved on since then. Ask a GM to undo it.")
            if later[1][0].kind == "reveal":
                raise Refusal("That card has been revealed since. Undo it whole, with GM… and GM: undo this.")
            action = people.sentence(act.table, later[1][0], act.viewer)
            if later[1][0].kind in FINAL:
                raise Refusal("A later action stands in the way, and cannot be undone: {action}", action=action)
            raise Refusal("A later action stands in the way. Undo that first: {action}", action=action)


def _log(act: Act, entries: list[Entry]) -> Entry:
    """Log the undo with the audience and the channel of the most public entry that it takes back."""
    opened = min(entries, key=lambda entry: Audience.PUBLIC if entry.revealed else max(entry.audience, Audience.VEILED))
    alike = [each for each in entries if _place_and_readers(each) == _place_and_readers(opened)]
    audience = Audience.PUBLIC if opened.is_open else opened.audience
    act.take_up(act.card, opened.channel)
    event = replace(_report(alike), restored=_restored(act, audience, opened), belongings=_belongings(act, opened))
    return act.log(event, audience, opened.confidant)


def _place_and_readers(entry: Entry) -> tuple[int, int, Audience]:
    return entry.card, entry.channel, Audience.PUBLIC if entry.is_open else entry.audience


def _report(entries: list[Entry]) -> events.Undone:
    """What the table would call an action with these entries, and all whom it concerned."""
    main = entries[0]
    if isinstance(main.content, Roll) and main.content.cause:
        return entry_words.undoing(main)
    if blows := [each.about for each in entries if isinstance(each.content, Roll) and each.content.foe]:
        attackers, victims = (tuple(dict.fromkeys(side)) for side in zip(*blows, strict=True))
        return replace(entry_words.undoing(main), about=(*attackers, *victims), attackers=len(attackers))
    if main.kind == "test":
        # A test may only lead up to the point: a spell, a contest's winner, or the same character's next test.
        led_to = [each for each in entries if each.kind in ("spell", "contest")]
        fresh = [each for each in entries if not (isinstance(each.content, Roll) and each.content.cause)]
        led_to += [then for first, then in pairwise(fresh) if then.kind == "test" and then.about == first.about]
        main = next(iter(led_to), main)
    about = dict.fromkeys(who for each in entries if each.kind == main.kind for who in each.about)
    tested = entry_words.undoing(entries[0]).subject if main.kind == "contest" else entry_words.undoing(main).subject
    return replace(entry_words.undoing(main), about=tuple(about), subject=tested)


def _restored(act: Act, audience: Audience, opened: Entry) -> tuple[events.Restored, ...]:
    """The pools that the undo has changed. All that players learn of an NPC is that its wounds are gone."""
    found, combat, is_public = [], act.game.combat, audience == Audience.PUBLIC
    for kind, id_ in act.changes:
        was, now = act.table_before.get(Character, id_), act.table.get(Character, id_)
        if kind is not Status or not was or not now or (audience == Audience.SECRET and now.owner != opened.confidant):
            continue
        before = act.table_before.pools(was, apparent=is_public)
        for pool, value in act.table.pools(now, apparent=is_public).items():
            if value == before.get(pool, value):
                continue
            if not (now.npc and is_public):
                found.append(events.Restored(now.who, pool, (before[pool], value)))
            elif combat and pool == combat.health and opened.kind != "advance":  # Its natural healing was not told.
                found.append(events.Restored(now.who, pool))
    return tuple(found[:MOST_RESTORED])


def _belongings(act: Act, opened: Entry) -> tuple[SheetChange, ...]:
    """What undoing this entry has done to money and things, since its own message no longer says."""
    if not isinstance(opened.content, events.BelongingsChanged):
        return ()
    was, now = (finding.by_id(table, opened.about[0].character) for table in (act.table_before, act.table))
    return sheet_changes.changes(was.sheet, now.sheet)


async def _cards(act: Act, entries: list[Entry]) -> dict[int, Request | None]:
    cards = {entry.card for entry in entries}
    kept = [await requests.lookup(act, card) for card in cards.difference(act.undoes)]
    return dict.fromkeys(cards.intersection(act.undoes)) | {request.id: request for request in kept if request}
