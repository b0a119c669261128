"""A name means what the table means by it."""

import pytest

from tests.table.facts import Roll


@pytest.fixture
async def watch(brawl):
    """Watchman 1 to 3 are fighting Kurt."""
    await brawl.gm("/npc add Watchman WS 31 S 30 T 30 Ag 30 Int 30 WP 30 W 11")
    await brawl.gm("/fight start order:Kurt, Watchman 1, Watchman 2, Watchman 3")
    return brawl


async def test_what_is_for_one_asks_which_copy(watch):
    for line in ("/heal who:Watchman as:Hilda", "/char adjust wounds amount:-3 as:Watchman", "/test WP as:Watchman"):
        assert (await watch.gm(line)).refuses("Watchman 1, Watchman 2 or Watchman 3?")


async def test_what_is_for_many_reaches_every_copy_and_not_the_template(watch):
    await watch.gm("/gm condition stunned who:Watchman")
    for number in (1, 2, 3):
        assert "Stunned" in await watch.gm(f"/char show name:Watchman {number}")
    await watch.gm("/gm call perception who:Watchman")
    assert watch.public()[-2].waiting_for == ["Watchman 1", "Watchman 2", "Watchman 3"]
    await watch.gm("/fight end")
    assert "Stunned" not in await watch.gm("/char show name:Watchman")


async def test_the_name_means_the_last_copy_that_is_left(watch):
    await watch.gm("/fight remove Watchman 1")
    await watch.gm("/fight remove Watchman 3")
    assert (await watch.gm("/char adjust wounds amount:-3 as:Watchman")).changes == [("Watchman 2", "Wounds", 11, 8)]


async def test_a_count_of_one_makes_a_copy_whose_wounds_leave_with_it(brawl):
    await brawl.gm("/fight start order:Kurt")
    tracker = await brawl.gm("/fight add Mutant count:1", 1)
    assert tracker.order == ["Kurt", "Mutant 1"]
    await brawl.gm("/char adjust wounds amount:-3 as:Mutant")
    await brawl.gm("/fight end")
    assert await brawl.gm.pool("Wounds", "Mutant") == (11, 11)


async def test_a_longer_name_is_not_a_copy(brawl):
    for name in ("Goblin", "Goblin Boss"):
        await brawl.gm(f"/npc add {name} WS 25 T 30 Ag 25 W 8")
    await brawl.gm("/fight start order:Kurt, Goblin Boss")
    assert (await brawl.gm("/char adjust wounds amount:-3 as:Goblin")).changes == [("Goblin", "Wounds", 8, 5)]
    tracker = await brawl.gm("/fight add Goblin", 1)
    assert tracker.order == ["Kurt", "Goblin Boss", "Goblin"]


async def test_an_order_makes_the_copies_that_it_names(brawl):
    await brawl.gm("/fight start order:Mutant 2, Kurt, Mutant 1")
    await brawl.gm("/char adjust wounds amount:-3 as:Mutant 1")
    assert [await brawl.gm.pool("Wounds", f"Mutant {number}") for number in (1, 2)] == [(8, 11), (11, 11)]


@pytest.mark.parametrize(("answer", "target"), [("The NPC Watchman", 15), ("A made-up opponent", 2)])
async def test_a_copy_that_has_left_is_asked_about(watch, answer, target):
    await watch.gm("/fight end")
    question = await watch.gm("/oppose perception against:Watchman 2 their_skill:perception as:Kurt")
    assert question.private
    await watch.gm.tap(question, answer)
    view = await watch.gm.tap(watch.public()[-1], "GM: view")
    assert view.roll("Watchman") == Roll(target=target, state="ready")


async def test_a_condition_needs_someone_to_have_it(brawl):
    assert (await brawl.gm("/gm condition stunned")).refuses("Name them with who:")
    assert "Stunned" not in await brawl.anna("/char show")
    await brawl.gm("/gm condition stunned who:party")
    assert "Stunned" in await brawl.anna("/char show")


async def test_a_condition_is_lifted_only_from_those_who_have_it(brawl):
    assert (await brawl.gm("/gm condition stunned who:Kurt remove:true")).refuses("no Stunned to lift from Kurt")
    await brawl.gm("/gm condition stunned who:Hilda")
    assert (await brawl.gm("/gm condition stunned remove:true")).text == "Hilda lost the condition Stunned."


async def test_the_gm_casts_as_the_npc_whose_turn_it_is(brawl):
    await brawl.gm("/npc add Shaman T 30 Ag 30 WP 40 W 9 Mag 1")
    await brawl.gm("/fight start order:Shaman, Kurt")
    assert "Shaman casts" in await brawl.gm("/cast number:4", 6)
