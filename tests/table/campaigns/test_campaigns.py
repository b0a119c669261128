"""Several campaigns on one server: where they are played, who runs them, and their end."""

import pytest

from bot.storage import orphans
from bot.storage.errors import Unavailable
from bot.table.campaigns.deleting import KEPT_FOR
from tests.table.campaigns.test_archives import exported, load
from tests.table.facts import GM_ONLY
from tests.table.sheets import JOE, KURT
from tests.table.stored import found_in, rows, saga

DAY = 86400


async def test_each_channel_plays_its_own_campaign(wfrp):
    dig = wfrp.guild.create_text_channel("dig")
    await wfrp.gm.at(dig)("/campaign create name:The Dig system:chaos")
    await wfrp.anna.at(dig).brings(JOE)
    assert "Kurt" in await wfrp.anna("/test gossip", 10)
    assert "Joe" in await wfrp.anna.at(wfrp.thread(parent=dig))("/char show")
    assert "Kurt" not in await wfrp.gm.at(dig)("/log show")
    assert (await wfrp.gm.at(dig)("/campaign create name:old world system:chaos")).refuses("has a campaign called")


@pytest.mark.parametrize("importing", [False, True])
@pytest.mark.parametrize("old", ["Old World", "Default campaign"])
@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_campaign_over_another_says_how_to_get_that_back(play, old, importing, in_a_thread):
    if old == "Old World":
        assert "/campaign bind" not in await play.gm("/campaign create name:Old World system:wfrp2e")
        await play.gm("/campaign gm who:@dirk")
    await play.anna.brings(KURT)
    place = play.thread() if in_a_thread else play.channel
    gm = (play.dirk if old == "Old World" else play.gm).at(place)
    await (load(gm, await exported(gm)) if importing else gm("/campaign create name:The Dig system:chaos"))
    card = play.public(place)[-1]
    assert f"“{old}” was played in this channel" in card
    assert "/campaign bind" in card
    assert (await gm("/campaign show")).embed.title != old

    await gm("/campaign bind", name=(await gm.suggest("campaign bind", "name"))[old])
    assert (await gm("/campaign show")).embed.title == old
    assert "Kurt" in await play.anna.at(place)("/test gossip", 10)


async def test_binding_over_another_campaign_says_how_to_get_that_back(wfrp):
    gm, dig = wfrp.gm, wfrp.guild.create_text_channel("dig")
    await gm.at(dig)("/campaign create name:The Dig system:chaos")
    assert "get it back" not in await gm("/campaign bind name:Old World")
    assert "“The Dig” was played there" in await gm("/campaign bind place:#dig")
    await gm("/campaign bind name:The Dig place:#dig")
    assert "The Dig" in await gm.at(dig)("/campaign show")
    assert "“Old World” was played in this channel" in await gm("/campaign bind name:The Dig")
    assert "get it back" not in await gm("/campaign bind remove:true")


async def test_a_category_is_bound_and_a_channel_within_it_overrides_that(wfrp):
    gm, category = wfrp.gm, wfrp.guild.create_category("games")
    first, second = (wfrp.guild.create_text_channel(name, category=category) for name in ("first", "second"))
    await gm("/campaign bind", name="Old World", place=category)
    await gm.at(second)("/campaign create name:The Dig system:chaos")
    assert "Old World" in await wfrp.anna.at(wfrp.thread(parent=first))("/campaign show")
    assert "The Dig" in await wfrp.anna.at(second)("/campaign show")
    await gm.at(second)("/campaign bind remove:true")
    assert "Old World" in await wfrp.anna.at(second)("/campaign show")
    assert (await gm.at(second)("/campaign bind remove:true")).refuses("No campaign is bound to that place itself")
    await gm("/campaign bind remove:true", place=category)
    assert "Default campaign" in await wfrp.anna.at(first)("/campaign show")


async def test_a_gm_cannot_take_over_another_campaigns_channel(wfrp):
    dig = wfrp.guild.create_text_channel("dig")
    await wfrp.gm.at(dig)("/campaign create name:The Dig system:chaos")
    await wfrp.gm.at(dig)("/campaign gm @dirk")
    assert (await wfrp.dirk.at(dig)("/campaign bind place:#table")).refuses("You need the Manage Server")
    assert (await wfrp.dirk.at(dig)("/campaign bind name:Old World")).refuses("You need the Manage Server")
    assert (await wfrp.anna("/campaign create name:Mine system:chaos")).refuses("You need the Manage Server")
    assert (await wfrp.dirk("/gm secrets")).refuses(GM_ONLY)


async def test_a_member_or_a_role_is_made_a_gm_and_unmade(wfrp):
    role = wfrp.guild.create_role("Storytellers")
    eve = wfrp.join("eve", roles=[role])
    for person, who in ((wfrp.dirk, wfrp.dirk.actor), (eve, role)):
        assert (await person("/gm secrets")).refuses(GM_ONLY)
        assert (await person("/campaign gm", who=who)).refuses("You need the Manage Server")
        assert not (await wfrp.gm("/campaign gm", who=who)).private
        assert (await wfrp.gm("/campaign gm", who=who)).refuses("a GM of this campaign already")
        assert "Nothing has been rolled out of sight" in await person("/gm secrets")
        await wfrp.gm("/campaign gm remove:true", who=who)
        assert (await person("/gm secrets")).refuses(GM_ONLY)


