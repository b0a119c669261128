"""Save does what its preview said, and nothing else."""

import json

import pytest

from bot.table.characters import keeping
from tests.table.play import boxes
from tests.table.sheets import JOE, KURT
from tests.table.sheets import wfrp as sheet


def file(data):
    return "sheet.json", json.dumps(data).encode()


async def edited(person, old, new, command="/char edit"):
    form = await person(command)
    text = boxes(form, "value")["text"]
    assert old in text
    return await person.submit(form, {"text": text.replace(old, new)})


async def exported(person):
    [data] = (await (await person("/char export")).files()).values()
    return json.loads(data)


@pytest.mark.parametrize(("pool", "number", "amount", "now"), [("Fate", "FP", "-1", 1), ("Insanity", "IP", "+2", 2)])
async def test_a_number_that_changed_in_play_is_set_by_an_import(wfrp, pool, number, amount, now):
    await wfrp.anna(f"/char adjust what:{pool} amount:{amount}")
    for value in (KURT["profile"][number], 5):
        preview = await wfrp.anna("/char import", file=file(KURT | {"profile": KURT["profile"] | {number: value}}))
        assert f"{number} {now} → {value}" in preview
        await wfrp.anna.tap(preview, "Save")
        assert await wfrp.anna.pool(pool) == (now := value)


async def test_the_edit_form_shows_fate_as_it_is_and_can_set_it(wfrp):
    await wfrp.anna("/char adjust what:Fate amount:+5")
    await wfrp.anna.tap(await edited(wfrp.anna, "7", "2"), "Save")
    assert await wfrp.anna.pool("Fate") == 2


async def test_what_happens_between_preview_and_save_stays(wfrp):
    preview = await edited(wfrp.anna, "35", "45")
    await wfrp.anna("/char skill gamble")
    await wfrp.anna("/char adjust what:Fate amount:-1")
    await wfrp.gm("/gm xp 100")
    await wfrp.anna.tap(preview, "Save")
    kurt = await exported(wfrp.anna)
    assert (kurt["profile"]["WS"], kurt["profile"]["FP"], "Gamble" in kurt["skills"]) == (45, 1, True)
    assert await wfrp.anna.pool("XP") == 100


async def test_xp_is_exported_and_survives_a_sheet_that_lacks_it(wfrp):
    await wfrp.gm("/gm xp 150")
    await wfrp.anna.brings(sheet("Kurt", WS=40))
    assert await wfrp.anna.pool("XP") == 150
    await wfrp.dirk.brings(await exported(wfrp.anna) | {"name": "Twin"})
    assert await wfrp.dirk.pool("XP") == 150


async def test_an_npc_deleted_after_its_preview_stays_deleted_until_that_is_undone(wfrp):
    await wfrp.gm("/npc add Spy WS 31")
    preview = await edited(wfrp.gm, "31", "41", "/char edit as:Spy")
    deleted = await wfrp.gm.tap(await wfrp.gm("/npc delete Spy"), "Delete")
    assert (await wfrp.gm.tap(preview, "Save")).refuses("has been deleted")
    assert "Spy" not in await wfrp.anna("/char list")
    await wfrp.gm.tap(deleted, "Undo")
    await wfrp.gm.tap(preview, "Save")
    assert "An NPC" in (shown := await wfrp.gm("/char show Spy"))
    assert "WS 41" in shown


async def test_a_new_sheet_never_overwrites_one_that_took_its_name_since(wfrp):
    preview = await wfrp.gm("/char import", file=file(sheet("Otto", WS=50)))
    await wfrp.dirk.brings(sheet("Otto"))
    assert (await wfrp.gm.tap(preview, "Save")).refuses("Otto")
    assert (await exported(wfrp.dirk))["profile"]["WS"] == 35


async def test_an_import_for_one_player_never_replaces_anothers_sheet(wfrp):
    kurt = file(sheet("Kurt", WS=50))
    assert (await wfrp.gm("/char import player:@dirk", file=kurt)).refuses("not that player's")
    preview = await wfrp.gm("/char import", file=kurt)
    assert "Kurt, played by anna" in preview
    await wfrp.anna("/char give player:@ben")
    assert (await wfrp.gm.tap(preview, "Save")).refuses("changed hands")


