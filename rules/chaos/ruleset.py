"""Skill rolls (d10, equal or under), stat checks (d10 + stat) and Resists (00 to 99) in Chaos Fantasy."""

from collections.abc import Iterable, Mapping, Sequence

from rules.chaos import concentration, names
from rules.chaos.layout import ChaosLayout
from rules.chaos.names import CONCENTRATION, KI_BONUS, RESISTS, STATS
from rules.errors import Refusal
from rules.language import ENGLISH, quoted
from rules.names import Names
from rules.numbers import signed
from rules.ruleset import Boost, HouseRule, Ruleset
from rules.sheet import Pool, Sheet
from rules.targets import FORBIDDEN, Attempt, Difficulty, Result, Roller, Target, Term

KI = "Ki"
STAT_AND_KI_CAP = 5
BASIC_TALENT = 2
EXTENDED_TALENT = "extended_talent"
LONGEST_SKILL = 60

# Each band's name, its hardest penalty, and the penalty that its name alone stands for.
_BANDS = (
    ("Ordinary", 0, 0),
    ("Tricky", -3, -2),
    ("Demanding", -6, -5),
    ("Professional", -11, -9),
    ("Masterly", -15, -13),
)
_BEYOND = Difficulty("Near impossible", -16)
_DIFFICULTIES = [
    *(Difficulty(name, usual) for name, _, usual in _BANDS),
    _BEYOND,
    Difficulty("Trivial", ruling="unrolled"),
    FORBIDDEN,
]
# Below this much of a stat, its checks fail outright.
_FEEBLE = dict.fromkeys(("Strength", "Stamina", "Agility", "Speed", "Intelligence", "Fortitude"), 3) | {"Perception": 4}