async def test_managing_the_server_gives_no_secrets_quietly(wfrp):
    boss = wfrp.join("boss", manages=True)
    assert (await boss("/gm secrets")).refuses(GM_ONLY)
    assert (await boss("/campaign export")).refuses(GM_ONLY)
    assert (await boss("/campaign delete")).refuses(GM_ONLY)
    office = wfrp.guild.create_text_channel("office")
    await boss.at(office)("/campaign bind name:Old World")
    await boss.at(office)("/campaign gm @boss")
    assert "boss was made a GM" in wfrp.public()[-1]


async def test_deleting_asks_first_and_leaves_only_the_other_campaign(wfrp):
    store, dig = wfrp.bot.tables.store, wfrp.guild.create_text_channel("dig")
    await wfrp.gm.at(dig)("/campaign create name:The Dig system:chaos")
    await wfrp.anna.at(dig).brings(JOE)
    other = await wfrp.gm.at(dig).export()
    cards = await saga(wfrp)
    assert (await wfrp.anna("/campaign delete")).refuses(GM_ONLY)
    assert "Nothing was changed" in await wfrp.gm.tap(await wfrp.gm("/campaign delete"), "Cancel")
    asked, again = await wfrp.gm("/campaign delete"), await wfrp.gm("/campaign delete")
    assert "with its 4 characters" in asked
    assert await found_in(store, "Kurt")

    assert "Old World has been deleted" in await wfrp.gm.tap(asked, "Delete")
    assert "deleted by gm" in wfrp.public()[-1]
    assert await found_in(store, "Kurt", "Ulrike", "Old World", "amulet", wfrp.ben.id, wfrp.channel.id) == []
    assert (await wfrp.gm.tap(again, "Delete")).refuses("deleted already")
    assert (await wfrp.anna.tap(cards["call"], "Roll")).refuses("has been deleted")
    assert (await wfrp.gm("/campaign delete")).refuses("nothing to delete")
    await wfrp.env.advance_time(DAY)
    assert await wfrp.gm.at(dig).export() == other


async def test_a_gm_who_was_removed_meanwhile_cannot_confirm(wfrp):
    await wfrp.gm("/campaign gm @dirk")
    asked = await wfrp.dirk("/campaign delete")
    await wfrp.gm("/campaign gm @dirk remove:true")
    assert (await wfrp.dirk.tap(asked, "Delete")).refuses(GM_ONLY)


@pytest.mark.parametrize("cut_short", [False, True])
async def test_the_default_campaign_starts_afresh(play, monkeypatch, cut_short):
    async def fail(store, orphan):
        raise Unavailable("the disk is full")

    await play.anna.brings(KURT)
    await play.anna("/test gossip", 10)
    with monkeypatch.context() as patched:
        if cut_short:
            patched.setattr(orphans, "sweep", fail)
            patched.setattr(play.bot.jobs, "later", lambda: None)
        await play.gm.tap(await play.gm("/campaign delete"), "Delete")
    await play.ben("/test 45", 20)
    await play.restart()
    assert [line["character"] for line in await play.gm.export()] == ["ben"]
    assert await found_in(play.bot.tables.store, "Kurt") == []


async def test_a_server_is_purged_thirty_days_after_it_removed_the_bot(wfrp):
    elsewhere = wfrp.env.create_guild("Elsewhere")
    await wfrp.join("eve", guild=elsewhere, channel=elsewhere.create_text_channel("inn"))("/test 45", 20)
    store = wfrp.bot.tables.store
    wfrp.env.backend.remove_guild(wfrp.guild.id)
    await wfrp.env.settle()
    await wfrp.env.advance_time(KEPT_FOR - 60)
    assert await found_in(store, "Kurt")
    await wfrp.env.advance_time(120)
    assert await found_in(store, "Kurt", wfrp.guild.id, wfrp.anna.id, elsewhere.id) == [elsewhere.id]
    assert len((await rows(store))["entries"]) == 1


async def test_a_removal_while_the_bot_was_down_counts_from_its_next_start(wfrp):
    await wfrp.bot.close_store()
    del wfrp.env.backend.guilds[wfrp.guild.id]
    await wfrp.restart(after=KEPT_FOR + DAY)
    await wfrp.restart(after=KEPT_FOR - DAY)
    assert await found_in(wfrp.bot.tables.store, "Kurt")
    await wfrp.restart(after=2 * DAY)
    assert await found_in(wfrp.bot.tables.store, "Kurt") == []


async def test_a_server_that_came_back_while_the_bot_was_down_is_kept(wfrp):
    guild = wfrp.env.backend.guilds.pop(wfrp.guild.id)
    await wfrp.restart()
    assert (await wfrp.bot.tables.store.known_servers())[guild.id].left_at is not None
    wfrp.env.backend.guilds[guild.id] = guild
    await wfrp.restart(after=2 * KEPT_FOR)
    assert "Kurt" in await wfrp.anna("/char show")


async def test_an_outage_is_not_a_removal(wfrp):
    wfrp.env.backend.emit("GUILD_DELETE", {"id": str(wfrp.guild.id), "unavailable": True})
    wfrp.env.backend.remove_guild(wfrp.env.create_guild("Elsewhere").id)
    await wfrp.env.settle()
    await wfrp.env.advance_time(2 * KEPT_FOR)
    known = await wfrp.bot.tables.store.known_servers()
    assert {id_: server.left_at for id_, server in known.items()} == {wfrp.guild.id: None}


async def test_the_log_words_a_change_of_settings(play):
    await play.gm("/campaign settings system:chaos physical_dice:true undecided:reroll language:pl")
    assert (await play.gm.export())[-1]["text"] == (
        "The campaign's settings changed: system WFRP 2e → Chaos Fantasy; physical dice off → on; "
        "undecided the GM chooses → Re-roll; language English → polski."
    )
