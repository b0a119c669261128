"""/gm undo says what it would pass over, and asks before it removes a character."""

from tests.table.sheets import wfrp as sheet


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
    assert ("undone" in roll, "undone" in later) == (True, False)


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
    assert "the start or end of a session, cannot be undone" in await play.gm("/gm undo")
