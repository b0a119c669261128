"""Skill and characteristic tests in WFRP: d100, equal or under."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules import data
from rules.difficulties import Difficulties
from rules.errors import Refusal
from rules.language import Message, Name, Plural, Value
from rules.names import Names
from rules.numbers import signed
from rules.parts import Advancement, HouseRule, Spending, Talents
from rules.ruleset import Ruleset
from rules.sheet import Pool, Sheet
from rules.subjects import Subjects
from rules.targets import FORBIDDEN, Attempt, Barred, Difficulty, Result, Roller, Target, Term, Untrained, named
from rules.wfrp2e import (
    armour,
    attacks,
    careers,
    creation,
    damage,
    fear,
    manoeuvres,
    pools,
    profile,
    races,
    skills,
    talents,
    weapons,
)
from rules.wfrp2e.advancement import WfrpAdvances, WfrpCareers
from rules.wfrp2e.combat import WfrpCombat
from rules.wfrp2e.conditions import WfrpConditions, frenzy
from rules.wfrp2e.equipment import WfrpEquipment
from rules.wfrp2e.layout import WfrpLayout
from rules.wfrp2e.lores import LORES
from rules.wfrp2e.phrases import PHRASES
from rules.wfrp2e.primer import PRIMER
from rules.wfrp2e.profile import CHARACTERISTICS, COLUMNS, score
from rules.wfrp2e.skills import SKILLS, split
from rules.wfrp2e.spellings import SPELLINGS
from rules.wfrp2e.spells import LISTED as SPELLS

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


_TRANSLATED = Names(
    (language, spelling, name) for name, step in _STEPS.items() for language, spelling in step.translations.items()
)


class _Subjects(Subjects):
    stats = profile.CHARACTERISTIC_NAMES

    def names(self, sheet: Sheet) -> Names:
        return skills.subject_names(tuple(sheet.skills))

    def find(self, text: str, sheet: Sheet, language: str) -> str:
        return skills.find_subject(text, tuple(sheet.skills), language)

    def innate(self, sheet: Sheet) -> Sequence[str]:
        return [*(name for name, key in CHARACTERISTICS.items() if key in sheet.numbers), *fear.TESTS]

    def basic(self, sheet: Sheet) -> Sequence[str]:
        return [name for name in skills.TESTABLE if name not in sheet.skills and not _is_advanced(name)]

    def advanced(self, sheet: Sheet) -> Sequence[str]:
        return [name for name in skills.TESTABLE if name not in sheet.skills and _is_advanced(name)]

    def opponent(self, subject: str) -> str:
        return (SKILLS[subject].opposed_by if subject in SKILLS else "") or subject


class _Talents(Talents):
    def on_offer(self, roller: Roller, subject: str) -> Mapping[str, Value]:
        return {
            talent: Message("{bonus} {when}", bonus=signed(bonus.bonus), when=Name(bonus.when))
            for talent, bonus in talents.bonuses(roller.sheet, subject)
            if bonus.when
        }

    def known(self, skill: str) -> Iterable[str]:
        return talents.TALENTS


class Wfrp2e(Ruleset):
    key = "wfrp2e"
    title = "WFRP 2e"
    sides = 100
    example = Message("haggle diff:challenging")
    primer = PRIMER
    layout = WfrpLayout()
    subjects = _Subjects()
    difficulties = Difficulties(title, _DIFFICULTIES, _TRANSLATED)
    talents = _Talents()
    equipment = WfrpEquipment()
    conditions = WfrpConditions()
    spending = Spending(reroll=pools.FORTUNE)
    advancement = Advancement(advances=WfrpAdvances(), careers=WfrpCareers())
    phrases = PHRASES
    house_rules = {
        AUTOMATIC_RESULTS: HouseRule(
            Message("01–05 always passes and 96–00 always fails"),
            "House rule: 01-05 always passes and 96-00 always fails (WFRP)",
        ),
        attacks.STRICT_PARRY: HouseRule(
            Message("A parry takes the stance, or a second weapon or a shield"),
            "Offer a parry only in Parrying stance, or with a second weapon or a shield (WFRP)",
        ),
    }

    def __init__(self) -> None:
        self.combat = WfrpCombat(self.judge)

    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        sheet, subject = roller.sheet, attempt.subject
        if attempt.second:
            raise Refusal("Skills are not combined in WFRP. Test them one at a time.")
        if subject in fear.TESTS:
            return fear.target(sheet, self.own_target(roller, fear.as_will_power(attempt)), subject)
        skill = sheet.skills.get(subject)
        trained = skill is not None or subject in CHARACTERISTICS
        if not trained and not attempt.allowed and _is_advanced(subject):
            raise Untrained.because(PHRASES, "advanced", sheet, subject)
        key = CHARACTERISTICS.get(subject) or CHARACTERISTICS.get(attempt.stat) or _characteristic(sheet, subject)
        name, value = COLUMNS[key].name, score(sheet, key)
        terms = [named(name, value) if trained else Term("half", (value + 1) // 2, name, value)]
        if skill and skill.level:
            terms.append(Term("mastery", skill.level))
        terms += [
            named(talent, bonus.bonus)
            for talent, bonus in talents.bonuses(sheet, subject)
            if not bonus.when or talent in attempt.talents
        ]
        if roller.conditions:
            terms += frenzy(roller.conditions, key)
        return Target(subject, tuple(terms), self.sides, trained=trained)

    def adjusted(self, own: Target, roller: Roller, attempt: Attempt) -> Target:
        # The GM's word that a task needs no roll does not cover the untrained.
        if attempt.difficulty and attempt.difficulty.ruling == "unrolled" and not own.trained:
            attempt = replace(attempt, difficulty=None)
        target = super().adjusted(own, roller, attempt)
        return replace(target, naturals=5) if roller.house_rules.get(AUTOMATIC_RESULTS) else target

    def judge(self, target: Target, face: int) -> Result:
        margin, success = target.value - face, face <= target.highest_pass
        return Result(target, face, success, max(0, margin if success else -margin) // 10)

    def verdict(self, result: Result) -> Message:
        if _is_automatic(result):
            return Message("Automatic success") if result.success else Message("Automatic failure")
        if result.face is None or not result.degrees:
            return Message("Success") if result.success else Message("Failure")
        return self.full_verdict(result)

    def full_verdict(self, result: Result) -> Message:
        if result.face is None or _is_automatic(result):
            return self.verdict(result)
        if result.success:
            return Plural("Success, {count} degree", "Success, {count} degrees", result.degrees)
        return Plural("Failure, {count} degree", "Failure, {count} degrees", result.degrees)

    def standing(self, result: Result) -> tuple[int, ...]:
        return manoeuvres.standing(result)

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        return {**pools.pools(sheet, current), **super().pools(sheet, current)}

    def glossary(self) -> Iterable[str]:
        yield self.title
        # `term` translates "Group (Kind)" part by part unless the catalogue has the whole name.
        yield from (part for name in (*skills.SPECIALISED, *self.layout.editable()) for part in split(name) if part)
        yield from (*SKILLS, *skills.SPECIALISED, *fear.TESTS, *talents.TALENTS, *races.RACES)
        yield from (*careers.glossary(), *creation.glossary())
        yield from (bonus.when for bonuses in talents.TALENTS.values() for bonus in bonuses if bonus.when)
        yield from (*COLUMNS, *(column.name for column in COLUMNS.values()), *profile.ARMOUR_POINTS.values())
        yield from (part.title() for part in profile.ARMOUR_POINTS)
        yield from (*self.difficulties.by_name, *self.conditions.known, *self.pools(Sheet(self.key, ""), {}))
        yield from (*attacks.ACTIONS, *attacks.SITUATIONS, *WfrpCombat.stances, damage.FURY, *damage.LOCATIONS.values())
        yield from (*weapons.LISTED, *weapons.QUALITIES, weapons.UNNAMED, weapons.MAGIC_MISSILE)
        yield from (alias.title() for weapon in weapons.LISTED.values() for alias in weapon.aliases)
        yield from SPELLINGS.specialisations["Petty Magic"]
        yield from (*SPELLS, *(part for lore in LORES for part in split(lore) if part))
        yield from armour.NAMES
        yield from (weapon.group for weapon in weapons.LISTED.values() if weapon.group)

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        def row(keys: Sequence[str]) -> dict[str, str]:
            return {key: str(score(sheet, key)) for key in keys if profile.BONUSES.get(key, key) in sheet.numbers}

        # Insanity and Fate change in play, so they are shown with the pools.
        return [row(profile.MAIN), row(profile.SECONDARY[:-2])]

    def armour(self, sheet: Sheet) -> Mapping[str, int]:
        return {part.title(): sheet.numbers.get(key, 0) for part, key in profile.ARMOUR_POINTS.items()}


def _is_automatic(result: Result) -> bool:
    """Whether the house rule has overturned what the target alone would give."""
    face, target = result.face, result.target
    return face is not None and bool(target.naturals) and result.success != (face <= target.value)


def _is_advanced(subject: str) -> bool:
    listed = SKILLS.get(split(subject)[0])
    return listed is None or listed.advanced


def _characteristic(sheet: Sheet, subject: str) -> str:
    group, specialisation = split(subject)
    own, listed = sheet.skills.get(subject), SKILLS.get(group)
    key = (own and own.stat) or (listed and listed.characteristics.get(specialisation, listed.characteristic))
    if not key:
        raise Barred.because(PHRASES, "no characteristic", sheet, subject)
    return key
