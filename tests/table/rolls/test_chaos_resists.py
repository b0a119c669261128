"""Chaos Fantasy: Resists, and the conditions that call for them."""

from tests.table.facts import Roll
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
    for line in ("/attack target:Mara", "/cast 5", "/heal"):
        assert (await chaos.anna(line)).refuses("is for WFRP 2e only")


async def test_a_resist_cannot_be_put_by_for_later(chaos):
    await chaos.anna("/test concentration loss ki:0", 1)
    await chaos.gm("/gm condition threatened who:Joe")
    assert (await chaos.anna("/test stealth stat:agility ki:0", 99)).resist.success is False