async def test_a_preview_shows_fate_insanity_and_ki_bonus(wfrp):
    preview = await wfrp.dirk("/char import", file=file(sheet("Otto", FP=3, IP=4)))
    assert "Fate 3" in preview
    assert "Insanity 4" in preview
    await wfrp.gm("/campaign create name:The Dig system:chaos")
    assert "Ki Bonus 2" in await wfrp.dirk("/char import", file=file(JOE | {"stats": JOE["stats"] | {"Ki Bonus": 2}}))


async def test_an_unknown_weapon_is_given_its_kind_in_the_preview(wfrp):
    beetles = [sheet(name, more={"weapons": ["Mandibles"]}) for name in ("Beetle", "Queen")]
    preview = await wfrp.gm("/npc import", file=file(beetles))
    assert preview.text.count("⚠️") == 2
    await wfrp.gm.pick(preview, "Hand Weapon")
    assert ("⚠️" in preview, preview.menus) == (False, [])
    await wfrp.gm.tap(preview, "Save")
    await wfrp.anna("/char defence order:take")
    blow = await wfrp.gm("/attack target:Kurt as:Queen", 20, 5)
    assert (blow.wounds.taken, "Mandibles" in blow) == (5, True)


async def test_trappings_are_added_to(wfrp):
    await wfrp.anna("/char edit what:trappings value:Rope")
    await wfrp.anna("/char edit what:trappings value:+Lantern")
    assert (await exported(wfrp.anna))["trappings"] == "Rope, Lantern"


async def test_a_renamed_character_is_counted_once_in_the_recap(wfrp):
    await wfrp.gm("/session start")
    await wfrp.gm("/gm xp 100 who:Kurt")
    await wfrp.anna("/char edit what:name value:Conrad")
    await wfrp.gm("/gm xp 50 who:Conrad")
    assert "XP awarded: Conrad 150" in await wfrp.gm("/session end")


async def test_deleting_a_players_character_says_that_it_is_one(wfrp):
    assert "Kurt is a player's character, played by anna" in await wfrp.gm("/npc delete Kurt")


@pytest.mark.parametrize("slip", [False, True])
async def test_what_happens_while_the_edit_form_is_open_stays(wfrp, slip):
    await wfrp.gm("/gm xp 100")
    form = await wfrp.anna("/char edit")
    text = boxes(form, "value")["text"].replace("WS 35", "WS 45")
    await wfrp.gm("/gm xp 50")
    await wfrp.gm("/char adjust what:Fate amount:-1 as:Kurt")
    await wfrp.gm("/char skill name:Gamble as:Kurt")
    if slip:
        refused = await wfrp.anna.submit(form, {"text": text.replace("WS 45", "WS 4500")})
        await wfrp.restart()
        form = await wfrp.anna.tap(refused, "Fix it")
    await wfrp.anna.tap(await wfrp.anna.submit(form, {"text": text}), "Save")
    kurt = await exported(wfrp.anna)
    assert (kurt["profile"]["WS"], kurt["profile"]["FP"], kurt["xp"], "Gamble" in kurt["skills"]) == (45, 1, 150, True)


async def test_save_never_drops_trappings_that_were_added_since_the_preview(wfrp):
    await wfrp.anna("/char edit what:trappings value:Rope")
    preview = await edited(wfrp.anna, "Rope", "Rope, Oil")
    await wfrp.gm("/char edit what:trappings value:+Lantern as:Kurt")
    assert (await wfrp.anna.tap(preview, "Save")).refuses("has changed since")
    assert (await exported(wfrp.anna))["trappings"] == "Rope, Lantern"


