"""/gm condition."""

from bot.records import events
from bot.records.characters import Character
from bot.records.entries import Audience, Entry
from bot.records.requests import Request
from bot.table.characters import finding, marks
from bot.table.core.acts import Act
from bot.table.rolls import calls
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, all_of, any_of, quoted
from rules.names import Names


def set_condition(act: Act, text: str, who: str, *, remove: bool) -> tuple[list[Entry], Request | None]:
    """Set or lift a condition; "none" lifts them all. One that calls for a test opens that call."""
    act.require_gm(Message("Only a GM can set a condition."))
    if text.lower() in ("none", "clear"):
        return _lift(act, "", finding.find_many(act, who)), None
    name = _find(act, text, settable=not remove)
    if remove:
        return _lift(act, name, finding.find_many(act, who)), None
    if not who:
        raise Refusal("Who is {condition}? Name them with who:, or say who:party.", condition=Name(name))
    characters, entries = finding.find_many(act, who), []
    for character in characters:
        marks.lift(act, [character.id], lambda mark: mark.condition == name and mark.lasts != "fight")
        marks.add(act, character.id, marks.made(act, name, act.id))
        entries.append(_log(act, character, name, gained=True))
    test = act.game.conditions.known[name].calls
    return entries, calls.call_for(act, test, characters) if test else None


def _lift(act: Act, name: str, named: list[Character]) -> list[Entry]:
    """Lift one condition, or all if it has no name, from those who have it."""

    def has_it(character: Character) -> bool:
        either = {*act.table.conditions(character.id), *act.table.conditions(character.id, apparent=True)}
        return name in either if name else bool(either)

    characters, names = list(filter(has_it, named)), all_of([each.name for each in named])
    if not characters and name:
        raise Refusal("There is no {condition} to lift from {names}.", condition=Name(name), names=names)
    if not characters:
        raise Refusal("There is no condition to lift from {names}.", names=names)
    marks.lift(act, [each.id for each in characters], lambda mark: name in ("", mark.condition))
    return [_log(act, each, name, gained=False) for each in characters]


def _log(act: Act, character: Character, name: str, *, gained: bool) -> Entry:
    seen = finding.has_appeared(act.table, character, act.may_tell_of)
    audience = Audience.PUBLIC if seen else finding.audience_for(character)
    return act.log(events.ConditionChanged(name, gained, about=(character.who,)), audience)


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
