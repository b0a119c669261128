"""Writes commands.md from the command tree: `make docs`."""

from pathlib import Path

from discord import app_commands

from bot.client import COGS

PAGE = Path(__file__).with_name("commands.md")
HEADING = """\
# Commands

This page is written by `make docs` from the bot's own command tree. Options in **bold** are required.
"""


def _option(option: app_commands.Parameter) -> str:
    name = f"**{option.display_name}**" if option.required else option.display_name
    choices = f" ({', '.join(f'`{choice.name}`' for choice in option.choices)})" if option.choices else ""
    return f"| {name} | {option.description}{choices} |"


def _command(command: app_commands.Command) -> str:
    rows = ["", "| Option | |", "|---|---|", *map(_option, command.parameters)] if command.parameters else []
    return "\n".join([f"## /{command.qualified_name}", "", f"{command.description}.", *rows, ""])


def page() -> str:
    commands = [each for cog in COGS for each in cog().walk_app_commands() if isinstance(each, app_commands.Command)]
    return "\n".join([HEADING, *map(_command, commands)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
