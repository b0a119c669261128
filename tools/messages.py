"""Writes the template of the message catalogues from the code, the games' names and the commands: `make words`."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, pofile
from discord import app_commands

from bot.client import COGS
from rules.games import GAMES
from rules.language.catalogues import TEMPLATE
from rules.language.messages import NAME

ROOT = Path(__file__).parent.parent
ENGLISH_ARGUMENTS = {"say": 1, "Message": 1, "Refusal": 1, "Untrained": 1, "known": 1, "say_plural": 2, "Plural": 2}
"""How many of each function's first arguments are English."""


def modules() -> Iterator[tuple[str, ast.Module]]:
    """Each file that may hold messages, and its code."""
    for file in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]):
        yield file.relative_to(ROOT).as_posix(), ast.parse(file.read_bytes())


def calls() -> Iterator[tuple[str, str, ast.Call]]:
    """Each call that takes English, after its file and its function's name."""
    for file, module in modules():
        for node in ast.walk(module):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ENGLISH_ARGUMENTS and node.args:
                yield file, node.func.id, node


def english_of(function: str, call: ast.Call) -> list[str]:
    """A call's message, with its plural if it has one. Empty if the message was made elsewhere."""
    return [each.value for each in call.args[: ENGLISH_ARGUMENTS[function]] if isinstance(each, ast.Constant)]


def commands() -> Iterator[app_commands.Command | app_commands.Group]:
    """Every command and group of commands."""
    for cog in (each() for each in COGS):
        yield from [*filter(None, [cog.app_command]), *cog.walk_app_commands()]


def descriptions() -> Iterator[str]:
    """The description of every command, group and option."""
    for command in commands():
        yield command.description
        if isinstance(command, app_commands.Command):
            yield from (option.description for option in command.parameters)


def template() -> bytes:
    catalogue = Catalog(header_comment="# Rollwright's messages. `make words` writes this file.", fuzzy=False)
    for file, function, call in calls():
        if english := english_of(function, call):
            message = tuple(english) if len(english) > 1 else english[0]
            catalogue.add(message, locations=[(file, None)], context=NAME if function == "known" else None)
    for key, game in GAMES.items():
        for name in (game.title, *game.glossary()):
            catalogue.add(name, locations=[(f"rules/{key}", None)], context=NAME)
    for description in descriptions():
        catalogue.add(description, locations=[("bot/cogs", None)])
    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=0, omit_header=True, sort_output=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + written.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
