"""/oppose."""

import pytest

from tests.table.sheets import wfrp as sheet


async def contest(table, *faces, line="/oppose gossip against:Rurik"):
    """Kurt, at 33, against Rurik, at 32."""
    card = await table.anna(line)
    await table.anna.tap(card, "Roll: Kurt")
    await table.cora.tap(card, "Roll: Rurik", *faces)
    return card


async def test_each_side_taps_its_own_roll_and_both_dice_show_together(wfrp):
    card = await wfrp.ben("/oppose sneak against:@anna diff:challenging")
    assert card.handle.content == f"<@{wfrp.anna.id}>"
    assert "Hilda, Silent Move\nTarget 31" in card
    assert "Kurt, Perception\nTarget 14" in card
    assert "This roll is Kurt's. Only their player or a GM" in await wfrp.ben.tap(card, "Roll: Kurt")
    await wfrp.anna.tap(card, "Roll: Kurt")
    assert "Kurt, Perception\nReady" in card
    await wfrp.restart()
    await wfrp.gm.tap(card, "Roll: Hilda", 14, 60)
    assert "🏆 Hilda wins" in card
    assert "14 against 31 · Success, 1 degree" in card


@pytest.mark.parametrize(
    ("faces", "title"),
    [
        ((33, 40), "Kurt wins"),
        ((13, 2), "Rurik wins"),
        ((14, 15), "Kurt wins"),
        ((16, 15), "Rurik wins"),
        ((15, 15), "No winner yet"),
        ((34, 99), "No winner yet"),
    ],
)
async def test_a_lone_success_then_degrees_then_the_lower_die(wfrp, faces, title):
    assert title in await contest(wfrp, *faces)


async def test_after_a_stalemate_both_roll_again_from_the_same_card(wfrp):
    card = await contest(wfrp, 90, 90)
    assert "Only a GM" in await wfrp.anna.tap(card, "Stalemate")
    await wfrp.gm.tap(card, "Stalemate")
    assert card.buttons[:2] == ["Roll again: Kurt", "Roll again: Rurik"]
    assert not any(label.startswith("Fortune") for label in card.buttons)
    await wfrp.cora.tap(card, "Roll again: Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt", 50, 1)
    assert "Rurik wins" in card
    assert "Round 2" in card


async def test_a_reroll_goes_on_until_someone_wins(wfrp):
    card = await contest(wfrp, 90, 90)
    await wfrp.gm.tap(card, "Re-roll", 80, 80, 20, 20, 70, 3)
    assert "Rurik wins" in card
    assert "After 3 re-rolls" in card
    assert [line["winner"] for line in await wfrp.gm.export() if line["kind"] == "contest"] == [None, "Rurik"]


async def test_a_reroll_ends_in_stalemate_when_neither_can_pass(wfrp):
    await wfrp.gm("/gm difficulty -40")
    card = await contest(wfrp, 1, 1)
    await wfrp.gm.tap(card, "Re-roll")
    assert "Stalemate\n" in card


async def test_a_setting_chooses_for_an_absent_gm(wfrp):
    await wfrp.gm("/campaign settings undecided:reroll")
    assert "Kurt wins" in await contest(wfrp, 90, 90, 1, 90)
    await wfrp.gm("/campaign settings undecided:stalemate")
    card = await contest(wfrp, 90, 90)
    assert "Stalemate\n" in card
    await wfrp.anna.tap(card, "Fortune", 5)
    assert "Kurt wins" in card


async def test_fortune_decides_the_contest_again_on_the_same_card(wfrp):
    card = await contest(wfrp, 90, 30)
    assert "Rurik wins" in card
    await wfrp.anna.tap(card, "Fortune", 3)
    assert "Kurt wins" in card
    assert "Fortune reroll, first die 90" in card


async def test_the_challenged_may_decline_and_the_challenger_withdraw(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    assert "Only Rurik's player" in await wfrp.anna.tap(card, "Decline")
    await wfrp.cora.tap(card, "Decline")
    assert "Rurik, Gossip\nDeclined." in card
    assert not any(label.startswith("Roll") for label in card.buttons)
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Withdraw")
    assert "Closed" in card


async def test_only_a_gm_shapes_the_other_side(wfrp):
    for options in ("their_diff:hard", "their_skill:gossip hard", "their_skill:5", "their_skill:fel+perception"):
        assert "Only a GM" in await wfrp.anna(f"/oppose gossip against:Rurik {options}")
    assert "only a GM can make up an opponent" in await wfrp.anna("/oppose sneak against:Watchman 30")
    assert "cannot oppose" in await wfrp.anna("/oppose sneak against:Kurt")
    assert "advanced skill" in await wfrp.anna("/oppose shadowing against:Rurik")


async def test_theodoric_sneaks_past_a_watchman_made_up_on_the_spot(wfrp):
    await wfrp.dirk.brings(sheet("Theodoric", {"Silent Move": 0}, Ag=35))
    answer = await wfrp.gm("/oppose sneak against:Watchman 30 diff:challenging as:Theodoric")
    assert answer.private
    assert "Watchman, Perception\nTarget 30" in answer
    card = wfrp.public()[-1]
    await wfrp.dirk.tap(card, "Roll: Theodoric")
    assert "Only a GM can make it" in await wfrp.dirk.tap(card, "Roll: Watchman")
    await wfrp.gm.tap(card, "Roll: Watchman", 14, 22)
    assert "Theodoric wins" in card
    assert "14 against 25 · Success, 1 degree" in card
    assert card.text.endswith("Watchman, Perception\n22 · Success")
    assert "22 against 30" in await wfrp.gm.tap(card, "GM: view")
    assert "Only a GM" in await wfrp.dirk.tap(card, "GM: view")


async def test_an_npc_in_one_line_keeps_its_numbers(wfrp):
    assert (await wfrp.gm("/npc add Watchman WS 31 Int 47 Perception")).private
    assert "Watchman" not in await wfrp.ben.suggest("oppose", "against")
    card = await wfrp.ben("/oppose sneak against:watchman")
    assert "47" not in card
    assert "Watchman" in await wfrp.ben.suggest("oppose", "against")
    assert "Only a GM" in await wfrp.ben("/char show name:Watchman")
    odds = await wfrp.ben("/odds sneak against:Watchman")
    assert "stays unknown" in odds
    assert "Win" in await wfrp.gm("/odds sneak against:Watchman as:Hilda")


async def test_two_npcs_against_each_other(wfrp):
    await wfrp.gm("/oppose strength against:Ogre 55 as:Troll 51")
    card = wfrp.public()[-1]
    await wfrp.gm.tap(card, "Roll: Troll")
    await wfrp.gm.tap(card, "Roll: Ogre", 52, 54)
    assert "Ogre wins" in card
    assert "55" not in card


async def test_the_exact_chance_of_winning(wfrp):
    # Kurt passes alone 33 × 68 times in 10,000. Of the 33 × 32 in which both pass, he has more degrees
    # or the lower die in 499.
    assert "Win 27.43%" in await wfrp.anna("/odds gossip against:Rurik")
