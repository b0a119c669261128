"""Looking into the database itself, and a campaign with something of everything to put there."""

import asyncio

from sqlalchemy import select

from bot.storage.schema import metadata
from bot.storage.sqlite import SqliteFile
from tests.table.sheets import wfrp


async def rows(store):
    """Every table's rows, by its name."""
    return {
        name: [tuple(row) for row in await store.query(select(table).order_by(*table.primary_key))]
        for name, table in metadata.tables.items()
    }


async def found_in(store, *sought):
    """Which of these texts and ids are in any row or, with SQLite, anywhere in its files."""
    data = repr(await rows(store)).encode()
    if isinstance(store.database, SqliteFile):
        path = store.database.path
        data += await asyncio.to_thread(lambda: b"".join(map(type(path).read_bytes, path.parent.glob(f"{path.name}*"))))
    return [
        each
        for each in sought
        if str(each).lower().encode() in data.lower() or (isinstance(each, int) and each.to_bytes(8) in data)
    ]


async def saga(play):
    """Play on in the `wfrp` campaign. Gives the cards that are left open."""
    gm, anna, ben, cora = play.gm, play.anna, play.ben, play.cora
    await gm("/session start title:The Bridge")
    await anna("/char edit what:weapons value:Runefang (SB+2)")
    await anna("/char edit what:notes value:Owes money in Bogenhafen")
    await anna("/char skill Goose Herding stat:fel level:10")
    await anna.brings(wfrp("Ulrike"))
    await anna.tap(await anna("/char delete name:Ulrike"), "Delete")
    await anna("/char use Kurt")
    await gm("/npc add Watchman WS 31 S 31 T 31 Ag 30 Int 30 W 11 Perception")
    await gm("/gm difficulty hard reason:sleet everywhere")
    await anna.tap(await anna("/test goose herding note:honking loudly", 90), "Fortune", 11)
    await gm.submit(
        await gm.tap(await ben("/test perception", 40), "GM: correct"), {"diff": "easy", "reason": "a lamp"}
    )
    await gm("/gm difficulty none")
    await anna("/test gossip secret:true note:about the baron", 20)
    await anna("/roll 2d10+3 note:purse", 4, 5)
    await anna("/log note I hid the amulet")
    await ben("/log note Kurt snores")
    await gm("/log note The baron is a mutant secret:true")
    await gm("/gm call perception who:Kurt visibility:blind", 77)
    await gm("/gm call swim who:Kurt visibility:hidden diff:-13")
    await anna.tap(play.public()[-1], "Roll", 3)
    contest = await anna("/oppose haggle against:Hilda note:over a goose")
    await anna.tap(contest, "Roll: Kurt")
    await ben.tap(contest, "Roll: Hilda", 5, 80)
    await cora("/char adjust what:wounds amount:-3")
    await gm("/gm undo")
    await gm("/gm xp 50")
    await gm("/fight start", 9, 5, 1)
    await gm("/fight add Watchman", 2)
    await anna("/attack target:Watchman", 12, 90, 4)
    await gm("/gm condition Marsh fever who:Rurik lasts:2 days mod:-10")
    attack = await gm("/attack target:Kurt as:Watchman weapon:Hand Weapon", 5)
    call = await gm("/gm call swim due:2h note:the ford")
    await ben.tap(call, "Roll", 10)
    challenge = await cora("/oppose gossip against:Kurt")
    await gm("/gm difficulty easy skill:haggle lasts:cleared reason:market day")
    return {"fight": play.turn_card, "attack": attack, "call": call, "challenge": challenge}
