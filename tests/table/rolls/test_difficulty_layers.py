"""Difficulties lie in layers, and each ends only as it was set to."""

import pytest


async def target(player):
    """Kurt's Gossip is 33, and Rurik's is 32."""
    return (await player("/test gossip", 50)).roll().target


async def test_a_scenes_difficulty_covers_one_set_until_cleared_and_says_when_it_ends(wfrp):
    await wfrp.gm("/gm difficulty challenging lasts:cleared")
    await wfrp.gm("/gm difficulty hard")
    assert await target(wfrp.anna) == 13
    told = await wfrp.gm("/gm advance scene")
    assert ("Hard −20, set for the scene, has ended" in told, "Challenging" in told) == (True, False)
    assert await target(wfrp.anna) == 23


async def test_a_difficulty_that_replaces_another_says_which(wfrp):
    await wfrp.gm("/gm difficulty hard")
    assert "Hard −20, set for the scene, has ended" in await wfrp.gm("/gm difficulty easy")


async def test_none_leaves_a_characters_own_difficulty_and_all_does_not(wfrp):
    await wfrp.gm("/gm difficulty hard who:Kurt")
    await wfrp.gm("/gm difficulty challenging")
    assert (await wfrp.gm("/gm difficulty none")).text == "Challenging −10, set for the scene, has ended."
    assert (await target(wfrp.anna), await target(wfrp.cora)) == (13, 32)
    assert (await wfrp.gm("/gm difficulty none")).refuses("diff:all")
    assert (await wfrp.gm("/gm difficulty all")).text == "Hard −20, set for the scene (Kurt), has ended."
    assert await target(wfrp.anna) == 33


async def test_the_next_rolls_difficulty_uncovers_the_scenes(wfrp):
    await wfrp.gm("/gm difficulty easy lasts:next")
    await wfrp.gm("/gm difficulty hard")
    assert [await target(wfrp.anna) for _ in range(2)] == [53, 13]


async def test_a_players_secret_roll_uses_up_the_next_difficulty(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next")
    assert (await wfrp.anna("/test gossip secret:true", 50)).roll().target == 13
    assert await target(wfrp.cora) == 32


@pytest.mark.parametrize("line", ["/gm call gossip who:Kurt visibility:blind", "/test gossip as:Kurt secret:true"])
async def test_a_roll_that_only_gms_know_of_neither_takes_nor_ends_it(wfrp, line):
    await wfrp.gm("/gm difficulty hard lasts:next")
    assert (await wfrp.gm(line, 50)).roll().target == 33
    assert await target(wfrp.cora) == 12


async def test_a_card_that_is_withdrawn_gives_the_next_difficulty_back(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.anna.tap(await wfrp.anna("/oppose gossip against:Rurik"), "Withdraw")
    assert await target(wfrp.anna) == 13


async def test_the_gm_alone_is_told_that_a_scene_has_ended_an_npcs_difficulty(wfrp):
    await wfrp.gm("/npc add Watchman Fel 30")
    await wfrp.gm("/gm difficulty hard who:Watchman")
    await wfrp.gm("/gm advance scene")
    assert not any("Watchman" in each for each in wfrp.anna.sees())
    assert "Hard −20, set for the scene (Watchman), has ended" in wfrp.gm.sees()[-1]
