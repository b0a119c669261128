"""Chaos Fantasy: Resists, and the conditions that call for them."""

import pytest

from tests.table.facts import Roll
from tests.table.play import boxes
from tests.table.sheets import chaos as sheet


async def test_concentration_is_resisted_first_and_holds_for_the_round(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    card = await chaos.anna("/test stealth stat:agility ki:0", 41, 2)
    assert card.resist == Roll(skill="Resist Concentration Loss", die=40, target=40, success=True)
    assert card.roll() == Roll(die=2, target=4)
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 2)

    await chaos.gm("/gm advance round")
    card = await chaos.anna("/test stealth stat:agility ki:2", 42)
    assert card.roll() == Roll(skill="Stealth", state="not attempted")
    assert card.resist == Roll(die=41, target=40, success=False)
    assert await chaos.anna.pool("Ki") == (5, 5)
    assert (await chaos.anna("/test stealth")).refuses("has lost concentration")
    await chaos.anna("/test resist distraction ki:0", 1)
    assert (await chaos.anna("/test stealth")).refuses("has lost concentration")
    await chaos.gm("/gm advance round")
    await chaos.gm("/gm condition distracted who:Joe remove:true")
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 2)


async def test_interference_calls_for_a_new_resist(chaos):
    await chaos.gm("/gm condition fighting who:Joe")
    await chaos.anna("/test stealth stat:agility ki:0", 1, 2)
    await chaos.gm("/gm condition damaged who:Joe")
    call = chaos.public()[-1]
    assert call.roll("Joe").skill == "Resist Concentration Loss"
    await chaos.anna.tap(call, "Roll with 1 Ki", 52)
    assert call.roll("Joe") == Roll(die=51, target=50, success=False)
    assert (await chaos.anna("/test stealth")).refuses("has lost concentration")


async def test_primal_nature_blocks_skills_until_the_scene_ends_or_the_gm_lifts_it(chaos):
    for lift in ("/gm advance scene", "/gm condition primal nature who:Joe remove:true"):
        shown = await chaos.anna("/test primal nature ki:0 mod:90", 100)
        assert shown.roll() == Roll(die=99, success=False, marks={"critical"})
        await chaos.gm("/gm advance round")
        assert (await chaos.anna("/test stealth")).refuses("lost to Primal Nature")
        await chaos.gm(lift)
        assert not (await chaos.anna("/test stealth")).private


async def test_correcting_a_resist_corrects_what_it_blocked(chaos):
    card = await chaos.anna("/test primal nature ki:0", 36)
    await chaos.gm.submit(await chaos.gm.tap(card, "GM: correct"), {"mod": "+10"})
    assert not (await chaos.anna("/test stealth")).private


async def test_awkward_is_shown_and_hinders_concentration(chaos):
    await chaos.gm("/gm condition awkward who:@anna")
    assert "Awkward" in await chaos.anna("/char show")
    shown = await chaos.anna("/test concentration loss")
    assert shown.roll().target == 20
    assert shown.roll().terms["Awkward"] == -20


async def test_a_missing_resist_is_asked_for_before_anything_is_rolled(chaos):
    await chaos.cora.brings(sheet("Tam", {"Driving": 5}, {}, Agility=5))
    await chaos.gm("/gm condition threatened who:Tam")
    refusal = await chaos.cora("/test driving stat:agility")
    assert refusal.refuses("has no Resist Concentration Loss. Add it with /char edit")


async def test_a_fight_keeps_a_typed_order_and_marks_everyone_as_fighting(chaos):
    tracker = await chaos.gm("/fight start order:Mara, Three cultists, Joe")
    assert (tracker.up, tracker.order) == ("Mara", ["Mara", "Three cultists", "Joe"])
    assert (await chaos.anna("/test stealth stat:agility ki:0", 99)).resist.skill == "Resist Concentration Loss"
    for _ in range(3):
        await chaos.gm("/fight next")
    assert chaos.turn_card.round == 2
    assert (await chaos.anna("/test stealth stat:agility ki:0", 1, 1)).roll() == Roll(die=1, target=4)
    await chaos.gm("/fight end")
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 1)
    for line in ("/attack target:Mara", "/cast number:5", "/heal"):
        assert (await chaos.anna(line)).refuses("is for WFRP 2e only")


async def test_a_resist_cannot_be_put_by_for_later(chaos):
    await chaos.anna("/test concentration loss ki:0", 1)
    await chaos.gm("/gm condition threatened who:Joe")
    assert (await chaos.anna("/test stealth stat:agility ki:0", 99)).resist.success is False


