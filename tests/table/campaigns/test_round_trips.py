"""Whatever the bot has stored, it imports."""

import random
import time

import pytest
from msgspec.structs import replace

from bot.records.characters import Status
from bot.table.core.acts import Caller
from tests.table.campaigns.test_archives import another_server, exported, load, unpacked, without_links
from tests.table.test_properties import Evening

LONG_NAME = f"{'N' * 54} abcde"
YEAR = 365 * 24 * 3600 * 10**9


def odd_lines(evening, chance):
    """Commands at the edges of what each takes."""
    skill, pools = evening.skill, ["fate", "insanity", "wounds", "xp"] if evening.system == "wfrp2e" else ["ki", "xp"]
    amount = chance.choice(["+22", "+150", "=9999", "-1", "=20", "=0"])
    text = chance.choice(["x" * 200, "a\0b", " ‮odd\u200b ", "🎲" * 100, "<@1> **"])
    return [
        ("/char adjust", {"what": chance.choice(pools), "amount": amount, "note": text, "as": evening.names[0]}),
        (
            "/char edit",
            {"what": chance.choice(["notes", "career", "name"]), "value": text[:60], "as": evening.names[1]},
        ),
        ("/test", {"skill": skill, "mod": chance.choice([-9999, 9999]), "as": evening.names[0], "note": text}),
        ("/test", {"skill": skill, "ki": chance.choice([2**53 - 1, -5]), "as": evening.names[0]}),
        ("/roll", {"dice": chance.choice(["999999*999", "20x 10d999999", "1-999999"]), "note": text}),
        ("/fight add", {"who": LONG_NAME, "count": 2}),
        ("/fight start", {"order": f"{text[:60]}, {evening.names[0]}"}),
        ("/gm call", {"skill": f"{skill}{evening.stat}", "due": "90 days", "note": text}),
        ("/gm call", {"skill": "terror" if evening.system == "wfrp2e" else "primal nature", "visibility": "blind"}),
        ("/gm xp", {"amount": 9999, "reason": text}),
        ("/session start", {"title": text}),
        ("/gm undo", {}),
    ]


async def assert_it_moves_whole(play):
    data = await exported(play.gm)
    _, host = another_server(play)
    assert "Imported" in await load(host, data)
    assert without_links(await host.export())[:-1] == without_links(await play.gm.export())

    def comparable(archive):
        pieces = [line["record"] for line in unpacked(archive)[1:] if "entry" not in line]
        kept = [each for each in pieces if each.get("record") not in ("campaign", "place", "person")]
        return [{key: value for key, value in each.items() if key not in ("channel", "places")} for each in kept]

    assert comparable(await exported(host)) == comparable(data)
    return host


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("system", ["wfrp2e", "chaos"])
async def test_random_play_is_exported_and_imported_whole(play, system, seed):
    play.dice.then_anything(seed)
    evening, chance = Evening(play, system), random.Random(seed)
    await evening.begin()
    await play.gm("/npc add", line=f"{LONG_NAME}: Agility 30")
    for _ in range(25):
        await evening.act_openly(chance)
        command, options = chance.choice(odd_lines(evening, chance))
        await play.gm(command, **options)
    await assert_it_moves_whole(play)


async def test_a_pool_stops_at_its_sheets_limit(wfrp):
    assert "cannot go above 20" in await wfrp.anna("/char adjust what:fate amount:+22")
    assert "cannot go above 99" in await wfrp.anna("/char adjust what:insanity amount:=150")


async def test_what_was_stored_past_those_limits_moves_too(wfrp):
    async with wfrp.bot.tables.act(Caller(wfrp.gm.id, "gm", wfrp.guild.id, (wfrp.channel.id,), 0)) as act:
        kurt, hilda = act.table.index.by_name["kurt"], act.table.index.by_name["hilda"]
        act.put(Status(kurt.id, {"Fate": 24, "Insanity": 150}))
        act.put(replace(hilda, sheet=replace(hilda.sheet, name="Hilda  1")))
    await wfrp.anna("/char edit what:WS value:40")
    host = await assert_it_moves_whole(wfrp)
    assert "Fate 24 → 23" in await host("/char adjust what:fate amount:-1 as:Kurt")


async def test_a_roll_made_with_the_clock_ahead_moves_too_and_the_log_keeps_its_order(wfrp, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(time, "time_ns", lambda now=time.time_ns: now() + YEAR)
        await wfrp.anna("/test gossip", 10)
    host = await assert_it_moves_whole(wfrp)
    await host("/log note Later")
    assert (await host.export())[-1]["text"] == "Later"
    assert "Undone: a note" in await host("/gm undo")
