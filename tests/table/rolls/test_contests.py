"""/oppose."""

import pytest

from tests.table.facts import GM_ONLY, Roll
from tests.table.sheets import wfrp as sheet


async def contest(table, *faces, line="/oppose gossip against:Rurik"):
    """Kurt, at 33, against Rurik, at 32."""
    card = await table.anna(line)
    await table.anna.tap(card, "Roll: Kurt")
    await table.cora.tap(card, "Roll: Rurik", *faces)
    return card


async def test_each_side_taps_its_own_roll_and_both_dice_show_together(wfrp):
    card = await wfrp.ben("/oppose sneak against:@anna diff:challenging")
    assert card.pings == [wfrp.anna.id]
    assert card.roll("Hilda") == Roll(skill="Silent Move", target=31, state="waiting")
    assert card.roll("Kurt") == Roll(skill="Perception", target=14, state="waiting")
    assert (await wfrp.ben.tap(card, "Roll: Kurt")).refuses("is Kurt's", "their player or a GM")
    await wfrp.anna.tap(card, "Roll: Kurt")
    assert card.roll("Kurt") == Roll(skill="Perception", die=None, state="ready")
    await wfrp.restart()
    await wfrp.gm.tap(card, "Roll: Hilda", 14, 60)
    assert card.winner == "Hilda"
    assert "Success, 1 degree · 14 against 31" in card


@pytest.mark.parametrize(
    ("faces", "winner"),
    [
        ((33, 40), "Kurt"),
        ((13, 2), "Rurik"),
        ((14, 15), "Kurt"),
        ((16, 15), "Rurik"),
        ((15, 15), None),
        ((34, 99), None),
    ],
)
async def test_a_lone_success_then_degrees_then_the_lower_die(wfrp, faces, winner):
    card = await contest(wfrp, *faces)
    assert (card.outcome, card.winner) == ("won" if winner else "undecided", winner)


async def test_after_a_stalemate_both_roll_again_from_the_same_card(wfrp):
    card = await contest(wfrp, 90, 90)
    assert (await wfrp.anna.tap(card, "Stalemate")).refuses(GM_ONLY)
    await wfrp.gm.tap(card, "Stalemate")
    assert card.offers[:2] == ["Roll again: Kurt", "Roll again: Rurik"]
    assert "Fortune" not in card.offers
    await wfrp.cora.tap(card, "Roll again: Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt", 50, 1)
    assert card.winner == "Rurik"
    assert card.round == 2


async def test_a_reroll_goes_on_until_someone_wins(wfrp):
    card = await contest(wfrp, 90, 90)
    await wfrp.gm.tap(card, "Re-roll", 80, 80, 20, 20, 70, 3)
    assert card.winner == "Rurik"
    assert card.rerolls == 3
    assert [line["winner"] for line in await wfrp.gm.export() if line["kind"] == "contest"] == [None, "Rurik"]


async def test_a_reroll_ends_in_stalemate_when_neither_can_pass(wfrp):
    await wfrp.gm("/gm difficulty -40")
    card = await contest(wfrp, 1, 1)
    await wfrp.gm.tap(card, "Re-roll")
    assert card.outcome == "stalemate"


async def test_a_setting_chooses_for_an_absent_gm(wfrp):
    await wfrp.gm("/campaign settings undecided:reroll")
    assert (await contest(wfrp, 90, 90, 1, 90)).winner == "Kurt"
    await wfrp.gm("/campaign settings undecided:stalemate")
    card = await contest(wfrp, 90, 90)
    assert card.outcome == "stalemate"
    await wfrp.anna.tap(card, "Fortune", 5)
    assert card.winner == "Kurt"


async def test_fortune_decides_the_contest_again_on_the_same_card(wfrp):
    card = await contest(wfrp, 90, 30)
    assert card.winner == "Rurik"
    await wfrp.anna.tap(card, "Fortune", 3)
    assert card.winner == "Kurt"
    assert card.roll("Kurt") == Roll(die=3, first_die=90)


