"""/campaign export and import."""

import gzip
import json
import random

import pytest

from bot.files import archives, splitting
from tests.table.facts import Wounds
from tests.table.machine.driver import is_there
from tests.table.stored import found_in, rows, saga


async def exported(gm):
    sent = await gm("/campaign export")
    assert sent.private
    [data] = (await sent.files()).values()
    return data


def unpacked(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode(), 1)


async def load(person, data):
    return await person("/campaign import", file=("campaign.jsonl.gz", data))


def another_server(play, name="host"):
    """Someone who manages it."""
    guild = play.env.create_guild("Elsewhere")
    return guild, play.join(name, manages=True, guild=guild, channel=guild.create_text_channel("inn"))


def record(lines, kind):
    return next(line["record"] for line in lines if line.get("record", {}).get("record") == kind)


def entry(lines, type_):
    return next(line["entry"] for line in lines if line.get("entry", {}).get("content", {}).get("type") == type_)


def without_links(lines):
    return [{key: value for key, value in line.items() if key != "link"} for line in lines]


@pytest.mark.parametrize("cache", ["warm", "after a restart"])
async def test_it_gives_the_same_sheets_and_log_elsewhere(wfrp, cache):
    await saga(wfrp)
    assert "Only a GM" in await wfrp.anna("/campaign export")
    data = await exported(wfrp.gm)
    guild, host = another_server(wfrp)
    anna = wfrp.join("anna", guild=guild, channel=host.channel)
    assert "You need the Manage Server" in await load(anna, data)
    # A public answer would let anyone open the attachment.
    assert (await load(host, data)).private
    assert "GMs: host, gm" in wfrp.public(host.channel)[-2]
    assert wfrp.public(host.channel)[-1].text == wfrp.turn_card.text.removeprefix(f"<@{wfrp.ben.id}>\n")
    if cache != "warm":
        await wfrp.restart()

    *log, last = await host.export()
    assert not any(str(wfrp.guild.id) in each.get("link", "") for each in log)
    assert without_links(log) == without_links(await wfrp.gm.export())
    assert last["text"] == "The campaign was imported from an archive."
    assert without_links(await anna.export())[:-1] == without_links(await wfrp.anna.export())
    for name in ("Kurt", "Hilda", "Rurik", "Watchman"):
        assert (await host("/char show", name=name)).text == (await wfrp.gm("/char show", name=name)).text
    assert (await anna("/test haggle", 50)).set_by_gm == [("Easy", 20, "market day")]


async def test_play_goes_on_there_and_never_reaches_back(wfrp):
    await saga(wfrp)
    role, aside = wfrp.guild.create_role("Storytellers"), wfrp.thread()
    await wfrp.gm("/campaign gm", who=role)
    await wfrp.gm.at(aside)("/gm difficulty hard")
    data = await exported(wfrp.gm)
    await wfrp.gm.tap(await wfrp.gm("/campaign delete"), "Delete")
    said_here = len(wfrp.public())

    _, host = another_server(wfrp)
    await load(host, data)
    stored = repr({name: found for name, found in (await rows(wfrp.bot.tables.store)).items() if name != "entries"})
    assert not any(str(id_) in stored for id_ in (wfrp.channel.id, aside.id))
    assert "Storytellers" not in await host("/campaign show")
    await host.pick(await host("/gm pending"), "Watchman attacks Kurt")
    assert (await host.tap(wfrp.public(host.channel)[-2], "Take it", 6)).wounds == Wounds("Kurt", taken=6)
    await host("/campaign gm @host remove:true")
    wfrp.dice.show(10, 99)
    await wfrp.env.advance_time(3 * 3600)
    assert "2 of 3 succeeded" in wfrp.public(host.channel)[-2]
    assert len(wfrp.public()) == said_here


async def test_a_copy_on_the_same_server_is_a_campaign_of_its_own(wfrp):
    await saga(wfrp)
    data, log = await exported(wfrp.gm), await wfrp.gm.export()
    copy = wfrp.gm.at(wfrp.guild.create_text_channel("copy"))
    assert "Imported Old World 2." in await load(copy, data)
    assert "Wounds 12 → 7" in await copy("/char adjust what:wounds amount:-5 as:Hilda")
    await copy.tap(await copy("/campaign delete"), "Delete")
    assert await wfrp.gm.export() == log
    assert "Wounds 12/12" in await wfrp.ben("/char show")
    assert "Undone" in await wfrp.gm("/gm undo")


async def test_undo_reaches_back_to_the_import_and_no_further(wfrp):
    await saga(wfrp)
    _, host = another_server(wfrp)
    await load(host, await exported(wfrp.gm))
    await host("/char adjust what:wounds amount:-5 as:Hilda")
    assert "Undone for Hilda" in await host("/gm undo")
    assert "Wounds 12/12" in await host("/char show name:Hilda")
    await host.pick(await host("/gm pending"), "Watchman attacks Kurt")
    await host.tap(wfrp.public(host.channel)[-2], "Take it", 6)
    offered = await host.suggest("gm undo", "action")
    assert len(offered) > 20
    for action in offered.values():
        assert "before the campaign was imported" in await host("/gm undo", action=action)


