"""A command that misses its campaign, its call or its players says so."""

from tests.table.log.test_sight import closed
from tests.table.sheets import wfrp as sheet


async def test_a_gm_who_prepares_in_an_unbound_channel_is_told_the_way(wfrp):
    gm = wfrp.gm.at(closed(wfrp, "backstage", wfrp.gm))
    await gm("/roll d6", 3)
    assert len(gm.sees()) == 1
    await gm("/npc add Mutant WS 31")
    assert gm.sees()[-1].private
    assert "not part of Old World" in gm.sees()[-1]
    assert "not part of Old World" in await gm.submit(await gm("/table add Loot"), {"text": "a\nb", "name": "Loot"})
    await gm("/campaign bind name:Old World")
    await gm("/npc add Mutant WS 31")
    assert "not part of" not in gm.sees()[-1]


async def test_a_player_in_the_wrong_channel_is_told_and_a_stranger_learns_no_name(wfrp):
    general = wfrp.guild.create_text_channel("general")
    for person, is_told in ((wfrp.anna.at(general), True), (wfrp.dirk.at(general), False)):
        await person("/test gossip")
        assert ("Old World" in person.sees()[-1]) == is_told


async def test_a_refused_import_into_a_new_channel_has_missed_nothing(wfrp):
    gm = wfrp.gm.at(wfrp.guild.create_text_channel("new"))
    await gm("/campaign import", file=("campaign.jsonl.gz", b"junk"))
    [refusal] = gm.sees()
    assert "not a campaign archive" in refusal


async def test_a_default_campaign_that_is_played_is_no_mistake(wfrp):
    general = wfrp.guild.create_text_channel("general")
    await wfrp.dirk.at(general).brings(sheet("Odo"))
    await (gm := wfrp.gm.at(general))("/npc add Mutant WS 31")
    assert "not part of" not in gm.sees()[-1]


async def test_a_test_typed_beside_a_waiting_call_points_to_it(wfrp):
    card = await wfrp.gm("/gm call perception who:Kurt")
    for person, skill, is_told in (
        (wfrp.ben, "perception", False),
        (wfrp.anna, "swim", False),
        (wfrp.anna, "perception", True),
    ):
        await person(f"/test {skill}", 50)
        assert ("still waits for Kurt" in person.sees()[-1]) == is_told
    assert (wfrp.anna.sees()[-1].private, str(card.id) in wfrp.anna.sees()[-1]) == (True, True)


async def test_a_call_that_its_player_cannot_see_is_pointed_out_and_not_given_away(wfrp):
    gm = wfrp.gm.at(closed(wfrp, "cellar", wfrp.gm, wfrp.ben))
    await wfrp.gm("/campaign bind", place=gm.channel)
    await gm("/gm call swim who:Kurt, Hilda")
    assert "closed to whoever plays Kurt, so" in gm.sees()[-1]
    await wfrp.anna("/test swim", 50)
    assert "still waits" not in wfrp.anna.sees()[-1]
