"""What autocomplete offers. Each suggestion is a label and the text that choosing it types."""

from collections.abc import Callable, Iterable

from bot.records.base import Who
from bot.records.characters import Character
from bot.table import attempts, cast, difficulty, seats, wording
from bot.table.acts import Visit
from bot.table.asks import HINT, Ask, split_tail
from rules.errors import Refusal
from rules.names import Names, fold
from rules.numbers import number, signed

MOST = 25
Suggestions = list[tuple[str, str]]
_REMEMBERED = 200


def among(names: Iterable[str], text: str) -> Suggestions:
    typed = fold(text)
    return [(name, name) for name in names if typed in fold(name)][:MOST]


def skills(visit: Visit, text: str, character: Character | None) -> Suggestions:
    """The character's own skills first, each with its target. Whatever was typed after the skill is kept."""
    table, id_ = visit.table, character.id if character else 0
    head, tail = split_tail(text)
    if head[:1].isdecimal():
        return [(text, text)]
    key = (
        "skills",
        id_,
        text,
        visit.caller.language,
        visit.caller.channels,
        table.status(id_).conditions,
        visit.gm,
    )
    if key not in table.memo:
        if len(table.memo) > _REMEMBERED:
            table.memo.clear()
        table.memo[key] = _skills(visit, head, tail, character)
    found: Suggestions = table.memo[key]
    return found


def _skills(visit: Visit, head: str, tail: str, character: Character | None) -> Suggestions:
    roller, language = visit.table.roller(character.id if character else 0), visit.caller.language
    sheet = roller.sheet
    skill = attempts.read_words(visit, head, sheet, False).skill if head.strip() else ""
    before, _, after = head.partition(skill) if skill else ("", "", "")
    names = visit.game.subject_names(sheet).suggest(skill, language)
    names = [
        *sorted(name for name in names if name in sheet.skills),
        *(name for name in names if name not in sheet.skills),
    ][:MOST]
    if not character:
        return [(f"{before}{name}{after}{tail}",) * 2 for name in names]

    found = []
    for name in names:
        typed = f"{before}{name}{after}{tail}"
        found.append((f"{typed}{HINT}{_hint(visit, character.who, typed)}", typed))
        for talent, hint in visit.game.talents(roller, name).items() if "talent:" not in tail else ():
            claimed = f"{typed} talent:{talent}"
            found.append((f"{claimed}{HINT}{_hint(visit, character.who, claimed)} ({hint})", claimed))
    return found[:MOST]


def _hint(visit: Visit, who: Who, typed: str) -> str:
    table = visit.table
    try:
        ask = Ask.read(skill=typed, **dict.fromkeys(Ask.__struct_fields__[1:]))
        attempt = attempts.attempt_for(visit, ask, table.roller(who.character))
        attempt, _, _ = attempts.bind(visit, attempt, who.character, by_gm=visit.gm)
        target = seats.target_of(table, who, attempt)
    except Refusal:
        return "no target yet"
    if not target.rolled:
        return wording.aim(target)
    return wording.aim(target) + " + stat" * visit.game.needs_stat(attempt) + ", untrained" * (not target.trained)


def difficulties(visit: Visit, text: str, *, clearing: bool = False) -> Suggestions:
    game = visit.game
    head, tail = split_tail(text)
    if number(head) is not None:
        return [(f"{text}{HINT}{difficulty.describe(game.difficulty(head))}", text)]
    offered = [game.difficulties[name] for name in game.difficulty_names.suggest(head, visit.caller.language)]
    found = [
        (f"{each.name}{tail}" + ("" if each.ruling else f"{HINT}{signed(each.value)}"), each.name + tail)
        for each in offered
        if visit.gm or not each.ruling
    ]
    return found + (among(["none"], text) if clearing else [])


def talents(visit: Visit, text: str, skill: str, character: Character | None) -> Suggestions:
    if not character:
        return []
    roller = visit.table.roller(character.id)
    subject = attempts.attempt_for(visit, Ask(split_tail(skill.partition(HINT)[0])[0]), roller).subject
    hints = visit.game.talents(roller, subject)
    return [(f"{name}{HINT}{hints[name]}", name) for name in Names.of(hints).suggest(text)]


def characters(visit: Visit, text: str, which: str = "any") -> Suggestions:
    """`which` is "any", "controlled", "readable", "playable" or "npc"."""
    wanted = {
        "any": lambda character: True,
        "controlled": lambda character: visit.gm or character.owner == visit.caller.user,
        "readable": lambda character: visit.gm or not character.npc,
        "playable": lambda character: not character.npc and character.owner in (0, visit.caller.user),
        "npc": lambda character: character.npc and visit.gm,
    }
    return [(each.name, each.name) for each in cast.suggestions(visit, text, wanted[which], MOST)]


def several(text: str, suggest: Callable[[str], Suggestions]) -> Suggestions:
    """Complete the last item of a list."""
    *earlier, last = [each.strip() for each in text.split(",")]
    return [(", ".join([*earlier, value]),) * 2 for _, value in suggest(last) if value not in earlier]