async def test_a_deleted_character_can_still_be_erased_after_a_move(wfrp):
    await saga(wfrp)
    await wfrp.anna.submit(await wfrp.anna("/char import"), {"text": "unreadable scribbles"})
    data = await exported(wfrp.gm)
    assert b"scribbles" not in gzip.decompress(data)
    await wfrp.gm.tap(await wfrp.gm("/campaign delete"), "Delete")
    guild, host = another_server(wfrp)
    await load(host, data)
    anna = wfrp.join("anna", guild=guild, channel=host.channel)
    await anna.tap(await anna.tap(await anna("/privacy"), "Erase"), "Erase my data")
    assert await found_in(wfrp.bot.tables.store, "Ulrike", '"Kurt"', "honking", anna.id) == []
    assert "Imported" in await load(host, await exported(host))


async def test_chaos_fantasy_moves_too(chaos):
    await chaos.anna("/test ancient languages stat:intelligence ki:1", 5)
    await chaos.ben("/test stealth")
    await chaos.ben("/test agility ki:0", 4)
    await chaos.gm("/gm call concentration loss visibility:blind", 1, 100)
    await chaos.gm("/gm call stealth successes:3 due:1h")
    _, host = another_server(chaos)
    await load(host, await exported(chaos.gm))
    assert (await host.export())[:-1] == without_links(await chaos.gm.export())


async def test_an_empty_default_campaign_moves_too(play):
    assert "Imported Default campaign 2." in await load(play.gm, await exported(play.gm))


FLAWS = {
    "from a newer Rollwright": lambda lines: lines[0].update(format=archives.FORMAT + 1),
    "not a campaign archive": lambda lines: lines.pop(0),
    "the value of “entry.channel” is of the wrong kind": lambda lines: entry(lines, "roll").update(channel="inn"),
    "the key “server” is not known": lambda lines: lines[1].update(server=1),
    "one record or entry": lambda lines: lines.append({}),
    "“entry.id”": lambda lines: lines[-1]["entry"].update(id=2**62),
    "“entry.at”": lambda lines: entry(lines, "roll").update(at=10**15),
    "“record.owner”": lambda lines: record(lines, "character").update(owner=2**63),
    "repeated or out of order": lambda lines: lines.append(lines[-1]),
    "it is out of order": lambda lines: lines.append({"record": {"record": "scene", "id": 0}}),
    "the key “entry.user” is missing": lambda lines: lines[-1]["entry"].pop("user"),
    "“entry.content.note.text”": lambda lines: entry(lines, "roll")["content"].update(note={"text": "x" * 9000}),
    "its campaign is not one": lambda lines: record(lines, "campaign").update(system="tiddlywinks"),
    "from another game": lambda lines: record(lines, "campaign").update(system="chaos"),
    "WS": lambda lines: record(lines, "character")["sheet"]["numbers"].update(WS=5000),
    "“Luck” is not on a sheet": lambda lines: record(lines, "character")["sheet"]["numbers"].update(Luck=3),
    "share a name": lambda lines: record(lines, "character")["sheet"].update(name="HILDA"),
    "its result is not one": lambda lines: entry(lines, "roll")["content"]["result"].update(face=101),
    "its decision is not one": lambda lines: entry(lines, "contest")["content"].update(winner=2),
    "its call is not one": lambda lines: record(lines, "call").update(seats=[]),
    "its fight is not one": lambda lines: record(lines, "fight").update(round_began=2**61),
    "its attack is not one": lambda lines: record(lines, "attack").update(blows=[]),
    "the card": lambda lines: record(lines, "attack")["blows"][0]["attack"].update(location="Tail"),
    "it could not have come about": lambda lines: entry(lines, "roll")["content"].update(purpose="explode"),
    "a card that has none": lambda lines: record(lines, "deadline").update(id=record(lines, "attack")["id"]),
    "its session is missing": lambda lines: lines[-1]["entry"].update(session=7),
    "someone's own form": lambda lines: lines.append(
        {"record": {"record": "unread", "id": 1, "user": 1, "expires": 1, "answers": {}}}
    ),
}


async def test_a_flawed_archive_is_refused_and_leaves_nothing_behind(wfrp):
    await saga(wfrp)
    data, store = await exported(wfrp.gm), wfrp.bot.tables.store
    files = {
        "not a campaign archive, or is damaged": b"Kurt WS 35",
        "That file is not a campaign": b"",
        "damaged or cut short": data[:-20],
        "a line of over 1 MB": gzip.compress(b" " * 2**21),
        "Line 2 of the archive": gzip.compress(gzip.decompress(data).splitlines(keepends=True)[0] + b"\xff{"),
    }
    for said, spoil in FLAWS.items():
        spoil(lines := unpacked(data))
        files[said] = packed(lines)
    await store.save_posts()
    before = await rows(store)
    for said, file in files.items():
        refusal = await load(wfrp.gm, file)
        assert said in refusal
        assert refusal.private
    # The server's row holds how much it stores, which each import measures afresh.
    assert await rows(store) | {"servers": []} == before | {"servers": []}


