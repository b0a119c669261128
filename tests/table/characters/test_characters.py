"""Keeping characters: edits, pools, lists and deletion."""

import pytest

from tests.table.play import boxes
from tests.table.sheets import wfrp as sheet


async def test_every_change_is_logged_with_before_and_after_and_can_be_undone(wfrp):
    assert (await wfrp.anna("/char edit what:weapon skill value:45")).changes == [("Kurt", "WS", 35, 45)]
    assert "Skill Dodge Blow 10 → 20" in await wfrp.anna("/char skill", name="dodge level:20")
    assert "Skill Gossip removed" in await wfrp.anna("/char skill gossip remove:true")
    assert "By anna." in await wfrp.gm("/log show")
    await wfrp.gm("/gm undo", action=(await wfrp.gm.suggest("gm undo", "action", "gossip")).popitem()[1])
    assert (await wfrp.anna("/char show")).skill("Gossip") == 33


async def test_the_whole_sheet_is_edited_as_text(wfrp):
    form = await wfrp.anna("/char edit")
    text = boxes(form, "value")["text"]
    preview = await wfrp.anna.submit(form, {"text": text.replace("Kurt", "Karl").replace("35", "36")})
    assert "Name Kurt → Karl\nWS 35 → 36" in preview
    await wfrp.anna.tap(preview, "Save")
    assert "Kurt" not in await wfrp.anna("/char list")


async def test_adjust_adds_takes_and_sets(wfrp):
    for what, amount, change in [
        ("wounds", "-20", ("Kurt", "Wounds", 12, 0)),
        ("wounds", "+4", ("Kurt", "Wounds", 0, 4)),
        ("wounds", "+40", ("Kurt", "Wounds", 4, 12)),
        ("insanity", "=3", ("Kurt", "Insanity", 0, 3)),
    ]:
        assert (await wfrp.anna("/char adjust", what=what, amount=amount)).changes == [change]
    for what, amount, cause in [
        ("xp", "-1", "cannot go below 0"),
        ("xp", "5", "does not say which"),
        ("ki", "+1", "is not one of Wounds, Fortune, Fate, Insanity, XP or Money"),
    ]:
        assert (await wfrp.anna("/char adjust", what=what, amount=amount)).refuses(cause)


async def test_the_gm_awards_the_party(wfrp):
    card = await wfrp.gm("/gm xp 100 reason:The mutants")
    assert card.changes == [(name, "XP", 0, 100) for name in ("Kurt", "Hilda", "Rurik")]
    await wfrp.gm("/gm undo")
    assert await wfrp.cora.pool("XP") == 0


async def test_deleting_asks_first_and_its_owner_can_undo_it(wfrp):
    await wfrp.anna("/char adjust wounds amount:-5")
    asked = await wfrp.anna("/char delete")
    assert "Kurt" in await wfrp.anna("/char list")
    await wfrp.anna.tap(asked, "Delete")
    assert (await wfrp.anna("/test swim")).refuses("no character")
    await wfrp.anna.tap(asked, "Undo")
    assert await wfrp.anna.pool("Wounds") == (7, 12)


async def test_a_long_sheet_and_a_long_cast_are_paged(wfrp):
    skills = {f"Academic Knowledge (Lore of the {a}{b} Marches)": 10 for a in "ABCDEFGHIJKL" for b in "abcdefghij"}
    await wfrp.dirk.brings(sheet("Sage", skills))
    card, seen = await wfrp.dirk("/char show"), ""
    while any(label.startswith("Next") for label in card.enabled):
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