async def test_a_target_card_warns_of_the_resist_and_a_failure_says_until_when(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    card = await chaos.anna("/test stealth stat:agility")
    assert "Resist Concentration Loss comes first: target 40" in card
    await chaos.anna.tap(card, "Roll", 42)
    assert card.text.splitlines()[1:] == [
        "Stealth: not attempted",
        "❌ Resist Concentration Loss: Not resisted · 41 against 40",
        "Joe has lost concentration and can use no skill until the next round.",
    ]
    assert "until the scene ends" in await chaos.ben("/test primal nature ki:0", 90)


async def test_a_calls_warning_follows_the_round_and_tells_of_no_secret_resist(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    await chaos.anna("/test concentration loss ki:0", 90)
    call = await chaos.gm("/gm call stealth stat:agility")
    assert "Joe has lost concentration" in call
    await chaos.gm("/gm advance round")
    assert call.text.count("Resist Concentration Loss comes first.") == 1
    await chaos.anna("/test concentration loss ki:0 secret:true", 1)
    await chaos.ben.tap(call, "Roll", 1)
    assert "Resist Concentration Loss comes first." in call


async def cultists(table):
    """Two copies of an NPC that has no Resists, in a fight."""
    await table.gm("/npc add Cultist: Agility 8, Fortitude 4, Stealth 4")
    await table.gm("/fight start order:Joe")
    await table.gm("/fight add Cultist count:2")


async def answer(table, form, text, *faces):
    [box] = boxes(form, "custom_id")
    return await table.gm.submit(form, {box: text}, *faces)


def card_of(table, words):
    return [each for each in table.public() if words in each][-1]


async def test_the_gm_is_asked_once_for_an_npcs_resist_and_players_learn_nothing(chaos):
    await cultists(chaos)
    asked = await chaos.gm("/test stealth stat:agility ki:1 as:Cultist 1")
    card = card_of(chaos, "Stealth")
    assert (card.text, card.buttons) == ("Cultist 1\nStealth", ["Roll", "GM…"])
    assert (await chaos.anna.tap(card, "Roll")).refuses("Only a GM")
    form, second = [await chaos.gm.tap(asked, "GM: enter Resist Concentration Loss") for _ in range(2)]
    assert (await answer(chaos, await chaos.gm.tap(asked, "GM: enter"), "none")).refuses("not a number")
    await answer(chaos, form, "47%", 21, 7)
    assert (asked.resist, asked.roll()) == (Roll(die=20, target=47), Roll(die=7, target=7, ki=1))
    assert card.roll() == Roll(die=7, target=None, success=True)
    assert (await answer(chaos, second, "90")).refuses("Nobody on this card has still to roll")
    assert (await chaos.gm("/test stealth stat:agility ki:0 as:Cultist 2", 99)).resist == Roll(target=47)
    assert "47%" in await chaos.gm("/char show name:Cultist")
    assert all(47 not in each.numbers for each in chaos.public())
    await chaos.gm.tap(card, "Reveal")
    assert "edit" not in [line["kind"] for line in await chaos.anna.export()]


@pytest.mark.parametrize("label", ["Roll", "GM: roll the rest"])
async def test_a_tap_that_needs_the_resist_asks_for_it_and_goes_on(chaos, label):
    await cultists(chaos)
    await chaos.gm("/gm call stealth stat:agility who:Cultist")
    card = card_of(chaos, "The GM calls for")
    await answer(chaos, await chaos.gm.tap(card, label), "47", 1, 2, 1, 9)
    assert [(each.die, each.success) for each in card.rolls] == [(2, True), (9, False)]
    await chaos.gm.tap(card, "GM: undo this")
    assert card.undone


async def test_a_blind_call_and_a_contest_wait_for_the_resist(chaos):
    await cultists(chaos)
    blind = await chaos.gm("/gm call stealth stat:agility who:Cultist 1 visibility:blind")
    await chaos.gm("/oppose stealth against:Mara stat:agility as:Cultist 2")
    card = card_of(chaos, "Opposed test")
    await chaos.ben.tap(card, "Roll")
    assert "Waiting for the GM" in card
    assert "Resist" not in card
    await answer(chaos, await chaos.gm.tap(blind, "GM: enter"), "47", 1, 3)
    assert blind.roll() == Roll(die=3, target=6)
    await chaos.gm.tap(card, "Roll", 1, 6, 1)
    assert card.winner == "Mara"


async def test_a_deadline_does_not_tell_what_an_npc_lacks(chaos):
    await cultists(chaos)
    await chaos.gm("/gm call stealth stat:agility who:Cultist 1 due:1h")
    card = card_of(chaos, "The GM calls for")
    await chaos.env.advance_time(2 * 3600)
    await chaos.env.settle()
    assert "Cannot try as things stand" in card
    assert "Resist" not in card


async def test_a_resist_neither_takes_nor_uses_up_a_difficulty_for_the_d10(chaos):
    await chaos.gm("/gm difficulty trivial")
    await chaos.gm("/gm difficulty -9 lasts:next")
    assert (await chaos.anna("/test concentration loss ki:0", 41)).roll() == Roll(die=40, target=40, success=True)
    assert (await chaos.gm("/gm call primal nature")).targets == {"Joe": 30, "Mara": 30}
    assert (await chaos.anna("/test ancient languages stat:intelligence")).roll().target == -1
    await chaos.gm("/gm difficulty -20 skill:primal nature")
    assert (await chaos.anna("/test primal nature")).roll().target == 10
