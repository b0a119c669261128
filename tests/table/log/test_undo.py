"""/gm undo: what it takes back, what stands in its way, and when it asks first."""

from sqlalchemy import select

from bot.storage.schema import actions
from tests.table.facts import GM_ONLY, Roll
from tests.table.sheets import wfrp as sheet


async def test_undo_walks_back_one_action_at_a_time(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna.tap(card, "Fortune", 5)
    assert (await wfrp.anna("/gm undo")).refuses(GM_ONLY)
    said = await wfrp.gm("/gm undo")
    assert said.text == "Undone for Kurt: the Gossip reroll. Kurt: Fortune 1 → 2."
    assert not said.private
    assert card.roll().die == 90
    assert await wfrp.anna.pool("Fortune") == (2, 2)
    await wfrp.gm("/gm undo")
    assert card.undone
    assert card.buttons == []


async def test_undo_names_what_stands_in_the_way(wfrp):
    await wfrp.anna("/char adjust fortune amount:-1")
    await wfrp.ben("/char adjust wounds amount:-1")
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 5)
    offered = await wfrp.gm.suggest("gm undo", "action")
    refusal = await wfrp.gm("/gm undo", action=offered["Kurt: Fortune 2 → 1."])
    assert refusal.refuses("stands in the way", "Kurt, Gossip", "Fortune reroll")
    await wfrp.gm("/gm undo", action=offered["Hilda: Wounds 12 → 11."])
    assert await wfrp.ben.pool("Wounds") == (12, 12)
    assert (await wfrp.gm("/gm undo", action=offered["Hilda: Wounds 12 → 11."])).refuses("undone already")
    assert await wfrp.anna.suggest("gm undo", "action") == {}


async def test_undoing_a_tap_opens_the_seat_again(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt")
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.gm("/gm undo")
    assert card.waiting_for == ["Kurt"]
    await wfrp.anna.tap(card, "Roll", 1)
    assert card.roll("Kurt") == Roll(die=1, target=17)


async def test_undo_gives_back_ki_and_the_next_difficulty(chaos):
    await chaos.gm("/gm difficulty -1 lasts:next")
    await chaos.anna("/test stealth stat:agility ki:2", 1)
    await chaos.gm("/gm undo")
    assert await chaos.anna.pool("Ki") == (5, 5)
    assert (await chaos.anna("/test stealth stat:agility")).roll().terms["Tricky"] == -1


async def test_undoing_one_players_roll_keeps_what_another_has_picked(wfrp):
    card = await wfrp.gm("/gm call sneak")
    await wfrp.anna.tap(card, "Roll", 1)
    await wfrp.ben.pick(card, "Alley Cat")
    await wfrp.gm("/gm undo")
    assert card.targets == {"Kurt": 16, "Hilda": 51, "Rurik": 16}


async def test_it_does_not_pass_over_a_session_to_delete_a_character(wfrp):
    await wfrp.gm("/session start")
    asked = await wfrp.gm("/gm undo")
    assert asked.private
    assert "cannot be undone: Session 1 began" in asked
    assert "removes Rurik (played by cora)" in asked
    await wfrp.gm.tap(asked, "Cancel")
    assert "Rurik" in await wfrp.gm("/char list")

    await wfrp.gm.tap(await wfrp.gm("/gm undo"), "Undo, and remove Rurik")
    assert "Rurik" not in await wfrp.gm("/char list")
    assert "Undone for Rurik" in wfrp.public()[-1]


async def test_the_answer_takes_back_what_was_asked_about_and_nothing_later(wfrp):
    roll = await wfrp.anna("/test gossip", 10)
    await wfrp.gm("/campaign settings physical_dice:true")
    asked = await wfrp.gm("/gm undo")
    later = await wfrp.ben("/test gossip", 10)
    await wfrp.gm.tap(asked, "Undo that")
    assert (roll.undone, later.undone) == (True, False)


async def test_a_picked_action_asks_too_before_it_removes_a_character(wfrp):
    await wfrp.dirk.brings(sheet("Odo"))
    [action] = (await wfrp.gm.suggest("gm undo", "action", "odo")).values()
    assert "removes Odo" in await wfrp.gm("/gm undo", action=action)
    assert "Odo" in await wfrp.gm("/char list")


async def test_it_does_not_pass_over_a_test_that_waits_for_its_die(chaos):
    await chaos.ben("/test agility ki:0", 4)
    await chaos.anna("/test stealth")
    assert "Stealth by Joe, has no die to take back" in await chaos.gm("/gm undo")


async def test_with_only_a_session_behind_it_says_so(play):
    await play.gm("/session start")
    assert (await play.gm("/gm undo")).refuses("the start or end of a session, cannot be undone")


async def test_what_an_action_changed_is_kept_only_while_undo_can_reach_it(wfrp, monkeypatch):
    async def kept():
        found = await wfrp.bot.tables.store.query(select(actions.c.id).where(actions.c.changes.is_not(None)))
        return {f"{row.id:x}" for row in found}

    for module in ("core.history", "log.undo"):
        monkeypatch.setattr(f"bot.table.{module}.REACH", 3)
    monkeypatch.setattr("bot.table.core.quota.SAVED_EVERY", 1)
    for _ in range(5):
        await wfrp.anna("/char adjust wounds amount:-1")
    latest = list((await wfrp.gm.suggest("gm undo", "action")).values())
    assert await kept() == set(latest[:3])

    for wounds in (8, 9, 10):
        await wfrp.gm("/gm undo")
        assert await wfrp.anna.pool("Wounds") == (wounds, 12)
    assert await kept() == set()
    assert (await wfrp.gm("/gm undo")).refuses("too long ago")
    assert await wfrp.anna.pool("Wounds") == (10, 12)
