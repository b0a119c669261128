"""What a GM looks after between games: sessions, tables, the campaign and its files."""

from benchmarks.campaigns import sheet, sheet_file, table_rows
from benchmarks.scenes.scene import Scene
from bot.ui.core.controls import Verb
from standin.world import File


async def opening_a_session(scene: Scene) -> None:
    """The session lasts for all the other scenes, so that its recap has an evening's play to read."""
    await scene.gm("/session start", title="Rain")


async def closing_a_session(scene: Scene) -> None:
    gm = scene.gm
    own = await gm.tap("A session's GM…", await gm("/session end"), Verb.SESSION_CONTROLS)
    await gm.tap("Award XP", own, Verb.AWARD)
    await gm.fill("Award XP", amount="10", result="public")


async def keeping_tables(scene: Scene) -> None:
    gm = scene.gm
    await gm("/table add", name="Encounters")
    await gm.tap("Fix it, a table", await gm.fill_wrongly(text="1-5 Rain\n3-4 Snow"), Verb.TABLE_RETYPE)
    await gm.fill("A table's rows", text=table_rows(scene.chance))
    await scene.hero("/table roll", name="Encounters")
    await gm("/table list")
    await gm.tap("A table's page", await gm("/table list, its rows", name="Encounters"), Verb.TABLES)
    await gm("/table delete", name="Encounters")


async def running_a_campaign(scene: Scene) -> None:
    gm = scene.gm
    await gm("/campaign show")
    for on in (True, False):
        await gm("/campaign settings", physical_dice=on)
        await gm("/campaign gm", who=scene.guest.user, remove=not on)
    elsewhere = gm.moved_to(scene.discord.channel(gm.channel.guild))
    await elsewhere("/campaign create", name=f"Side {elsewhere.channel.id}", system=scene.game)
    await elsewhere.tap("Cancel", await elsewhere("/campaign delete"), Verb.CANCEL)
    await elsewhere("/campaign bind", name="Ashes")


async def heavy_work(scene: Scene) -> None:
    gm, hero, guest = scene.gm, scene.hero, scene.guest
    await hero("/stats")
    await hero.tap("Chart", await hero("/odds", **scene.any_test()), Verb.CHART)
    await hero("/log show, a word of the bot's own, which words the whole log", text="innkeeper")
    await hero("/char export")
    await guest("/char import, a file", file=sheet_file(sheet(scene.game, "Ansgar", scene.chance)))
    await gm("/table add, a file", name="Loot", file=File("loot.txt", table_rows(scene.chance).encode()))
    await gm("/session start")
    own = await gm.tap("A session's GM…", await gm("/session end"), Verb.SESSION_CONTROLS)
    await gm.tap("Export the log", own, Verb.SESSION_LOG)
    await gm.tap("Export the campaign", own, Verb.ARCHIVE)
    await hero("/log export", format="csv")
    [archive] = (await gm("/campaign export")).files
    elsewhere = gm.moved_to(scene.discord.channel(gm.channel.guild))
    await elsewhere("/campaign import", file=archive)
    await elsewhere.tap("Delete the campaign", await elsewhere("/campaign delete"), Verb.DELETE_CAMPAIGN)
    card = await guest("/privacy")
    await guest.tap("Export my data", card, Verb.TAKEOUT)
    await guest.tap("Erase my data", await guest.tap("Erase", card, Verb.ERASE), Verb.ERASE)
