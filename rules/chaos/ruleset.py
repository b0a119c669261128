"""Skill rolls (d10, equal or under), stat checks (d10 + stat) and Resists (00 to 99) in Chaos Fantasy."""

from collections.abc import Iterable, Mapping, Sequence

from rules import phrases
from rules.chaos import concentration, names
from rules.chaos.advancement import ChaosAdvances
from rules.chaos.concentration import ChaosConditions, is_skill
from rules.chaos.draft import LIMIT_BREAK, RANKS
from rules.chaos.layout import ChaosLayout
from rules.chaos.names import CHAKRA, CONCENTRATION, HITPOINTS, KI, KI_BONUS, MANA, RESISTS, STATS, VITALS
from rules.chaos.phrases import PHRASES, PHRASES_IN_A_SUM
from rules.chaos.primer import PRIMER
from rules.difficulties import UNNAMED, Difficulties
from rules.errors import Refusal
from rules.language import ENGLISH, Message, Name, Value, quoted
from rules.names import Names
from rules.numbers import signed
from rules.parts import Advancement, Boost, HouseRule, Spending, Talents
from rules.ruleset import Ruleset
from rules.sheet import Pool, Sheet
from rules.subjects import Subjects
from rules.targets import BOOST, FORBIDDEN, Attempt, Barred, Difficulty, Result, Roller, Target, Term, named

HITPOINTS_PER_STAMINA = 3
STARTING_CHAKRA = 4
STAT_AND_KI_CAP = 5
BASIC_TALENT = 2
EXTENDED_TALENT = "extended_talent"
LONGEST_SKILL = 60
HIGHEST_BARE_TARGET = 30
"""Beyond the best level, stat and talent together, so a higher number was meant as a percentage."""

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


_EXTENDED = HouseRule(Message("Extended talent"), "House rule: what an Extended talent adds (Chaos Fantasy)", 4, 20)


class _Subjects(Subjects):
    stats = names.STAT_NAMES

    def read(self, text: str, sheet: Sheet, language: str = ENGLISH) -> str:
        subject = super().read(text, sheet, language)
        if subject.isdecimal() and int(subject) > HIGHEST_BARE_TARGET:
            raise Refusal(
                "A number is a target for the d10 here, as in /test 6. For a percentage, use /roll d100<={number}.",
                number=subject,
            )
        return subject

    def names(self, sheet: Sheet) -> Names:
        return names.subject_names(tuple(sheet.skills))

    def find(self, text: str, sheet: Sheet, language: str) -> str:
        """Skills are free text, so a name that nothing matches is a skill in which nobody is trained."""
        every = self.names(sheet)
        found = (every if every.exact(text) else names.own_names(tuple(sheet.skills))).find(text) or every.find(text)
        if not found and not 0 < len(text) <= LONGEST_SKILL:
            raise Refusal(
                "{text} cannot be a skill's name. Use 1 to {most} characters.", text=quoted(text), most=LONGEST_SKILL
            )
        return found or " ".join(word[:1].upper() + word[1:] for word in text.split())

    def innate(self, sheet: Sheet) -> Sequence[str]:
        return [name for name in (*STATS, *RESISTS) if name in sheet.numbers]

    def advanced(self, sheet: Sheet) -> Sequence[str]:
        return [name for name in names.KNOWN_SKILLS if name not in sheet.skills]

    def needs_stat(self, attempt: Attempt) -> bool:
        return not attempt.stat and is_skill(attempt.subject)

    def check_opposable(self, subject: str, other: str) -> None:
        if (subject in STATS) != (other in STATS):
            raise Refusal(
                "A stat check can be opposed only by another stat check, and a skill by a skill or a Resist. "
                "Name one with their_skill:, such as Tracking against Stealth."
            )


