"""/roll with notes, comparisons and several rolls."""

import csv
import html
import io
import re

import pytest

from bot.storage.errors import Uncertain
from bot.ui.core.cards import Colour


async def test_a_note_after_the_dice(wfrp):
    card = await wfrp.anna("/roll 1d10+4 axe blow note:left arm", 5)
    assert card.markdown == "Kurt\n🎲 1d10 + 4: 9\n“axe blow; left arm”\n[5] + 4 = **9**"
    assert "https://example.com/map" in await wfrp.anna("/roll d10 https://example.com/map", 5)
    assert (await wfrp.anna(f"/roll d10 {'a' * 201}")).refuses("200 characters")


@pytest.mark.parametrize("typed", ["dice:d10*2", "skill:d10*2", "/r d10*2", "/roll dice: d10 · 2"])
async def test_a_stray_command_in_front_is_ignored(wfrp, typed):
    assert "1d10 × 2: 10" in await wfrp.anna("/roll", 5, dice=typed)


async def test_a_comparison_colours_the_card(wfrp):
    card = await wfrp.anna("/roll 1d100<=52 axe", 52)
    assert card.markdown == "Kurt\n🎲 1d100 ≤ 52: 52\n“axe”\n[52] = **52** (Success)"
    assert card.embed.colour.value == Colour.SUCCESS
    assert (await wfrp.anna("/roll 1d100<52", 52)).embed.colour.value == Colour.FAILURE


async def test_the_results_are_in_the_log_the_exports_and_a_reveal(wfrp):
    verdict = "(Success on the total, 2 dice of 3 pass)"
    card = await wfrp.anna("/roll 3d10>=8; 2dF volley secret:true", 9, 2, 8, 1, 1)
    assert f"3d10 ≥ 8: [9, 2, 8] = **19** {verdict}\n2dF: [−, −] = **−2**" in card.markdown
    await wfrp.restart()
    await wfrp.gm.tap(await wfrp.gm.pick(await wfrp.gm("/gm secrets"), "Kurt"), "Reveal")
    assert f"3d10 ≥ 8: [9, 2, 8] = **19** {verdict}\n2dF: [−, −] = **−2**" in wfrp.public()[-1].markdown

    told = f"Kurt rolled 3d10 ≥ 8: 19 {verdict}; 2dF: −2."
    assert told in await wfrp.ben("/log show")
    files = {}
    for kind in ("md", "html", "csv"):
        [data] = (await (await wfrp.ben(f"/log export format:{kind}")).files()).values()
        files[kind] = data.decode("utf-8-sig")
        assert told in re.sub(r"\\|<[^>]+>", "", html.unescape(files[kind]))
    [row] = [each for each in csv.DictReader(io.StringIO(files["csv"])) if each["kind"] == "dice"]
    assert (row["successes"], row["passing"]) == ("true, null", "2, null")
    [line] = [each for each in await wfrp.ben.export() if each["kind"] == "dice"]
    assert (line["dice"], line["totals"], line["note"]) == (["3d10 ≥ 8", "2dF"], [19, -2], "volley")
    assert (line["targets"], line["successes"], line["passing"]) == ([8, None], [True, None], [2, None])


async def test_a_card_that_is_resent_has_the_results(wfrp, monkeypatch):
    store = wfrp.bot.tables.store

    async def unanswered(commit, commit_it=store.commit):
        await commit_it(commit)
        raise Uncertain("it did not answer in time")

    with monkeypatch.context() as patched:
        patched.setattr(store, "commit", unanswered)
        assert "may have been saved" in await wfrp.anna("/roll d100<=52; dF axe", 37, 3)
    assert "“axe”\n1d100 ≤ 52: [37] = **37** (Success)\n1dF: [+] = **1**" in wfrp.public()[-1].markdown


@pytest.mark.parametrize(
    "typed", ["d100 secret", "d100 # Blind", "d100 //hidden door", "d100 axe · privately", "d100 _secret_"]
)
async def test_a_hiding_word_after_the_dice_is_asked_about_privately(wfrp, typed):
    before = len(wfrp.public())
    question = await wfrp.anna(f"/roll {typed}")
    assert question.private
    await wfrp.restart()
    card = await wfrp.anna.tap(question, "Roll in secret", 37)
    assert card.private
    assert "1d100: 37" in card
    assert len(wfrp.public()) == before


async def test_a_hiding_word_can_be_only_a_note(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/roll d100 secret door"), "Roll in public", 37)
    assert "“secret door”" in wfrp.public()[-1]
    assert not (await wfrp.anna("/roll d100 note:secret door", 37)).private
    assert "1d100: 37" in await wfrp.anna("/roll d100 secret door secret:true", 37)
    assert "add secret:true" in await wfrp.anna.in_a_dm("roll", dice="d100 secret")


@pytest.mark.parametrize("typed", ["1D10 + SB", "999D6 fire", "D1!", "2d10 KJ1", "3d6x10", "D6/0"])
async def test_a_refusal_quotes_what_was_typed(wfrp, typed):
    wfrp.dice.then_anything(1)
    assert (await wfrp.anna(f"/roll {typed}")).refuses(f"“{typed}” was not rolled.")
