"""A fight's order, turns and rounds."""

import pytest

from tests.table.facts import Fighter
from tests.table.machine.driver import Glimpse
from tests.table.stored import rows


async def test_only_whoever_is_up_ends_the_turn_and_a_stale_button_does_nothing(brawl):
    tracker = await brawl.gm("/fight start order:Kurt, Hilda, Rurik")
    assert (await brawl.ben.tap(tracker, "Next")).refuses("It is Kurt's turn")
    await brawl.anna.tap(tracker, "Next")
    seen = Glimpse(brawl.turn_card)
    await brawl.gm.tap(brawl.turn_card, "Next")
    assert (await seen.tapped_by(brawl.gm, "Next")).refuses("has passed already")
    assert brawl.turn_card.up == "Rurik"


async def test_undoing_a_turn_or_the_end_brings_the_tracker_back(brawl):
    await brawl.gm("/fight start order:Kurt, Hilda")
    await brawl.gm("/fight add", 1, who="Mutant count:2")
    await brawl.gm("/fight next")
    await brawl.gm("/gm undo")
    assert brawl.turn_card.up == "Kurt"
    await brawl.gm("/fight end")
    action = next(iter((await brawl.gm.suggest("gm undo", "action")).values()))
    await brawl.gm("/fight start order:Rurik")
    assert (await brawl.gm("/gm undo", action=action)).refuses("Another fight has started")
    await brawl.gm("/gm undo")
    await brawl.gm("/gm undo")
    assert brawl.turn_card.fighters["Mutant 2"] == Fighter(initiative=None, wounds="unhurt")


async def test_an_advanced_round_or_an_emptied_fight_carries_on(brawl):
    await brawl.gm("/fight start order:Kurt")
    await brawl.anna("/attack target:Mutant action:all out", 99)
    await brawl.gm("/gm advance round")
    assert "All-out" not in await brawl.anna("/char show")
    await brawl.gm("/fight remove Kurt")
    await brawl.gm("/fight add Mutant", 1)
    assert brawl.turn_card.up == "Mutant"


async def test_an_npcs_own_name_does_not_stand_for_its_copies(brawl):
    await brawl.gm("/fight start order:Kurt")
    await brawl.gm("/fight add Mutant count:2", 1)
    assert (await brawl.anna("/attack target:Mutant")).refuses("Mutant 1 or Mutant 2?")
    tracker = await brawl.gm("/fight start order:Mutant 2, Kurt")
    assert tracker.order == ["Mutant 2", "Kurt", "Mutant 1"]
    assert tracker.fighters["Kurt"].initiative is None


@pytest.mark.parametrize("going", ["end", "remove", "undo"])
async def test_a_copy_leaves_no_records_behind(brawl, going):
    async def stored():
        return {(kind, id_) for _, kind, id_, *_ in (await rows(brawl.bot.tables.store))["records"]}

    await brawl.gm("/fight start order:Kurt")
    before = await stored()
    await brawl.gm("/fight add Mutant count:2", 1)
    copies = {id_ for kind, id_ in await stored() - before if kind == "character"}
    await brawl.gm("/attack target:Kurt as:Mutant 1", 99)
    assert {kind for kind, id_ in await stored() if id_ in copies} >= {"appearance", "habits", "lastattack"}

    commands = {
        "end": ["/fight end"],
        "remove": ["/fight remove Mutant 1", "/fight remove Mutant 2"],
        "undo": ["/gm undo", "/gm undo"],
    }
    for command in commands[going]:
        await brawl.gm(command)
    assert [kind for kind, id_ in await stored() if id_ in copies] == []
