"""An entry reaches only those who could see where it was made."""

import json

import pytest

from standin.world import BOT
from tests.table.sheets import HILDA, KURT
from tests.wire.table import BOTLESS, HIDDEN, ORDINARY, PRIVATE, THREAD, Table, text

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def play(table, user, place, note, skill):
    """A note and a roll, which everyone in that place sees."""
    await table.discord.slash(user, place, "log note", text=note)
    await table.discord.slash(user, place, "test", skill=skill, as_="Kurt")
    seen = "".join(map(text, table.discord.seen(place)))
    assert note in seen
    assert skill in seen


async def reading(table, user, *sought):
    """Which of these words each way of reading the log gives the user."""
    views = {
        "export": json.dumps(await table.log(user)),
        "show": await table.says(user, "log show"),
        "stats": await table.says(user, "stats"),
    }
    return {name: [word for word in sought if word in view] for name, view in views.items()}


def all_of(note, skill):
    return {"export": [note, skill], "show": [note, skill], "stats": [skill]}


@pytest.mark.parametrize(
    ("aside", "server", "with_bot"),
    [
        ("thread", ORDINARY, True),
        ("thread", ORDINARY, False),
        ("backstage", ORDINARY, True),
        ("backstage", ORDINARY, False),
        ("channel", BOTLESS, False),
    ],
)
async def test_what_is_done_aside_stays_from_the_other_players(shared, aside, server, with_bot):
    table = await Table(shared, [KURT, HILDA], server).begin()
    gm, (kurts, outsider) = table.gm, table.players
    actor = gm if aside == "backstage" else kurts
    insiders = {gm, actor, BOT} if with_bot else {gm, actor}
    if aside == "thread":
        place = shared.thread(table.channel, only=insiders)
    else:
        place = shared.channel(table.guild, aside, only=insiders)
        await table.slash(gm, "campaign bind", place=place)
    await table.slash(gm, "session start")
    await play(table, kurts, table.channel, "tavern", "Gossip")
    stats = await table.says(outsider, "stats")
    await play(table, actor, place, "poison", "Swim")

    assert await reading(table, outsider, "tavern", "Gossip", "poison", "Swim") == all_of("tavern", "Gossip")
    for insider in {gm, actor}:
        assert await reading(table, insider, "poison", "Swim") == all_of("poison", "Swim")
    assert await table.says(outsider, "stats") == stats
    recap = text(await table.shown(gm, "session end"))
    assert [word for word in ("tavern", "Tests: 1 ", "poison", "Swim") if word in recap] == ["tavern", "Tests: 1 "]


@pytest.mark.parametrize("place", [PRIVATE, HIDDEN, THREAD, BOTLESS])
async def test_a_campaign_that_lives_in_one_place_keeps_nothing_from_its_players(shared, place):
    table = await Table(shared, [KURT, HILDA], place).begin()
    await table.slash(table.gm, "session start")
    await play(table, table.players[0], table.channel, "tavern", "Gossip")
    assert await reading(table, table.players[1], "tavern", "Gossip") == all_of("tavern", "Gossip")
    recap = text(await table.shown(table.gm, "session end"))
    assert "tavern" in recap
    assert "Tests: 1 " in recap
