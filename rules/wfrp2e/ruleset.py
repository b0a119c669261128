"""Skill and characteristic tests in WFRP: d100, equal or under."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import data
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import ENGLISH
from rules.names import Names
from rules.numbers import counted, signed
from rules.ruleset import HouseRule, Ruleset
from rules.sheet import Pool, Sheet
from rules.targets import FORBIDDEN, Attempt, Difficulty, Result, Roller, Target, Term, Untrained
from rules.wfrp2e import fear, profile, skills, talents
from rules.wfrp2e.conditions import CONDITIONS, frenzy
from rules.wfrp2e.draft import WfrpDraft
from rules.wfrp2e.layout import WfrpLayout
from rules.wfrp2e.profile import CHARACTERISTICS, COLUMNS, score
from rules.wfrp2e.skills import SKILLS, split

WOUNDS, FORTUNE, FATE, INSANITY = "Wounds", "Fortune", "Fate", "Insanity"
AUTOMATIC_RESULTS = "automatic_results"


class _Step(Struct):
    modifier: int
    translations: dict[str, str]


_STEPS = data.load(__package__, "difficulties.toml", dict[str, _Step])
_DIFFICULTIES = [
    *(Difficulty(name, step.modifier) for name, step in _STEPS.items()),
    Difficulty("Automatic", ruling="unrolled"),
    FORBIDDEN,
]


class Wfrp2e(Ruleset):
    key = "wfrp2e"
    title = "WFRP 2e"
    sides = 100
    example = "haggle diff:challenging"
    layout = WfrpLayout()
    difficulties = {each.name: each for each in _DIFFICULTIES}
    difficulty_names = Names.of(difficulties) + Names(
        (language, spelling, name) for name, step in _STEPS.items() for language, spelling in step.translations.items()
    )
    reroll = FORTUNE
    health = WOUNDS
    conditions = CONDITIONS
    house_rules = {AUTOMATIC_RESULTS: HouseRule("01–05 always passes and 96–00 always fails")}

    def subject_names(self, sheet: Sheet) -> Names:
        return skills.subject_names(tuple(sheet.skills))

    def find_subject(self, text: str, sheet: Sheet, language: str = ENGLISH) -> str:
        return text if text in sheet.skills else skills.find_subject(text, tuple(sheet.skills), language)

    def stats(self) -> Names:
        return profile.CHARACTERISTIC_NAMES

    def opponent(self, subject: str) -> str:
        return (SKILLS[subject].opposed_by if subject in SKILLS else "") or subject

    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        sheet, subject = roller.sheet, attempt.subject
        if attempt.second:
            raise Refusal("Skills are not combined in WFRP. Test them one at a time.")
        if subject in fear.TESTS:
            return fear.target(sheet, self.own_target(roller, fear.as_will_power(attempt)), subject)
        skill = sheet.skills.get(subject)
        trained = skill is not None or subject in CHARACTERISTICS
        if not trained and not attempt.allowed and _is_advanced(subject):
            raise Untrained(
                f"{subject} is an advanced skill and {sheet.name} is not trained in it, "
                "so it cannot be attempted unless the GM allows it."
            )
        key = CHARACTERISTICS.get(subject) or CHARACTERISTICS.get(attempt.stat) or _characteristic(sheet, subject)
        name, value = COLUMNS[key].name, score(sheet, key)
        terms = [Term(name, value) if trained else Term(f"{name} {value}, untrained: half", (value + 1) // 2)]
        if skill and skill.level:
            terms.append(Term("Mastery", skill.level))
        terms += [
            Term(talent, bonus.bonus)
            for talent, bonus in talents.bonuses(sheet, subject)
            if not bonus.when or talent in attempt.talents
        ]
        if roller.conditions:
            terms += frenzy(roller.conditions, key)
        return Target(subject, tuple(terms), self.sides, trained=trained)

    def adjusted(self, own: Target, roller: Roller, attempt: Attempt) -> Target:
        target = super().adjusted(own, roller, attempt)
        return replace(target, naturals=5) if roller.house_rules.get(AUTOMATIC_RESULTS) else target

    def needs_no_roll(self, target: Target) -> bool:
        return target.trained

    def talents(self, roller: Roller, subject: str) -> Mapping[str, str]:
        return {
            talent: f"{signed(bonus.bonus)} {bonus.when}"
            for talent, bonus in talents.bonuses(roller.sheet, subject)
            if bonus.when
        }

    def known_talents(self, skill: str) -> Iterable[str]:
        return talents.TALENTS

    def judge(self, target: Target, face: int) -> Result:
        margin, success = target.value - face, face <= target.highest_pass
        return Result(target, face, success, max(0, margin if success else -margin) // 10)

    def verdict(self, result: Result) -> str:
        outcome = "Success" if result.success else "Failure"
        if result.face is None:
            return outcome
        if result.target.naturals and result.success != (result.face <= result.target.value):
            return f"Automatic {outcome.lower()}"
        return f"{outcome}, {counted(result.degrees, 'degree')}"

    def standing(self, result: Result) -> tuple[int, ...]:
        # A pass without a roll loses a tie on degrees to any die.
        return (1, result.degrees, -(result.face or self.sides + 1)) if result.success else (0,)

    def consequence(self, result: Result) -> tuple[str, int] | None:
        return (INSANITY, 1) if result.target.subject in fear.MADDENING and not result.success else None

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, int]:
        agility = score(sheet, "Ag")
        return agility + dice.roll(10), agility

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        numbers = sheet.numbers
        fate = numbers.get("FP", 0)
        return {
            WOUNDS: Pool(numbers.get("W", 0), capped=True),
            FORTUNE: Pool(current.get(FATE, fate) + ("Luck" in sheet.talents), daily=True),
            FATE: Pool(fate, number="FP", most=WfrpDraft.ranges["FP"][1]),
            INSANITY: Pool(numbers.get("IP", 0), number="IP", most=WfrpDraft.ranges["IP"][1]),
            "XP": Pool(0),
        }

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        def row(keys: Sequence[str]) -> dict[str, str]:
            return {key: str(score(sheet, key)) for key in keys if profile.BONUSES.get(key, key) in sheet.numbers}

        armour = {
            part.title(): str(sheet.numbers[key]) for part, key in profile.ARMOUR_POINTS.items() if key in sheet.numbers
        }
        # Insanity and Fate change in play, so they are shown with the pools.
        return [row(profile.MAIN), row(profile.SECONDARY[:-2]), armour]


def _is_advanced(subject: str) -> bool:
    listed = SKILLS.get(split(subject)[0])
    return listed is None or listed.advanced


def _characteristic(sheet: Sheet, subject: str) -> str:
    group, specialisation = split(subject)
    own, listed = sheet.skills.get(subject), SKILLS.get(group)
    key = (own and own.stat) or (listed and listed.characteristics.get(specialisation, listed.characteristic))
    if not key:
        raise Refusal(f"{subject} has no set characteristic. Name one with stat:, or save it with /char skill.")
    return key
