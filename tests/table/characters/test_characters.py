"""Bringing characters in, and keeping them."""

import json

import pytest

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
    assert "Borri: 10 against 40" in card
    assert "3 of 4 succeeded." in card


async def test_a_paste_is_previewed_with_its_warnings_and_saved_only_on_save(wfrp):
    preview = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": BLOCK})
    assert preview.private
    assert "Juggling Geese" in preview.embed.fields[0].value
    assert "Gossip 39 (Mastery +10)" in preview
    assert "no character" in await wfrp.dirk("/test gossip")
    await wfrp.restart()
    await wfrp.dirk.tap(preview, "Save")
    assert "against 39" in await wfrp.dirk("/test gossip", 1)


async def test_cancel_saves_nothing(wfrp):
    preview = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": BLOCK})
    await wfrp.dirk.tap(preview, "Cancel")
    assert "Greta" not in await wfrp.dirk("/char list")


async def test_what_could_not_be_read_comes_back_as_it_was_typed(wfrp):
    broken = BLOCK.replace("37 26", "37")
    refusal = await wfrp.dirk.submit(await wfrp.dirk("/char import"), {"text": broken})
    form = await wfrp.dirk.tap(refusal, "Fix it")
    assert form.modal["components"][0]["component"]["value"] == broken
    assert "Greta Holz" in await wfrp.dirk.submit(form, {"text": BLOCK})


async def test_importing_again_shows_the_differences_and_keeps_pools_and_history(wfrp):
    await wfrp.anna("/test gossip", 1)
    await wfrp.anna("/char adjust wounds amount:-5")
    await wfrp.anna("/char adjust fate amount:-1")
    better = sheet("Kurt", {"Gossip": 10, "Haggle": 0}, WS=40, W=13)
    preview = await wfrp.anna("/char import", file=("kurt.json", json.dumps(better).encode()))
    for change in ("WS 35 → 40", "Skill Gossip trained → 10", "Skill Haggle added", "Skill Dodge Blow removed"):
        assert change in preview
    await wfrp.anna.tap(preview, "Save")
    shown = await wfrp.anna("/char show")
    assert "Wounds 7/13" in shown
    assert "Fate 1" in shown
    assert "Gossip: Success" in await wfrp.anna("/log show character:Kurt")


async def test_nobody_imports_over_or_edits_anothers_character(wfrp):
    assert "is taken" in await wfrp.ben("/char import", file=("kurt.json", json.dumps(KURT).encode()))
    for line in ("/char edit what:WS value:99 as:Kurt", "/char adjust xp amount:+1 as:Kurt", "/char delete name:Kurt"):
        assert "not your character" in await wfrp.ben(line)
    assert "another player's character" in await wfrp.ben("/char use Kurt")
    assert "Only a GM" in await wfrp.ben("/npc import")
    assert "Only a GM" in await wfrp.ben("/char import player:@dirk")


async def test_a_gm_imports_for_a_player(wfrp):
    await wfrp.gm.brings(sheet("Odo"), "/char import player:@dirk")
    assert "Odo" in await wfrp.dirk("/test swim", 1)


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
    assert "1 MB" in await wfrp.anna("/char import", file=("big.txt", b"x" * 2_000_000))
    joe = {"format": 1, "system": "chaos", "name": "Joe", "stats": {"Agility": 5}}
    assert "Chaos Fantasy" in await wfrp.anna("/char import", file=("joe.json", json.dumps(joe).encode()))


async def test_a_starting_character_is_rolled(wfrp):
    wfrp.dice.then_anything(seed=1)
    preview = await wfrp.dirk("/char create race:dwarf name:Borri")
    assert "Dwarfcraft" in preview
    await wfrp.dirk.tap(preview, "Save")
    assert "Borri" in await wfrp.dirk("/test khazalid")
    assert "is taken" in await wfrp.dirk("/char create race:elf name:borri")


@pytest.mark.parametrize("system", ["wfrp2e", "chaos"])
async def test_the_form_takes_its_own_examples(play, system):
    await play.gm(f"/campaign settings system:{system}")
    form = await play.anna("/char create")
    boxes = [label["component"] for label in form.modal["components"]]
    preview = await play.anna.submit(form, {box["custom_id"]: box["placeholder"] for box in boxes})
    assert "Saved" in await play.anna.tap(preview, "Save")


