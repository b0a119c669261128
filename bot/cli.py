"""The `rollwright` command. Each subcommand imports what it needs, so that the others start quickly."""

import json
import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from bot.config import Settings
from bot.storage.errors import Unavailable, Unusable
from rules.errors import Refusal

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, help="A Discord bot for WFRP 2e and Chaos Fantasy."
)

HOW_TO_GET_A_TOKEN = """\
No DISCORD_TOKEN is set. To get one:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, choose Reset Token.
  3. Put DISCORD_TOKEN=... in a file called .env in this folder.
"""


def fail(message: object, code: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise SystemExit(code)


def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper() if first["loc"] else "A setting"
        fail(f"{name} is not valid: {first['msg'].removeprefix('Value error, ')}.")


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """With no command: run if a token is set, and otherwise start the demo."""
    if context.invoked_subcommand:
        return
    if settings().discord_token:
        run()
    else:
        typer.echo(HOW_TO_GET_A_TOKEN)
        demo()


@app.command()
def run() -> None:
    """Connect to Discord and serve until stopped."""
    from bot.serving import CannotConnect, serve

    chosen = settings()
    if not chosen.discord_token:
        fail("DISCORD_TOKEN is not set. Put it in the environment or in .env, or try `rollwright demo`.")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    try:
        serve(chosen)
    except CannotConnect as error:
        fail(error)


@app.command()
def demo(
    system: Annotated[str, typer.Option(help="The game: wfrp2e or chaos.")] = "wfrp2e",
    port: Annotated[int, typer.Option(help="The loopback port; any free one if 0.")] = 0,
) -> None:
    """Try the bot in a browser, with sample characters and no token."""
    if not find_spec("simcord"):
        fail('The demo needs the demo extra. Install it with: pip install ".[demo]"', 2)
    from bot.demo import play
    from bot.table.campaigns import game_called

    play(game_called(system), port)


@app.command()
def sheet(file: Annotated[Path, typer.Argument(help="A text, CSV, xlsx or JSON file.")]) -> None:
    """Print the sheets that an import would read from a file, as JSON."""
    from bot.files import sheets
    from rules.games import GAMES

    try:
        with file.open("rb") as opened:
            data = opened.read(sheets.LARGEST_FILE + 1)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    readings = sheets.read_file(data, file.name, None)
    for reading in readings:
        for warning in reading.warnings:
            typer.echo(f"{reading.sheet.name}: {warning}", err=True)
    dumped = [GAMES[reading.sheet.system].layout.dump(reading.sheet) for reading in readings]
    typer.echo(json.dumps(dumped, indent=2, ensure_ascii=False).encode())


def main() -> None:
    try:
        app()
    except (Refusal, Unusable) as error:
        fail(error)
    except Unavailable as error:
        fail(f"The database is unavailable: {error}.")
