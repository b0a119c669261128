"""A game that exists only here, to show that a ruleset is all that a game needs."""

import pytest

from rules.combat import Attack, Combat, Damage, Strike, Weapon
from rules.difficulties import Difficulties
from rules.errors import Refusal
from rules.games import GAMES
from rules.language import Message
from rules.layout import Layout, Reading
from rules.names import Names
from rules.ruleset import Ruleset
from rules.sheet import Pool, Sheet, Skill
from rules.subjects import Subjects
from rules.targets import Difficulty, Result, Target, named


def unsupported(*_):
    raise Refusal("Sixes has only JSON sheets.")


class SixesLayout(Layout):
    blanks = ()
    read = write = read_line = read_form = editable = unsupported
    edit = edit_skill = edit_talent = remove_skill = remove_talent = unsupported

    def load(self, data):
        return Reading(Sheet("sixes", data["name"], skills={name: Skill(n) for name, n in data["knacks"].items()}))

    def dump(self, sheet):
        return {
            "system": "sixes",
            "name": sheet.name,
            "knacks": {name: each.level for name, each in sheet.skills.items()},
        }


class Knacks(Subjects):
    def names(self, sheet):
        return Names.of(["Dash", "Wits"])

    def find(self, text, sheet, language):
        return self.names(sheet).find(text) or unsupported()


class Scuffles(Combat):
    """Hit with Dash, for a d6 and the hit's pips."""

    health = "Pluck"

    def weapons(self, sheet):
        return ["Stick"]

    def declare(self, sheet, weapon, usual, action, situations):
        return Attack(Weapon("Stick"))

    def target(self, attacker, defender, attack):
        return Target("Dash", (named("Knack", attacker.sheet.skills["Dash"].level),), 6)

    def location(self, hit, dice):
        return "Shin"

    def strike(self, attack, force, hit, dice):
        return Strike(Damage((dice.roll(6, "damage"),), (named("Pips", hit.degrees),)))


class Sixes(Ruleset):
    """Roll a d6 at or under a knack, but as high as you can."""

    key, title, sides, example = "sixes", "Sixes", 6, "dash"
    layout = SixesLayout()
    subjects = Knacks()
    difficulties = Difficulties(title, [Difficulty("Steep", -2)])
    combat = Scuffles()

    def pools(self, sheet, current):
        return {"Pluck": Pool(10, capped=True)}

    def own_target(self, roller, attempt):
        return Target(attempt.subject, (named("Knack", roller.sheet.skills[attempt.subject].level),), self.sides)

    def judge(self, target, face):
        return Result(target, face, face <= target.value, face if face <= target.value else 0)

    def verdict(self, result):
        return Message("{pips} pips").of(pips=result.degrees) if result.success else Message("Bust")

    def standing(self, result):
        return (result.degrees,)


@pytest.fixture
async def sixes(play, monkeypatch):
    monkeypatch.setitem(GAMES, "sixes", Sixes())
    await play.gm("/campaign create name:Small system:sixes")
    await play.anna.brings({"system": "sixes", "name": "Pip", "knacks": {"Dash": 5, "Wits": 2}})
    await play.ben.brings({"system": "sixes", "name": "Dot", "knacks": {"Dash": 3, "Wits": 4}})
    return play


async def test_a_test(sixes):
    assert "Dash: 3 pips\n🎲 3 against 3\nKnack 5 − Steep 2" in await sixes.anna("/test dash steep", 3)
    assert "Dash 5" in await sixes.anna("/char show")


async def test_an_opposed_test(sixes):
    card = await sixes.anna("/oppose dash against:Dot")
    await sixes.anna.tap(card, "Roll: Pip")
    await sixes.ben.tap(card, "Roll: Dot", 2, 3)
    assert "Dot wins" in card


async def test_a_call(sixes):
    card = await sixes.gm("/gm call wits")
    await sixes.restart()
    await sixes.anna.tap(card, "Roll", 3)
    await sixes.ben.tap(card, "Roll", 3)
    assert "Pip: Bust · 3 against 2\n✅ Dot: 3 pips · 3 against 4" in card


async def test_a_fight(sixes):
    await sixes.gm("/fight start order:Pip, Dot")
    card = await sixes.anna("/attack target:Dot", 4, 2)
    assert (card.outcome, card.weapon) == ("hit", "Stick")
    assert "Shin" in card
    assert "Damage 2 + Pips 4 · Pluck 10 → 4" in card
    assert "Wound" not in card
    assert await sixes.ben.pool("Pluck") == (4, 10)
    await sixes.anna.tap(sixes.turn_card, "Next")
    assert sixes.turn_card.up == "Dot"
    assert (await sixes.ben("/attack target:Pip", 4)).outcome == "miss"
    assert await sixes.anna.pool("Pluck") == (10, 10)
