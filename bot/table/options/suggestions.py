"""What autocomplete offers. Each suggestion is a label and the text that choosing it types."""

from collections.abc import Callable, Iterable, KeysView
from itertools import islice

from msgspec.structs import replace

from bot.records.characters import Character
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.options import attempts
from bot.table.options.typed_options import HINT, Ask, split_tail
from bot.table.rolls import seats
from bot.words import roll_words
from rules.errors import Refusal
from rules.language import ENGLISH, Name, known, say, spoken, term
from rules.names import Names, cached_lookup, fold
from rules.numbers import number, signed
from rules.targets import Attempt, Roller

MOST = 25
Suggestions = list[tuple[str, str]]


def among(names: Iterable[str], text: str, shown: Callable[[str], str] = term) -> Suggestions:
    """The names that contain the text, with translated labels. Pass `shown=str` for names that users chose."""
    typed = fold(text)
    labelled = ((shown(name), name) for name in names)
    return [(label, name) for label, name in labelled if typed in fold(label) or typed in fold(name)][:MOST]


def unmistakable(name: str, rivals: Names) -> str:
    """What choosing a name types: its English, unless that is the reader's word for one of its rivals."""
    mistaken = spoken() != ENGLISH and any(each != name and term(each) == name for each in rivals.translated(name))
    return term(name) if mistaken else name


def among_rivals(names: Iterable[str], text: str, shown: Callable[[str], str] = term) -> Suggestions:
    """Like `among`, for names that are then read in the reader's language before English."""
    listed = list(names)
    rivals = Names.of(listed if spoken() != ENGLISH else ())
    return [(label, unmistakable(name, rivals)) for label, name in among(listed, text, shown)]


def skills(visit: Visit, text: str, character: Character | None) -> Suggestions:
    """The character's own skills first, each with its target. Whatever was typed around the skill is kept."""
    head, tail = split_tail(text)
    if head[:1].isdecimal():
        return [(text, text)]
    roller = visit.table.roller(character.id if character else 0)
    sheet, game = roller.sheet, visit.game
    skill = attempts.read_words(visit, head, sheet, False).skill if head.strip() else ""
    before, _, after = head.partition(skill) if skill else ("", "", "")
    subjects = game.subjects.names(sheet)
    fit = _suggested(subjects, skill, visit.caller.language)

    def value(name: str) -> str:
        return f"{before}{name if name in sheet.skills else unmistakable(name, subjects)}{after}{tail}"

    names = [*sorted(fit & sheet.skills.keys()), *islice((name for name in fit if name not in sheet.skills), MOST)]
    if not character or not names:
        return [(f"{before}{term(name)}{after}{tail}", value(name)) for name in names]

    around = _attempt(visit, roller, f"{before}{names[0]}{after}{tail}") if before or after or tail else Attempt("")
    found: Suggestions = []
    for name in names:
        if len(found) >= MOST:
            break
        typed, attempt = value(name), replace(around, subject=name)
        label = f"{before}{term(name)}{after}{tail}"
        found.append((f"{label}{HINT}{_hint(visit, character, attempt)}", typed))
        for talent, hint in game.talents.on_offer(roller, name).items() if "talent:" not in tail else ():
            claimed, target = f"{typed} talent:{talent}", _hint(visit, character, replace(attempt, talents=(talent,)))
            with_talent = say("{skill} talent:{talent}", skill=label, talent=Name(talent))
            found.append((f"{with_talent}{HINT}{target} ({hint})", claimed))
    return found


@cached_lookup(1024)
def _suggested(names: Names, text: str, language: str) -> KeysView[str]:
    """`Names.suggest`, cached because most characters share one set of names and users type the same prefixes."""
    return dict.fromkeys(names.suggest(text, language)).keys()


def _attempt(visit: Visit, roller: Roller, typed: str) -> Attempt:
    """What was typed around the skill, unless it is not finished yet."""
    try:
        return attempts.attempt_for(visit, Ask.read(**dict.fromkeys(Ask.__struct_fields__) | {"skill": typed}), roller)
    except Refusal:
        return Attempt("")


def _hint(visit: Visit, character: Character, typed: Attempt) -> str:
    try:
        attempt, _, _ = attempts.bind(visit, typed, character.id, by_gm=visit.gm)
        target = seats.target_of(visit.table, character.who, attempt)
    except Refusal:
        return say("no target")
    aim = roll_words.aim(target)
    if not target.rolled:
        return aim
    if visit.game.subjects.needs_stat(attempt):
        return say("{target} + stat", target=aim) if target.trained else say("{target} + stat, untrained", target=aim)
    return aim if target.trained else say("{target}, untrained", target=aim)


def difficulties(visit: Visit, text: str, skill: str, *, clearing: bool = False) -> Suggestions:
    """`skill` is what has been typed for the test, on which a number's name can depend."""
    game = visit.game
    head, tail = split_tail(text)
    if number(head) is not None:
        subject, *_ = [*game.subjects.names(visit.table.roller(0).sheet).match(skill.partition(HINT)[0]), ""]
        meant = game.difficulties.on(subject, game.difficulties.read(head))
        return [(f"{text}{HINT}{roll_words.difficulty(meant)}", text)]
    offered = [game.difficulties.by_name[name] for name in game.difficulties.names.suggest(head, visit.caller.language)]
    found = [
        (f"{term(each.name)}{tail}" + ("" if each.ruling else f"{HINT}{signed(each.value)}"), each.name + tail)
        for each in offered
        if visit.gm or not each.ruling
    ]
    return found + (among([known("none"), known("all")], text) if clearing else [])


def talents(visit: Visit, text: str, skill: str, character: Character | None) -> Suggestions:
    if not character:
        return []
    roller = visit.table.roller(character.id)
    subject = attempts.attempt_for(visit, Ask(split_tail(skill.partition(HINT)[0])[0]), roller).subject
    hints = visit.game.talents.on_offer(roller, subject)
    return [(f"{term(name)}{HINT}{hints[name]}", name) for name in Names.of(hints).suggest(text)]


def characters(visit: Visit, text: str, which: str = "any") -> Suggestions:
    """`which` is "any", "controlled", "readable", "playable" or "npc"."""
    wanted = {
        "any": lambda character: True,
        "controlled": lambda character: visit.gm or character.owner == visit.caller.user,
        "readable": lambda character: visit.gm or not character.npc,
        "playable": lambda character: not character.npc and character.owner in (0, visit.caller.user),
        "npc": lambda character: character.npc and visit.gm,
    }
    return [(each.name, each.name) for each in finding.suggestions(visit, text, wanted[which], MOST)]


def several(text: str, suggest: Callable[[str], Suggestions]) -> Suggestions:
    """Complete the last item of a list."""
    *earlier, last = [each.strip() for each in text.split(",")]
    return [
        (", ".join([*earlier, label]), ", ".join([*earlier, value]))
        for label, value in suggest(last)
        if value not in earlier
    ]
