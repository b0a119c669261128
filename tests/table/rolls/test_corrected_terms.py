"""A correction changes the term that it names, in the time of its own roll."""

from tests.table.facts import Roll


async def test_a_new_modifier_leaves_the_difficulty_its_reason(wfrp):
    await wfrp.gm("/gm difficulty hard reason:Rain")
    card = await wfrp.anna("/test gossip", 20)
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"mod": "+10"})
    assert (card.roll().target, card.set_by_gm) == (23, [("Hard", -20, "Rain")])


async def test_correcting_last_rounds_resist_leaves_this_rounds_alone(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    first = await chaos.anna("/test concentration loss ki:0", 46)
    await chaos.gm("/gm advance round")
    await chaos.anna("/test concentration loss ki:0", 90)
    await chaos.gm.submit(await chaos.gm.tap(first, "GM: correct"), {"mod": "+10"})
    assert first.roll().success
    assert (await chaos.anna("/test stealth")).refuses("has lost concentration")

    await chaos.gm("/gm advance round")
    await chaos.anna("/test concentration loss ki:0", 1)
    await chaos.gm.submit(await chaos.gm.tap(first, "GM: correct"), {"mod": "0"})
    assert (await chaos.anna("/test stealth stat:agility ki:0", 2)).resist is None


async def test_the_resist_before_a_skill_can_be_corrected_both_ways(chaos):
    async def correct_the_resist(mod, *faces):
        await chaos.gm.submit(await chaos.gm.tap(card, "GM: correct"), {"seat": ["0g"], "mod": mod}, *faces)

    await chaos.gm("/gm condition distracted who:Joe")
    card = await chaos.anna("/test stealth stat:agility ki:2", 46)
    await correct_the_resist("+10", 5)
    assert (card.resist, card.roll()) == (Roll(die=45, target=50), Roll(die=5, target=6, ki=2))
    assert await chaos.anna.pool("Ki") == (3, 5)
    await correct_the_resist("0")
    assert (card.roll().state, await chaos.anna.pool("Ki")) == ("not attempted", (5, 5))
    assert (await chaos.anna("/test stealth")).refuses("has lost concentration")
    await correct_the_resist("+10")
    assert card.roll() == Roll(die=5, target=6, ki=2)