async def test_every_change_is_logged_with_before_and_after_and_can_be_undone(wfrp):
    assert "Kurt was edited: WS 35 → 45." in await wfrp.anna("/char edit what:weapon skill value:45")
    assert "Skill Dodge Blow 10 → 20" in await wfrp.anna("/char skill", name="dodge level:20")
    assert "Skill Gossip removed" in await wfrp.anna("/char skill gossip remove:true")
    assert "By anna." in await wfrp.gm("/log show")
    await wfrp.gm("/gm undo", action=(await wfrp.gm.suggest("gm undo", "action", "gossip")).popitem()[1])
    assert "Gossip 33" in await wfrp.anna("/char show")


async def test_the_whole_sheet_is_edited_as_text(wfrp):
    form = await wfrp.anna("/char edit")
    text = form.modal["components"][0]["component"]["value"]
    preview = await wfrp.anna.submit(form, {"text": text.replace("Kurt", "Karl").replace("35", "36")})
    assert "Name Kurt → Karl\nWS 35 → 36" in preview
    await wfrp.anna.tap(preview, "Save")
    assert "Kurt" not in await wfrp.anna("/char list")


async def test_adjust_adds_takes_and_sets(wfrp):
    for what, amount, expected in [
        ("wounds", "-20", "Kurt: Wounds 12 → 0."),
        ("wounds", "+4", "Kurt: Wounds 0 → 4."),
        ("wounds", "+40", "Kurt: Wounds 4 → 12."),
        ("insanity", "=3", "Kurt: Insanity 0 → 3."),
        ("xp", "-1", "cannot go below 0"),
        ("xp", "5", "does not say which"),
        ("ki", "+1", "is not one of Wounds, Fortune, Fate, Insanity or XP"),
    ]:
        assert expected in await wfrp.anna("/char adjust", what=what, amount=amount)


async def test_the_gm_awards_the_party(wfrp):
    card = await wfrp.gm("/gm xp 100 reason:The mutants")
    assert card.text.count("XP 0 → 100") == 3
    await wfrp.gm("/gm undo")
    assert "XP 0" in await wfrp.cora("/char show")


async def test_deleting_asks_first_and_its_owner_can_undo_it(wfrp):
    await wfrp.anna("/char adjust wounds amount:-5")
    asked = await wfrp.anna("/char delete")
    assert "Kurt" in await wfrp.anna("/char list")
    await wfrp.anna.tap(asked, "Delete")
    assert "no character" in await wfrp.anna("/test swim")
    await wfrp.anna.tap(asked, "Undo")
    assert "Wounds 7/12" in await wfrp.anna("/char show")


async def test_a_long_sheet_and_a_long_cast_are_paged(wfrp):
    skills = {f"Academic Knowledge (Lore of the {a}{b} Marches)": 10 for a in "ABCDEFGHIJKL" for b in "abcdefghij"}
    await wfrp.dirk.brings(sheet("Sage", skills))
    card, seen = await wfrp.dirk("/char show"), ""
    while not card.controls[-1]["disabled"]:
        seen += card.text
        await wfrp.dirk.tap(card, "Next")
    assert (seen + card.text).count("Academic Knowledge") == 120

    await wfrp.gm.brings([sheet(f"Extra {number:03}") for number in range(60)], "/npc import")
    card = await wfrp.gm("/npc list")
    await wfrp.gm.tap(card, "Next")
    await wfrp.gm.tap(card, "Next")
    assert "Extra 059" in card


@pytest.mark.parametrize(
    "name", ["D'Arcy", "D’Arcy", "Żegota 🎲", "🐸", "**Bold**_x_", "@everyone", "<@1> [a](b)", "# 1, too"]
)
async def test_any_name_works_stays_text_and_pings_nobody(wfrp, name):
    await wfrp.dirk.brings(sheet(name))
    assert name in (await wfrp.gm.suggest("gm call", "who", name[:2])).values()
    card = await wfrp.gm("/gm call swim", who=name.replace("’", "'"))
    await wfrp.dirk.tap(card, "Roll", 1)
    contest = await wfrp.anna("/oppose strength", against=name)
    for shown in (card, contest, await wfrp.anna("/char list"), await wfrp.anna("/log show")):
        assert name in shown
        assert not shown.handle.message.mention_everyone
        assert "@everyone" not in shown.markdown.replace("\\@everyone", "")
        assert "<@1>" not in shown.markdown.replace("\\<@1>", "")


async def test_a_preview_kept_from_before_cannot_change_what_has_been_given_away(wfrp):
    form = await wfrp.anna("/char edit")
    preview = await wfrp.anna.submit(form, {"text": BLOCK})
    await wfrp.gm("/char give @dirk name:Kurt")
    assert "not your character any more" in await wfrp.anna.tap(preview, "Save")