async def test_the_challenged_may_decline_and_the_challenger_withdraw(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    assert (await wfrp.anna.tap(card, "Decline")).refuses("Only Rurik's player")
    await wfrp.cora.tap(card, "Decline")
    assert card.roll("Rurik") == Roll(skill="Gossip", state="declined")
    assert not any(offer.startswith("Roll") for offer in card.offers)
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Withdraw")
    assert card.outcome == "closed"


async def test_only_a_gm_shapes_the_other_side(wfrp):
    for options in ("their_diff:hard", "their_skill:gossip hard", "their_skill:5", "their_skill:fel+perception"):
        assert (await wfrp.anna(f"/oppose gossip against:Rurik {options}")).refuses(GM_ONLY)
    assert (await wfrp.anna("/oppose sneak against:Watchman 30")).refuses("only a GM can make up an opponent")
    assert (await wfrp.anna("/oppose sneak against:Kurt")).refuses("cannot oppose")
    assert (await wfrp.anna("/oppose shadowing against:Rurik")).refuses("advanced skill")


async def test_theodoric_sneaks_past_a_watchman_made_up_on_the_spot(wfrp):
    await wfrp.dirk.brings(sheet("Theodoric", {"Silent Move": 0}, Ag=35))
    answer = await wfrp.gm("/oppose sneak against:Watchman 30 diff:challenging as:Theodoric")
    assert answer.private
    assert answer.roll("Watchman") == Roll(skill="Perception", target=30, state="ready")
    card = wfrp.public()[-1]
    assert card.buttons == ["Roll: Theodoric", "GM…"]
    assert (await wfrp.gm("/gm pending")).pending == {"Theodoric against Watchman": ["Theodoric"]}
    await wfrp.dirk.tap(card, "Roll: Theodoric", 14, 22)
    assert card.winner == "Theodoric"
    assert card.roll("Theodoric") == Roll(die=14, target=25, success=True, degrees=1)
    assert card.text.endswith("Watchman, Perception\nSuccess · 22")
    assert (await wfrp.gm.tap(card, "GM: view")).roll("Watchman") == Roll(die=22, target=30)
    assert (await wfrp.dirk.tap(card, "GM: view")).refuses(GM_ONLY)


async def test_an_npc_in_one_line_keeps_its_numbers(wfrp):
    assert (await wfrp.gm("/npc add Watchman WS 31 Int 47 Perception")).private
    assert "Watchman" not in await wfrp.ben.suggest("oppose", "against")
    card = await wfrp.ben("/oppose sneak against:watchman")
    assert "47" not in card
    assert "Watchman" in await wfrp.ben.suggest("oppose", "against")
    assert (await wfrp.ben("/char show name:Watchman")).refuses(GM_ONLY)
    odds = await wfrp.ben("/odds sneak against:Watchman")
    assert "stays unknown" in odds
    assert (await wfrp.gm("/odds sneak against:Watchman as:Hilda")).odds["win"] == 31.79


async def test_two_npcs_against_each_other(wfrp):
    await wfrp.gm("/oppose strength against:Ogre 55 as:Troll 51", 52, 54)
    card = wfrp.public()[-1]
    assert card.winner == "Ogre"
    assert "55" not in card


async def test_after_a_stalemate_the_gms_npc_still_needs_no_tap(wfrp):
    await wfrp.gm("/oppose strength against:Kurt as:Troll 51")
    card = wfrp.public()[-1]
    assert card.buttons == ["Roll: Kurt", "Decline", "GM…"]
    await wfrp.anna.tap(card, "Roll: Kurt", 90, 90)
    await wfrp.gm.tap(card, "Stalemate")
    assert card.buttons == ["Roll again: Kurt", "GM…"]
    await wfrp.anna.tap(card, "Roll again: Kurt", 90, 5)
    assert (card.winner, card.round) == ("Kurt", 2)


async def test_a_players_challenge_to_an_npc_waits_for_the_gm(wfrp):
    await wfrp.gm("/npc add Watchman Int 47 Perception")
    card = await wfrp.ben("/oppose sneak against:watchman")
    assert card.buttons == ["Roll: Hilda", "Roll: Watchman", "Withdraw", "GM…"]
    await wfrp.ben.tap(card, "Roll: Hilda")
    assert (await wfrp.ben.tap(card, "Roll: Watchman")).refuses("Only a GM can make it")
    await wfrp.gm.tap(await wfrp.gm.tap(card, "GM…"), "Decline")
    assert card.roll("Watchman").state == "declined"


async def test_the_exact_chance_of_winning(wfrp):
    # Kurt passes alone 33 × 68 times in 10,000. Of the 33 × 32 in which both pass, he has more degrees
    # or the lower die in 499.
    assert (await wfrp.anna("/odds gossip against:Rurik")).odds["win"] == 27.43
