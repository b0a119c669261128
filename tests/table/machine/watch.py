"""The four properties that are checked after everything that anyone does. `second_thoughts` has the fifth."""

from collections import Counter

from msgspec.structs import replace

from bot.records import events
from bot.records.assaults import Assault, Spellcasting
from bot.records.characters import Status
from bot.records.entries import Roll, Spell
from bot.records.requests import Request
from rules.targets import BOOST
from tests.table.machine.books import Books


class Watch:
    def __init__(self, play):
        self.play = play
        self.changes = {}
        """By action, each fact that it changed, as it was before and after."""
        self.openers = {}
        """By fight, who had the first turn, which has no entry."""
        self.turns_that_stand = set()
        """The attacks that were undone without the turn that they passed."""
        self.mornings = {}
        """By day, the pools as it began."""

    async def begin(self):
        self.now = await Books.read(self.play)
        self.mornings[0] = self.now.pools

    async def check(self, button):
        """`button` is the one that was tapped, if any was."""
        before, now = self.now, await Books.read(self.play)
        self.now, new = now, now.log[len(before.log) :]
        self.mornings.setdefault(now.table.scene.day_began, now.pools)
        if fight := now.table.fight:
            self.openers.setdefault(fight.id, {each.who.name for each in fight.fighters if fight.has_begun(each)})
        if button and button.does in ("next", "strike") and new:
            shown, was = button.seen, before.table.fight
            first = shown.up.partition(" ×")[0]
            assert shown.round == was.round, "a tap took a turn that it did not show"
            assert was.up[0].who.name.startswith(first) or was.up[0].band, "a tap took a turn that it did not show"
        if undone := [each for each in before.actions if each not in now.actions]:
            undo_restores(before, now, [self._taken_back(each, before, undone) for each in undone])
        else:
            the_target_shown_is_rolled(before, now, new, button)
            if new:
                self.changes[new[0].action] = _differences(before, now)
        if fight:
            everyone_has_one_turn_a_round(now, self.openers[fight.id], self.turns_that_stand)
            assert not fight.fighters or self.play.turn_card.round == fight.round
        no_point_is_spent_for_nothing(now, self.mornings[now.table.scene.day_began])

    def _taken_back(self, action, before, undone):
        """An attack's turn stands if the fight has moved on since."""

        def is_of_the_turn(key):
            return key[:2] in (("record", "Fight"), ("record", "Scene"))

        later = (self.changes[each] for each in before.actions if each > undone[0] and each not in undone)
        is_attack = isinstance(before.requests.get(undone[0]), Assault)
        if not is_attack or not any(is_of_the_turn(key) for changes in later for key in changes):
            return self.changes[action]
        self.turns_that_stand.add(action)
        return {key: change for key, change in self.changes[action].items() if not is_of_the_turn(key)}


# Undo


def _facts(books):
    found = {("pool", *key): left for key, left in books.pools.items()}
    found |= {("entry", each.id): each.content for each in books.standing}
    for (kind, id_), record in books.records.items():
        if record.undoable:
            found["record", kind.__name__, id_] = without_editions(record) if kind is Request else record
        if kind is Status:
            found |= {("mark", id_, mark): True for mark in record.marks}
    return found


def without_editions(request):
    """Editions tell old buttons from new ones, which undo must not confuse."""
    return replace(request, edition=0, seats=tuple(replace(seat, shown_from=0) for seat in request.seats))


def _differences(before, after):
    old, new = _facts(before), _facts(after)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def undo_restores(before, now, undone):
    """What the undone actions changed is as it was before them, and all else is as it was before the undo."""
    expected, found, shared = _facts(before), _facts(now), set()
    for changes in reversed(undone):
        for key, (old, new) in changes.items():
            # Another action, or a tap that is not logged, has changed some other part of this record.
            if expected.get(key) != new and key[0] == "record" and (old or key[1] != "Request"):
                shared.add(key)
            expected[key] = old
    wrong = {
        key: (expected.get(key), found.get(key))
        for key in expected | found
        if key not in shared and expected.get(key) != found.get(key)
    }
    assert not wrong, f"undo did not restore these, given as (expected, found): {wrong}"


# Turns


