"""The difficulties that a GM sets for a place. They lie in layers, and each ends only as it was set to."""

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import Lasts, SetDifficulty
from bot.records.characters import Character
from bot.records.entries import Audience
from bot.records.requests import Asked, Q
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.options.typed_options import Ask, one_of
from rules.errors import Refusal
from rules.language import Message, Name
from rules.names import is_word

MOST = 100
_LASTS: tuple[Lasts, ...] = ("scene", "next", "cleared")


def standing(visit: Visit, character: int, subjects: tuple[str, ...], *, takes_next: bool) -> SetDifficulty | None:
    """The one that applies: for the character, then the skill, then the thread, then the next roll, then the latest."""
    every = visit.table.all(SetDifficulty)
    if not every:
        return None
    places, covering = visit.places, {part for each in subjects if each for part in (each, each.partition(" (")[0])}
    if visit.game.difficulties.reaches(subjects[0]):
        covering.add("")
    found = visit.table.get(Character, character)
    named = (0, found.original if found else 0, character)
    applying = [
        each
        for each in every.values()
        if each.channel in places
        and visit.table.party_in(each.channel) == visit.table.party
        and each.character in named
        and each.subject in covering
        and (takes_next or each.lasts != "next")
    ]

    def precedence(each: SetDifficulty) -> tuple[int, ...]:
        whose, where = named.index(each.character), -places.index(each.channel)
        return whose, len(each.subject), where, each.lasts == "next", each.id

    return max(applying, key=precedence, default=None)


def use_up(act: Act, id_: int) -> None:
    """End a difficulty if it was for the next roll. That roll's card says so."""
    if (setting := act.table.get(SetDifficulty, id_)) and setting.lasts == "next":
        act.drop(setting)


def claim(act: Act, request: Q) -> Q:
    """Make the difficulties for the next roll that a card shows its own, so that no other roll can use them up."""
    every = act.table.all(SetDifficulty)
    for index, seat in enumerate(request.seats):
        if (setting := every.get(seat.setting)) and setting.lasts == "next":
            own = replace(seat, setting=0, asked=Asked(seat.attempt.difficulty, True, seat.asked.boost))
            claimed = request.claimed if setting in request.claimed else (*request.claimed, setting)
            request = replace(request.with_seat(index, own), claimed=claimed)
            use_up(act, setting.id)
    return request


def give_back(act: Act, request: Q) -> Q:
    """Return what a card had claimed, if it has ended in the same scene with no die rolled."""
    if any(seat.tries for seat in request.seats):
        return request
    for setting in request.claimed:
        is_for_someone = not setting.character or act.table.get(Character, setting.character)
        if setting.id > act.table.scene.began and is_for_someone and not _same_layer(act, setting):
            act.put(setting)
    return replace(request, claimed=())


def _same_layer(visit: Visit, setting: SetDifficulty) -> list[SetDifficulty]:
    return [
        each
        for each in _in_scope(visit, setting.channel, setting.subject, setting.character)
        if each.lasts == setting.lasts
    ]


def _in_scope(visit: Visit, channel: int, subject: str, character: int) -> list[SetDifficulty]:
    every = visit.table.all(SetDifficulty).values()
    return [each for each in every if (each.channel, each.subject, each.character) == (channel, subject, character)]


def end(act: Act, setting: SetDifficulty) -> None:
    """End a difficulty, and say which it was to those who can see where it applied."""
    act.drop(setting)
    with act.on(act.card, setting.channel):
        _log(act, setting, events.DifficultyEnded(setting.difficulty, setting.lasts, setting.subject))


def _log(act: Act, setting: SetDifficulty, event: events.DifficultySet | events.DifficultyEnded) -> None:
    if character := act.table.get(Character, setting.character):
        act.log(replace(event, about=(character.who,)), finding.audience_for(character))
    else:
        act.log(event, Audience.PUBLIC)


def set_difficulty(act: Act, ask: Ask) -> None:
    """Set a difficulty. "none" ends those of just this skill and character, and "all" every one that is set here."""
    act.require_gm(Message("Only a GM can set the difficulty."))
    character, channel = finding.find(act, ask.who).id if ask.who else 0, act.caller.channel
    sheet, language = act.table.roller(character).sheet, act.caller.language
    subject = act.game.subjects.read(ask.skill, sheet, language) if ask.skill else ""
    lasts = one_of(ask.lasts, _LASTS, "lasts")
    every = is_word(ask.diff, Name("all"))
    if every or is_word(ask.diff, Name("none"), Name("clear")):
        here = [each for each in act.table.all(SetDifficulty).values() if each.channel == channel]
        within = [each for each in here if subject in ("", each.subject) and character in (0, each.character)]
        meant = within if every else _in_scope(act, channel, subject, character)
        _clear(act, [each for each in meant if not ask.lasts or each.lasts == lasts], has_narrower=within != meant)
        return
    difficulty = act.game.difficulties.on(subject, act.game.difficulties.read(ask.diff, language))
    setting = SetDifficulty(act.id, channel, difficulty, lasts, subject, character, act.note(ask.reason))
    replaced = _same_layer(act, setting)
    if len(act.table.all(SetDifficulty)) - len(replaced) >= MOST:
        raise Refusal("{most} difficulties are set already. Clear some with /gm difficulty diff:all.", most=MOST)
    _log(act, act.put(setting), events.DifficultySet(difficulty, lasts, subject, note=setting.reason))
    for each in replaced:
        end(act, each)


def _clear(act: Act, settings: list[SetDifficulty], *, has_narrower: bool) -> None:
    if not settings and has_narrower:
        raise Refusal(
            "Only difficulties for one skill or character are set here. "
            "Name one with skill: and who:, or end them all with diff:all. /gm pending lists them."
        )
    if not settings:
        raise Refusal("No such difficulty is set here. /gm pending lists those that are, and where.")
    for each in settings:
        end(act, each)
