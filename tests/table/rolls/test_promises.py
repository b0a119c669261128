"""The target that a card shows is the target that is rolled, and no point is spent for nothing."""

from tests.table.facts import Roll
from tests.table.sheets import chaos as sheet

DAY = 24 * 3600
NEWS = "a target has changed"


async def test_a_contest_shows_a_new_difficulty_before_it_takes_ki(chaos):
    card = await chaos.anna("/oppose stealth against:Mara their_skill:tracking stat:agility")
    await chaos.ben.pick(card, "Perception")
    assert card.targets["Joe"] == 4
    await chaos.gm("/gm difficulty -9 who:Joe")
    assert NEWS in await chaos.anna.tap(card, "Roll with 2 Ki")
    assert card.targets == {"Joe": -5, "Mara": 6}
    assert (await chaos.anna.tap(card, "Roll with 2 Ki")).refuses("would not help Joe")
    await chaos.ben.tap(card, "Roll")
    await chaos.anna.tap(card, "Roll", 1, 1)
    assert (card.roll("Joe"), await chaos.anna.pool("Ki")) == (Roll(target=-5, ki=0), (5, 5))


async def test_a_contest_keeps_the_next_difficulty_that_it_shows(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next")
    card = await wfrp.anna("/oppose gossip against:Rurik")
    assert card.targets == {"Kurt": 13, "Rurik": 12}
    assert (await wfrp.ben("/test perception", 50)).roll().target == 43
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 10, 50)
    assert [each.target for each in card.rolls] == [13, 12]


async def test_a_side_that_has_committed_is_fixed(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.restart(after=DAY)
    await wfrp.gm("/gm difficulty very hard")
    assert NEWS in await wfrp.cora.tap(card, "Roll: Rurik")
    await wfrp.cora.tap(card, "Roll: Rurik", 30, 30)
    assert [each.target for each in card.rolls] == [33, 2]


async def test_a_call_shows_a_changed_sheet_before_it_rolls(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt")
    await wfrp.anna("/char edit what:Fel value:20")
    assert NEWS in await wfrp.anna.tap(card, "Roll")
    await wfrp.anna.tap(card, "Roll", 30)
    assert card.roll() == Roll(die=30, target=20)


async def test_a_target_that_was_undone_is_not_rolled_from_a_view_that_still_shows_it(wfrp):
    await wfrp.gm("/npc add Watchman Fel 30")
    card = await wfrp.anna("/oppose gossip against:Watchman")
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["0"], "diff": "easy"})
    view = await wfrp.gm.tap(card, "GM: view")
    await wfrp.gm("/gm undo")
    assert NEWS in await wfrp.gm.tap(view, "Roll: Kurt")
    assert view.roll("Kurt") == Roll(target=33, state="waiting")


async def test_only_a_tap_that_did_nothing_is_told_that_a_target_has_changed(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.gm("/gm difficulty hard")
    assert NEWS in await wfrp.anna.tap(card, "Roll: Kurt")
    assert NEWS not in await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 90, 90)
    await wfrp.gm.tap(card, "Stalemate")
    assert NEWS not in await wfrp.anna.tap(card, "Roll again: Kurt")
    assert card.roll("Kurt").state == "ready"


async def test_fortune_is_not_offered_where_no_die_can_pass(wfrp):
    card = await wfrp.anna("/test haggle diff:hard", 50)
    assert (card.roll().target, "Fortune" in card.offers) == (-3, False)
    assert "Fortune" not in (await wfrp.anna("/odds haggle diff:hard")).odds


async def test_fortune_comes_back_when_a_correction_leaves_no_die_that_can_pass(wfrp):
    card = await wfrp.anna("/test haggle", 50)
    await wfrp.anna.tap(card, "Fortune", 5)
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "hard"})
    assert (card.roll().die, await wfrp.anna.pool("Fortune")) == (50, (2, 2))


async def test_a_hidden_target_is_not_given_away_by_the_offer_of_fortune(wfrp):
    await wfrp.gm("/gm call haggle who:Kurt diff:hard visibility:hidden")
    card = wfrp.public()[-1]
    await wfrp.anna.tap(card, "Roll", 50)
    assert "Fortune" in card.offers


async def test_fortune_is_not_offered_on_an_extended_test_that_is_complete(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt, Rurik successes:1")
    await wfrp.anna.tap(card, "Roll", 90)
    assert "Fortune" in card.offers
    await wfrp.cora.tap(card, "Roll", 5)
    assert (card.outcome, "Fortune" in card.offers) == ("complete", False)


async def test_odds_offer_fortune_only_to_those_who_have_some(wfrp):
    assert "Fortune" in (await wfrp.anna("/odds gossip")).odds
    assert "Fortune" not in (await wfrp.cora("/odds gossip")).odds


async def test_a_group_card_explains_each_target_on_its_own_line(wfrp):
    await wfrp.gm("/gm difficulty hard who:Kurt reason:Drunk")
    card = await wfrp.gm("/gm call gossip")
    assert card.targets == {"Kurt": 13, "Hilda": 17, "Rurik": 32}
    heading, kurt, hilda, rurik = card.text.split("⏳")
    assert ["Hard" in each for each in (heading, kurt, hilda, rurik)] == [False, True, False, False]
    assert ["half" in each for each in (heading, kurt, hilda, rurik)] == [False, False, True, False]


async def test_a_group_card_keeps_an_npcs_difficulty_and_training_to_the_gms(wfrp):
    await wfrp.gm("/npc add Watchman Int 47 Fel 47")
    await wfrp.gm("/gm difficulty hard who:Watchman reason:Drunk")
    await wfrp.gm("/gm call gossip who:Kurt, Watchman")
    card = wfrp.public()[-1]
    await wfrp.gm.tap(card, "GM: roll the rest", 50, 50)
    assert not [word for word in ("Hard", "Drunk", "half", "47") if word in card]


async def test_one_characters_forbidden_leaves_the_others_to_roll(wfrp):
    await wfrp.gm("/gm difficulty forbidden who:Kurt")
    card = await wfrp.gm("/gm call gossip")
    assert (card.waiting_for, card.roll("Kurt").state) == (["Hilda", "Rurik"], "not attempted")
    assert (await wfrp.gm("/gm call gossip who:Kurt")).refuses("cannot be attempted")


async def test_one_sheet_without_the_resist_leaves_the_others_to_roll(chaos):
    await chaos.cora.brings(sheet("Tam", {"Driving": 5}, {}, Agility=5))
    card = await chaos.gm("/gm call primal nature")
    assert (card.targets, card.roll("Tam").state) == ({"Joe": 30, "Mara": 30}, "not attempted")


async def test_a_stat_check_cannot_be_extended(chaos):
    assert (await chaos.gm("/gm call agility successes:3")).refuses("no successes to count")


async def test_a_resist_does_not_borrow_the_names_of_the_d10(chaos):
    typed = await chaos.anna("/test primal nature diff:-20")
    await chaos.gm("/gm difficulty -20 skill:primal nature")
    for card in (typed, await chaos.anna("/test primal nature"), await chaos.gm("/gm call primal nature who:Joe")):
        assert (card.roll().target, "Near impossible" in card) == (10, False)
