"""The `rollwright` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError

from bot.config import Settings
from bot.storage.errors import Unavailable, Unusable
from rules.errors import Refusal

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, help="A Discord bot for WFRP 2e and Chaos Fantasy."
)

PIPED = Path("-")
"""In place of a backup's file: standard output or input."""

HOW_TO_GET_A_TOKEN = """\
No DISCORD_TOKEN is set. To get one:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, choose Reset Token.
  3. Put DISCORD_TOKEN=... in a file called .env in this folder.
"""


def fail(message: object, code: int = 1) -> NoReturn:
    typer.echo(" ".join(str(message).split()), err=True)
    raise SystemExit(code)


def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).upper() if first["loc"] else "A setting"
        fail(f"{name} is not valid: {first['msg'].removeprefix('Value error, ')}.")


def discord_id(description: str) -> Any:
    # Erasing looks for this number in every field, so it must not be one that a die or a pool could hold.
    return typer.Option(help=description, min=10**15, max=2**63 - 1, metavar="ID")


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, from the first report on. A refusal before that stays one line."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), redirect_stdout=False)
    task = bar.add_task(doing)

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def on_disk(backup: Path) -> Iterator[Path]:
    """The backup's own file or, since SQLite cannot use a pipe, a temporary one in place of that."""
    if backup != PIPED:
        yield backup
        return
    with TemporaryDirectory(prefix="rollwright-") as scratch:
        yield Path(scratch, "piped-backup")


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
    chosen = settings()
    if not chosen.discord_token:
        fail("DISCORD_TOKEN is not set. Put it in the environment or in .env, or try `rollwright demo`.")
    from bot.host.warming import warm_up

    warm_up()  # Before the bot is imported, whose modules then fill the memory that this used and freed.
    from bot.host import logs
    from bot.host.serving import CannotStart, serve

    logs.set_up(chosen)
    try:
        serve(chosen)
    except CannotStart as error:
        fail(error)


@app.command()
def demo(
    system: Annotated[str, typer.Option(help="The game: wfrp2e or chaos.")] = "wfrp2e",
    port: Annotated[int, typer.Option(help="The loopback port; any free one if 0.")] = 0,
    language: Annotated[str, typer.Option(help="The language: en, pl or fr.")] = "en",
) -> None:
    """Try the bot in a browser, with sample characters and no token."""
    if not find_spec("simcord"):
        fail('The demo needs the demo extra. Install Rollwright again, with ".[demo]" for "."', 2)
    from bot.demo import play
    from bot.table.campaigns.founding import game_called, language_called

    play(game_called(system), port, language_called(language))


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


@app.command()
def doctor() -> None:
    """Check the settings, the database and the token. It changes nothing, and works while the bot runs."""
    from bot.host.doctor import examine

    findings = asyncio.run(examine(settings()))
    for finding in findings:
        typer.echo(f"{'ok  ' if finding.fine else 'FAIL'}  {finding.about}: {finding.text}")
    raise SystemExit(0 if all(finding.fine for finding in findings) else 1)


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A new file, or - for standard output. If left out, it is named for the time.")
    ] = None,
) -> None:
    """Copy the database to a SQLite file. It works while the bot runs."""
    from bot.storage.copying import back_up

    file = file or Path(time.strftime("rollwright-%Y%m%d-%H%M%S.db", time.gmtime()))
    with on_disk(file) as copy, progress("Backing up") as show:
        if file == PIPED and sys.stdout.isatty():
            fail("Send the backup to a file, as in: rollwright backup - > game.db", 2)
        asyncio.run(back_up(settings().database_url, copy, show))
        if file == PIPED:
            with copy.open("rb") as whole:
                shutil.copyfileobj(whole, sys.stdout.buffer)
            return
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from rollwright backup, or - for standard input.")],
) -> None:
    """Load a backup into an empty SQLite or PostgreSQL database."""
    from bot.storage import copying

    with on_disk(file) as copy, progress("Restoring") as show:
        if file == PIPED:
            if sys.stdin.isatty():
                fail("Feed the backup in from a file, as in: rollwright restore - < game.db", 2)
            with copy.open("wb") as whole:
                shutil.copyfileobj(sys.stdin.buffer, whole)
        asyncio.run(copying.restore(copy, settings().database_url, show))
    typer.echo("Restored the backup." if file == PIPED else f"Restored {file}.")


@app.command()
def import_campaign(
    files: Annotated[list[Path], typer.Argument(help="An archive from /campaign export, or its parts in order.")],
    server: Annotated[int, discord_id("The server to load it into.")],
    channel: Annotated[int, discord_id("The channel of that server in which it is played.")],
    gm: Annotated[int, discord_id("The user who becomes a GM.")],
) -> None:
    """Load a campaign's archive of any size. The bot has to be stopped."""
    from bot.host import offline

    with progress("Importing") as show:
        done = asyncio.run(offline.import_campaign(settings(), files, server, channel, gm, show))
    typer.echo(done)


@app.command()
def forget(
    user: Annotated[int | None, discord_id("The user to erase: from every server, or only from --server.")] = None,
    server: Annotated[int | None, discord_id("Without --user, the server to erase with all its campaigns.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a user or a server for good. The bot has to be stopped."""
    from bot.host import offline

    if not user and not server:
        fail("Say whom to erase with --user ID, --server ID or both.", 2)
    where = f"server {server}" if server else "every server"

    def confirm() -> None:
        if not yes:
            typer.confirm(f"Erase user {user} from {where}?" if user else f"Erase all of {where}?", abort=True)

    with progress("Erasing") as show:
        told = asyncio.run(offline.forget(settings(), user, server, confirm, show))
    typer.echo("\n".join(told))


def main() -> None:
    try:
        app()
    except (Refusal, Unusable) as error:
        fail(error)
    except Unavailable as error:
        fail(f"The database is unavailable: {error}.")
    except OSError as error:
        fail(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
