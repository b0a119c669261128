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
