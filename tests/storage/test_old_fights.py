"""Attacks, healings, conditions and fights that format 1 stored can be answered, corrected and undone."""

import shutil

import pytest

from bot.records.fights import Fight
from bot.records.requests import Request
from rules.dice import KeptDice
from rules.games import GAMES
from tests.dice import ScriptedDice
from tests.storage.released import FORMATS, KNOWN
from tests.storage.replaying import Scene, person, replay
from tests.storage.test_formats import drawn, visit_of
from tests.table.facts import Critical, Roll, Wounds

WFRP, CHAOS = KNOWN["campaigns"]["wfrp2e"], KNOWN["campaigns"]["chaos"]
TAPS = {each["name"]: each for each in KNOWN["taps"]}


def card_of(campaign, *words):
    """The id of the latest card that showed GMs all of these words."""
    return [each["id"] for each in campaign["cards"] if all(word in each["gm"]["text"] for word in words)][-1]


WAITING = card_of(WFRP, "Watchman 1 attacks Kurt")
CRITICAL = card_of(WFRP, "Troll attacks Magda")
EXTRA_PARRY = card_of(WFRP, "Troll attacks Kurt", "Parried")
REROLLED_DODGE = card_of(WFRP, "Troll attacks Kurt", "Fortune reroll")


@pytest.fixture
async def table(tmp_path):
    async with Scene(shutil.copy(FORMATS / "1.db", tmp_path), KNOWN["elapsed"]) as play:
        play.dice.others = None
        yield play


async def correct(play, card, *faces, campaign=WFRP, seat=None, **boxes):
    """Use a posted GM: correct. Gives the answer's text."""
    form = boxes | ({"seat": [seat]} if seat else {})
    tap = TAPS["open a correction"] | {"channel": campaign["channel"], "form": form, "dice": faces}
    done = await replay(play, tap | {"custom_id": f"correct:{campaign['id']}:{card}"})
    assert not play.dice.faces
    return done["answer"][-1]["text"]


async def shown(play, card, campaign=WFRP):
    return await drawn(person(play, "gm", campaign["channel"]), Request, card, for_gm=True)


async def hits_on_kurt(play):
    """Those of the Watchman that stand in the log."""
    hits = [each for each in await play.gm.export() if each["kind"] == "attack"]
    return [each for each in hits if each["characters"] == ["Watchman 1", "Kurt"] and not each.get("cancelled")]


async def test_each_blow_that_landed_comes_out_the_same_from_its_kept_dice(table):
    visit, combat, landed = await visit_of(table.gm), GAMES["wfrp2e"].combat, 0
    for card in (each for each in WFRP["cards"] if "\nWounds\n" in each["gm"]["text"]):
        assault = await visit.fetch(Request, card["id"])
        [blow], hit = assault.blows, assault.attacker(0).result
        dice, outcome = KeptDice(ScriptedDice(), blow.dice), blow.outcome
        strike = combat.strike(blow.attack, blow.force, hit, dice)
        assert (blow.attack.location or combat.location(hit, dice)) == outcome.location
        assert (strike.damage, strike.second_test) == (outcome.damage, outcome.second_test)
        if outcome.critical:
            assert combat.critical(blow.force, outcome.harm - outcome.wounds[0], dice) == outcome.critical
        landed += 1
    assert landed > 10


@pytest.mark.parametrize(("answer", "wounds", "hits"), [("take a blow", 7, 1), ("parry", 12, 0)])
async def test_a_waiting_blow_is_answered_with_its_old_damage_and_undone_whole(table, answer, wounds, hits):
    await replay(table, TAPS[answer])
    assert await table.anna.pool("Wounds") == (wounds, 12)
    assert len(await hits_on_kurt(table)) == hits
    await table.gm("/gm undo")
    assert await table.anna.pool("Wounds") == (12, 12)
    assert await (await visit_of(table.gm)).fetch(Request, WAITING) is None
    assert all(each["undone"] for each in await hits_on_kurt(table))


