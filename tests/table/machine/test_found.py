"""Faults that the machine has found, each as a plain story."""

from tests.table.facts import Roll
from tests.table.machine.driver import Glimpse
from tests.table.sheets import chaos as chaos_sheet
from tests.table.sheets import wfrp as wfrp_sheet


async def correct(play, card, *faces, **boxes):
    await play.gm.submit(await play.gm.tap(card, "GM: correct"), boxes, *faces)


async def test_a_stale_roll_the_rest_rolls_no_target_that_it_did_not_show(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt")
    controls = await wfrp.gm.tap(card, "GM…")
    await correct(wfrp, card, mod="-20")
    assert "Nothing was rolled" in await wfrp.gm.tap(controls, "GM: roll the rest")
    await wfrp.gm.tap(card, "GM: roll the rest", 5)
    assert card.roll() == Roll(die=5, target=13)


async def test_a_button_that_showed_an_undone_target_rolls_nothing(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt")
    await correct(wfrp, card, mod="+30")
    seen = Glimpse(card)
    await wfrp.gm("/gm undo")
    assert "Nothing was rolled" in await seen.tapped_by(wfrp.anna, "Roll")
    await correct(wfrp, card, mod="-20")
    assert "Nothing was rolled" in await seen.tapped_by(wfrp.anna, "Roll")
    await wfrp.anna.tap(card, "Roll", 5)
    assert card.roll() == Roll(die=5, target=13)


async def test_a_stale_roll_again_does_not_commit_to_a_corrected_target(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik their_skill:gossip")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 90, 90)
    await wfrp.gm.tap(card, "Stalemate")
    seen = Glimpse(card)
    await correct(wfrp, card, seat=["0"], mod="-20")
    assert "Nothing was rolled" in await seen.tapped_by(wfrp.anna, "Roll again: Kurt")
    assert card.roll("Kurt") == Roll(target=13, state="waiting")


async def test_a_blow_corrected_to_a_hit_lands_before_a_later_change_by_hand(wfrp):
    await wfrp.dirk.brings(wfrp_sheet("Odo", Mag=1))
    card = await wfrp.dirk("/cast number:9 target:Kurt damage:3", 5)
    await wfrp.anna("/char adjust wounds amount:=10")
    await correct(wfrp, card, 50, 6, number="5")
    assert await wfrp.anna.pool("Wounds") == (10, 12)


async def test_a_consequence_comes_back_with_the_failure_that_earned_it(wfrp):
    card = await wfrp.gm("/gm call terror who:Kurt")
    await wfrp.anna.tap(card, "Roll", 50)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    for mod, insanity in (("+30", 0), ("0", 1)):
        await correct(wfrp, card, mod=mod)
        assert await wfrp.anna.pool("Insanity") == insanity


async def test_an_npc_spends_no_ki_where_no_die_could_pass(chaos):
    await chaos.gm.brings(chaos_sheet("Ghoul", {"Stealth": 3}, Agility=4, Fortitude=5), "/npc import")
    assert (await chaos.gm("/test stealth stat:agility diff:-8 ki:2 as:Ghoul")).refuses("would not help")
    await chaos.gm("/test stealth stat:agility ki:2 as:Ghoul", 5)
    await correct(chaos, chaos.public()[-1], diff="-8")
    assert await chaos.gm.pool("Ki", "Ghoul") == (5, 5)


async def test_fortune_comes_back_once_a_correction_puts_the_rival_out_of_reach(wfrp):
    card = await wfrp.cora("/oppose gossip against:Kurt their_skill:gossip")
    await wfrp.cora.tap(card, "Roll: Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt", 30, 90)
    await wfrp.anna.tap(card, "Fortune", 1)
    for mod, winner, fortune in (("+50", "Rurik", 2), ("0", "Kurt", 1)):
        await correct(wfrp, card, seat=["0"], mod=mod)
        assert (card.winner, await wfrp.anna.pool("Fortune")) == (winner, (fortune, 2))


async def test_fortune_comes_back_once_a_correction_makes_the_blow_harmless(wfrp):
    await wfrp.dirk.brings(wfrp_sheet("Odo", {"Dodge Blow": 0}, **{"AP Body": 5}))
    card = await wfrp.anna("/attack target:Odo", 10)
    await wfrp.dirk.tap(card, "Dodge", 90, 5)
    await wfrp.dirk.tap(card, "Fortune", 1)
    for location, outcome, fortune in (("body", "hit", 2), ("head", "dodged", 1)):
        await correct(wfrp, card, seat=["0"], location=[location])
        assert (card.outcome, await wfrp.dirk.pool("Fortune")) == (outcome, (fortune, 2))


async def test_undoing_a_reroll_returns_its_fortune_though_fate_has_fallen_since(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 5)
    [reroll, *_] = (await wfrp.gm.suggest("gm undo", "action")).values()
    await wfrp.anna("/char adjust fate amount:-1")
    await wfrp.gm(f"/gm undo action:{reroll}")
    assert (await wfrp.anna.pool("Fortune"))[0] == 2
