"""Chaos Fantasy: calls and contests."""

from tests.table.facts import Roll


async def test_a_call_has_the_gm_name_the_stat_and_players_pick_ki(chaos):
    card = await chaos.gm("/gm call stealth diff:-3")
    assert (await chaos.gm.tap(card, "GM: roll the rest")).refuses("Pick the stat")
    await chaos.gm.pick(card, "Agility")
    assert card.targets == {"Joe": 1, "Mara": 7}
    assert card.menus == []
    await chaos.anna.tap(card, "Roll with 2 Ki", 3)
    await chaos.ben.tap(card, "Roll", 8)
    assert card.roll("Joe") == Roll(die=3, target=3, success=True, degrees=0, ki=2)
    assert card.roll("Mara") == Roll(die=8, target=7, success=False)


async def test_a_hidden_call_offers_all_ki_and_charges_it_whatever_the_target(chaos):
    await chaos.gm("/gm call stealth who:Joe stat:agility diff:-15 visibility:hidden")
    card = chaos.public()[-1]
    assert card.ki_on_offer == [0, 1, 2]
    await chaos.anna.tap(card, "Roll with 2 Ki", 1)
    assert card.roll("Joe") == Roll(die=1, target=None, success=False)
    assert await chaos.anna.pool("Ki") == (3, 5)


async def test_the_untrained_lose_to_the_trained_whatever_the_die(chaos):
    card = await chaos.anna("/oppose ancient languages against:Mara stat:intelligence diff:-7")
    await chaos.ben.tap(card, "Roll: Mara")
    await chaos.anna.tap(card, "Roll: Joe", 9)
    assert card.winner == "Joe"


async def test_in_a_contest_ki_leaves_only_with_the_dice_and_quality_decides(chaos):
    card = await chaos.anna("/oppose stealth against:Mara their_skill:tracking stat:agility")
    await chaos.ben.pick(card, "Perception")
    await chaos.anna.tap(card, "Roll: Joe with 2 Ki")
    assert await chaos.anna.pool("Ki") == (5, 5)
    await chaos.ben.tap(card, "Roll: Mara", 2, 3)
    assert card.winner == "Joe"
    assert await chaos.anna.pool("Ki") == (3, 5)


async def test_a_call_that_rolls_by_itself_needs_its_stat(chaos):
    for options in ("visibility:blind", "due:1h"):
        assert (await chaos.gm(f"/gm call stealth {options}")).refuses("Name it with stat:")


async def test_stat_checks_oppose_each_other_however_feeble(chaos):
    await chaos.gm("/npc add Rat: Agility 2")
    assert (await chaos.anna("/oppose stealth against:Rat their_skill:agility")).refuses("only by another stat check")
    card = await chaos.anna("/oppose agility against:Rat")
    await chaos.anna.tap(card, "Roll: Joe")
    await chaos.gm.tap(card, "Roll: Rat", 1)
    assert card.winner == "Joe"