def everyone_has_one_turn_a_round(books, openers, turns_that_stand):
    fight = books.table.fight
    fighters, up, had, round_, has_acted, by_action = set(), openers, set(openers), 1, False, {}
    passed = [each for each in books.log if each.action in turns_that_stand and each.kind == "turn"]
    for entry in sorted((each for each in (*books.standing, *passed) if each.id >= fight.id), key=lambda each: each.id):
        event, names = entry.content, {who.name for who in entry.about}
        cause = by_action.setdefault(entry.action, event)
        if isinstance(event, events.FightChanged) and event.how == "remove":
            fighters, had, up = fighters - names, had - names, up - names
        elif isinstance(event, events.FightChanged):
            fighters |= names
        elif isinstance(event, Roll | Spell):
            has_acted |= entry.is_open and event.who.name in up
        elif isinstance(event, events.TurnBegan):
            if isinstance(cause, events.FightChanged) and cause.how != "remove" and up & fighters:
                assert not has_acted, f"{up} had acted, and lost the turn to {names}"
                had -= up
            if event.round != round_:
                assert event.round == round_ + 1
                cut_short = isinstance(cause, events.TimePassed)
                assert cut_short or fighters <= had, f"{fighters - had} had no turn in round {round_}"
                had, round_ = set(), event.round
            assert names <= fighters - had, f"{names} had a turn too many in round {round_}"
            up, had, has_acted = names, had | names, False
    assert fighters == {each.who.name for each in fight.fighters}
    assert not fighters or (fight.round, {each.who.name for each in fight.up}) == (round_, up), "a turn was unannounced"


# Targets


def _unboosted(target):
    return sum(term.value for term in target.terms if term.kind != BOOST)


def the_target_shown_is_rolled(before, now, new, button):
    """A tap commits a seat to the target that its card showed, and then only a correction changes that."""
    if button and button.does == "correct":
        return
    for id_, request in now.requests.items():
        earlier = before.requests.get(id_)
        if not earlier or earlier == request or isinstance(request, Assault):
            continue
        for was, seat in zip(earlier.seats, request.seats, strict=True):
            rolls = [each.content for each in new if each.card == id_ and isinstance(each.content, Roll)]
            targets = [each.result.target for each in rolls if each.who == seat.who]
            targets = [each for each in targets if each.subject == seat.target.subject]
            targets += [seat.target] * (seat.state == "ready")
            if not targets or seat.veiled:
                continue
            if button and button.does == "fortune":
                promised = _unboosted(was.result.target)
            elif was.state == "ready" or not button or button.does not in ("roll", "rest"):
                promised = _unboosted(was.target)
            else:
                promised = button.seen.roll(seat.who.name).target
            assert {_unboosted(each) for each in targets} == {promised}, f"{seat.who.name} was shown {promised}"


# Points


def no_point_is_spent_for_nothing(books, morning):
    """Each point that has gone today went on something that still stands, and that it could help."""
    bought, today, game = Counter(), books.table.scene.day_began, books.table.game
    for entries in books.tests:
        roll, request = entries[-1].content, books.requests.get(entries[-1].card)
        target, is_hidden = roll.result.target, request and request.visibility == "hidden"
        ki = sum(each.content.spent.get("Ki", 0) for each in entries)
        assert bool(ki) == any(term.kind == BOOST for term in target.terms), f"{ki} Ki went on {target}"
        if roll.first is not None:
            assert not game.judge(target, roll.first).success, "Fortune went on a test that had passed"
        if ki or roll.first is not None:
            assert is_hidden or not target.hopeless, f"a point went on a target of {target.value}"
        if entries[0].id > today:
            bought[roll.who.name, "Ki"] += ki
            bought[roll.who.name, "Fortune"] += roll.first is not None
    for entry in books.standing:
        if isinstance(event := entry.content, events.PointSpent):
            assault = books.requests[entry.card]
            if event.on == "survival":
                assert any(blow.outcome.critical for blow in assault.blows), "Fate went on no critical"
            bought[event.about[0].name, event.pool] += event.on == "survival" or entry.card > today
        elif isinstance(event, events.Adjusted) and event.pool == "Fortune" and entry.id > today:
            bought[event.about[0].name, event.pool] += event.before - event.after  # It shrank with a burnt Fate Point.
    for request in books.requests.values():
        if isinstance(request, Assault) and not isinstance(request, Spellcasting):
            for index in range(len(request.blows)):
                assert request.attacker(index).result.success or not request.defender(index).roll, "a miss was parried"
    for key, left in books.pools.items():
        if key[1] in ("Fortune", "Ki") and key in morning:
            assert morning[key] - left == bought[key], f"{key} went from {morning[key]} to {left} for {bought[key]}"
