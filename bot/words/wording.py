"""Rolls and log entries as plain sentences, for cards, the log and exports alike."""

from collections.abc import Callable, Sequence

from bot.records.entries import Contest, Difference, Entry, Event, PlainDice, Roll, Spell, Viewer
from bot.table.core import secrecy
from rules.games import GAMES
from rules.names import listed
from rules.numbers import plain, signed
from rules.ruleset import Ruleset
from rules.targets import Result, Target, Term
from rules.wfrp2e.magic import Casting

Emphasis = Callable[[str], str]


def subject(target: Target) -> str:
    return target.subject or f"d{target.sides} test"


def face(target: Target, value: int) -> str:
    return f"{value:02}" if target.sides == 100 else str(value)


def terms(parts: Sequence[Term]) -> str:
    return ", ".join([f"{term.label} {signed(term.value)}" for term in parts])


def working(target: Target) -> str:
    """Such as "Fellowship 33, untrained: half 17, Challenging −10, target 7"."""
    if not target.rolled:
        return (
            "No roll is needed." if target.method == "passes" else "Cannot succeed." if target.trained else "Untrained."
        )
    base, *rest = target.terms
    parts = f"{base.label} {plain(base.value)}, {terms(rest)}" if rest else f"{base.label} {plain(base.value)}"
    return parts if target.method == "total" else f"{parts}, target {plain(target.value)}"


def aim(target: Target) -> str:
    """What a die still to be rolled is up against."""
    if not target.rolled:
        return "needs no roll" if target.method == "passes" else "cannot succeed" if target.trained else "untrained"
    return f"d{target.sides} + {plain(target.value)}" if target.method == "total" else f"target {plain(target.value)}"


def verdict(game: Ruleset, result: Result, veiled: bool) -> str:
    if veiled:
        return "Rolled" if result.success is None else "Success" if result.success else "Failure"
    return game.verdict(result)


def die(result: Result, veiled: bool, strong: Emphasis = str) -> str:
    """Such as "05 against 17"."""
    target = result.target
    if result.face is None:
        return "no roll"
    shown = strong(face(target, result.face))
    if veiled:
        return shown
    return f"{shown} {'+' if target.method == 'total' else 'against'} {strong(plain(target.value))}"


def marks(game: Ruleset, roll: Roll, veiled: bool) -> list[str]:
    """What is out of the ordinary about a roll."""
    found = []
    if roll.first is not None:
        found.append(f"{game.reroll} reroll, first die {face(roll.result.target, roll.first)}")
    if not veiled:
        found += [f"{amount} {pool} spent" for pool, amount in roll.spent.items() if pool != game.reroll]
    if roll.physical:
        found.append("physical die")
    if roll.cause == "correction":
        found.append("corrected")
    return found


def casting(made: Casting, veiled: bool) -> list[str]:
    """The outcome, the dice, then any backlash."""
    outcome = (
        "The spell works" if made.success else "The spell fails, with all ones" if made.all_ones else "The spell fails"
    )
    dice = f"Dice {', '.join(map(str, made.dice))}" + f" and {made.uncounted}, not counted" * bool(made.uncounted)
    sums = ", ".join(filter(None, [dice, terms(made.terms), f"total {plain(made.total)} against {made.number}"]))
    return [
        outcome,
        *([] if veiled else [sums]),
        *(f"{each.table}: d100 {each.face:02}" for each in made.backlash),
    ]


def difference(change: Difference) -> str:
    if not change.before:
        return f"{change.what} added" if change.after in ("yes", "trained") else f"{change.what}: {change.after}"
    return f"{change.what} {change.before} → {change.after}" if change.after else f"{change.what} removed"


