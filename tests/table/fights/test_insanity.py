"""The Will Power test at the Insanity threshold."""

import pytest

from tests.table.campaigns.test_archives import another_server, exported, load, without_links
from tests.table.facts import Roll
from tests.table.fights.test_second_thoughts import correct, standing
from tests.table.log.test_sight import closed
from tests.table.privacy.test_privacy import erase
from tests.table.sheets import wfrp as sheet

DISORDER = "Kurt gains a disorder: Table 9-1, Insanities, page 201."


@pytest.fixture
async def brink(brawl):
    """Kurt has 5 Insanity Points and Will Power 30."""
    await brawl.anna("/char adjust what:insanity amount:=5")
    return brawl


def calls(play, channel=None):
    return [each for each in play.public(channel) if "The GM calls for\nWill Power" in each]


async def gain(play):
    await play.anna("/char adjust what:insanity amount:+1")
    return calls(play)[-1]


async def points(play):
    return (await play.anna("/char show")).pools["Insanity"]


async def test_the_sixth_point_and_each_later_one_call_once(brink):
    assert calls(brink) == []
    call = await gain(brink)
    assert call.pings == [brink.anna.id]
    assert "Called because Insanity reached 6." in call
    await brink.anna.tap(call, "Roll", 30)
    assert (call.roll(), call.buttons) == (Roll(die=30, target=30), ["GM…"])
    await brink.anna("/char adjust what:wounds amount:-1")
    assert len(calls(brink)) == 1
    assert "reached 7" in await gain(brink)


async def test_the_strong_minded_test_from_eight_and_npcs_never(brawl):
    await brawl.gm.brings(sheet("Ulla", talents=["Strong-minded"], IP=6))
    await brawl.gm("/char adjust what:insanity amount:+1 as:Ulla")
    await brawl.gm("/char adjust what:insanity amount:+9 as:Mutant")
    assert calls(brawl) == []
    await brawl.gm("/char adjust what:insanity amount:+1 as:Ulla")
    assert len(calls(brawl)) == 1


async def test_a_failure_offers_the_gm_the_disorder_once(brink):
    await brink.anna.tap(call := await gain(brink), "Roll", 31)
    assert "Only a GM" in await brink.anna.tap(call, "GM: -6 Insanity")
    stale = await brink.gm.tap(call, "GM…")
    await brink.gm.tap(call, "GM: -6 Insanity")
    assert "any more coming" in await brink.gm.tap(stale, "GM: -6 Insanity")
    assert (await points(brink), await standing(brink.ben, "condition")) == (0, [DISORDER])
    await brink.gm("/gm undo")
    assert (await points(brink), len(calls(brink))) == (6, 1)


async def test_fortune_takes_the_disorder_back_without_another_call(brink):
    await brink.anna.tap(call := await gain(brink), "Roll", 31)
    await brink.gm.tap(call, "GM: -6 Insanity")
    await brink.anna.tap(call, "Fortune", 5)
    assert (await points(brink), await standing(brink.ben, "condition"), len(calls(brink))) == (6, [], 1)


async def test_a_disorder_withdraws_the_other_call(brink):
    first, second = await gain(brink), await gain(brink)
    await brink.anna.tap(first, "Roll", 99)
    await brink.gm.tap(first, "GM: -6 Insanity")
    assert "No longer has to roll." in second


async def test_a_corrected_critical_withdraws_the_call_and_undo_brings_it_back(brink):
    fall = await brink.gm("/gm damage amount:17 who:Kurt location:head", 90)
    [call] = calls(brink)
    await correct(brink, fall, number="5")
    assert "No longer has to roll." in call
    assert "Roll" not in call.buttons
    await brink.gm("/gm undo")
    assert "Roll" in call.buttons
    await brink.gm("/gm undo")
    assert (call.text, await points(brink)) == ("This was undone by the GM.", 5)


async def test_a_blow_that_is_taken_with_a_tap_calls_and_is_undone_whole(brink):
    await brink.anna("/char adjust what:wounds amount:=0")
    await brink.anna.tap(await brink.gm("/attack target:Kurt as:Mutant", 10), "Take it", 9, 90)
    [call] = calls(brink)
    await brink.gm("/gm undo")
    assert (call.text, await points(brink)) == ("This was undone by the GM.", 5)


async def test_terror_calls_when_the_gm_gives_the_point(brink):
    terror = await brink.gm("/gm call terror who:Kurt")
    await brink.anna.tap(terror, "Roll", 90)
    await brink.gm.tap(terror, "GM: +1 Insanity")
    [call] = calls(brink)
    await brink.anna.tap(terror, "Fortune", 5)
    assert "No longer has to roll." in call


async def test_a_blind_point_calls_only_once_it_is_revealed(brink):
    seen = len(brink.public())
    terror = await brink.gm("/gm call terror who:Kurt visibility:blind", 90)
    await brink.gm.tap(terror, "GM: +1 Insanity")
    assert len(brink.public()) == seen
    await brink.gm.tap(terror, "Reveal")
    assert calls(brink)[0].pings == [brink.anna.id]


async def test_a_call_outlasts_an_archive_and_its_characters_erasure(brink):
    await brink.anna.tap(failed := await gain(brink), "Roll", 99)
    waiting = await gain(brink)
    _, host = another_server(brink)
    assert "Imported" in await load(host, await exported(brink.gm))
    assert (await host.export())[:-1] == without_links(await brink.gm.export())
    await erase(brink.anna)
    assert "any more coming" in await brink.gm.tap(failed, "GM: -6 Insanity")
    assert "Kurt" not in await brink.gm.tap(waiting, "GM…")


async def test_a_point_from_backstage_calls_where_the_player_plays(brink):
    gm = brink.gm.at(closed(brink, "backstage", brink.gm))
    await brink.gm("/campaign bind", place=gm.channel)
    await gm("/char adjust what:insanity amount:+1 as:Kurt note:The baron's curse")
    [call] = calls(brink)
    assert (call.pings, calls(brink, gm.channel)) == ([brink.anna.id], [])
    await brink.anna.tap(call, "Roll", 30)
    told = str(await brink.ben.export())
    assert ("Will Power was called" in told, "baron" in told) == (True, False)


async def test_a_point_in_a_closed_channel_where_the_player_has_played_calls_there(brink):
    cellar = closed(brink, "cellar", brink.gm, brink.anna)
    await brink.gm("/campaign bind", place=cellar)
    await brink.anna.at(cellar)("/test gossip", 10)
    await brink.anna("/test gossip", 10)
    await brink.gm.at(cellar)("/char adjust what:insanity amount:+1 as:Kurt")
    assert (len(calls(brink, cellar)), calls(brink)) == (1, [])


@pytest.mark.parametrize("fate", ["deleted", "closed to the player", "another campaign's"])
async def test_the_call_avoids_a_place_where_the_player_no_longer_plays(brink, fate):
    cellar, backstage = closed(brink, "cellar", brink.gm, brink.anna), closed(brink, "backstage", brink.gm)
    for place in (cellar, backstage):
        await brink.gm("/campaign bind", place=place)
    await brink.anna.at(cellar)("/test gossip", 10)
    if fate == "deleted":
        brink.env.backend.delete_channel(cellar.id)
    elif fate == "closed to the player":
        brink.env.backend.delete_overwrite(cellar.id, brink.anna.id)
    else:
        await brink.gm.at(cellar)("/campaign create name:Other system:wfrp2e")
    await brink.env.settle()
    await brink.gm.at(backstage)("/char adjust what:insanity amount:+1 as:Kurt")
    assert [call.pings for call in calls(brink)] == [[brink.anna.id]]
