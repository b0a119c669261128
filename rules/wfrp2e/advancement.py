"""What experience buys in WFRP, and for how much."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.advances import Advance, Advances, Careers, Kind, Question, Recruit
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, quoted, spoken, term
from rules.names import Ambiguous, Names, fold
from rules.progress import Career
from rules.sheet import Sheet
from rules.sheet_reading.text import checked_name
from rules.wfrp2e import careers, creation, races, schemes, talent_names
from rules.wfrp2e.careers import BASIC, CAREER_NAMES, CAREERS
from rules.wfrp2e.draft import WfrpDraft
from rules.wfrp2e.entry_draft import MASTERIES
from rules.wfrp2e.layout import WfrpLayout
from rules.wfrp2e.profile import COLUMNS, STEPS, score, spellings
from rules.wfrp2e.skills import SKILLS, TESTABLE, find_subject, split, subject_names
from rules.wfrp2e.talents import TALENTS

PRICE, PRICE_OF_A_FRESH_START = 100, 200
"""The second is for a basic career that is no exit."""
_LAYOUT = WfrpLayout()
_NUMBER_NAMES = Names((language, each, key) for key in STEPS for language, each in spellings(key))
_TALENTS = [*(name for name in TALENTS if not talent_names.needs_kind(name)), *talent_names.TALENT_KINDS]
_NO_SCHEME = Message("The sheet has no career whose scheme is known.")


class WfrpAdvances(Advances):
    """Prices an advance by the character's career."""

    def offers(self, sheet: Sheet) -> Sequence[Advance]:
        career = careers.present(sheet)
        if not career or sheet.progress.taken is None:
            return ()
        wanted: dict[Kind, Iterable[str]] = {
            "number": career.advances,
            "skill": (name for line in career.skills for name in careers.options(line)),
            "talent": (name for line in career.talents for name in careers.options(line)),
            "career": (*career.exits, *BASIC) if careers.is_finished(sheet) else (),
        }
        found = []
        for kind, names in wanted.items():
            for name in dict.fromkeys(names):
                with suppress(Refusal):  # The character has it already, or it can go no higher.
                    found.append(_priced(sheet, kind, name))
        return [each for each in found if not each.objection]

    def names(self, sheet: Sheet) -> Iterable[str]:
        return (*(COLUMNS[key].name for key in STEPS), *sheet.skills, *TESTABLE, *_TALENTS, *CAREERS)

    def find(self, sheet: Sheet, text: str, language: str) -> Advance:
        found = _exactly(sheet, text, language) or _roughly(sheet, text, language)
        if not found:
            raise Refusal(
                "{text} is not a characteristic, a skill, a talent or a career. Pick one from the suggestions.",
                text=quoted(text),
            )
        if len(found) > 1:
            offered = {(each.kind, each.name) for each in self.offers(sheet)}
            found = [each for each in found if each in offered] or found
        if len(found) > 1:
            raise Ambiguous(text, [Name(name) for _, name in found])
        return _priced(sheet, *found[0])

    def apply(self, sheet: Sheet, advance: Advance) -> Sheet:
        name, progress = advance.name, sheet.progress
        if advance.kind == "career":
            return _entered(sheet, advance)
        if advance.kind == "number":
            taken = progress.taken or {}
            progress = replace(progress, taken=taken | {name: taken.get(name, 0) + STEPS[name]})
            return replace(_LAYOUT.edit(sheet, name, str(advance.after)).sheet, progress=progress)
        if advance.kind == "skill":
            sheet = _LAYOUT.edit_one_skill(sheet, name, advance.after, "", None, ENGLISH).sheet
        else:
            sheet = _LAYOUT.edit_one_talent(sheet, name, "", "").sheet
        return replace(sheet, progress=replace(progress, learnt=tuple(dict.fromkeys([*progress.learnt, name]))))


def _exactly(sheet: Sheet, text: str, language: str) -> list[tuple[Kind, str]]:
    if keys := _NUMBER_NAMES.exact(text, language):
        return [("number", key) for key in keys]
    career = careers.present(sheet) or Career("")
    talent = talent_names.meaning(text, language)
    homebrew = Names.of(name for line in career.talents for name in line.of).exact(text)
    found: list[tuple[Kind, str]] = [("talent", name) for name in (talent.names if talent else homebrew)]
    # Orientation is a talent in English, and a skill in French.
    skills = [name for name in subject_names(tuple(sheet.skills)).exact(text, language) if _is_skill(sheet, name)]
    if text not in TALENTS:
        found += [("skill", name) for name in skills]
    elif language == spoken() and (shown := [name for name in skills if term(name) == text]):
        return [("skill", name) for name in shown]
    return found or [("career", name) for name in CAREER_NAMES.exact(text, language)]


def _roughly(sheet: Sheet, text: str, language: str) -> list[tuple[Kind, str]]:
    found: list[tuple[Kind, str]] = [("number", key) for key in _NUMBER_NAMES.match(text, language)]
    with suppress(Refusal):
        skill = find_subject(text, tuple(sheet.skills), language)
        found += [("skill", skill)] if _is_skill(sheet, skill) else []
    found += [("talent", name) for name in Names.of(_TALENTS).match(text)]
    return found + [("career", name) for name in CAREER_NAMES.match(text, language)]


def _is_skill(sheet: Sheet, name: str) -> bool:
    return name in sheet.skills or split(name)[0] in SKILLS


