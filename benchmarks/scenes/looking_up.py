"""Cards that only read, their pages, and suggestions."""

from collections.abc import Iterable, Iterator

from benchmarks.cards import controls
from benchmarks.scenes.scene import Scene
from bot.ui.core.controls import Verb
from standin.world import Json


async def reading(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await hero.tap("Help's page", await hero("/help"), Verb.HELP)
    await hero("/char list")
    npcs = await gm("/npc list")
    if scene.large:
        await gm.tap("NPCs' page", npcs, Verb.LIST)
    sheet = await gm("/char show, a long sheet", name=scene.campaign.party[-1])
    await gm.tap("A sheet's page", sheet, Verb.SHEET)
    await hero("/log note", text="The lighthouse is dark.")
    page = await hero("/log show")
    if controls(page, Verb.LOG):
        await hero.tap("The log's page", page, Verb.LOG)
    await hero("/log show, a character", character=hero.name)
    await hero("/log show, a word", text="lighthouse")
    await hero.tap("Erase", await hero("/privacy"), Verb.ERASE)


async def typing(scene: Scene) -> None:
    """A GM, who is offered the most, begins a word in each box that has suggestions. Like boxes count once."""
    boxes = {
        (option["name"], option["description"]): path for path, option in _options(scene.discord.commands.values())
    }
    for (option, _), command in boxes.items():
        await scene.gm.type(command, option, scene.chance.choice(("", "a", "s", "ma", "re", "ko", "per")))


def _options(nodes: Iterable[Json], path: str = "") -> Iterator[tuple[str, Json]]:
    """Each option that has suggestions, after the name of its command."""
    for node in nodes:
        if node.get("autocomplete"):
            yield path, node
        yield from _options(node.get("options", ()), f"{path} {node['name']}".strip())