async def test_a_critical_is_corrected_away_and_back_with_the_same_dice(table):
    async def magda():
        pools = (await table.gm("/char show name:Magda")).pools
        return pools["Wounds"][0], pools["Insanity"]

    await correct(table, CRITICAL, mod="-40")
    assert (await shown(table, CRITICAL)).outcome == "miss"
    assert await magda() == (1, 0)
    assert [each.get("cancelled") for each in await table.gm.export() if each["kind"] == "critical"][-1]
    await correct(table, CRITICAL, mod="0")
    assert (await shown(table, CRITICAL)).critical == Critical(10, "body", 10, 55)
    assert await magda() == (0, 1)
    await table.gm("/gm undo")
    assert await magda() == (1, 0)
    await table.gm("/gm undo")
    assert await magda() == (0, 1)


async def test_a_miss_that_is_corrected_to_a_hit_has_its_attackers_strength(table):
    miss = card_of(WFRP, "Kurt attacks Watchman 1", "Miss")
    await correct(table, miss, 99, 4, mod="+65")
    # 4, Strength Bonus 3 and Strike Mighty Blow 1, less Toughness Bonus 3.
    assert (await shown(table, miss)).wounds == Wounds("Watchman 1", taken=5)


@pytest.mark.parametrize("card", [EXTRA_PARRY, REROLLED_DODGE], ids=["extra parry", "reroll"])
async def test_fortune_that_met_a_blow_comes_back_if_that_missed(table, card):
    await table.gm("/char adjust fortune amount:=1 as:Kurt")
    await correct(table, card, seat="0", mod="-60")
    assert (await table.anna.pool("Fortune"))[0] == 2
    await correct(table, card, mod="0")
    # Format 1 did not keep which blow had that round's free parry, so this one now has it.
    assert (await table.anna.pool("Fortune"))[0] == (2 if card == EXTRA_PARRY else 1)
    assert (await shown(table, card)).roll("Kurt").success


async def test_fortune_that_a_new_day_has_refilled_does_not_come_back(table):
    await table.gm("/char adjust fortune amount:=1 as:Kurt")
    await correct(table, card := card_of(WFRP, "Goose Herding"), mod="+50")
    assert (await shown(table, card)).roll() == Roll(die=90, success=True, marks={"corrected"})
    assert (await table.anna.pool("Fortune"))[0] == 1


async def test_a_parry_that_is_corrected_to_fail_lets_the_old_damage_through(table):
    await correct(table, EXTRA_PARRY, seat="1", mod="-65")
    # The better of 3 and 2, and Strength Bonus 5, less Toughness Bonus 3 and leather.
    assert (await shown(table, EXTRA_PARRY)).wounds == Wounds("Kurt", taken=4, before=12)


async def test_the_latest_healing_is_corrected_and_an_overtaken_one_is_refused(table):
    assert "changed too much" in await correct(table, card_of(WFRP, "Wounds 9 → 11"), mod="-40")
    assert (await table.cora.pool("Wounds"))[0] == 2
    await correct(table, healing := card_of(WFRP, "Wounds 0 → 2"), mod="-35")
    assert (await table.cora.pool("Wounds"))[0] == 0
    await correct(table, healing, mod="0")
    assert (await table.cora.pool("Wounds"))[0] == 2


async def test_the_round_goes_on_from_whoever_was_up_and_undo_takes_turns_back(table):
    fight, ups = card_of(WFRP, "⚔️ Round 2"), []
    before = await drawn(table.gm, Fight, fight)
    for _ in before.order:
        await table.gm("/fight next")
        ups.append(((tracker := await drawn(table.gm, Fight, fight)).round, tracker.up))
    assert ups == [(2, name) for name in before.order[2:]] + [(3, "Hilda"), (3, "Kurt")]
    for _ in before.order:
        await table.gm("/gm undo")
    assert await drawn(table.gm, Fight, fight) == before


async def test_conditions_end_as_they_would_have(table):
    gm = person(table, "gm", CHAOS["channel"])

    async def conditions(*, apparent=False):
        state = (await visit_of(gm)).table
        return state.conditions(state.index.by_name["tam"].id, apparent=apparent)

    assert (await conditions(), await conditions(apparent=True)) == (("Fighting", "Primal Nature"), ("Fighting",))
    await gm("/gm advance scene")
    assert await conditions() == ("Fighting",)
    await gm("/gm undo")
    await gm("/fight end")
    assert await conditions() == ("Primal Nature",)
    await gm("/gm undo")
    [resist] = [each for each in CHAOS["log"]["gm"] if each.get("character") == "Tam" and each["kind"] == "test"][-1:]
    await correct(table, int(resist["id"][1:], 16), campaign=CHAOS, mod="+90")
    assert await conditions() == ("Fighting",)
