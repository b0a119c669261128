"""Fortune."""

from tests.table.facts import Roll


async def test_fortune_is_one_point_for_one_reroll_at_the_same_target(wfrp):
    card = await wfrp.anna("/test gossip diff:easy", 90)
    await wfrp.gm("/gm difficulty hard")
    await wfrp.restart(after=30 * 86400)
    for other in (wfrp.ben, wfrp.gm):
        assert (await other.tap(card, "Fortune")).refuses("Only a character's own player")
    await wfrp.anna.tap(card, "Fortune", 70)
    assert card.roll() == Roll(die=70, target=53, first_die=90)
    assert card.offers == ["GM…"]
    assert await wfrp.anna.pool("Fortune") == (1, 2)
    first, second = [line for line in await wfrp.anna.export() if line["kind"] == "test"]
    assert second["replaces"] == first["id"]


async def test_fortune_is_offered_only_for_a_failure_by_someone_who_has_some(wfrp):
    assert (await wfrp.anna("/test gossip", 99)).offers == ["Fortune", "GM…"]
    assert (await wfrp.anna("/test gossip", 1)).offers == ["GM…"]
    assert (await wfrp.cora("/test gossip", 99)).offers == ["GM…"]


async def test_fortune_lapses(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna("/test swim", 1)
    assert (await wfrp.anna.tap(card, "Fortune")).refuses("has rolled again since")
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.gm("/gm advance scene")
    assert (await wfrp.anna.tap(card, "Fortune")).refuses("The GM has moved on")
    assert await wfrp.anna.pool("Fortune") == (2, 2)


async def test_a_new_day_refills_fortune_to_current_fate(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 90)
    await wfrp.anna("/char adjust fate amount:+1")
    await wfrp.gm("/gm advance day")
    assert await wfrp.anna.pool("Fortune") == (3, 3)