def _priced(sheet: Sheet, kind: Kind, name: str) -> Advance:
    """An advance with its price, and with the book's objection if it has one."""
    career, progress = careers.present(sheet), sheet.progress
    if kind == "career":
        return _change_of_career(sheet, career, name)
    scheme, before, after = career or Career(""), None, None
    if kind == "number":
        before = score(sheet, name)
        after = before + STEPS[name]
        is_given = (progress.taken or {}).get(name, 0) < scheme.advances.get(name, 0)
        WfrpDraft().set_number(name, after)
    elif kind == "skill":
        before = sheet.skills[name].level if name in sheet.skills else None
        if before == MASTERIES[-1]:
            raise Refusal("{who} has mastered {skill} as far as it goes.", who=sheet.name, skill=Name(name))
        after = 0 if before is None else MASTERIES[MASTERIES.index(before) + 1]
        is_given = careers.still_gives(scheme.skills, progress.learnt, name)
    else:
        if name in sheet.talents:
            raise Refusal("{who} has {talent} already.", who=sheet.name, talent=Name(name))
        if talent_names.needs_kind(name):
            raise Refusal("{talent} needs its kind in brackets. Pick one from the suggestions.", talent=Name(name))
        is_given = careers.still_gives(scheme.talents, progress.learnt, name)
    beyond = Message("This is beyond what the {career} career gives.", career=Name(scheme.name))
    return Advance(kind, name, before, after, PRICE, None if is_given else beyond if career else _NO_SCHEME)


def _change_of_career(sheet: Sheet, career: Career | None, name: str) -> Advance:
    if career and career.name == name:
        raise Refusal("{who} is in that career already.", who=sheet.name)
    is_exit, objection = career is not None and name in career.exits, None
    if not career:
        objection = _NO_SCHEME
    elif not careers.is_finished(sheet):
        objection = Message("The {career} career is not finished.", career=Name(career.name))
    elif not is_exit and name not in BASIC:
        objection = Message("This is not an exit of the {career} career.", career=Name(career.name))
    cost = PRICE_OF_A_FRESH_START if name in BASIC and not is_exit else PRICE
    return Advance("career", name, cost=cost, objection=objection)


def _entered(sheet: Sheet, advance: Advance) -> Sheet:
    """The sheet in a new career. Its advances carry over, and count against the new scheme."""
    progress, left = replace(sheet.progress, homebrew=advance.homebrew), careers.present(sheet)
    former = left.name if left else sheet.details.get("career", "")
    if former and fold(former) != fold(advance.name):
        progress = replace(progress, learnt=(), former=(*progress.former, former))
    return replace(_LAYOUT.edit(sheet, "Career", advance.name).sheet, progress=progress)


class WfrpCareers(Careers):
    """The core book's careers."""

    names = tuple(CAREERS)

    def first_careers(self, race: str) -> Sequence[str]:
        found = races.RACE_NAMES.match(race)
        return creation.first_careers(found[0]) if len(found) == 1 else ()

    def roll(self, name: str, race: str, career: str, dice: Dice, language: str) -> Recruit:
        return creation.roll(name, race, career, dice, language)

    def questions(self, recruit: Recruit) -> Sequence[Question]:
        return creation.questions(recruit)

    def sheet(self, recruit: Recruit) -> Sheet:
        return creation.sheet(recruit)

    def present(self, sheet: Sheet) -> Career | None:
        return careers.present(sheet)

    def is_finished(self, sheet: Sheet) -> bool:
        return careers.is_finished(sheet)

    def trappings(self, career: str) -> Sequence[Sequence[str]]:
        return [line.of for line in careers.lines(careers.LISTED[career].trappings)] if career in CAREERS else ()

    def with_history(self, sheet: Sheet, career: str, taken: str, learnt: str) -> Sheet:
        rises = schemes.read_advances(taken)
        for key, rise in rises.items():
            if rise > score(sheet, key):
                raise Refusal(
                    "{stat} is {value}, so advances cannot have added {rise}. Correct it.",
                    stat=Name(key),
                    value=score(sheet, key),
                    rise=rise,
                )
        talents = [name for name in sheet.progress.learnt if name in sheet.talents]
        progress = replace(sheet.progress, taken=rises, learnt=(*schemes.read_names(learnt, skills=True), *talents))
        return replace(
            _LAYOUT.edit(sheet, "Career", checked_name(career, schemes.UNNAMED_CAREER)).sheet, progress=progress
        )

    def rewritten(self, before: Sheet, after: Sheet) -> Sheet:
        left, entered, progress = careers.present(before), careers.present(after), after.progress
        name = fold(entered.name if entered else after.details.get("career", ""))
        is_told = (progress.former, progress.learnt) != (before.progress.former, before.progress.learnt)
        # "Soldier of Nuln" is still a Soldier.
        if not left or not name or is_told or entered == left or (not entered and fold(left.name) in name):
            return after
        is_taken_back = [name] == [fold(each) for each in progress.former[-1:]]
        former = progress.former[:-1] if is_taken_back else (*progress.former, left.name)
        return replace(after, progress=replace(progress, learnt=(), former=former))

    def pasted(self, sheet: Sheet, name: str, scheme: str) -> Advance:
        career = schemes.read_career(name, scheme)
        is_their_own = fold(sheet.details.get("career", career.name)) == fold(career.name)
        cost, objection = 0 if is_their_own else PRICE, Message("This is a homebrew career.")
        return Advance("career", career.name, cost=cost, objection=objection, homebrew=career)
