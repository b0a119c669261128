"""A walk over every command."""

import re

from discord import app_commands

from bot.cogs.core import taps
from bot.ui.core.controls import Verb
from tests.table.openapi import check_requests, needs_openapi


def commands(play):
    return [each for each in play.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def test_names_and_descriptions_are_within_discords_limits(play):
    for command in commands(play):
        for name, description in [
            (command.name, command.description),
            *((each.display_name, each.description) for each in command.parameters),
        ]:
            assert re.fullmatch(r"[a-z_]{1,32}", name)
            # discord.py cuts a longer one, and puts "…" for a missing one.
            assert 5 < len(description) <= 100, (command.qualified_name, name)
            assert not description.endswith(("…", "...")), (command.qualified_name, name)
        assert len(command.parameters) <= 25

    def size(described):
        # Of a description's languages, only the longest counts.
        longest = max(
            [described.get("description", ""), *described.get("description_localizations", {}).values()], key=len
        )
        own = len(longest) + sum(len(str(described.get(key, ""))) for key in ("name", "value"))
        return own + sum(map(size, [*described.get("options", ()), *described.get("choices", ())]))

    tree = play.bot.tree
    for command in tree.get_commands():
        assert size(await command.get_translated_payload(tree, tree.translator)) <= 8000, command.name


@needs_openapi
async def test_the_synced_tree_matches_discords_description(play):
    check_requests(play.env)


async def test_every_verb_has_an_answer(play):
    assert set(taps.ANSWERS) == set(Verb)


async def test_every_autocomplete_answers_anyone_and_any_text(wfrp):
    for command in commands(wfrp):
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            for person, typed in ((wfrp.dirk, ""), (wfrp.gm, "a"), (wfrp.anna, "x:( +" * 30)):
                await person.suggest(command.qualified_name, option, typed)
    assert wfrp.env.errors == []


async def test_a_player_gets_nothing_from_a_gms_commands(wfrp):
    lines = ["difficulty hard", "call swim", "advance day", "condition stunned", "xp 5", "pending", "secrets", "undo"]
    lines.append("damage 3 who:Kurt")
    assert {line.split()[0] for line in lines} == {each.name for each in wfrp.bot.tree.get_command("gm").commands}
    others = ["/npc add Rat WS 5", "/npc import", "/npc list", "/fight start", "/campaign settings name:Mine"]
    for line in [*(f"/gm {line}" for line in lines), *others]:
        refusal = await wfrp.anna(line)
        assert refusal.private
        assert "Only a GM can" in refusal