class ChaosFantasy(Ruleset):
    key = "chaos"
    title = "Chaos Fantasy"
    sides = 10
    example = "stealth stat:agility diff:-3"
    layout = ChaosLayout()
    difficulties = {each.name: each for each in _DIFFICULTIES}
    difficulty_names = Names.of(difficulties)
    boost = Boost(KI, 2)
    conditions = concentration.CONDITIONS
    fighting = concentration.FIGHTING
    house_rules = {EXTENDED_TALENT: HouseRule("Extended talent", 4)}
    shows_target_first = True
    talent_limit = 1

    def subject_names(self, sheet: Sheet) -> Names:
        return names.subject_names(tuple(sheet.skills))

    def find_subject(self, text: str, sheet: Sheet, language: str = ENGLISH) -> str:
        if text in sheet.skills:
            return text
        every = self.subject_names(sheet)
        found = (every if every.exact(text) else names.own_names(tuple(sheet.skills))).find(text) or every.find(text)
        if not found and not 0 < len(text) <= LONGEST_SKILL:
            raise Refusal(f"{quoted(text)} cannot be a skill's name. Use 1 to {LONGEST_SKILL} characters.")
        return found or " ".join(word[:1].upper() + word[1:] for word in text.split())

    def stats(self) -> Names:
        return names.STAT_NAMES

    def numeric_difficulty(self, value: int) -> Difficulty:
        if value > 0:
            raise Refusal(f"A difficulty is a penalty here. Write -{value}, or give a bonus with mod:.")
        return Difficulty(next((name for name, hardest, _ in _BANDS if value >= hardest), _BEYOND.name), value)

    def check_opposable(self, subject: str, other: str) -> None:
        if (subject in STATS) != (other in STATS):
            raise Refusal(
                "A stat check can be opposed only by another stat check, and a skill by a skill or a Resist. "
                "Name one with their_skill:, such as Tracking against Stealth."
            )

    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        if attempt.second and not (_is_skill(attempt.subject) and _is_skill(attempt.second)):
            raise Refusal("Only two skills can be combined. Name a stat with stat: instead.")
        if attempt.subject in RESISTS:
            return _resist(roller, attempt)
        if attempt.subject in STATS:
            return _stat_check(roller.sheet, attempt)
        return self._skill_roll(roller, attempt)

    def _skill_roll(self, roller: Roller, attempt: Attempt) -> Target:
        sheet, subject = roller.sheet, attempt.subject
        used = [subject, attempt.second] if attempt.second else [subject]
        title = " with ".join(used)
        trained = all(name in sheet.skills for name in used)
        if trained:
            lower = min(used, key=lambda name: sheet.skills[name].level)
            terms = [Term(f"{lower} (the lower)" if attempt.second else lower, sheet.skills[lower].level)]
        elif attempt.allowed:
            terms = [Term("Untrained", 0)]
        else:
            return Target(title, (), self.sides, method="fails", trained=False)
        room = STAT_AND_KI_CAP
        if attempt.stat:
            stat = _number(sheet, attempt.stat)
            terms.append(Term(f"{attempt.stat} {stat}:", min(room, stat // 4)))
            room -= terms[-1].value
        terms += [
            Term(talent, bonus) for talent, bonus in self._talents(roller, subject).items() if talent in attempt.talents
        ]
        if attempt.boost:
            terms.append(Term(KI, min(room, attempt.boost), "boost"))
        return Target(title, tuple(terms), self.sides, trained=trained)

    def _talents(self, roller: Roller, subject: str) -> dict[str, int]:
        skill = roller.sheet.skills.get(subject)
        extended = roller.house_rules.get(EXTENDED_TALENT, self.house_rules[EXTENDED_TALENT].default)
        ranks = skill.talents if skill else {}
        return {talent: extended if rank == "extended" else BASIC_TALENT for talent, rank in ranks.items()}

    def talents(self, roller: Roller, subject: str) -> Mapping[str, str]:
        return {talent: signed(bonus) for talent, bonus in self._talents(roller, subject).items()}

    def known_talents(self, skill: str) -> Iterable[str]:
        return names.KNOWN_SKILLS.get(skill, ())

    def needs_stat(self, attempt: Attempt) -> bool:
        return not attempt.stat and _is_skill(attempt.subject)

    def lowest_face(self, sides: int) -> int:
        return 0 if sides == 100 else 1

    def judge(self, target: Target, face: int) -> Result:
        if target.method == "total":
            return Result(target, face, None, max(0, target.value + face))
        quality = 0 if target.subject in RESISTS else max(0, target.value - face)
        return Result(target, face, face <= target.highest_pass, quality)

    def verdict(self, result: Result) -> str:
        if result.success is None:
            return f"Total {result.degrees}"
        if result.target.subject in RESISTS:
            outcome = "Resisted" if result.success else "Not resisted"
            return f"{outcome}, critically" if result.face in (0, 99) else outcome
        return f"Success, Quality {result.degrees}" if result.success else "Failure"

    def standing(self, result: Result) -> tuple[int, ...]:
        return (result.target.trained, result.success is not False, result.degrees)

    def prerequisite(self, roller: Roller, subject: str) -> str:
        return concentration.before_a_skill(roller) if _is_skill(subject) else ""

    def conditions_after(
        self, conditions: tuple[str, ...], result: Result, instead_of: Result | None
    ) -> tuple[str, ...]:
        if instead_of is None:
            return concentration.after(conditions, result)
        return concentration.amended(conditions, result) if result.success != instead_of.success else conditions

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        ki = sheet.numbers.get("Fortitude", 0) + sheet.numbers.get(KI_BONUS, 0)
        return {KI: Pool(max(0, ki), daily=True), "XP": Pool(0)}

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        numbers = sheet.numbers
        return [
            {
                name: f"{numbers[name]} ({signed(min(STAT_AND_KI_CAP, numbers[name] // 4))})"
                for name in STATS
                if name in numbers
            },
            {name: f"{numbers[name]}%" for name in RESISTS if name in numbers},
        ]


def _is_skill(subject: str) -> bool:
    return subject not in RESISTS and subject not in STATS and not subject.isdecimal()


def _number(sheet: Sheet, name: str) -> int:
    if name not in sheet.numbers:
        raise Refusal(f"{sheet.name}'s sheet has no {name}. Add it with /char edit.")
    return sheet.numbers[name]


def _resist(roller: Roller, attempt: Attempt) -> Target:
    terms = [Term(attempt.subject, _number(roller.sheet, attempt.subject))]
    if attempt.subject == CONCENTRATION and concentration.AWKWARD in roller.conditions:
        terms.append(Term(concentration.AWKWARD, -20))
    if attempt.boost:
        terms.append(Term(KI, 10 * attempt.boost, "boost"))
    return Target(attempt.subject, tuple(terms), 100, lowest=0, naturals=1)


def _stat_check(sheet: Sheet, attempt: Attempt) -> Target:
    stat = _number(sheet, attempt.subject)
    terms = [Term(attempt.subject, stat)]
    if attempt.boost:
        terms.append(Term(KI, attempt.boost, "boost"))
    feeble = stat < _FEEBLE.get(attempt.subject, 0)
    return Target(attempt.subject, tuple(terms), 10, method="fails" if feeble else "total")
