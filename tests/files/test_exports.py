"""/log export."""

import csv
import io
import random
import re
import zipfile
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from bot.records.events import Noted
from bot.table.core.acts import Caller
from bot.ui.delivery import reply
from tests.table.conftest import chaos, play, wfrp  # noqa: F401
from tests.table.sheets import wfrp as sheet

# ruff: noqa: F811

FORMATS = ("jsonl", "csv", "md", "html")
TRICKY = (
    "<script>alert(1)</script> <img src=x onerror=alert(1)> &amp; </span>",
    "**bold** _it_ `code` [link](https://example.org) ![i](x) ~~gone~~ | # \\* <https://example.org>",
    "{{ 7 * 7 }} żółć 🎲",
)


async def exported(person, format_, more=""):
    answer = await person(f"/log export format:{format_} {more}")
    assert answer.private
    [data] = (await answer.files()).values()
    return data.decode("utf-8-sig")


def of_kind(lines, kind, *keys):
    return [tuple(line.get(key, "absent") for key in keys) for line in lines if line["kind"] == kind]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


async def test_each_judged_die_and_each_decision_is_a_line(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 90, 55)
    await wfrp.anna.tap(card, "Fortune", 3)
    lines = await wfrp.dirk.export()
    tests, contests = ([line for line in lines if line["kind"] == kind] for kind in ("test", "contest"))
    assert of_kind(lines, "test", "character", "skill", "target", "roll", "success", "degrees", "replaces") == [
        ("Kurt", "Gossip", 33, 90, False, 5, "absent"),
        ("Rurik", "Gossip", 32, 55, False, 2, "absent"),
        ("Kurt", "Gossip", 33, 3, True, 3, tests[0]["id"]),
    ]
    assert of_kind(lines, "contest", "winner", "replaces") == [(None, "absent"), ("Kurt", contests[0]["id"])]
    assert len({line["id"] for line in lines}) == len(lines)
    assert tests[0]["link"].endswith(f"/{card.id}")


async def test_results_without_a_die_or_without_a_target(chaos):
    await chaos.anna("/test tracking")
    await chaos.gm("/test stealth as:Joe diff:trivial")
    await chaos.anna("/test intelligence ki:1", 4)
    assert of_kind(await chaos.anna.export(), "test", "target", "roll", "success", "total", "spent") == [
        (None, None, False, "absent", "absent"),
        (None, None, True, "absent", "absent"),
        (None, 4, None, 13, {"Ki": 1}),
    ]


@pytest.mark.parametrize("format_", FORMATS)
async def test_only_a_gms_export_has_secrets_and_only_if_they_choose(chaos, format_):
    await chaos.anna("/test 7 secret:true note:pickpocket", 1)
    await chaos.gm("/log note A mutant secret:true")
    await chaos.gm("/gm call intelligence who:Joe diff:-2 visibility:hidden")
    card = chaos.public()[-1]
    await chaos.anna.tap(card, "Roll with 2", 9)
    await chaos.gm.submit(await chaos.gm.tap(card, "GM: correct"), {"mod": "70", "reason": "forgery"})
    secrets = ("pickpocket", "mutant", "Tricky", "2 Ki spent", "Total 87", "forgery")
    whole, own = await exported(chaos.gm, format_), await exported(chaos.anna, format_)
    assert [each for each in secrets if each not in whole] == []
    assert [each for each in secrets if each in own] == []
    assert "Intelligence: Rolled (9; corrected)." in own
    assert own == await exported(chaos.gm, format_, "secrets:false") == await exported(chaos.dirk, format_)


async def test_a_veiled_line_has_no_number_but_its_die(wfrp):
    await wfrp.gm("/npc add Morga WS 31 Int 30 Perception")
    await wfrp.gm("/test perception as:Morga diff:hard", 7)
    line = (await wfrp.anna.export())[-1]
    assert {key: value for key, value in line.items() if key not in ("id", "time", "link")} == {
        "kind": "test",
        "session": None,
        "visibility": "hidden",
        "undone": False,
        "text": "Morga, Perception: Success (07).",
        "character": "Morga",
        "skill": "Perception",
        "target": None,
        "roll": 7,
        "success": True,
        "degrees": None,
        "physical": False,
    }


