"""How long the largest files take to read: python -m benchmarks.sheets"""

import csv
import io
import json
import time

from openpyxl import Workbook

from bot.files.sheets import MOST_SHEETS, read_file
from rules.games import GAMES
from rules.sheet import Sheet, Skill
from rules.wfrp2e.profile import MAIN
from rules.wfrp2e.skills import SKILLS
from rules.wfrp2e.talents import TALENTS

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


def main() -> None:
    for count in (MOST_SHEETS // 4, MOST_SHEETS // 2, MOST_SHEETS):
        for kind, data in files(count).items():
            started = time.process_time()
            read = len(read_file(data, f"party.{kind}", GAME))
            seconds = time.process_time() - started
            print(f"{kind:5}{read:4} sheets {len(data) / 1000:5.0f} kB {seconds:5.2f} s of CPU")


if __name__ == "__main__":
    main()
