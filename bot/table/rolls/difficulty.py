"""The difficulty that a GM sets for a place."""

from typing import get_args

from bot.records import events
from bot.records.campaigns import Lasts, SetDifficulty
from bot.records.entries import Audience, Entry
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.options.typed_options import Ask, one_of
from rules.errors import Refusal
from rules.language import Message

MOST = 100
_LASTS = ("scene", *(each for each in get_args(Lasts) if each != "scene"))


def standing(visit: Visit, character: int, subjects: tuple[str, ...]) -> SetDifficulty | None:
    """The most specific that applies: for the character, then for the skill, then for the thread."""
    every = visit.table.all(SetDifficulty)
    if not every:
        return None
    channels, covering = visit.caller.channels, {"", *subjects, *(each.partition(" (")[0] for each in subjects)}
    applying = [
        each
        for each in every.values()
        if each.channel in channels and each.character in (0, character) and each.subject in covering
    ]
    return max(
        applying,
        key=lambda each: (bool(each.character), len(each.subject), -channels.index(each.channel), each.id),
        default=None,
    )


def use_up(act: Act, id_: int) -> None:
    if (setting := act.table.get(SetDifficulty, id_)) and setting.lasts == "next":
        act.drop(setting)


def set_difficulty(act: Act, ask: Ask) -> Entry:
    act.require_gm(Message("Only a GM can set the difficulty."))
    character = finding.find(act, ask.who) if ask.who else None
    character_id, channel = character.id if character else 0, act.caller.channel
    subject = (
        act.game.subjects.read(ask.skill, act.table.roller(character_id).sheet, act.caller.language)
        if ask.skill
        else ""
    )
    here = [each for each in act.table.all(SetDifficulty).values() if each.channel == channel]
    about = (character.who,) if character else ()
    audience = finding.audience_for(character) if character else Audience.PUBLIC

    if ask.diff.lower() in ("none", "clear"):
        cleared = [each for each in here if subject in ("", each.subject) and character_id in (0, each.character)]
        if not cleared:
            raise Refusal("No such difficulty is set here. /gm pending lists those that are, and where.")
        for each in cleared:
            act.drop(each)
        return act.log(events.DifficultyCleared(subject, about=about), audience)

    difficulty, lasts = act.game.difficulties.read(ask.diff, act.caller.language), one_of(ask.lasts, _LASTS, "lasts")
    for each in here:
        # One for the next roll lies on top of a lasting one, which then returns.
        if (each.subject, each.character) == (subject, character_id) and (lasts != "next" or each.lasts == "next"):
            act.drop(each)
    if len(act.table.all(SetDifficulty)) >= MOST:
        raise Refusal("{most} difficulties are set already. Clear some with /gm difficulty diff:none.", most=MOST)
    act.put(SetDifficulty(act.id, channel, difficulty, lasts, subject, character_id, act.note(ask.reason)))
    return act.log(events.DifficultySet(difficulty, lasts, subject, about=about, note=act.note(ask.reason)), audience)
