"""Importing the largest files of sheets, and what that costs the other tables."""

import csv
import io
import json
from functools import partial

from openpyxl import Workbook

from benchmarks.meanwhile import Notes, meanwhile
from benchmarks.report import Report
from benchmarks.scenarios import command
from benchmarks.sections import Effort
from benchmarks.stage import PRODUCT, Stage, staged
from bot.files.sheets import MOST_SHEETS
from rules.games import GAMES
from rules.sheet import Sheet, Skill
from rules.wfrp2e.profile import MAIN
from rules.wfrp2e.skills import SKILLS
from rules.wfrp2e.talents import TALENTS
from standin.world import File

GAME = GAMES["wfrp2e"]
PLAIN_SKILLS = [name for name, skill in SKILLS.items() if not skill.specialisations][:30]
NOTES = " ".join(["Keeps a ledger of every debt in town."] * 26)


def files(count: int) -> dict[str, bytes]:
    """Files of sheets that are nearly 2 kB each, so that the most sheets come to nearly the largest file."""
    numbers, skills = dict.fromkeys(MAIN, 35), dict.fromkeys(PLAIN_SKILLS, Skill(10))
    talents = tuple(TALENTS)[:12]
    sheets = [Sheet(GAME.key, f"Kurt {n}", numbers, skills, talents, (), {"notes": NOTES}) for n in range(count)]
    lists = [", ".join(f"{name} +10" for name in skills), ", ".join(talents), NOTES]
    rows = [
        ["Name", *MAIN, "Skills", "Talents", "Notes"],
        *([each.name, *numbers.values(), *lists] for each in sheets),
    ]
    text, packed, workbook = io.StringIO(), io.BytesIO(), Workbook(write_only=True)
    csv.writer(text).writerows(rows)
    worksheet = workbook.create_sheet()
    for row in rows:
        worksheet.append(row)
    workbook.save(packed)
    return {
        "txt": "\n\n".join(map(GAME.layout.write, sheets)).encode(),
        "json": json.dumps([GAME.layout.dump(sheet) for sheet in sheets]).encode(),
        "csv": text.getvalue().encode(),
        "xlsx": packed.getvalue(),
    }


async def measure(beside: Stage, effort: Effort, report: Report) -> None:
    """Each file is read and previewed. The first one includes the worker's start."""
    if beside.name != PRODUCT:
        return
    note, largest = Notes(report, f"Import of {MOST_SHEETS} sheets"), files(MOST_SHEETS)
    (directory := beside.process.database.with_name("sheets")).mkdir()
    async with staged(PRODUCT, directory) as stage:
        await stage.process.stop()
        await stage.process.start()
        stage.discord.keep_messages = True
        for kind, data in largest.items():
            preview = command("npc import", "Kurt 0", by_gm=True, file=File(f"party.{kind}", data))
            await meanwhile(stage, kind, partial(preview, stage.large_table), note)
