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
    await chaos.ben.tap(card, "Roll")
    await chaos.anna.tap(card, "Roll", 9)
    assert card.winner == "Joe"


async def test_in_a_contest_ki_leaves_only_with_the_dice_and_quality_decides(chaos):
    card = await chaos.anna("/oppose stealth against:Mara their_skill:tracking stat:agility")
    await chaos.ben.pick(card, "Perception")
    await chaos.anna.tap(card, "Roll with 2 Ki")
    assert await chaos.anna.pool("Ki") == (5, 5)
    await chaos.ben.tap(card, "Roll", 2, 3)
    assert card.winner == "Joe"
    assert await chaos.anna.pool("Ki") == (3, 5)


async def test_a_call_that_rolls_by_itself_needs_its_stat(chaos):
    for options in ("visibility:blind", "due:1h"):
        assert (await chaos.gm(f"/gm call stealth {options}")).refuses("Name it with stat:")


async def test_stat_checks_oppose_each_other_however_feeble(chaos):
    await chaos.gm("/npc add Rat: Agility 2")
    assert (await chaos.anna("/oppose stealth against:Rat their_skill:agility")).refuses("only by another stat check")
    card = await chaos.anna("/oppose agility against:Rat")
    await chaos.anna.tap(card, "Roll")
    await chaos.gm.tap(card, "Roll", 1)
    assert card.winner == "Joe"


async def test_a_contest_has_one_roll_for_each_amount_and_each_acts_for_whoever_taps(chaos):
    card = await chaos.anna("/oppose stealth against:Mara their_skill:tracking stat:agility")
    await chaos.ben.pick(card, "Perception")
    assert card.buttons == ["Roll", "Roll with 1 Ki", "Roll with 2 Ki", "Decline", "Withdraw", "GM…"]
    assert (await chaos.cora.tap(card, "Roll")).refuses("This card is for Joe and Mara")
    assert (await chaos.gm.tap(card, "Roll")).refuses("GM: roll the rest")
    await chaos.ben.tap(card, "Roll with 1 Ki")
    assert (await chaos.ben.tap(card, "Roll with 2 Ki")).refuses("Mara is ready")
    await chaos.gm.tap(card, "GM: roll the rest", 4, 7)
    assert card.roll("Joe") == Roll(die=4, target=4, ki=0, rolled_by="the GM")
    assert card.roll("Mara") == Roll(die=7, target=7, ki=1)


async def test_the_gms_npc_needs_its_stat_and_no_tap(chaos):
    await chaos.gm("/npc add Guard: Perception 8, Fortitude 4, Tracking 4")
    await chaos.gm("/oppose stealth against:Guard their_skill:tracking stat:agility as:Joe")
    card = chaos.public()[-1]
    await chaos.anna.tap(card, "Roll")
    assert (card.waiting_for, card.buttons) == (["Guard"], ["GM…"])
    await chaos.gm.pick(card, "Perception", 4, 2)
    assert card.winner == "Guard"
    assert (await chaos.gm.tap(card, "GM…")).roll("Guard") == Roll(die=2, target=6)


async def test_the_gm_can_still_give_such_an_npc_ki(chaos):
    await chaos.gm("/npc add Guard: Agility 8, Fortitude 4, Stealth 4")
    await chaos.gm("/oppose stealth against:Guard stat:agility as:Joe")
    card = chaos.public()[-1]
    controls = await chaos.gm.tap(card, "GM…")
    before = card.text
    await chaos.gm.tap(controls, "Roll with 2 Ki")
    assert card.text == before
    await chaos.anna.tap(card, "Roll", 9, 8)
    assert (await chaos.gm.tap(card, "GM…")).roll("Guard") == Roll(die=8, target=8, ki=2)


async def test_the_stat_that_the_gm_picked_holds_for_the_untrained_who_are_allowed_later(chaos):
    card = await chaos.gm("/gm call acrobatics")
    await chaos.gm.pick(card, "Agility")
    await chaos.gm.tap(card, "GM: allow untrained")
    assert (card.targets, card.menus) == ({"Joe": 1, "Mara": 9}, [])


async def test_whoever_fills_in_a_missing_number_is_shown_their_target_and_rolls(chaos):
    await chaos.gm("/gm difficulty -2 lasts:next")
    await chaos.anna("/char skill Tracking level:5")
    card = await chaos.gm("/gm call tracking stat:perception")
    assert (await chaos.anna.tap(card, "Roll")).refuses("Joe's sheet has no Perception")
    await chaos.anna("/char edit what:Perception value:8")
    await chaos.anna.tap(card, "Roll")
    assert card.targets == {"Joe": 5, "Mara": 4}
    await chaos.anna.tap(card, "Roll", 5)
    assert card.roll("Joe") == Roll(die=5, target=5, success=True)
