"""Undo says what it took back, and takes back only that."""

import pytest

from tests.table.facts import Roll
from tests.table.sheets import wfrp as sheet

HOUR = 3600


async def hit(play):
    """Hilda loses 5 Wounds to Kurt."""
    card = await play.anna("/attack target:Hilda", 30)
    await play.ben.tap(card, "Take it", 5)
    return card


async def action(play, words):
    """The oldest of the actions on offer that has these words."""
    return list((await play.gm.suggest("gm undo", "action", words)).values())[-1]


async def test_an_attack_is_reported_with_its_victim_and_the_wounds(wfrp):
    card = await hit(wfrp)
    report = await wfrp.gm("/gm undo")
    assert report.text == "Undone: the attack by Kurt on Hilda. Hilda: Wounds 7 → 12."
    assert card.undone


async def test_undo_after_a_correction_takes_back_only_the_correction(wfrp):
    card = await hit(wfrp)
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "hard"})
    assert "correction" in await wfrp.gm("/gm undo")
    assert (card.roll("Kurt"), await wfrp.ben.pool("Wounds")) == (Roll(die=30, target=35), (7, 12))
    await wfrp.gm("/gm undo")
    assert card.undone


async def test_last_rounds_parried_attack_is_undone_without_rewinding_turns(wfrp):
    await wfrp.gm("/fight start order:Rurik, Kurt, Hilda")
    old = await wfrp.anna("/attack target:Hilda", 30)
    await wfrp.ben.tap(old, "Parry", 5)
    for _ in range(3):
        await wfrp.gm("/fight next")
    await wfrp.ben.tap(await wfrp.anna("/attack target:Hilda", 31), "Parry", 6)
    await wfrp.gm("/gm undo", action=await action(wfrp, "attacking"))
    assert (old.undone, wfrp.turn_card.round, wfrp.turn_card.up) == (True, 2, "Rurik")
    assert "Extra parry" in (await wfrp.anna("/attack target:Hilda", 30)).offers


async def test_a_call_keeps_its_deadline_when_a_roll_is_undone_after_the_reminder(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt due:4h")
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.env.advance_time(3.5 * HOUR)
    await wfrp.gm("/gm undo")
    wfrp.dice.show(20)
    await wfrp.env.advance_time(HOUR)
    assert card.roll() == Roll(die=20, rolled_by="the deadline")


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("/gm condition stunned who:Kurt, Hilda", "Undone for Kurt and Hilda: a change of condition."),
        ("/gm condition stunned who:Watchman, Hilda", "Undone for Hilda: a change of condition."),
        ("/gm call gossip who:Kurt, Hilda", "Undone for Kurt and Hilda: a call."),
    ],
)
async def test_a_report_names_everyone_whom_its_readers_may_know_of(wfrp, line, report):
    await wfrp.gm("/npc add Watchman Fel 30")
    await wfrp.gm(line)
    assert (await wfrp.gm("/gm undo")).text == report


async def test_the_report_of_several_rolls_names_each_roller(wfrp):
    await wfrp.gm.tap(await wfrp.gm("/gm call gossip"), "GM: roll the rest", 10, 20, 30)
    assert (await wfrp.gm("/gm undo")).text == "Undone for Kurt, Hilda and Rurik: the Gossip test."


async def test_the_dice_of_a_contest_are_reported_as_the_contest(wfrp):
    card = await wfrp.anna("/oppose gossip against:Hilda their_skill:perception")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.ben.tap(card, "Roll: Hilda", 10, 90)
    assert (await wfrp.gm("/gm undo")).text == "Undone for Kurt and Hilda: the opposed Gossip test."


async def test_a_spell_is_not_reported_as_its_channelling(wfrp):
    await wfrp.dirk.brings(sheet("Odo", {"Channelling": 0}, Mag=2))
    await wfrp.dirk("/cast number:6 channel:true target:Kurt damage:3", 20, 2, 4, 10, 5)
    assert (await wfrp.gm("/gm undo")).text == "Undone for Odo: a spell. Kurt: Wounds 7 → 12."


async def test_a_skill_is_not_reported_as_the_resist_before_it(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    await chaos.anna("/test stealth stat:agility ki:2", 5, 5)
    assert (await chaos.gm("/gm undo")).text == "Undone for Joe: the Stealth test. Joe: Ki 3 → 5."


async def test_a_public_report_does_not_show_what_a_secret_roll_has_spent(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/test gossip secret:true", 90), "Fortune", 5)
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 5)
    assert "Kurt: Fortune 1 → 2" in await wfrp.gm("/gm undo")


async def test_cards_and_exports_say_when_a_gm_rolled_for_a_player(wfrp):
    call, contest = await wfrp.gm("/gm call gossip who:Kurt"), await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.gm.tap(call, "GM: roll the rest", 10)
    await wfrp.gm.tap(contest, "Roll: Kurt")
    await wfrp.cora.tap(contest, "Roll: Rurik", 10, 90)
    test, attack = await wfrp.gm("/test gossip as:Kurt", 10), await wfrp.gm("/attack target:Hilda as:Kurt", 10)
    await wfrp.gm.tap(attack, "Parry", 10)
    rolls = [roll for card in (call, contest, test, attack) for roll in card.rolls]
    assert [roll.who for roll in rolls if roll.rolled_by != "the GM"] == ["Rurik"]
    lines = [each for each in await wfrp.ben.export() if each["kind"] == "test"]
    assert [each.get("rolled_by") for each in lines] == ["gm", "gm", None, "gm", "gm", "gm"]


@pytest.mark.parametrize("form", ["html", "md", "csv", "jsonl"])
async def test_cards_and_exports_say_who_wrote_a_note(wfrp, form):
    assert "Note by dirk" in await wfrp.dirk("/log note The bridge is out")
    [data] = (await (await wfrp.ben(f"/log export format:{form}")).files()).values()
    assert b"dirk" in data


async def test_a_whole_card_with_a_reroll_is_not_called_only_the_reroll(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna.tap(card, "Fortune", 5)
    assert "the Gossip test" in await wfrp.gm.tap(card, "GM: undo this")


async def test_a_tap_on_a_revealed_card_names_the_way_to_undo_it(wfrp):
    await wfrp.gm("/gm call gossip who:Kurt, Hilda visibility:hidden")
    await wfrp.anna.tap(card := wfrp.public()[-1], "Roll", 50)
    await wfrp.gm.tap(card, "Reveal")
    card = wfrp.public()[-1]
    assert (await wfrp.gm("/gm undo")).refuses("GM: undo this")
    await wfrp.gm.tap(card, "GM: undo this")
    assert card.text == "This was undone by the GM."