@pytest.mark.parametrize("format_", ["md", "html"])
async def test_users_text_stays_text_in_a_chronicle(play, format_):
    await play.gm("/campaign create name:<u>*Ash*</u> # system:wfrp2e")
    await play.anna.brings(sheet("<i>Kurt</i>"))
    await play.gm("/session start title:</h2><em>_One_")
    for text in TRICKY:
        await play.anna("/log note", text=text)
        await play.anna("/test haggle", 5, note=text)
    written = await exported(play.anna, format_)
    html = written if format_ == "html" else MarkdownIt("commonmark").enable("strikethrough").render(written)
    page = Page(html)
    assert not page.tags & {"script", "img", "u", "i", "code", "s", "link"}
    # Markdown sets a line's marks in italics, and nothing else may be.
    assert set(re.findall("<em>(.*?)</em>|<em>", html)) <= {"(note by anna)", "(note by gm)"}
    assert [page.text.count(text) for text in TRICKY] == [2, 2, 2]
    for text in ("<u>*Ash*</u> #", "<i>Kurt</i>, Haggle: Success", "Session 1: </h2><em>_One_"):
        assert text in page.text


async def test_no_cell_is_a_formula_and_numbers_stay_numbers(play):
    await play.anna.brings(sheet("=Kurt"))
    for text in ("=1+1", "+1+1", "-1+1", "@SUM(A1)", "a;=1+1", 'a; "=1+1', "＝1+1"):
        await play.anna("/log note", text=text)
    await play.anna('/test haggle diff:hard note:a, "b"', 5)
    written = await exported(play.anna, "csv")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(written), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[-+=@＝]", cell)] == ["-3"] * (delimiter == ",")
    last = list(csv.DictReader(io.StringIO(written)))[-1]
    assert [last[key] for key in ("character", "target", "success", "note")] == ["'=Kurt", "-3", "false", 'a, "b"']


async def test_chapters_follow_the_sessions_and_one_can_be_exported_alone(wfrp):
    await wfrp.gm("/session start title:The Ferry")
    await wfrp.anna("/test haggle", 5)
    await wfrp.gm("/gm undo")
    await wfrp.gm("/session end")
    await wfrp.anna("/test swim", 5)
    whole, one = await exported(wfrp.anna, "md"), await exported(wfrp.anna, "md", "session:1")
    assert re.findall("^##? .*", whole, re.M) == ["# Old World", "## Session 1: The Ferry", "## Between sessions"]
    assert "~~Kurt, Haggle: Success, 1 degree (05 against 17).~~ *(undone)*" in one
    assert "Swim" not in one


@pytest.mark.parametrize("format_", FORMATS)
async def test_past_the_upload_limit_it_is_compressed_and_then_split(play, monkeypatch, format_):
    noise = random.Random(1)
    notes = [noise.randbytes(500).hex() for _ in range(500)]
    async with play.bot.tables.act(Caller(play.anna.id, "anna", play.guild.id, (play.channel.id,), 0)) as act:
        for note in notes:
            act.log(Noted(note=act.note(note)))
    whole = await exported(play.anna, format_)

    async def within(limit):
        monkeypatch.setattr(reply, "LARGEST_UPLOAD", limit)
        earlier = len(play.anna.sees())
        await play.anna(f"/log export format:{format_}")
        answers = play.anna.sees()[earlier:]
        assert all(each.private for each in answers)
        files = {name: data for each in answers for name, data in (await each.files()).items()}
        assert all(len(data) <= limit for data in files.values())
        return [zipfile.ZipFile(io.BytesIO(data)).read(name[:-4]).decode("utf-8-sig") for name, data in files.items()]

    assert await within(500_000) == [whole]
    parts = await within(220_000)
    assert len(parts) > 1
    assert list(dict.fromkeys(re.findall("[0-9a-f]{1000}", "".join(parts)))) == notes
    for part in parts:
        assert format_ == "jsonl" or part.splitlines()[0] == whole.splitlines()[0]
        assert format_ != "html" or part.endswith("</html>\n")