async def test_a_plus_never_wipes_out_notes_or_money(wfrp):
    for what, value in (("notes", "+Owes Ben"), ("notes", "+Hates elves"), ("money", "5 gc")):
        await wfrp.anna("/char edit", what=what, value=value)
    assert (await wfrp.anna("/char edit what:money value:+3 gc")).refuses("looks like a change")
    kurt = await exported(wfrp.anna)
    assert (kurt["notes"], kurt["money"]) == ("Owes Ben\nHates elves", "5 gc")


async def test_adding_a_helmet_leaves_the_points_stated_for_the_rest(wfrp):
    await wfrp.gm("/npc add Orc WS 35 W 12 AP 1")
    await wfrp.gm("/char edit what:armour value:+Helmet as:Orc")
    assert "Head 2 Arms 1 Body 1 Legs 1" in " ".join((await wfrp.gm("/char show Orc")).text.split())


@pytest.mark.parametrize(("fate", "left"), [(4, 3), (0, 0)])
async def test_editing_fate_does_not_betray_fortune_spent_in_secret(wfrp, fate, left):
    await wfrp.anna.tap(await wfrp.anna("/test gossip secret:true", 99), "Fortune: reroll", 98)
    await wfrp.anna(f"/char edit what:Fate value:{fate}")
    assert await wfrp.ben.pool("Fortune", "Kurt") == (fate, fate)
    assert await wfrp.anna.pool("Fortune") == (left, fate)


@pytest.mark.parametrize(("healed", "wounds"), [(3, 13), (2, 11)])
async def test_hardy_gives_its_wound_to_one_who_has_healed_fully(wfrp, healed, wounds):
    await wfrp.anna("/char adjust what:Wounds amount:-3")
    await wfrp.anna(f"/char adjust what:Wounds amount:+{healed}")
    await wfrp.anna("/char talent Hardy")
    assert await wfrp.anna.pool("Wounds") == (wounds, 13)


async def test_save_never_drops_xp_that_was_awarded_since_the_preview(wfrp):
    await wfrp.gm("/gm xp 100")
    preview = await edited(wfrp.anna, "XP: 100", "XP: 0")
    await wfrp.gm("/gm xp 50")
    assert (await wfrp.anna.tap(preview, "Save")).refuses("has changed since")
    assert await wfrp.anna.pool("XP") == 150


async def test_save_never_lowers_a_skill_that_was_raised_since_the_preview(chaos):
    preview = await chaos.anna("/char import", file=file(JOE | {"skills": JOE["skills"] | {"Stealth": {"level": 4}}}))
    await chaos.anna("/char skill Stealth 6")
    assert (await chaos.anna.tap(preview, "Save")).refuses("has changed since")
    assert (await exported(chaos.anna))["skills"]["Stealth"]["level"] == 6


async def test_a_weapon_that_is_given_its_kind_is_listed_once(wfrp):
    weapons = {"weapons": ["Mandibles", "Mandibles (Hand Weapon)"]}
    preview = await wfrp.anna("/char import", file=file(KURT | weapons))
    await wfrp.anna.pick(preview, "Hand Weapon")
    await wfrp.anna.tap(preview, "Save")
    assert (await exported(wfrp.anna))["weapons"] == ["Mandibles (Hand Weapon)"]


