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
_ENGLISH_ARGUMENTS = {"say": 1, "Message": 1, "Refusal": 1, "Untrained": 1, "known": 1, "say_plural": 2, "Plural": 2}
"""How many of each function's first arguments are English."""


def calls() -> Iterator[tuple[str, str, ast.Call]]:
    """Each call that takes English, after its file and its function's name."""
    for file in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _ENGLISH_ARGUMENTS and node.args:
                yield file.relative_to(ROOT).as_posix(), node.func.id, node


def english_of(function: str, call: ast.Call) -> list[str]:
    """A call's message, with its plural if it has one. Empty if the message was made elsewhere."""
    return [each.value for each in call.args[: _ENGLISH_ARGUMENTS[function]] if isinstance(each, ast.Constant)]


def _descriptions() -> Iterator[str]:
    for cog in (each() for each in COGS):
        for command in [*filter(None, [cog.app_command]), *cog.walk_app_commands()]:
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
    for description in _descriptions():
        catalogue.add(description, locations=[("bot/cogs", None)])
    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=0, omit_header=True, sort_output=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + written.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
