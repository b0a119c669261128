"""Conditions, and the passing of game time that ends them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import ONLY, Scene, SetDifficulty
from bot.records.characters import Character, Status
from bot.records.entries import Audience, Entry
from bot.records.events import Span
from bot.records.fights import Fight
from bot.records.requests import Request
from bot.table.characters import finding, pools
from bot.table.core.acts import Act
from bot.table.rolls import calls
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, any_of, quoted
from rules.names import Names


def add(act: Act, character: int, condition: str) -> None:
    status = act.table.status(character)
    if condition:
        conditions = tuple(dict.fromkeys((*status.conditions, condition)))
        unseen, lingering = (_without(each, condition.__eq__) for each in (status.unseen, status.lingering))
        pools.save_status(act, replace(status, conditions=conditions, unseen=unseen, lingering=lingering))


def lift(act: Act, characters: Iterable[int], ends: Callable[[str], bool]) -> None:
    for status in [act.table.status(character) for character in characters]:
        conditions, lingering = _without(status.conditions, ends), _without(status.lingering, ends)
        pools.save_status(act, replace(status, conditions=conditions, lingering=lingering))


def _without(conditions: tuple[str, ...], ends: Callable[[str], bool]) -> tuple[str, ...]:
    return tuple(each for each in conditions if not ends(each))


def lasting(act: Act, *spans: str) -> Callable[[str], bool]:
    return lambda condition: (
        condition not in act.game.conditions.known or act.game.conditions.known[condition].lasts in spans
    )


def set_condition(act: Act, text: str, who: str, *, remove: bool) -> tuple[list[Entry], Request | None]:
    """Set or lift a condition; "none" lifts them all. One that calls for a test opens that call."""
    act.require_gm(Message("Only a GM can set a condition."))
    known, characters = act.game.conditions.known, finding.find_many(act, who)
    everything = text.lower() in ("none", "clear")
    name = "" if everything else _find(act, text, settable=not remove)
    entries = []
    for character in characters:
        if everything or remove:
            lift(act, [character.id], lambda condition: everything or condition == name)
        else:
            add(act, character.id, name)
        event = events.ConditionChanged(name, not (everything or remove), about=(character.who,))
        entries.append(act.log(event, _audience(act, character)))
    test = "" if everything or remove else known[name].calls
    return entries, calls.call_for(act, test, characters) if test else None


def _audience(act: Act, character: Character) -> Audience:
    return (
        Audience.PUBLIC
        if finding.has_appeared(act.table, character, act.may_tell_of)
        else finding.audience_for(character)
    )


def _find(act: Act, text: str, *, settable: bool) -> str:
    choices = [name for name, condition in act.game.conditions.known.items() if condition.settable or not settable]
    aliases = Names((ENGLISH, word, name) for name in choices for word in act.game.conditions.known[name].also_called)
    if name := (Names.of(choices) + aliases).find(text):
        return name
    raise Refusal(
        "{text} is not a condition in {game}. Choose from {choices}.",
        text=quoted(text),
        game=Name(act.game.title),
        choices=any_of(list(map(Name, choices)), limit=12),
    )


def end_round(act: Act) -> None:
    lift(act, list(act.table.all(Status)), lasting(act, "round"))


def pass_turn(act: Act, fight: Fight) -> Fight:
    """Save a fight in which somebody new is up, and end what lasted until their turn."""
    lift(act, [each.who.character for each in fight.fighters[fight.up : fight.up + 1]], lasting(act, "turn"))
    return act.put(fight)


def advance(act: Act, to: Span) -> Entry:
    act.require_gm(Message("Only a GM can advance the time."))
    fight = act.table.fight
    if to == "round":
        end_round(act)
        if fight:
            pass_turn(act, replace(fight, round=fight.round + 1, up=0))
        return act.log(events.TimePassed(to))
    still_fighting = act.game.conditions.fighting if fight else ""
    lift(act, list(act.table.all(Status)), lambda condition: condition != still_fighting)
    for setting in list(act.table.all(SetDifficulty).values()):
        if setting.lasts != "cleared":
            act.drop(setting)
    act.put(Scene(ONLY, act.table.scene + 1))
    if to == "day":
        pools.refill(act)
    return act.log(events.TimePassed(to))
