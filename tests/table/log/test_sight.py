"""Nobody is told of an entry who could not see where it was made."""

import discord
import pytest

from bot.records.places import Access
from tests.table.campaigns.test_archives import another_server, exported, load
from tests.table.facts import Roll


def closed(play, name, *people):
    """A channel for these people and the bot."""
    admitted = discord.PermissionOverwrite(view_channel=True)
    overwrites = {play.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    overwrites |= dict.fromkeys([play.bot.user, *(person.actor for person in people)], admitted)
    return play.guild.create_text_channel(name, overwrites=overwrites)


@pytest.fixture
async def backstage(wfrp):
    """The GM, in a channel of the campaign that no player can see, having played a little there and at the table."""
    gm = wfrp.gm.at(closed(wfrp, "backstage", wfrp.gm))
    await wfrp.gm("/campaign bind", place=gm.channel)
    await wfrp.gm("/session start")
    await wfrp.anna("/test gossip", 10)
    await gm("/log note The baron did it")
    await gm("/npc add Assassin Int 40")
    await gm("/test perception as:Assassin", 20)
    await gm("/test swim as:Kurt", 30)
    return gm


async def told_to(person):
    said = [(await person(line)).text for line in ("/log show", "/stats", "/log show text:baron did")]
    return str([*said[:2], said[2].split("\n")[1:], await person.export(), await person.suggest("oppose", "against")])


async def test_a_player_learns_nothing_of_it(wfrp, backstage):
    told = await told_to(wfrp.ben) + (await wfrp.gm("/session end")).text + (await wfrp.gm("/session start")).text
    assert [word for word in ("baron", "Assassin", "Swim", "Gossip") if word in told] == ["Gossip"]
    assert "The baron did it" in await wfrp.gm("/log show")


async def test_it_stays_private_once_the_channel_is_deleted(wfrp, backstage):
    wfrp.env.backend.delete_channel(backstage.channel.id)
    await wfrp.restart()
    assert "baron" not in await told_to(wfrp.ben)


async def test_a_gms_export_for_the_players_lacks_it_wherever_it_is_made(backstage):
    [data] = (await (await backstage("/log export format:md secrets:false")).files()).values()
    assert (b"Gossip" in data, b"baron" in data) == (True, False)


async def test_its_undoing_is_not_announced_at_the_table(wfrp, backstage):
    assert (await wfrp.gm("/gm undo")).private
    assert "Undone" not in await wfrp.ben("/log show")


async def test_what_is_done_from_backstage_to_a_public_card_belongs_to_the_table(wfrp, backstage):
    await wfrp.gm("/gm call search visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 12)
    view = await backstage.pick(await backstage("/gm secrets"), "Kurt, Search")
    await backstage.tap(view, "GM: roll the rest", 40, 50)
    assert Roll(who="Hilda", skill="Search") in (await wfrp.ben("/log show")).logged


async def test_an_import_keeps_it_from_the_players_there_too(wfrp, backstage):
    guild, host = another_server(wfrp)
    ben = wfrp.join("ben", guild=guild, channel=host.channel)
    for exporter in (backstage, host):
        await load(host, await exported(exporter))
        told = await told_to(ben)
        assert [word for word in ("baron", "Assassin", "Gossip") if word in told] == ["Gossip"]
        assert "The baron did it" in await host("/log show")


async def test_a_campaign_in_two_channels_of_one_group_is_one_log(play):
    first, second = (closed(play, name, play.gm, play.anna, play.ben) for name in ("first", "second"))
    await play.gm.at(first)("/session start")
    await play.anna.at(second)("/log note Seen by the group")
    assert "Seen by the group" in await play.ben.at(first)("/log show")
    assert "Seen by the group" in await play.ben("/log show")
    assert "Seen by the group" not in await play.dirk("/log show")
    assert "Seen by the group" in await play.gm.at(first)("/session end")
    assert "Seen by the group" not in await play.gm("/session start")


@pytest.mark.parametrize(
    ("wide", "narrow", "admits"),
    [
        (Access(), None, True),
        (Access("nobody", (1, 2)), None, False),
        (Access("nobody", (1, 2)), Access("nobody", (1,)), True),
        (Access("nobody", (1,)), Access("nobody", (1, 2)), False),
        (Access("some roles"), Access("some roles"), True),
        (Access("some roles"), Access("nobody", (1,)), False),
        (Access(denied=(1,)), Access(), False),
        (Access(denied=(1,)), Access("some roles", denied=(1, 2)), True),
    ],
)
def test_one_fence_admits_all_of_another_only_when_that_is_certain(wide, narrow, admits):
    assert wide.admits_all_of(narrow) == admits


async def test_a_card_from_a_deleted_channel_comes_to_the_table_only_when_it_is_revealed(wfrp, backstage):
    wfrp.env.backend.delete_channel(backstage.channel.id)
    view = await wfrp.gm.pick(await wfrp.gm("/gm secrets"), "Assassin")
    await wfrp.gm.submit(await wfrp.gm.tap(view, "GM: correct"), {"diff": "easy"})
    assert "Assassin" not in str(wfrp.public()) + await told_to(wfrp.ben)
    await wfrp.gm.tap(view, "Reveal")
    assert wfrp.public()[-1].roll() == Roll(die=20, target=40, marks={"corrected"})
    assert Roll(die=20, target=20) in (await wfrp.ben("/log show")).logged


async def test_a_fight_stays_backstage_until_a_gm_brings_it_out(wfrp, backstage):
    await backstage("/fight start order:Assassin, Kurt")
    for line in ("/fight show", "/fight next"):
        assert (await wfrp.ben(line)).refuses("No fight is under way here")
    assert "Assassin" not in await wfrp.ben.suggest("attack", "target")
    assert (await wfrp.gm("/gm condition stunned who:Assassin")).private
    assert "Assassin" in await wfrp.gm("/fight show")
    assert "Assassin" in await wfrp.ben("/fight show")


async def test_a_fight_that_is_run_from_backstage_is_the_tables(wfrp, backstage):
    await wfrp.gm("/fight start order:Kurt, Hilda")
    await backstage("/npc add Goblin Ag 30")
    await backstage("/fight add Goblin", 1)
    assert (await backstage("/fight show")).private
    await backstage("/fight next")
    assert wfrp.public()[-1].up == "Hilda"
    assert "Goblin" in wfrp.turn_card.order
    assert "Goblin joined the fight" in await wfrp.ben("/log show")


async def test_a_closed_channel_is_not_taken_for_the_table_however_busy(wfrp):
    cabal = closed(wfrp, "cabal", wfrp.gm, wfrp.anna, wfrp.ben, wfrp.cora, wfrp.dirk)
    await wfrp.gm("/campaign bind", place=cabal)
    for person in (wfrp.anna, wfrp.ben, wfrp.cora, wfrp.dirk):
        await person.at(cabal)("/log note We betray the fifth")
    [data] = (await (await wfrp.gm("/log export format:md secrets:false")).files()).values()
    assert (b"Kurt joined" in data, b"betray" in data) == (True, False)


async def test_a_deleted_channel_keeps_its_last_permissions(play):
    ours, later = closed(play, "ours", play.gm, play.anna), play.guild.create_text_channel("later")
    for channel in (ours, later):
        await play.gm.at(channel)(f"/log note Made in {channel.name}")
    await play.bot.get_channel(later.id).set_permissions(
        play.bot.get_guild(play.guild.id).default_role, view_channel=False
    )
    for channel in (ours, later):
        play.env.backend.delete_channel(channel.id)
    await play.env.settle()
    log = await play.anna("/log show")
    assert ("Made in ours" in log, "Made in later" in log) == (True, False)
