"""Bringing characters in."""

import json

import pytest

from tests.table.facts import GM_ONLY, Roll
from tests.table.play import boxes
from tests.table.sheets import KURT
from tests.table.sheets import wfrp as sheet

BLOCK = """Greta Holz
WS BS S T Ag Int WP Fel
37 26 34 39 32 27 35 29
A W SB TB M Mag IP FP
1 13 3 3 4 0 0 2
Skills: Dodge Blow, Gossip +10%, Juggling Geese
"""


async def test_a_party_is_at_its_first_group_test_in_twelve_steps(play):
    rows = ["Name;WS;BS;S;T;Ag;Int;WP;Fel;W;FP;Skills"]
    rows += [f"{name};30;30;30;30;30;40;30;30;11;2;Perception" for name in ("Anke", "Borri", "Clara", "Dieter")]
    players = (play.anna, play.ben, play.cora, play.dirk)
    await play.gm("/campaign create name:Old World system:wfrp2e")
    await play.gm.tap(await play.gm("/char import", file=("party.csv", "\r\n".join(rows).encode())), "Save")
    choosing = play.public()[-1]
    for player, name in zip(players, ("Borri", "Anke", "Dieter", "Clara"), strict=True):
        await player.pick(choosing, name)
    card = await play.gm("/gm call perception")
    for player, face in zip(players, (10, 20, 30, 90), strict=True):
        await player.tap(card, "Roll", face)
    assert "Everyone has a character" in choosing
    assert card.roll("Borri") == Roll(die=10, target=40)
    assert card.tally == (3, 4)


async def test_a_paste_is_previewed_with_its_warnings_and_saved_only_on_save(wfrp):
    preview = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": BLOCK})
    assert preview.private
    assert "Juggling Geese" in preview.warnings
    assert "Gossip 39 (Mastery +10)" in preview
    assert (await wfrp.dirk("/test gossip")).refuses("no character")
    await wfrp.restart()
    await wfrp.dirk.tap(preview, "Save")
    assert (await wfrp.dirk("/test gossip", 1)).roll().target == 39


async def test_cancel_saves_nothing(wfrp):
    preview = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": BLOCK})
    await wfrp.dirk.tap(preview, "Cancel")
    assert "Greta" not in await wfrp.dirk("/char list")


async def test_what_could_not_be_read_comes_back_as_it_was_typed(wfrp):
    broken = BLOCK.replace("37 26", "37")
    refusal = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": broken})
    form = await wfrp.dirk.tap(refusal, "Fix it")
    assert boxes(form, "value")["text"] == broken
    assert "Greta Holz" in await wfrp.dirk.submit(form, {"text": BLOCK})


async def test_importing_again_shows_the_differences_and_keeps_pools_and_history(wfrp):
    await wfrp.anna("/test gossip", 1)
    await wfrp.anna("/char adjust wounds amount:-5")
    await wfrp.anna("/char adjust fate amount:-1")
    better = sheet("Kurt", {"Gossip": 10, "Haggle": 0}, WS=40, W=13, FP=1)
    preview = await wfrp.anna("/char import", file=("kurt.json", json.dumps(better).encode()))
    for change in ("WS 35 → 40", "Skill Gossip trained → 10", "Skill Haggle added", "Skill Dodge Blow removed"):
        assert change in preview
    await wfrp.anna.tap(preview, "Save")
    shown = await wfrp.anna("/char show")
    assert shown.pools["Wounds"] == (7, 13)
    assert shown.pools["Fate"] == 1
    assert Roll(skill="Gossip", success=True) in (await wfrp.anna("/log show character:Kurt")).logged


async def test_nobody_imports_over_or_edits_anothers_character(wfrp):
    assert (await wfrp.ben("/char import", file=("kurt.json", json.dumps(KURT).encode()))).refuses("is taken")
    for line in ("/char edit what:WS value:99 as:Kurt", "/char adjust xp amount:+1 as:Kurt", "/char delete name:Kurt"):
        assert (await wfrp.ben(line)).refuses("not your character")
    assert (await wfrp.ben("/char use Kurt")).refuses("another player's character")
    assert (await wfrp.ben("/npc import")).refuses(GM_ONLY)
    assert (await wfrp.ben("/char import player:@dirk")).refuses(GM_ONLY)


async def test_a_gm_imports_for_a_player(wfrp):
    await wfrp.gm.brings(sheet("Odo"), "/char import player:@dirk")
    assert (await wfrp.dirk("/test swim", 1)).roll().who == "Odo"


async def test_export_then_import_gives_the_same_sheet(wfrp):
    await wfrp.anna("/char edit what:weapons value:Hand Weapon (Sword), Shield")
    await wfrp.anna("/char skill Goose Herding stat:fel level:10")
    await wfrp.anna("/char talent Luck")
    [(name, data)] = (await (await wfrp.anna("/char export")).files()).items()
    assert "Nothing has changed" in await wfrp.anna("/char import", file=(name, data))
    elsewhere = wfrp.guild.create_text_channel("elsewhere")
    await wfrp.anna.at(elsewhere).brings(json.loads(data))
    assert (await wfrp.anna.at(elsewhere)("/char show")).text == (await wfrp.anna("/char show")).text


async def test_an_oversized_file_or_the_other_games_sheet_is_refused(wfrp):
    assert (await wfrp.anna("/char import", file=("big.txt", b"x" * 2_000_000))).refuses("1 MB")
    joe = {"format": 1, "system": "chaos", "name": "Joe", "stats": {"Agility": 5}}
    assert (await wfrp.anna("/char import", file=("joe.json", json.dumps(joe).encode()))).refuses("Chaos Fantasy")


async def test_a_starting_character_is_rolled(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:dwarf name:Borri")
    assert "Dwarfcraft" in preview
    await wfrp.dirk.tap(preview, "Save")
    assert "Borri" in await wfrp.dirk("/test khazalid")
    assert (await wfrp.dirk("/char create race:elf name:borri")).refuses("is taken")


@pytest.mark.parametrize("system", ["wfrp2e", "chaos"])
async def test_the_form_takes_its_own_examples(play, system):
    await play.gm(f"/campaign settings system:{system}")
    form = await play.anna("/char create")
    preview = await play.anna.submit(form, boxes(form, "placeholder"))
    assert "Saved" in await play.anna.tap(preview, "Save")


async def test_a_preview_kept_from_before_cannot_change_what_has_been_given_away(wfrp):
    form = await wfrp.anna("/char edit")
    preview = await wfrp.anna.submit(form, {"text": BLOCK})
    await wfrp.gm("/char give @dirk name:Kurt")
    assert (await wfrp.anna.tap(preview, "Save")).refuses("not your character any more")
