"""The turn card is a fight's one control, and the newest message."""

from tests.table.facts import GM_ONLY, Fighter, Roll, Wounds
from tests.table.fights.conftest import attack, fighter, gm_controls
from tests.table.machine.driver import Glimpse


async def test_it_shows_everyone_and_pings_the_first_fighter(duel):
    card = duel.turn_card
    assert (card.round, card.up, card.pings) == (1, "Kurt", [duel.anna.id])
    assert card.fighters == {
        "Kurt": Fighter(None, (12, 12), []),
        "Mutant": Fighter(None, "unhurt", []),
        "Hilda": Fighter(None, (12, 12), []),
    }
    assert card.menus[:2] == [["Mutant"], ["Hand Weapon (Sword)", "Shield", "Unarmed"]]


async def test_an_attack_becomes_the_card_and_passes_the_turn(duel):
    card = await attack(duel.anna, 10, 90, 4)
    assert (card.rolls, card.wounds) == ([Roll(10, 35), Roll(90, None)], Wounds("Mutant", roughly="hurt"))
    assert await duel.gm.pool("Wounds", "Mutant") == (6, 11)
    assert [each.id for each in duel.public()[-2:]] == [card.id, duel.turn_card.id]
    assert (duel.turn_card.up, duel.turn_card.fighters["Mutant"].conditions) == ("Mutant", ["Parry used"])
    card = await attack(duel.gm, 10)
    assert (card.blow.victim, card.outcome) == ("Kurt", "waiting")
    assert (duel.turn_card.up, duel.turn_card.pings) == ("Hilda", [duel.ben.id, duel.anna.id])


async def test_a_typed_attack_keeps_the_turn_and_the_card_repeats_its_modifier(duel):
    await duel.anna("/attack target:Mutant mod:5 situation:outnumbering 2", 99)
    assert duel.turn_card.up == "Kurt"
    assert "As last time" in duel.turn_card
    assert (await attack(duel.anna, 99)).roll().target == 50


async def test_a_player_can_keep_the_turn_and_a_double_tap_still_attacks_once(duel):
    await duel.anna.tap(duel.turn_card, "Keep the turn")
    seen = Glimpse(duel.turn_card)
    await attack(duel.anna, 99)
    assert (await seen.tapped_by(duel.anna, "Attack")).refuses("has passed already")
    assert (seen.card.outcome, duel.turn_card.up) == ("miss", "Kurt")
    await attack(duel.anna, 99)
    assert duel.turn_card.up == "Mutant"


async def test_only_whoever_is_up_or_a_gm_uses_it(duel):
    for label in ("Attack", "Keep the turn", "Next"):
        assert (await duel.ben.tap(duel.turn_card, label)).refuses("It is Kurt's turn")
    assert (await duel.ben.pick(duel.turn_card, "Defensive stance")).refuses("It is Kurt's turn")
    assert (await duel.anna.tap(duel.turn_card, "GM…")).refuses(GM_ONLY)


async def test_fortune_outlasts_the_turn(duel):
    card = await attack(duel.anna, 99)
    await attack(duel.gm, 99)
    await duel.anna.tap(card, "Fortune", 10, 90, 4)
    assert (duel.turn_card.up, duel.turn_card.fighters["Mutant"].wounds) == ("Hilda", "hurt")


async def test_it_follows_every_public_message_without_pinging_again(duel):
    await duel.ben("/roll d10", 4)
    assert (duel.turn_card.up, duel.turn_card.pings) == ("Kurt", [])
    card = duel.turn_card
    await duel.ben("/roll d10 secret:true", 4)
    assert duel.turn_card.id == card.id


async def test_a_deleted_card_comes_back_with_the_next_change(duel):
    blow = await duel.gm("/attack target:Kurt as:Mutant", 10)
    duel.env.backend.delete_message(duel.channel.id, duel.turn_card.id)
    await duel.anna.tap(blow, "Take it", 4)
    assert duel.turn_card.fighters["Kurt"].wounds == (8, 12)


async def test_it_works_after_a_restart(duel):
    await duel.anna.pick(duel.turn_card, "Charge")
    await duel.restart(after=86400)
    assert (await attack(duel.anna, 99)).roll().target == 45
    await attack(duel.gm, 99)
    assert (duel.turn_card.up, duel.turn_card.pings) == ("Hilda", [duel.ben.id])


