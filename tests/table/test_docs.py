"""The manual against the bot."""

import re
from pathlib import Path

import pytest

from bot.demo import NPCS, PARTIES, SAMPLES
from bot.ui.core.cards import Colour
from docs import reference
from tests.table.play import Shown

ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run make docs."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def shown_in(page):
    return re.findall(
        r"`(/(?!data|health|metrics)[a-z]+(?: [^`]*)?)`", " ".join(page.read_text(encoding="utf-8").split())
    )


def refused(answer):
    return (
        isinstance(answer, Shown)
        and answer.private
        and not answer.embed.title
        and answer.embed.colour.value == Colour.FAILURE
    )


@pytest.mark.parametrize("page", [page for page in PAGES if shown_in(page)], ids=lambda page: page.name)
async def test_every_command_runs_as_shown(play, page):
    """In the page's order, by a GM who has the demo's characters, in whichever game it is for."""
    play.dice.then_anything(seed=1)
    tables = []
    for system, samples in PARTIES.items():
        gm = play.gm.at(play.guild.create_text_channel(system))
        await gm(f"/campaign create name:{system} system:{system}")
        await gm("/npc add", line=NPCS[system])
        for sample in reversed(samples):
            await gm.tap(await gm("/char import", file=(sample, (SAMPLES / sample).read_bytes())), "Save")
        await gm("/session start")
        tables.append(gm)

    names = {each.qualified_name for each in play.bot.tree.walk_commands()}
    for line in shown_in(page):
        if line[1:] in names and line != "/fight start":
            continue  # Only named, to be filled in by the reader.
        answers = []
        for gm in tables:
            answers.append(await gm(line))
            if not refused(answers[-1]):
                break
        assert not refused(answers[-1]), (line, answers)
