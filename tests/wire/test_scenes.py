"""The benchmark's scenes still play, and leave nothing out."""

import pytest
from discord import AppCommandOptionType, InteractionType

from benchmarks import campaigns
from benchmarks.campaigns import CHAOS, WFRP, Kind
from benchmarks.commands import play
from benchmarks.scenes import HEAVY_SCENES, SCENES
from benchmarks.scenes.scene import Scene
from benchmarks.stage import WrongAnswer
from bot.ui.core.controls import Tap, Verb


def commands_in(node):
    branches = [each for each in node.get("options", ()) if each["type"] == AppCommandOptionType.subcommand.value]
    return {f"{node['name']} {each['name']}" for each in branches} or {node["name"]}


async def test_the_scenes_use_every_command_and_verb_and_time_no_refusal(tmp_path):
    kinds = [Kind(WFRP, "pl", large=True), Kind(CHAOS, "fr", large=False)]
    async with campaigns.running(tmp_path, kinds, entries=300) as (wfrp, chaos):
        steps = [step for each in (wfrp, chaos) for scene in SCENES for step in await play(each, scene)]
        steps += [step for scene in HEAVY_SCENES for step in await play(chaos, scene)]
        with pytest.raises(WrongAnswer, match="refused"):
            await Scene(chaos).hero("/gm xp", amount=1)
        assert "Traceback" not in wfrp.bot.output

    sent = [(step.interaction.kind, step.interaction.payload["data"]) for step in steps]
    used = {name for kind, data in sent if kind is InteractionType.application_command for name in commands_in(data)}
    assert used == {name for each in wfrp.table.discord.commands.values() for name in commands_in(each)}
    assert {Tap.read(data["custom_id"]).verb for _, data in sent if "custom_id" in data} == set(Verb)