async def test_an_npcs_weapons_actions_and_numbers_are_only_on_the_gms_card(duel):
    await duel.gm("/fight next")
    public, private = Glimpse(duel.turn_card), await gm_controls(duel)
    assert public.card.menus == [["Kurt", "Hilda"]]
    assert (private.private, private.fighters["Mutant"].wounds) == (True, (11, 11))
    await duel.gm.pick(private, "All-out")
    assert (duel.turn_card.text, duel.turn_card.stored.components) == (public.text, public.rows)
    await duel.gm.tap(private, "Attack Kurt: All-out", 51)
    assert duel.public()[-2].roll("Mutant") == Roll(51, None, True)
    assert private.up == duel.turn_card.up == "Hilda"


async def test_undoing_an_attack_gives_its_turn_back(duel):
    card = await attack(duel.anna, 10, 90, 4)
    await duel.gm("/gm undo")
    assert card.undone
    assert (duel.turn_card.up, duel.turn_card.pings) == ("Kurt", [duel.anna.id])
    assert duel.turn_card.fighters["Mutant"] == Fighter(None, "unhurt", [])


async def test_undoing_an_earlier_attack_leaves_the_turn_where_it_is(duel):
    card = await attack(duel.anna, 10, 90, 4)
    [action, *_] = (await duel.gm.suggest("gm undo", "action")).values()
    await attack(duel.gm, 99)
    await duel.gm("/gm undo", action=action)
    assert (card.undone, duel.turn_card.up, duel.turn_card.fighters["Mutant"].wounds) == (True, "Hilda", "unhurt")


async def test_an_npc_defends_by_itself_unless_the_gm_asks_to_be_asked(duel):
    assert (await duel.anna("/attack target:Mutant", 10, 31)).outcome == "parried"
    assert (await duel.anna("/attack", 10, 4)).outcome == "hit"
    await duel.gm("/gm advance round")
    await duel.gm.tap(private := await gm_controls(duel), "Ask me how NPCs defend")
    card = await attack(duel.anna, 10)
    assert (card.outcome, card.wounds) == ("waiting", None)
    assert "Let NPCs defend themselves" in private.buttons
    assert (await duel.anna.tap(card, "Take it")).refuses("aimed at Mutant")
    await duel.gm.tap(card, "Parry", 31)
    assert card.outcome == "parried"


async def test_one_tap_takes_out_an_npc_after_a_critical_and_another_ends_the_fight(duel):
    await duel.gm("/char adjust wounds amount:=1 as:Mutant")
    card = await attack(duel.anna, 10, 90, 9, 50)
    assert (await duel.anna.tap(card, "Take Mutant out")).refuses(GM_ONLY)
    seen = Glimpse(card)
    await duel.gm.tap(card, "Take Mutant out")
    assert (await seen.tapped_by(duel.gm, "Take Mutant out")).refuses("settled already")
    assert (duel.turn_card.order, duel.turn_card.up) == (["Kurt", "Hilda"], "Hilda")
    assert not any("Mutant" in menu for menu in duel.turn_card.menus)
    assert (await duel.ben.tap(duel.turn_card, "End the fight")).refuses(GM_ONLY)
    assert "The fight ended in round 1" in await duel.gm.tap(duel.turn_card, "End the fight")
    await duel.gm("/gm undo")
    await duel.gm("/gm undo")
    assert (duel.turn_card.up, "Take Mutant out" in card.buttons) == ("Mutant", True)


async def test_fate_is_offered_for_a_grave_critical_and_asks_first(duel):
    await duel.ben("/char adjust wounds amount:=1")
    await duel.ben("/char defence order:take")
    slight = await duel.gm("/attack target:Hilda as:Mutant", 10, 2, 99)
    assert (slight.critical.effect, "Burn a Fate Point" in slight.buttons) == (1, False)
    card = await duel.gm("/attack as:Mutant", 10, 9, 5)
    assert "Table 6-6" in card
    assert (await duel.anna.tap(card, "Burn a Fate Point")).refuses("aimed at Hilda")
    first, second = [await duel.ben.tap(card, "Burn a Fate Point") for _ in range(2)]
    assert (first.private, await duel.ben.pool("Fate")) == (True, 2)
    await duel.ben.tap(first, "Burn it")
    assert (await duel.ben.tap(second, "Burn it")).refuses()
    assert (await duel.ben.pool("Fate"), await duel.ben.pool("Fortune")) == (1, (1, 1))
    assert "Burn a Fate Point" not in card.buttons


