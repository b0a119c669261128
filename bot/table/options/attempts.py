"""From what a user typed to what their character attempts."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.records.remarks import Overruled, Remark, SetByGm
from bot.table.core.acts import Visit
from bot.table.options.typed_options import Ask
from bot.table.rolls import difficulty as set_difficulty
from bot.words import roll_words
from rules.errors import Refusal
from rules.language import Message, Name, Plural, all_of, any_of, quoted, term
from rules.names import Names
from rules.numbers import number
from rules.phrases import FORBIDDEN_BY_GM
from rules.sheet import Sheet
from rules.targets import GM_MODIFIER, OWN_MODIFIER, Attempt, Barred, Roller, Stop, Term

LONGEST_SKILL = 150
_TRAILING_NUMBER = re.compile(r"(.*\S)\s*([-+−–]\s*\d+%?)")


class Words(Struct, frozen=True):
    """The parts of "intelligence + history very hard -5"."""

    skill: str
    stat: str = ""
    diff: str = ""
    mod: int = 0


def read_words(visit: Visit, text: str, sheet: Sheet, has_diff: bool) -> Words:
    if text in sheet.skills:
        return Words(text)
    if not 0 < len(text) <= LONGEST_SKILL:
        raise Refusal(
            "Name a skill in at most {most} characters, as in /test {example}.",
            most=LONGEST_SKILL,
            example=visit.game.example,
        )
    game, language = visit.game, visit.caller.language
    subjects = game.subjects.names(sheet)
    stat = diff = ""
    mod = 0
    if (trailing := _TRAILING_NUMBER.fullmatch(text)) and not subjects.exact(text, language):
        text, mod = trailing[1], number(trailing[2]) or 0
    if " " in text and not subjects.exact(text, language):
        text, diff = _without_difficulty(visit, text, subjects)
    if mod < 0 and not diff and not has_diff:
        diff, mod = str(mod), 0
    if (" " in text or "+" in text) and not subjects.exact(text, language):
        stat, text = _without_stat(visit, text, subjects)
    return Words(text, stat, diff, mod)


def _without_stat(visit: Visit, text: str, subjects: Names) -> tuple[str, str]:
    """A stat before or after the skill, with or without the plus that Chaos Fantasy puts between them."""
    stats, language = visit.game.subjects.stats, visit.caller.language
    first, plus, second = text.partition("+")
    if plus and second.strip() and stats.match(first, language):
        return first.strip(), second.strip()
    words = text.replace("+", " ").split()
    if len(words) > 1 and not subjects.match(text, language):
        for stat, skill in ((words[-1], " ".join(words[:-1])), (words[0], " ".join(words[1:]))):
            if len(stat) > 1 and stats.match(stat, language) and subjects.match(skill, language):
                return stat, skill
    return "", text


def _refuse_leftovers(visit: Visit, text: str, sheet: Sheet) -> None:
    """Refuse extra words after a known skill, so that "stealth at the inn" is not rolled as an untrained skill."""
    subjects, language, words = visit.game.subjects.names(sheet), visit.caller.language, text.split()
    if "(" in text or subjects.match(text, language):
        return
    for count in range(len(words) - 1, 0, -1):
        if known := subjects.exact(" ".join(words[:count]), language):
            rest = quoted(" ".join(words[count:]))
            raise Refusal(
                "{skill} is clear, but not {rest}. Put the rest after its option's name, such as note:.",
                skill=Name(known[0]),
                rest=rest,
            )


def _without_difficulty(visit: Visit, text: str, subjects: Names) -> tuple[str, str]:
    words, names, language = text.split(), visit.game.difficulties.names, visit.caller.language
    splits = [(" ".join(words[:-count]), " ".join(words[-count:])) for count in (2, 1) if count < len(words)]
    for skill, diff in splits:
        if names.exact(diff, language):
            return skill, diff
    # A misspelt difficulty counts only after a known skill, and where the whole is not one.
    for skill, diff in () if subjects.match(text, language) else splits:
        if len(diff) > 3 and names.match(diff, language) and (skill.isdecimal() or subjects.match(skill, language)):
            return skill, diff
    return text, ""


def attempt_for(visit: Visit, ask: Ask, roller: Roller) -> Attempt:
    """The attempt as asked for, before any difficulty that the GM has set."""
    game, language, sheet = visit.game, visit.caller.language, roller.sheet
    words = read_words(visit, ask.skill, sheet, bool(ask.diff))
    if " " in words.skill and words.skill not in sheet.skills:
        _refuse_leftovers(visit, words.skill, sheet)
    subject = game.subjects.read(words.skill, sheet, language)
    diff, stat, mod = ask.diff or words.diff, ask.stat or words.stat, ask.mod + words.mod
    difficulty = game.difficulties.on(subject, game.difficulties.read(diff, language)) if diff else None
    if difficulty and difficulty.ruling:
        visit.require_gm(Message("Only a GM can call a task {difficulty}.", difficulty=term(difficulty.name).lower()))
    return Attempt(
        subject,
        stat=game.subjects.stat(stat, language) if stat else "",
        second=game.subjects.read(ask.with_, sheet, language) if ask.with_ else "",
        talents=claimed_talents(visit, ask.talent, roller, subject) if ask.talent else (),
        difficulty=difficulty,
        extras=modifier(mod, by_gm=visit.gm) if mod else (),
    )


def modifier(value: int, *, by_gm: bool) -> tuple[Term, ...]:
    return (Term(GM_MODIFIER if by_gm else OWN_MODIFIER, value),) if value else ()


def claimed_talents(visit: Visit, text: str, roller: Roller, subject: str) -> tuple[str, ...]:
    game, sheet = visit.game, roller.sheet
    offered = game.talents.on_offer(roller, subject)
    claimed = []
    for typed in [text] if text in offered else filter(str.strip, text.split(",")):
        if name := Names.of(offered).find(typed):
            claimed.append(name)
        elif not any(Names.of([part.name]).match(typed) for part in game.target(roller, Attempt(subject)).terms):
            advice = (
                Message("Choose from {choices}.", choices=any_of(list(map(Name, offered))))
                if offered
                else Message("Leave talent out.")
            )
            raise Refusal(
                "{who} has no talent {text} that helps with {subject}. {advice}",
                who=sheet.name,
                text=quoted(typed),
                subject=Name(subject),
                advice=advice,
            )
    if len(set(claimed)) > game.talents.limit:
        raise Refusal(
            Plural(
                "Only {count} talent counts in a roll. Choose between {talents}.",
                "Only {count} talents count in a roll. Choose between {talents}.",
                game.talents.limit,
                talents=all_of(list(map(Name, claimed))),
            )
        )
    return tuple(dict.fromkeys(claimed))


def bind(
    visit: Visit, attempt: Attempt, character: int, *, by_gm: bool, takes_next: bool = True
) -> tuple[Attempt, tuple[Remark, ...], int]:
    """Apply the difficulty set for this place, unless a GM chose another. Also gives remarks to say so, and its id."""
    subjects, own = (attempt.label or attempt.subject, attempt.second), attempt.difficulty
    setting = set_difficulty.standing(visit, character, subjects, takes_next=takes_next)
    if not setting or (by_gm and own):
        return attempt, (), 0
    difficulty = visit.game.difficulties.on(attempt.subject, setting.difficulty)
    remark = SetByGm(difficulty, setting.reason, setting.lasts == "next")
    if difficulty.ruling == "forbidden":
        why = Message("This cannot be attempted here. {remark}", remark=roll_words.remark(remark))
        raise Barred(why, Stop(FORBIDDEN_BY_GM))
    remarks = (remark, Overruled(own)) if own and own != difficulty else (remark,)
    return replace(attempt, difficulty=difficulty), remarks, setting.id
