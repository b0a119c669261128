"""/gm condition: the game's conditions and the GM's own, each with how long it lasts and what it adds to tests."""

import re

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, Duration, Status
from bot.records.entries import Entry
from bot.records.requests import Request
from bot.table.characters import finding, marks
from bot.table.core.acts import Act, Visit
from bot.table.options import time_words
from bot.table.options.typed_options import Ask
from bot.table.rolls import calls
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, all_of, quoted
from rules.names import Names, fold, is_word

LONGEST_NAME = 40
MOST = 20
"""Conditions on one character."""
_COUNTED = re.compile(r"(?:for )?(\d{1,3}|an?|one) ?([a-z]+)")
_UNITS: dict[str, tuple[Duration, int]] = {"rounds": ("rounds", 1), "days": ("days", 1), "weeks": ("days", 7)}
_UNCOUNTED: dict[str, Duration] = {"scene": "scene", "lifted": "lifted", "cleared": "lifted"}


def set_condition(act: Act, ask: Ask) -> tuple[list[Entry], Request | None]:
    """Set or lift a condition; "none" lifts all but death. One that calls for a test opens that call."""
    act.require_gm(Message("Only a GM can set a condition."))
    if is_word(ask.condition, Name("none"), Name("clear")) and not _is_made_up(act, ask.condition):
        return _lift(act, "", finding.find_many(act, ask.who)), None
    name = _find(act, ask.condition, lifting=ask.remove)
    if ask.remove:
        return _lift(act, name, finding.find_many(act, ask.who, dead_too=True)), None
    if not ask.who:
        raise Refusal("Who is {condition}? Name them with who:, or say who:party.", condition=Name(name))
    known = act.game.conditions.known.get(name)
    lasts, count = read_duration(ask.lasts or "lifted") if ask.lasts or not known else (None, 0)
    characters, entries = finding.find_many(act, ask.who), []
    for character in characters:
        marks.lift(act, [character.id], lambda each: each.condition == name and each.lasts != "fight")
        if len(act.table.marks(character.id)) >= MOST:
            raise Refusal("{who} has {most} conditions already. Lift some first.", who=character.name, most=MOST)
        mark = marks.timed(act, character.id, name, act.id, lasts, count) if lasts else marks.made(act, name, act.id)
        marks.add(act, character.id, replace(mark, modifier=ask.mod))
        entries.append(marks.log_change(act, character, events.ConditionChanged(name, True, lasts, count, ask.mod)))
    return entries, calls.call_for(act, known.calls, characters) if known and known.calls else None


def read_duration(text: str) -> tuple[Duration, int]:
    if is_word(text, Message("this scene"), Message("for this scene")):
        return "scene", 0
    if is_word(text, Message("until lifted")):
        return "lifted", 0
    if duration := _in_english(text) or _in_english(time_words.in_english(text)):
        return duration
    raise Refusal("{text} is not a duration. Write it like 3 rounds, 2 days, scene or until lifted.", text=quoted(text))


def _in_english(text: str) -> tuple[Duration, int] | None:
    words = fold(text)
    if lasts := _UNCOUNTED.get(words.removeprefix("until ").removeprefix("this ")):
        return lasts, 0
    found = _COUNTED.fullmatch(words) or _COUNTED.fullmatch(f"1 {words}")
    count = (int(found[1]) if found[1].isdecimal() else 1) if found and "-" not in text else 0
    for unit, (lasts, size) in _UNITS.items():
        if found and count and unit.startswith(found[2]):
            return lasts, count * size
    return None


def _lift(act: Act, name: str, named: list[Character]) -> list[Entry]:
    """Lift one condition, or all but death if it has no name, from those who have it."""

    def is_meant(condition: str) -> bool:
        return condition == name if name else condition != act.game.conditions.dead

    def has_it(character: Character) -> bool:
        either = {*act.table.conditions(character.id), *act.table.conditions(character.id, apparent=True)}
        return any(map(is_meant, either))

    characters, names = list(filter(has_it, named)), all_of([each.name for each in named])
    if not characters and name:
        raise Refusal("There is no {condition} to lift from {names}.", condition=Name(name), names=names)
    if dead := [each.name for each in named if not characters and act.table.is_dead(each.id)]:
        raise Refusal("To bring {names} back to life, lift Dead by its name, with remove:true.", names=all_of(dead))
    if not characters:
        raise Refusal("There is no condition to lift from {names}.", names=names)
    marks.lift(act, [each.id for each in characters], lambda mark: is_meant(mark.condition))
    return [marks.log_change(act, each, events.ConditionChanged(name, gained=False)) for each in characters]


def in_use(visit: Visit) -> list[str]:
    """The game's conditions and, for a GM, those of their own that someone has now."""
    held = (each for id_ in visit.table.all(Status) for each in visit.table.conditions(id_)) if visit.gm else ()
    return list(dict.fromkeys([*visit.game.conditions.known, *held]))


def _is_made_up(act: Act, text: str) -> bool:
    return text in Names.chosen(in_use(act))


def _find(act: Act, text: str, *, lifting: bool) -> str:
    """A condition of the game's, or else one of the GM's own."""
    known = act.game.conditions.known
    aliases = Names((ENGLISH, word, name) for name, each in known.items() for word in each.also_called)
    names, own = Names.of(known) + aliases, Names.of(each for each in in_use(act) if each not in known)
    name = next(iter(own.exact(text)), "") or names.find(text, act.caller.language) or ""
    name = name or (own.find(text) or "" if lifting else "")
    if name in known and not (lifting or known[name].settable):
        raise Refusal("{condition} follows from play, so it can only be lifted.", condition=Name(name))
    if not name and not 0 < len(text) <= LONGEST_NAME:
        raise Refusal("Name a condition in at most {most} characters.", most=LONGEST_NAME)
    return name or text[0].upper() + " ".join(text.split())[1:]
