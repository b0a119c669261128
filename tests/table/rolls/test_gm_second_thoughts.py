"""The GM's controls when the card, the character or the GM's mind has changed."""

from tests.table.facts import Roll
from tests.table.play import boxes

GUARD = "/npc add Guard: Agility 8, Fortitude 4, Stealth 4"


async def answer(table, form, text, *faces):
    [box] = boxes(form, "custom_id")
    return await table.gm.submit(form, {box: text}, *faces)


async def test_a_number_given_for_a_deleted_npc_rolls_nothing(chaos):
    await chaos.gm(GUARD)
    await chaos.gm("/gm condition distracted who:Guard")
    asked = await chaos.gm("/test stealth stat:agility ki:0 as:Guard")
    card, form = chaos.public()[-1], await chaos.gm.tap(asked, "GM: enter")
    await chaos.gm.tap(await chaos.gm("/char delete name:Guard"), "Delete")
    await answer(chaos, form, "40")
    assert (card.roll().state, card.buttons) == ("left", ["GM…"])


async def test_the_gms_tap_on_a_players_roll_spends_nothing_of_the_npcs(chaos):
    await chaos.gm(GUARD)
    await chaos.gm("/oppose stealth against:Guard stat:agility as:Joe")
    card = chaos.public()[-1]
    assert (await chaos.gm.tap(card, "Roll with 2 Ki")).refuses("GM: roll the rest")
    await chaos.anna.tap(card, "Roll", 9, 5)
    assert (await chaos.gm.tap(card, "GM…")).roll("Guard") == Roll(die=5, target=6, ki=0)


async def test_the_gms_controls_can_roll_a_players_side_with_ki(chaos):
    card = await chaos.anna("/oppose stealth against:Mara stat:agility")
    await chaos.ben.pick(card, "Agility")
    controls = await chaos.gm.tap(card, "GM…")
    assert "Roll" not in controls.buttons
    await chaos.gm.tap(controls, "Roll: Joe with 1 Ki")
    await chaos.ben.tap(card, "Roll", 4, 9)
    assert card.roll("Joe") == Roll(die=4, target=5, ki=1, rolled_by="the GM")


async def test_a_players_private_card_has_none_of_the_gms_buttons(wfrp):
    own = await wfrp.anna("/test follow trail")
    await wfrp.anna.tap(own, "Ask the GM")
    assert own.buttons == []
    assert wfrp.public()[-1].buttons == ["GM: allow untrained", "GM…"]


async def test_a_number_can_be_given_for_the_round_after_a_stalemate(chaos):
    await chaos.gm(GUARD)
    await chaos.gm("/oppose stealth against:Guard stat:agility as:Joe")
    card = chaos.public()[-1]
    await chaos.anna.tap(card, "Roll", 3, 5)
    await chaos.gm.tap(card, "Stalemate")
    await chaos.gm("/gm condition distracted who:Guard")
    await answer(chaos, await chaos.gm.tap(card, "Roll again"), "47")
    await chaos.anna.tap(card, "Roll", 9, 3, 2)
    assert card.winner == "Guard"


async def test_undoing_a_card_gives_back_the_next_difficulty_that_a_tap_claimed(wfrp):
    card = await wfrp.anna("/oppose strength against:Hilda")
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.gm.tap(card, "GM: undo this")
    assert (await wfrp.anna("/test strength", 5)).roll().target == 14
    assert (await wfrp.anna("/test strength", 5)).roll().target == 34
