"""The turn follows from who has had one."""

import pytest


async def turns(play, count):
    """The round and the fighter of each of the next turns."""
    return [((card := await play.gm("/fight next")).round, card.up) for _ in range(count)]


async def test_removing_whoever_is_up_announces_the_next_and_skips_nobody(brawl):
    tracker = await brawl.gm("/fight start order:Kurt, Hilda, Rurik, Odo")
    await brawl.anna.tap(tracker, "Next")
    hildas = await brawl.gm.tap(brawl.turn_card, "GM…")
    await brawl.gm("/fight remove Hilda")
    announced = brawl.turn_card
    assert (announced.up, announced.pings) == ("Rurik", [brawl.cora.id])
    assert (await brawl.gm.tap(hildas, "Next")).refuses("has passed already")
    await brawl.cora.tap(announced, "Next")
    assert brawl.turn_card.up == "Odo"


async def test_deleting_whoever_is_up_announces_the_next(brawl):
    await brawl.gm("/fight start order:Kurt, Hilda")
    await brawl.anna.tap(await brawl.anna("/char delete Kurt"), "Delete")
    assert (brawl.public()[-1].up, brawl.public()[-1].pings) == ("Hilda", [brawl.ben.id])


async def test_removing_the_last_in_the_order_on_their_turn_begins_the_next_round(brawl):
    await brawl.gm("/fight start order:Kurt, Hilda, Rurik")
    await turns(brawl, 2)
    await brawl.gm("/fight remove Rurik")
    assert (brawl.turn_card.round, brawl.turn_card.up) == (2, "Kurt")
    await brawl.gm("/gm undo")
    assert (brawl.turn_card.round, brawl.turn_card.up) == (1, "Rurik")


@pytest.mark.parametrize(("leaving", "then"), [("Kurt", (1, "Rurik")), ("Rurik", (2, "Kurt"))])
async def test_removing_someone_else_leaves_the_turn_and_its_button_alone(brawl, leaving, then):
    await brawl.gm("/fight start order:Kurt, Hilda, Rurik")
    hildas = await brawl.gm.tap(await brawl.gm("/fight next"), "GM…")
    await brawl.gm(f"/fight remove {leaving}")
    await brawl.gm.tap(hildas, "Next")
    assert (brawl.turn_card.round, brawl.turn_card.up) == then


async def test_a_quicker_npc_waits_for_a_player_who_has_begun(brawl):
    await brawl.gm("/char edit what:Ag value:70 as:Mutant")
    await brawl.gm("/fight start", 1, 1, 1, 1)
    await brawl.ben("/attack target:Kurt", 99)
    tracker = await brawl.gm("/fight add Mutant", 1)
    assert (tracker.order[0], tracker.up) == ("Mutant", "Hilda")
    assert await turns(brawl, 1) == [(1, "Mutant")]


async def test_a_quicker_npc_goes_first_while_nobody_has_acted(brawl):
    await brawl.gm("/char edit what:Ag value:70 as:Mutant")
    await brawl.gm("/fight start", 1, 1, 1, 1)
    tracker = await brawl.gm("/fight add Mutant", 1)
    assert tracker.up == "Mutant"
    assert await turns(brawl, 1) == [(1, "Hilda")]


async def test_reordering_keeps_the_round_the_turn_and_the_initiatives(brawl):
    await brawl.gm("/fight start", 1, 1, 1, 1)
    assert await turns(brawl, 1) == [(1, "Kurt")]
    tracker = await brawl.gm("/fight start order:Odo, Kurt, Hilda")
    initiatives = [(name, each.initiative) for name, each in tracker.fighters.items()]
    assert (initiatives, tracker.up) == ([("Odo", 21), ("Kurt", 32), ("Hilda", 42), ("Rurik", 26)], "Kurt")
    await brawl.restart()
    assert await turns(brawl, 4) == [(1, "Odo"), (1, "Rurik"), (2, "Odo"), (2, "Kurt")]


async def test_what_lasts_a_turn_ends_with_the_fight_also_for_someone_who_was_never_added(brawl):
    await brawl.gm("/fight start order:Kurt, Hilda")
    await brawl.cora("/attack target:Kurt action:all out", 99)
    assert "All-out" in await brawl.cora("/char show")
    await brawl.gm("/fight end")
    assert "All-out" not in await brawl.cora("/char show")
