"""The GM's correction."""

from tests.table.facts import GM_ONLY, Roll


async def test_a_correction_judges_the_same_die_again(wfrp):
    card = await wfrp.anna("/test gossip diff:hard mod:5", 30)
    assert (await wfrp.anna.tap(card, "GM: correct")).refuses(GM_ONLY)
    form = await wfrp.gm.tap(card, "GM: correct")
    await wfrp.restart()
    await wfrp.gm.submit(form, {"diff": "easy", "reason": "He is drunk"})
    assert card.roll() == Roll(die=30, target=58, success=True, degrees=2, marks={"corrected"})
    assert card.roll().terms == {"Fellowship": 33, "own": 5, "Easy": 20}
    assert "Corrected by the GM: He is drunk" in card
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"mod": "0"})
    assert card.roll().target == 53
    refusal = await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "soup"})
    assert refusal.refuses("is not a difficulty")


async def test_a_correction_picks_its_seat_and_decides_the_contest_again(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["0"], "diff": "-10"})
    assert card.roll("Kurt") == Roll(skill="Gossip", target=23, state="waiting")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 20, 35)
    assert card.winner == "Kurt"
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["1"], "mod": "+30"})
    assert card.winner == "Rurik"