def _stop(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?", "…")) else f"{sentence}."


def sentence(entry: Entry, game: Ruleset, viewer: Viewer, person: Callable[[int, bool], str]) -> str:
    """One entry for a viewer who may see it. `person` names a user, or a role if its flag is set."""
    content, veiled = entry.content, secrecy.is_veiled(entry, viewer)
    match content:
        case Roll(who=who, result=result):
            game = GAMES.get(content.game, game)
            extras = "".join(f"; {mark}" for mark in marks(game, content, veiled))
            outcome = f"{verdict(game, result, veiled)} ({die(result, veiled)}{extras})"
            told = f"{who.name}, {subject(result.target)}: {outcome}."
        case Contest():
            return _contest(content)
        case PlainDice(who=who, throws=throws):
            told = f"{who.name} rolled {throws[0].notation}: {', '.join(plain(each.total) for each in throws)}."
        case Spell(who=who):
            told = " ".join([f"{who.name} cast a spell.", *map(_stop, casting(content.casting, veiled))])
        case Event(kind="note"):
            return content.note
        case Event():
            told = _event(content, person)
    return f"{told} “{content.note}”" if content.note else told


def _contest(contest: Contest) -> str:
    names = [who.name for who in contest.sides]
    if contest.winner is not None:
        return f"{names[contest.winner]} won against {names[1 - contest.winner]}."
    return (
        f"{names[0]} and {names[1]} reached a stalemate."
        if contest.stalemate
        else f"Neither {names[0]} nor {names[1]} won."
    )


_EVENTS = {
    "call": "{subject} was called for {names}.",
    "challenge": "{first} challenged {last} with {subject}.",
    "decline": "{names} declined the challenge.",
    "allow": "The GM let {names} try untrained.",
    "correct": "The GM changed the target for {names}.",
    "close": "A card was closed.",
    "close with": "A card was closed without a roll from {names}.",
    "advance round": "A new round began.",
    "advance scene": "A new scene began.",
    "advance day": "A new day began, and daily pools were refilled.",
    "create": "{names} joined the campaign.",
    "edit": "{names} was edited: {changes}.",
    "give": "{names} is now played by {person}.",
    "delete": "{names} was deleted.",
    "adjust": "{names}: {changes}.",
    "damage": "{names}: {changes}.",
    "xp": "{names} was awarded experience: {changes}.",
    "spend": "{names} spent a {subject} Point.",
    "attack": "{first} hit {last} in the {what} with {subject}, for {after} damage.",
    "defend": "{names} took the blow.",
    "critical": "{names} suffered a {before} critical to the {what}, effect {after}.",
    "fight start": "A fight began.",
    "fight order": "The order of the fight was changed.",
    "fight add": "{names} joined the fight.",
    "fight remove": "{names} left the fight.",
    "fight end": "The fight ended.",
    "turn": "Round {subject}: it is the turn of {names}.",
    "session start": "Session {after} began.",
    "session end": "Session {after} ended.",
    "campaign create": "The campaign was created.",
    "campaign import": "The campaign was imported from an archive.",
    "campaign bind": "The campaign was bound to a channel.",
    "campaign unbind": "The campaign was unbound from a channel.",
    "campaign settings": "The campaign's settings changed: {changes}.",
    "gm add user": "{person} was made a GM.",
    "gm add role": "Everyone with the role {person} was made a GM.",
    "gm remove user": "{person} is no longer a GM.",
    "gm remove role": "The role {person} no longer makes anyone a GM.",
    "reveal": "The GM revealed a secret of {names}.",
    "erase": "A member's data was erased at their request.",
    "undo": "Undone: {subject}.",
    "undo with": "Undone for {names}: {subject}.",
}
LASTS = {"next": "for the next roll", "scene": "for this scene", "cleared": "until it is cleared"}


def _event(event: Event, person: Callable[[int, bool], str]) -> str:
    names = [who.name for who in event.about]
    change = event.differences[0] if event.differences else Difference("", "", "")
    if event.kind == "difficulty":
        scope = ", ".join(filter(None, [*names, event.subject]))
        told = f"The GM set {change.after} {LASTS[change.what]}" if change.after else "The GM cleared the difficulty"
        return f"{told} ({scope})." if scope else f"{told}."
    if event.kind == "condition":
        state = "gained the condition" if change.after else "lost the condition"
        return f"{names[0]} {state} {change.what}." if change.what else f"{names[0]} lost all conditions."
    keys = (f"{event.kind} {event.subject}", f"{event.kind} with" if names else "", event.kind)
    return next(_EVENTS[key] for key in keys if key in _EVENTS).format(
        names=listed(names, "and", limit=30),
        first=names[0] if names else "",
        last=names[-1] if names else "",
        subject=event.subject or "A test",
        changes="; ".join(map(difference, event.differences)),
        what=change.what,
        before=change.before,
        after=change.after,
        person=person(event.person, event.subject.endswith("role")) if event.person else "Erased user",
    )


_NOUNS = {
    "contest": "an opposed test",
    "dice": "a roll of plain dice",
    "spell": "a spell",
    "note": "a note",
    "call": "a call",
    "challenge": "a challenge",
    "decline": "declining a challenge",
    "allow": "leave to try untrained",
    "correct": "a correction",
    "close": "closing a card",
    "difficulty": "a change of difficulty",
    "advance": "the passing of time",
    "condition": "a change of condition",
    "create": "joining the campaign",
    "edit": "an edit",
    "give": "a change of player",
    "delete": "a deletion",
    "xp": "an award of experience",
    "spend": "spending a point",
    "defend": "taking a blow",
    "fight": "a change to the fight",
    "turn": "a turn",
    "session": "the start or end of a session",
    "campaign": "a change to the campaign",
    "gm": "a change of GM",
    "reveal": "a reveal",
    "erase": "the erasure of a member's data",
}


def noun(entry: Entry) -> str:
    """What kind of thing an entry is, with no name and no number in it."""
    content = entry.content
    if isinstance(content, Roll):
        return f"the {subject(content.result.target).removesuffix(' test')} {content.cause or 'test'}"
    return _NOUNS.get(entry.kind, "a change")


def described(entry: Entry) -> str:
    """What kind of thing an entry is and whom it concerns, to stand within a sentence."""
    names = listed([who.name for who in entry.about], "and", limit=4)
    return f"{noun(entry)} ({names})" if names else noun(entry)