async def test_a_player_who_was_handed_too_many_characters_can_still_edit_them(wfrp, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_PER_PLAYER", 1)
    await wfrp.ben("/char give player:@anna")
    await wfrp.anna.tap(await edited(wfrp.anna, "WS 35", "WS 45"), "Save")
    assert (await exported(wfrp.anna))["profile"]["WS"] == 45
    assert (await wfrp.anna("/char import", file=file(sheet("Otto")))).refuses("Delete some first")


async def test_a_preview_says_whom_a_player_will_roll_as(wfrp):
    preview = await wfrp.gm("/char import player:@anna", file=file(sheet("Otto")))
    assert "anna will roll as Otto instead of Kurt" in preview
    await wfrp.gm.tap(preview, "Save")
    preview = await wfrp.anna("/char import", file=file([sheet("Udo"), sheet("Vera"), KURT]))
    assert "anna will roll as Vera instead of Otto" in preview
    await wfrp.anna.tap(preview, "Save")
    assert (await exported(wfrp.anna))["name"] == "Vera"
    assert "will roll as" not in await wfrp.anna("/char import", file=file(KURT))


async def test_a_preview_tells_an_npc_from_a_copy_in_a_fight(wfrp):
    preview = await wfrp.gm("/npc import", file=file(sheet("Orc")))
    assert "A new NPC." in preview
    await wfrp.gm.tap(preview, "Save")
    wfrp.dice.then_anything(5)
    await wfrp.gm("/fight start order:Kurt")
    await wfrp.gm("/fight add Orc count:2")
    assert "Orc 1, a copy that leaves with its fight" in await wfrp.gm("/npc import", file=file(sheet("Orc 1", WS=50)))


async def test_a_preview_shows_the_mastery_of_a_skill_that_cannot_be_rolled_yet(wfrp):
    form = await wfrp.gm("/npc import")
    assert "Dodge Blow (10)" in await wfrp.gm.submit(form, {"text": "Orc WS 35 W 12 Dodge Blow +10"})


async def test_a_form_that_was_open_during_an_erasure_keeps_no_copy_of_the_sheet(wfrp):
    form = await wfrp.gm("/char edit as:Kurt")
    asked = await wfrp.anna.tap(await wfrp.anna("/privacy"), "Erase")
    await wfrp.anna.tap(asked, asked.buttons[0])
    refused = await wfrp.gm.submit(form, boxes(form, "value"))
    assert refused.refuses("has been deleted")
    assert refused.buttons == []


async def test_a_form_that_was_open_during_a_deletion_can_be_taken_up_after_an_undo(wfrp):
    form = await wfrp.gm("/char edit as:Kurt")
    deleted = await wfrp.anna.tap(await wfrp.anna("/char delete"), "Delete")
    refused = await wfrp.gm.submit(form, {"text": boxes(form, "value")["text"].replace("WS 35", "WS 45")})
    await wfrp.anna.tap(deleted, "Undo")
    form = await wfrp.gm.tap(refused, "Fix it")
    await wfrp.gm.tap(await wfrp.gm.submit(form, boxes(form, "value")), "Save")
    assert (await exported(wfrp.anna))["profile"]["WS"] == 45


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("/char skill hagle", "“hagle” was read as Haggle"),
        ("/char skill Swim, Trade (Smiht)", "“Trade (Smiht)” was read as Trade (Smith)"),
        ("/char talent Night Vison", "“Night Vison” was read as Night Vision"),
        ("/char edit what:weapons value:+Halbard", "“Halbard” was read as Halberd"),
    ],
)
async def test_an_edit_says_what_it_guessed(wfrp, command, warning):
    assert warning in await wfrp.anna(command)


async def test_an_edit_that_spells_its_skills_has_no_warning(wfrp):
    assert "was read as" not in await wfrp.anna("/char skill haggle, pływanie, trade (smith), Trade (Glassblower)")


async def test_save_does_not_take_a_talents_wound_for_the_one_in_the_preview(wfrp):
    preview = await edited(wfrp.anna, "W 12", "W 13")
    await wfrp.anna("/char talent Hardy")
    assert (await wfrp.anna.tap(preview, "Save")).refuses("has changed since")


async def test_a_career_that_is_written_over_is_remembered(wfrp):
    async def progress():
        [data] = (await (await wfrp.anna("/char export")).files()).values()
        return json.loads(data).get("progress", {})

    await wfrp.anna.brings(KURT | {"career": "Soldier", "progress": {"taken": {}, "learnt": ["Gossip"]}})
    await wfrp.anna("/char edit what:career value:Sergeant")
    assert ((await progress())["former"], (await progress()).get("learnt", [])) == (["Soldier"], [])
    await wfrp.anna("/char edit what:career value:soldier")
    assert not (await progress()).get("former")
    await wfrp.anna.brings(KURT | {"career": "Veteran"})
    await wfrp.anna("/char edit what:career value:Veteran of Nuln")
    assert (await progress())["former"] == ["Soldier"]
