"""Awards and difficulties from a GM-only channel."""

import discord
import pytest

from tests.table.log.test_sight import closed


async def bound(play, channel):
    await play.gm("/campaign bind", place=channel)
    return play.gm.at(channel)


@pytest.fixture(params=["by name", "by role"])
async def gm(wfrp, request):
    """The GM, in a channel that lets in no player."""
    if request.param == "by name":
        return await bound(wfrp, closed(wfrp, "backstage", wfrp.gm))
    admitted, kept_out = (discord.PermissionOverwrite(view_channel=each) for each in (True, False))
    people = dict.fromkeys([wfrp.guild.create_role("GMs"), wfrp.bot.user, wfrp.gm.actor], admitted)
    overwrites = {wfrp.guild.default_role: kept_out} | people
    return await bound(wfrp, wfrp.guild.create_text_channel("backstage", overwrites=overwrites))


async def test_an_award_reaches_the_players_log_and_recap_without_its_reason(wfrp, gm):
    await wfrp.gm("/session start")
    assert f"<#{wfrp.channel.id}>" in await gm("/gm xp 100 reason:Serving the baron")
    assert [each[0] for each in wfrp.public()[-1].changes] == ["Kurt", "Hilda", "Rurik"]
    for shown in (wfrp.public()[-1], await wfrp.anna("/log show"), await wfrp.gm("/session end")):
        assert ("100" in shown, "baron" in shown) == (True, False)
    assert "baron" in await gm("/log show")


async def test_such_an_award_is_undone_where_it_was_told(wfrp, gm):
    await gm("/gm xp 100 reason:Serving the baron")
    await gm("/gm undo")
    assert ("Undone" in wfrp.public()[-1], await wfrp.anna.pool("XP")) == (True, 0)
    assert not any("baron" in each for each in wfrp.public())


async def test_each_party_is_told_of_its_own_award(wfrp, gm):
    north = wfrp.gm.at(wfrp.thread("north"))
    await north("/session start who:Kurt")
    await gm("/gm xp 100 who:everyone")
    told = [[each[0] for each in wfrp.public(place)[-1].changes] for place in (north.channel, wfrp.channel)]
    assert told == [["Kurt"], ["Hilda", "Rurik"]]


async def test_an_award_in_a_channel_that_a_player_shares_stays_there(wfrp):
    gm = await bound(wfrp, closed(wfrp, "cellar", wfrp.gm, wfrp.ben))
    assert not (await gm("/gm xp 77 who:Hilda reason:Treachery")).private
    assert "awarded" not in await wfrp.anna("/log show")


async def test_a_difficulty_says_that_it_binds_no_player(wfrp, gm):
    await gm("/gm difficulty hard")
    assert f"set it in <#{wfrp.channel.id}>" in gm.sees()[-1]
    for person, line in ((gm, "none"), (wfrp.gm, "hard")):
        await person(f"/gm difficulty {line}")
        assert "set it in" not in person.sees()[-1]