class _Difficulties(Difficulties):
    def on(self, subject: str, difficulty: Difficulty) -> Difficulty:
        # The bands are for the d10, where -20 is beyond anyone. On a Resist it is an everyday penalty.
        return Difficulty(UNNAMED, difficulty.value) if subject in RESISTS and not difficulty.ruling else difficulty

    def reaches(self, subject: str) -> bool:
        # A Resist is a percentage, so a penalty that was meant for the d10 has no meaning there.
        return subject not in RESISTS

    def numeric(self, value: int) -> Difficulty:
        if value > 0:
            raise Refusal("A difficulty is a penalty here. Write -{value}, or give a bonus with mod:.", value=value)
        return Difficulty(next((name for name, hardest, _ in _BANDS if value >= hardest), _BEYOND.name), value)


class _Talents(Talents):
    limit = 1

    def on_offer(self, roller: Roller, subject: str) -> Mapping[str, Value]:
        return {talent: signed(bonus) for talent, bonus in _talents(roller, subject).items()}

    def known(self, skill: str) -> Iterable[str]:
        return names.KNOWN_SKILLS.get(skill, ())


class ChaosFantasy(Ruleset):
    key = "chaos"
    title = "Chaos Fantasy"
    sides = 10
    example = Message("stealth stat:agility diff:-3")
    primer = PRIMER
    layout = ChaosLayout()
    subjects = _Subjects()
    difficulties = _Difficulties(title, _DIFFICULTIES)
    talents = _Talents()
    conditions = ChaosConditions()
    spending = Spending(Boost(KI, 2, "ki", "Ki to spend (Chaos Fantasy); with a stat, even 0 rolls at once"))
    advancement = Advancement(advances=ChaosAdvances())
    phrases = PHRASES
    phrases_in_a_sum = PHRASES_IN_A_SUM
    house_rules = {EXTENDED_TALENT: _EXTENDED}

    @property
    def health(self) -> str:
        return HITPOINTS

    def own_target(self, roller: Roller, attempt: Attempt) -> Target:
        if attempt.second and not (is_skill(attempt.subject) and is_skill(attempt.second)):
            raise Refusal("Only two skills can be combined. Name a stat with stat: instead.")
        if attempt.subject in RESISTS:
            return _resist(roller, attempt)
        if attempt.subject in STATS:
            return _stat_check(roller.sheet, attempt)
        return self._skill_roll(roller, attempt)

    def _skill_roll(self, roller: Roller, attempt: Attempt) -> Target:
        sheet, subject = roller.sheet, attempt.subject
        used = [subject, attempt.second] if attempt.second else [subject]
        trained = all(name in sheet.skills for name in used)
        if trained:
            lower = min(used, key=lambda name: sheet.skills[name].level)
            level = sheet.skills[lower].level
            terms = [Term("lower skill", level, lower) if attempt.second else named(lower, level)]
        elif attempt.allowed:
            terms = [Term("no skill", 0)]
        else:
            return Target(subject, (), self.sides, method="fails", trained=False, second=attempt.second)
        room = STAT_AND_KI_CAP
        if attempt.stat:
            stat = _number(sheet, attempt.stat)
            terms.append(Term("stat bonus", min(room, stat // 4), attempt.stat, stat))
            room -= terms[-1].value
        terms += [
            named(talent, bonus) for talent, bonus in _talents(roller, subject).items() if talent in attempt.talents
        ]
        if attempt.boost:
            terms.append(Term(BOOST, min(room, attempt.boost), KI))
        return Target(subject, tuple(terms), self.sides, trained=trained, second=attempt.second)

    def example_for(self, sheet: Sheet) -> Value:
        """One of its own listed skills or else a stat, since the untrained fail without a die."""
        own = [*(name for name in sheet.skills if name in names.KNOWN_SKILLS), *self.subjects.innate(sheet)]
        return Name(own[0]) if own else self.primer.target

    def lowest_face(self, sides: int) -> int:
        return 0 if sides == 100 else 1

    def judge(self, target: Target, face: int) -> Result:
        if target.method == "total":
            return Result(target, face, None, max(0, target.value + face))
        quality = 0 if target.subject in RESISTS else max(0, target.value - face)
        return Result(target, face, face <= target.highest_pass, quality)

    def verdict(self, result: Result) -> Message:
        is_bare = result.success and not result.degrees and result.target.subject not in RESISTS
        return Message("Success") if is_bare else self.full_verdict(result)

    def full_verdict(self, result: Result) -> Message:
        if result.success is None:
            return Message("Total {total}", total=result.degrees)
        if result.target.subject not in RESISTS:
            return (
                Message("Success, Quality {quality}", quality=result.degrees) if result.success else Message("Failure")
            )
        if result.face in (0, 99):
            return Message("Resisted, critically") if result.success else Message("Not resisted, critically")
        return Message("Resisted") if result.success else Message("Not resisted")

    def standing(self, result: Result) -> tuple[int, ...]:
        return (result.target.trained, result.success is not False, result.degrees)

    def glossary(self) -> Iterable[str]:
        yield from (self.title, *self.layout.editable(), *RANKS, LIMIT_BREAK)
        yield from (*STATS, *RESISTS, KI_BONUS, *VITALS, *self.pools(Sheet(self.key, ""), {}))
        yield from (*self.difficulties.by_name, *self.conditions.known)
        for skill, talents in names.KNOWN_SKILLS.items():
            yield from (skill, *talents)

    def pools(self, sheet: Sheet, current: Mapping[str, int]) -> Mapping[str, Pool]:
        """A sheet that gives no measure for Hitpoints or Mana has no such pool, and not an empty one."""
        numbers = sheet.numbers
        ki = numbers.get("Fortitude", 0) + numbers.get(KI_BONUS, 0)
        usual = {HITPOINTS: HITPOINTS_PER_STAMINA * numbers.get("Stamina", 0), CHAKRA: STARTING_CHAKRA, MANA: 0}
        vitals = {name: Pool(full, capped=True) for name in VITALS if (full := numbers.get(name, usual[name]))}
        return {KI: Pool(max(0, ki), daily=True), **vitals, **super().pools(sheet, current)}

    def profile(self, sheet: Sheet) -> Sequence[Mapping[str, str]]:
        numbers = sheet.numbers
        return [
            {
                name: f"{numbers[name]} ({signed(min(STAT_AND_KI_CAP, numbers[name] // 4))})"
                for name in STATS
                if name in numbers
            },
            {name: str(Message("{number}%", number=numbers[name])) for name in RESISTS if name in numbers},
            {name: str(numbers[name]) for name in (KI_BONUS, *VITALS) if numbers.get(name)},
        ]


def _talents(roller: Roller, subject: str) -> dict[str, int]:
    skill = roller.sheet.skills.get(subject)
    extended = roller.house_rules.get(EXTENDED_TALENT, _EXTENDED.default)
    ranks = skill.talents if skill else {}
    return {talent: extended if rank == "extended" else BASIC_TALENT for talent, rank in ranks.items()}


def _number(sheet: Sheet, name: str) -> int:
    if name not in sheet.numbers:
        raise Barred.because(phrases.PHRASES, phrases.LACKS_NUMBER, sheet, name)
    return sheet.numbers[name]


def _resist(roller: Roller, attempt: Attempt) -> Target:
    terms = [named(attempt.subject, _number(roller.sheet, attempt.subject))]
    if attempt.subject == CONCENTRATION and concentration.AWKWARD in roller.conditions:
        terms.append(named(concentration.AWKWARD, -20))
    if attempt.boost:
        terms.append(Term(BOOST, 10 * attempt.boost, KI))
    return Target(attempt.subject, tuple(terms), 100, lowest=0, naturals=1)


def _stat_check(sheet: Sheet, attempt: Attempt) -> Target:
    stat = _number(sheet, attempt.subject)
    terms = [named(attempt.subject, stat)]
    if attempt.boost:
        terms.append(Term(BOOST, attempt.boost, KI))
    feeble = stat < _FEEBLE.get(attempt.subject, 0)
    return Target(attempt.subject, tuple(terms), 10, method="fails" if feeble else "total")