async def test_a_foe_without_wounds_is_refused_by_name(brawl):
    await brawl.gm("/npc add Rat WS 25")
    await brawl.gm("/fight start order:Kurt, Rat")
    assert (await brawl.anna.tap(brawl.turn_card, "Attack Rat")).refuses("Rat has no T or W yet")


async def test_thirty_fighters_fit_discords_limits(brawl):
    name = "Exceedingly Long-Named Beastman of the Drakwald"
    await brawl.gm.brings(fighter(name, ["Hand Weapon"], FP=0), "/npc import")
    await brawl.gm("/fight start order:Kurt")
    brawl.dice.then_anything(1)
    await brawl.gm(f"/fight add {name} x29")
    assert len(brawl.turn_card.order) == 30
    assert (await brawl.gm("/fight add Hilda")).refuses("holds 30 fighters")
    await attack(brawl.anna)
    for size in (12, 12, 5):
        await gm_controls(brawl)
        assert len((card := await attack(brawl.gm)).blows) == size
        assert (await brawl.gm.tap(card, "GM: correct")).modal
    assert (brawl.turn_card.round, brawl.turn_card.up) == (2, "Kurt")


async def test_a_late_next_leaves_the_attack_that_the_card_has_become(duel):
    await duel.anna.tap(duel.turn_card, "Keep the turn")
    seen = Glimpse(duel.turn_card)
    card = await attack(duel.anna, 99)
    await seen.tapped_by(duel.gm, "Next")
    assert (card.outcome, duel.turn_card.up) == ("miss", "Mutant")


async def test_the_gms_card_catches_up_when_it_is_tapped_too_late(duel):
    private = await gm_controls(duel)
    await attack(duel.anna, 99)
    assert (await duel.gm.tap(private, "Next")).refuses("has passed already")
    assert private.up == duel.turn_card.up == "Mutant"
    await duel.gm("/fight end")
    assert (await duel.gm.tap(private, "End the fight")).refuses("is over")
    assert private.buttons == []


async def test_a_button_for_a_foe_who_has_left_attacks_nobody_else(band):
    private = await gm_controls(band)
    await band.gm("/fight remove Kurt")
    assert (await band.gm.tap(private, "Attack Kurt and Hilda")).refuses("Nothing was rolled")
    await band.gm.tap(private, "Attack Hilda", 99, 99, 99)


async def test_the_card_leaves_its_channel_only_with_the_fight(duel):
    other = duel.thread()
    assert (await duel.ben.at(other)("/fight show")).private
    await duel.anna.at(other)("/fight next")
    assert (duel.turn_card.up, duel.public(other)) == ("Mutant", [])
    private = await gm_controls(duel)
    await duel.gm.at(other)("/fight show")
    await duel.gm.tap(private, "Attack Kurt", 10)
    blow, card = duel.public(other)
    assert (blow.outcome, card.up, card.pings) == ("waiting", "Hilda", [duel.ben.id, duel.anna.id])


async def test_an_undo_leaves_the_gm_being_asked(duel):
    await attack(duel.anna, 10, 5)
    await duel.gm.tap(await gm_controls(duel), "Ask me how NPCs defend")
    await duel.gm("/gm undo")
    assert (await attack(duel.anna, 10)).outcome == "waiting"


async def test_whoever_is_stunned_can_only_pass_the_turn(duel):
    await duel.gm("/gm condition stunned who:Kurt")
    assert (duel.turn_card.buttons, duel.turn_card.menus) == (["Next", "GM…"], [])
    await duel.gm("/gm condition stunned who:Kurt remove:true")
    assert "Attack Mutant" in duel.turn_card.buttons


async def test_an_attack_that_is_undone_late_leaves_the_turn_that_it_passed(duel):
    card = await attack(duel.anna, 99)
    await duel.gm("/fight next")
    await duel.gm.tap(card, "GM: undo this")
    lines = [(each["kind"], each["undone"]) for each in await duel.gm.export()]
    assert lines[-4:] == [("test", True), ("turn", False), ("turn", False), ("undo", False)]
    for up in ("Mutant", "Kurt"):
        await duel.gm("/gm undo")
        assert duel.turn_card.up == up
