"""A tap's result is its first answer, and a private card that was tapped for it is redrawn afterwards."""

from tests.table.sheets import KURT
from tests.wire.table import playing


async def test_a_roll_from_a_sheet_comes_before_its_menu_is_cleared_while_a_token_allows(tmp_path):
    async with playing(tmp_path, [KURT]) as (discord, bot, table):
        [kurt] = table.players
        sheet = (await table.slash(kurt, "char show")).message

        async def roll():
            """The messages that a roll writes, in order."""
            discord.writes.clear()
            await discord.choose(kurt, sheet, "Gossip", placeholder="Roll")
            await discord.until(lambda: len(discord.writes) == 2)
            assert table.cards("Gossip")[-1] in [each.message for each in discord.writes]
            return ["sheet" if each.message is sheet else "roll" for each in discord.writes]

        assert await roll() == await roll() == ["roll", "sheet"]
        await bot.stop()
        await bot.start()
        assert await roll() == ["sheet", "roll"]
        assert await roll() == ["roll", "sheet"]
