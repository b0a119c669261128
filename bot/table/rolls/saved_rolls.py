"""Rolls that a user has saved under a name, and the suggestions of /roll."""

import re

from msgspec.structs import replace

from bot.records import events
from bot.records.base import Who
from bot.records.entries import Audience, PlainDice
from bot.records.saved_rolls import SavedRoll
from bot.storage import log
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.options.suggestions import MOST, Suggestions
from bot.table.options.typed_options import HINT, Ask
from bot.words import dice_words
from rules.dice import budget, without_lead
from rules.errors import Refusal
from rules.language import dice_notation, quoted, say
from rules.names import fold

MOST_SAVED = 25
LONGEST_NAME = 40
_RECENT = 30 * 24 * 3600 * 10**9
"""Nanoseconds for which a roll is suggested."""
_LIKE_DICE = re.compile(r"^[0-9]|\b[0-9x]*[dkw](?:[0-9]|f\b)|^[dkw]\b")
_MODIFIER = re.compile(r"[-+−–](?= ?[(dkw]?[0-9])", re.IGNORECASE)
_NO_PLAIN_SUM = re.compile("[;<>=≤≥]")


def of_user(table: Table, user: int) -> list[SavedRoll]:
    """A user's saved rolls, by name."""
    return sorted((each for each in table.all(SavedRoll).values() if each.writer == user), key=lambda it: fold(it.name))


def called(table: Table, user: int, text: str) -> SavedRoll | None:
    """A user's roll with just this name."""
    name = _key(text.partition(HINT)[0])
    return next((each for each in of_user(table, user) if _key(each.name) == name), None)


def _key(name: str) -> tuple[str, list[str]]:
    """The form in which names are compared. It tells "axe +2" from "axe -2" and "axe 2"."""
    return fold(name), _MODIFIER.findall(name)


def recalled(visit: Visit, ask: Ask) -> Ask:
    """The command with the saved roll in place of its name, if it names one. That is then its note, if it has none.

    A modifier may follow the name, as in "axe +2".
    """
    text = ask.dice[: budget.LENGTH]
    for end in (len(ask.dice), *reversed([found.start() for found in _MODIFIER.finditer(text)])):
        if saved := called(visit.table, visit.caller.user, ask.dice[:end]):
            dice = _modified(saved, ask.dice[end:])
            return replace(ask, dice=dice, note=ask.note or saved.note or saved.name, secret=ask.secret or saved.secret)
    return ask


def _modified(saved: SavedRoll, modifier: str) -> str:
    if modifier and _NO_PLAIN_SUM.search(saved.dice):
        raise Refusal(
            "{name} is {dice}, so it is not certain what {text} is added to. Type the dice in full.",
            name=quoted(saved.name),
            dice=dice_notation(saved.dice),
            text=quoted(modifier),
        )
    return saved.dice + modifier


def save(act: Act, typed: str, dice: str, note: str, *, secret: bool) -> None:
    """Keep a roll for the caller, in place of any of theirs that has the name."""
    if not act.caller.server:
        raise Refusal("Nothing is stored outside a server, so a roll cannot be saved here. Leave save out.")
    user, name = act.caller.user, " ".join(typed.split())
    if len(name) > LONGEST_NAME or ":" in name or _LIKE_DICE.search(fold(name)) or without_lead(name) != name:
        raise Refusal(
            "A roll cannot be saved as {text}. Give it a name such as axe: up to {most} characters, "
            "with no dice or colon in it and no number in front.",
            text=quoted(name),
            most=LONGEST_NAME,
        )
    old = called(act.table, user, name)
    if not old and len(of_user(act.table, user)) >= MOST_SAVED:
        raise Refusal(
            "You have {most} saved rolls already. Give /roll the name of one with forget:true.", most=MOST_SAVED
        )
    act.put(SavedRoll(old.id if old else act.id, user, name, dice, note, secret))
    with act.on(act.new_id(), act.place):  # On a card of its own, so that revealing the roll leaves it private.
        _log(act, events.SavedRollChanged("save"), name)


def forget(act: Act, name: str) -> SavedRoll:
    """Drop one of the caller's saved rolls."""
    saved = called(act.table, act.caller.user, name)
    if not saved:
        raise Refusal("You have no saved roll called {text}. Pick one from the suggestions.", text=quoted(name))
    act.drop(saved)
    _log(act, events.SavedRollChanged("forget"), saved.name)
    return saved


def _log(act: Act, event: events.SavedRollChanged, name: str) -> None:
    user = act.caller.user
    act.log(replace(event, about=(Who(act.caller.name, user=user),), note=act.note(name)), Audience.SECRET, user)


async def suggested(visit: Visit, text: str) -> Suggestions:
    """The caller's own saved and recent rolls. Typed dice come first, so that Enter never rolls something else."""
    typed = _compact(text)
    own = sorted(of_user(visit.table, visit.caller.user), key=lambda each: fold(each.name) != fold(text))
    saved = [
        (HINT.join([each.name, dice_notation(each.dice), *[say("secret")] * each.secret]), each.name)
        for each in own
        if fold(text) in fold(each.name)
    ]
    recent = [(dice, dice) for dice in await _recent(visit) if typed in _compact(dice) and dice != text]
    as_typed = [(text, text)] if typed and (_LIKE_DICE.search(fold(text)) or not saved) else []
    return [*as_typed, *saved, *recent] if saved or recent else []


async def _recent(visit: Visit) -> list[str]:
    """The dice that the caller has thrown lately, newest first. Their notes may be secrets, and are left out."""
    if not visit.caller.server:
        return []
    since = visit.caller.now * 10**9 - _RECENT
    entries = await log.dice_by(visit.store, visit.table.id, visit.caller.user, since, 2 * MOST)
    return list(dict.fromkeys(_notation(each.content) for each in entries if isinstance(each.content, PlainDice)))


def _notation(rolled: PlainDice) -> str:
    rolls = dice_words.by_roll(rolled.throws)
    return "; ".join(f"{len(repeats)}x {dice}" if len(repeats) > 1 else dice for dice, repeats in rolls)


def _compact(dice: str) -> str:
    return "".join(dice_notation(dice).lower().split())
