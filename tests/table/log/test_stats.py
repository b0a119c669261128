"""/stats, and the chart of /odds."""

from contextlib import ExitStack

import pytest

from bot.cogs.core.heavy_work import MOST_AT_ONCE, heavy_work
from bot.storage import luck
from bot.table.core.acts import Caller
from bot.table.log.luck import unevenness
from tests.table.facts import GM_ONLY

PNG = b"\x89PNG"


def someone(user):
    return Caller(user, "", 0, (0,), 0)


async def test_with_no_dice_there_is_no_chart(wfrp):
    card = await wfrp.anna("/stats")
    assert "There are no dice to count yet" in card
    assert not await card.files()


async def test_each_die_counts_once_whatever_followed(wfrp):
    corrected = await wfrp.anna("/test gossip", 10)
    await wfrp.gm.submit(await wfrp.gm.tap(corrected, "GM: correct"), {"diff": "very hard"})
    await wfrp.anna.tap(await wfrp.anna("/test haggle", 100), "Fortune", 11)
    await wfrp.gm("/test gossip as:Kurt rolled:1")
    await wfrp.anna("/test swim", 1)
    await wfrp.gm("/gm undo")
    await wfrp.anna("/roll d100", 50)
    card = await wfrp.dirk("/stats")
    assert card.private
    assert "2 of 3 passed, against 0.7 expected from the targets. That is ordinary luck." in card
    assert "After 3 rolls it is too early to say whether the d100 is fair. That takes 50." in card
    assert "Most used\nHaggle: 2\nGossip: 1\n" in card
    assert (await card.files())["chart.png"].startswith(PNG)
    assert card.alt_text.endswith("1, 1, 0, 0, 0, 0, 0, 0, 0, 1.")


async def test_for_a_character_or_a_session(wfrp):
    await wfrp.anna("/test 200", 100)
    await wfrp.gm("/session start")
    await wfrp.anna("/test 50", 51)
    await wfrp.ben("/test 20", 20)
    shown = await wfrp.ben("/stats character:kurt")
    assert "Luck: Kurt" in shown
    assert shown.luck == (1, 2, 1.5)
    shown = await wfrp.ben("/stats session:1")
    assert "Luck: session 1" in shown
    assert shown.luck == (1, 2, 0.7)


async def test_a_viewer_counts_only_dice_whose_targets_they_know(wfrp):
    await wfrp.anna("/test 50", 1)
    await wfrp.anna("/test 50 secret:true", 1)
    await wfrp.gm("/gm call perception who:Kurt visibility:blind", 1)
    await wfrp.gm("/gm call gossip who:Kurt visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 1)
    for viewer, count in ((wfrp.ben, 1), (wfrp.anna, 2), (wfrp.gm, 4)):
        assert (await viewer("/stats")).luck[:2] == (count, count)
    await wfrp.gm.tap(await wfrp.gm.pick(await wfrp.gm("/gm secrets"), "Kurt, Gossip"), "Reveal")
    assert (await wfrp.ben("/stats")).luck[:2] == (2, 2)


@pytest.mark.parametrize(
    ("faces", "luck_told", "die_told"),
    [
        (range(1, 101, 2), "25 of 50 passed, against 25.0 expected from the targets. That is ordinary", "looks fair"),
        (range(51, 101), "0 of 50 passed, against 25.0 expected from the targets. That is unusually bad", "uneven"),
    ],
)
async def test_a_plain_sentence_says_whether_the_dice_look_fair(play, monkeypatch, faces, luck_told, die_told):
    monkeypatch.setattr(luck, "_AT_A_TIME", 20)
    for face in faces:
        await play.anna("/test 50", face)
    card = await play.anna("/stats")
    assert luck_told in card
    assert die_told in card


@pytest.mark.parametrize(
    ("counts", "chance"),
    [
        # With 100 expected in each, these give the 5% points of the chi-squared tables, 3.84, 5.99 and 16.92.
        ([100 + 13.859, 100 - 13.859], 0.05),
        ([100 + 17.308, 100 - 17.308, 100], 0.05),
        ([100 + 29.085, 100 - 29.085, *[100] * 8], 0.05),
        ([7] * 10, 1),
        ([100_000, *[0] * 9], 0),
    ],
)
def test_unevenness_agrees_with_the_tables(counts, chance):
    assert unevenness(counts) == pytest.approx(chance, abs=1e-4)


async def test_chaos_dice_are_kept_apart_and_a_stat_check_has_no_target(chaos):
    await chaos.anna("/test stealth stat:agility ki:0", 4)
    await chaos.anna("/test intelligence ki:0", 10)
    await chaos.anna("/test primal nature ki:0", 1)
    card = await chaos.anna("/stats")
    assert card.luck == (2, 2, 0.7)
    assert card.alt_text == (
        "d10, from its lowest faces to its highest: 0, 0, 0, 1, 0, 0, 0, 0, 0, 1. "
        "d100, from its lowest faces to its highest: 1, 0, 0, 0, 0, 0, 0, 0, 0, 0."
    )


async def test_the_odds_chart_comes_after_a_restart(wfrp):
    card = await wfrp.anna("/odds gossip diff:-15 mod:2 against:Rurik")
    await wfrp.restart()
    chart = await wfrp.anna.tap(card, "Chart")
    assert chart.private
    assert (await chart.files())["chart.png"].startswith(PNG)
    assert "Challenging −10: 25%, As asked −15: 20%, Hard −20: 15%" in chart.alt_text


async def test_the_odds_charts_of_chaos(chaos):
    for skill, told in (("intelligence", "9: 100%, 10: 90%"), ("primal nature", ": 31%, Tricky −2: 29%")):
        assert told in (await chaos.anna.tap(await chaos.anna(f"/odds {skill}"), "Chart")).alt_text
    assert (await chaos.anna("/odds tracking")).buttons == []


async def test_a_players_chart_button_is_the_same_whatever_the_npcs_numbers(wfrp):
    await wfrp.gm("/npc add Morga Fel 20 Gossip")
    await wfrp.gm("/npc add Ulf Fel 70 Gossip")
    weak, strong = [await wfrp.anna(f"/odds gossip against:{name}") for name in ("Morga", "Ulf")]
    assert weak.buttons == ["Chart"]
    assert weak.controls == strong.controls


async def test_one_export_or_chart_at_a_time(wfrp):
    odds = await wfrp.anna("/odds gossip")
    with heavy_work(wfrp.bot.rates, someone(wfrp.anna.id), "charts"):
        assert (await wfrp.anna("/stats")).refuses("still being made")
        assert (await wfrp.anna("/log export format:csv")).refuses("still being made")
        assert (await wfrp.anna.tap(odds, "Chart")).refuses("still being made")
        assert await wfrp.ben.export()
    assert (await wfrp.anna("/log export format:csv secrets:true")).refuses(GM_ONLY)
    assert await wfrp.anna.export()


async def test_only_so_many_at_a_time_in_all(play):
    with ExitStack() as others:
        for user in range(MOST_AT_ONCE):
            others.enter_context(heavy_work(play.bot.rates, someone(user), "charts"))
        assert (await play.anna("/stats")).refuses("Too many exports and charts")
