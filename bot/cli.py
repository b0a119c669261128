"""The `rollwright` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import json
import shutil
import sys
import time
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from bot.config import BadSetting, read_settings
from bot.storage.errors import Unavailable, Unusable
from rules.errors import Refusal

PIPED = Path("-")
"""In place of a backup's file: standard output or input."""

HOW_TO_GET_A_TOKEN = """\
No DISCORD_TOKEN is set. To get one:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, choose Reset Token.
  3. Put DISCORD_TOKEN=... in a file called .env in this folder.
"""


def fail(message: object, code: int = 1) -> NoReturn:
    print(" ".join(str(message).split()), file=sys.stderr)
    raise SystemExit(code)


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
        copy = Path(scratch, "piped-backup").resolve()
        try:
            yield copy
        except Unusable as error:
            raise Unusable(str(error).replace(str(copy), "The piped backup")) from error


def default() -> None:
    """With no command: run if a token is set, and otherwise start the demo."""
    if read_settings().discord_token:
        run()
    else:
        print(HOW_TO_GET_A_TOKEN, flush=True)
        demo()


def run() -> None:
    """Connect to Discord and serve until stopped."""
    chosen = read_settings()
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


def demo(system: str = "wfrp2e", port: int = 0, language: str = "en") -> None:
    """Try the bot in a browser, with sample characters and no token."""
    if not find_spec("simcord"):
        fail('The demo needs the demo extra. Install Rollwright again, with ".[demo]" for "."', 2)
    from bot.demo import play
    from bot.table.campaigns.founding import game_called, language_called

    play(game_called(system), port, language_called(language))


def sheet(file: Path) -> None:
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
            print(f"{reading.sheet.name}: {warning}", file=sys.stderr)
    dumped = [GAMES[reading.sheet.system].layout.dump(reading.sheet) for reading in readings]
    sys.stdout.buffer.write(f"{json.dumps(dumped, indent=2, ensure_ascii=False)}\n".encode())


def doctor() -> None:
    """Check the settings, the database and the token. It changes nothing, and works while the bot runs."""
    from bot.host.doctor import examine

    findings = asyncio.run(examine(read_settings()))
    for finding in findings:
        print(f"{'ok  ' if finding.fine else 'FAIL'}  {finding.about}: {finding.text}")
    raise SystemExit(0 if all(finding.fine for finding in findings) else 1)


def backup(file: Path | None = None) -> None:
    """Copy the database to a SQLite file. It works while the bot runs."""
    from bot.storage.copying import back_up

    file = file or Path(time.strftime("rollwright-%Y%m%d-%H%M%S.db", time.gmtime()))
    if file == PIPED and sys.stdout.isatty():
        fail("Send the backup to a file, as in: rollwright backup - > game.db", 2)
    with on_disk(file) as copy, progress("Backing up") as show:
        asyncio.run(back_up(read_settings().database_url, copy, show))
        if file == PIPED:
            with copy.open("rb") as whole:
                shutil.copyfileobj(whole, sys.stdout.buffer)
            return
    print(f"Backed up to {file}.")


def restore(file: Path) -> None:
    """Load a backup into an empty SQLite or PostgreSQL database."""
    from bot.storage import copying

    if file == PIPED and sys.stdin.isatty():
        fail("Feed the backup in from a file, as in: rollwright restore - < game.db", 2)
    with on_disk(file) as copy, progress("Restoring") as show:
        if file == PIPED:
            with copy.open("wb") as whole:
                shutil.copyfileobj(sys.stdin.buffer, whole)
        asyncio.run(copying.restore(copy, read_settings().database_url, show))
    print("Restored the backup." if file == PIPED else f"Restored {file}.")


def import_campaign(files: list[Path], server: int, channel: int, gm: int) -> None:
    """Load a campaign's archive of any size. The bot has to be stopped."""
    from bot.host import offline

    with progress("Importing") as show:
        done = asyncio.run(offline.import_campaign(read_settings(), files, server, channel, gm, show))
    print(done)


def forget(user: int | None = None, server: int | None = None, yes: bool = False) -> None:
    """Erase a user or a server for good. The bot has to be stopped."""
    from bot.host import offline

    if not user and not server:
        fail("Say whom to erase with --user ID, --server ID or both.", 2)
    where = f"server {server}" if server else "every server"

    def confirm() -> None:
        if not yes:
            _confirm(f"Erase user {user} from {where}?" if user else f"Erase all of {where}?")

    with progress("Erasing") as show:
        told = asyncio.run(offline.forget(read_settings(), user, server, confirm, show))
    print("\n".join(told))


def _confirm(question: str) -> None:
    print(f"{question} [y/N]: ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Refusal("Cancelled. Nothing was changed.")


def _discord_id(text: str) -> int:
    # Erasing looks for this number in every field, so it must not be one that a die or a pool could hold.
    if not (text.isdecimal() and 10**15 <= int(text) < 2**63):
        raise ArgumentTypeError(f"{text} is not a Discord id")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError(f"{text} is not a port")
    return int(text)


def _parser() -> ArgumentParser:
    """The command line. Its result holds the function to call, as `command`, and the arguments that were given."""
    about = "A Discord bot for WFRP 2e and Chaos Fantasy."
    parser = ArgumentParser("rollwright", description=about, epilog=default.__doc__)
    parser.set_defaults(command=default)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(command: Callable[..., None]) -> Callable[..., object]:
        name, told = command.__name__.replace("_", "-"), command.__doc__
        made = commands.add_parser(name, help=told, description=told, argument_default=SUPPRESS, allow_abbrev=False)
        made.set_defaults(command=command)
        return made.add_argument

    an_id = {"type": _discord_id, "metavar": "ID"}
    add(run)
    argument = add(demo)
    argument("--system", help="The game: wfrp2e, the default, or chaos.")
    argument("--port", type=_port, help="The loopback port; any free one if left out.")
    argument("--language", help="The language: en, the default, pl or fr.")
    add(sheet)("file", type=Path, help="A text, CSV, xlsx or JSON file.")
    add(doctor)
    add(backup)(
        "file",
        type=Path,
        nargs="?",
        default=None,
        help="A new file, or - for standard output. If left out, it is named for the time.",
    )
    add(restore)("file", type=Path, help="A file from rollwright backup, or - for standard input.")
    argument = add(import_campaign)
    argument("files", type=Path, nargs="+", help="An archive from /campaign export, or its parts in order.")
    argument("--server", **an_id, required=True, help="The server to load it into.")
    argument("--channel", **an_id, required=True, help="The channel of that server in which it is played.")
    argument("--gm", **an_id, required=True, help="The user who becomes a GM.")
    argument = add(forget)
    argument("--user", **an_id, help="The user to erase: from every server, or only from --server.")
    argument("--server", **an_id, help="Without --user, the server to erase with all its campaigns.")
    argument("--yes", action="store_true", help="Do not ask first.")
    return parser


def main() -> None:
    arguments = vars(_parser().parse_args())
    try:
        arguments.pop("command")(**arguments)
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except (BadSetting, Refusal, Unusable) as error:
        fail(error)
    except Unavailable as error:
        fail(f"The database is unavailable: {error}.")
    except OSError as error:
        fail(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