async def test_size_is_limited_before_and_after_expanding(wfrp, monkeypatch):
    assert "over 25 MB. Ask the bot's host" in await load(wfrp.gm, bytes(archives.LARGEST_UPLOAD + 1))
    lines = unpacked(data := await exported(wfrp.gm))
    padded = gzip.compress(b"".join(json.dumps(line).encode().ljust(2**19) + b"\n" for line in lines), 1)
    wfrp.bot.tables.most_stored = 2**21
    assert "would take this server past its 2 MB" in await load(wfrp.gm, padded)
    monkeypatch.setattr("bot.files.archive_checks.MOST_LIVE", 3)
    assert "more than 3 records in play" in await load(wfrp.gm, data)


async def test_an_import_that_a_crash_cut_short_is_swept_at_the_next_start(wfrp, monkeypatch):
    async def crash(orphan):
        pass

    await saga(wfrp)
    lines = unpacked(await exported(wfrp.gm))
    await wfrp.gm.tap(await wfrp.gm("/campaign delete"), "Delete")
    monkeypatch.setattr(wfrp.bot.jobs, "sweep", crash)
    monkeypatch.setattr("bot.files.archive_reading._BLOCK", 1000)
    await load(wfrp.gm, packed([*lines, {}]))
    assert await found_in(wfrp.bot.tables.store, "Kurt")
    assert await wfrp.bot.tables.store.next_deadlines(1) == []
    await wfrp.restart()
    assert await found_in(wfrp.bot.tables.store, "Kurt") == []


async def test_one_long_job_at_a_time_on_a_server(wfrp):
    with wfrp.bot.jobs.one_at_a_time(wfrp.guild.id):
        assert "Another export, import or erasure is under way" in await wfrp.gm("/campaign export")
        assert "Success" in await wfrp.anna("/test gossip", 10)


def test_a_file_past_the_limit_is_compressed_and_then_split(tmp_path):
    data = random.Random(1).randbytes(500).hex().encode()
    (path := tmp_path / "data.jsonl").write_bytes(data)
    assert splitting.fit(path, 1000) == [path]
    assert [part.name for part in splitting.fit(path, 999)] == ["data.jsonl.gz"]
    parts = splitting.fit(path, 250)
    assert [part.name for part in parts] == ["data.jsonl.gz.001", "data.jsonl.gz.002", "data.jsonl.gz.003"]
    assert max(part.stat().st_size for part in parts) == 250
    assert gzip.decompress(b"".join(part.read_bytes() for part in parts)) == data


ODD_VALUES = (0, 1, 2, -1, 99, 9999, "", "x", "Parry", "0", "waiting", "ready", "done", True, None, [], {})


def places(value):
    """Every container within a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def tamper(lines, chance):
    """Change one value to another of its type, or take it out."""
    kinds = {json.dumps(line.get("record", {}).get("record")) for line in lines[1:]}
    kind = chance.choice([*sorted(kinds), *['"test"', '"call"', '"contest"', '"attack"'] * 2])
    line = chance.choice([each for each in lines[1:] if json.dumps(each.get("record", {}).get("record")) == kind])
    container, key = chance.choice(list(places(line)))
    if chance.random() < 0.2:
        del container[key]
    else:
        container[key] = chance.choice([each for each in ODD_VALUES if type(each) is type(container[key])])


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_gets_through_can_be_played(wfrp, seed):
    """The fixture fails the test if any command or deadline raises."""
    await saga(wfrp)
    chance, lines = random.Random(seed), unpacked(await exported(wfrp.gm))
    _, host = another_server(wfrp)
    outcomes = []
    for _ in range(40):
        tamper(tampered := json.loads(json.dumps(lines)), chance)
        outcomes.append("Imported" in await load(host, packed(tampered)))
        lines = tampered if outcomes[-1] else lines
    assert set(outcomes) == {True, False}

    wfrp.dice.then_anything(seed)
    for command in ("/log show", "/log export format:html", "/char list", "/npc list", "/fight show", "/session end"):
        await host(command)
    for command in ("/gm pending", "/gm secrets"):
        listing = await host(command)
        for control in listing.controls:
            for option in control.get("options", ()):
                await host.actor.select(listing.handle, [option["value"]], custom_id=control["custom_id"])
    for card in filter(is_there, host.sees()):
        for label in [each.get("label") for each in card.controls if not each.get("disabled")]:
            if is_there(card) and card.buttons.count(label) == 1 and label not in ("GM: close", "Older"):
                await host.tap(card, label)
    for command in ("/test haggle as:Kurt", "/attack as:Kurt", "/fight next", "/gm advance day", "/fight end"):
        await host(command)
    await wfrp.env.advance_time(86400)
