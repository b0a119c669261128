"""/session."""

from bot.storage import log
from tests.table.facts import Roll


async def test_only_a_gm_starts_and_ends_and_only_in_turn(wfrp):
    assert (await wfrp.anna("/session start")).refuses("Only a GM can start a session")
    assert (await wfrp.gm("/session end")).refuses("No session is running")
    await wfrp.gm("/session start")
    await wfrp.restart()
    assert (await wfrp.gm("/session start")).refuses("Session 1 is still running")
    assert (await wfrp.anna("/session end")).refuses("Only a GM can end a session")
    assert (await wfrp.gm("/session end")).text == "Session 1 has ended\nLength: under a minute\nTests: none"


async def test_a_recap_is_posted_at_the_end_and_again_next_time(wfrp):
    await wfrp.anna("/test gossip diff:very easy", 1)
    await wfrp.gm("/session start title:The *Ferry*")
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 100), "Fortune", 30)
    await wfrp.ben("/test perception", 80)
    contest = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(contest, "Roll: Kurt")
    await wfrp.cora.tap(contest, "Roll: Rurik", 40, 2)
    await wfrp.gm("/gm xp 50")
    await wfrp.gm("/gm xp 9999 who:Hilda")
    await wfrp.ben("/log note The ferryman lied.")
    await wfrp.anna("/char adjust what:wounds amount:-3")
    await wfrp.restart(after=3 * 3600 + 65)
    recap = [
        "Length: 3 hours, 1 minute",
        "Tests: 4 (2 passed, 2 failed)",
        "Best roll: Rurik, Gossip: Success, 3 degrees (02 against 32).",
        "Worst roll: Hilda, Perception: Failure, 3 degrees (80 against 43).",
        "Contests: 1 (Rurik won 1)",
        "Fortune spent: 1 (Kurt 1)",
        "XP awarded: Hilda 10049, Kurt 50, Rurik 50",
        "Notes",
        "📝 The ferryman lied.",
    ]
    ended = await wfrp.gm("/session end")
    assert not ended.private
    assert ended.text.splitlines() == ["Session 1 has ended: The *Ferry*", *recap]

    await wfrp.ben("/test gossip", 99)
    begun = await wfrp.gm("/session start")
    assert not begun.private
    assert begun.text.splitlines()[:13] == [
        "Session 2 begins",
        "Last time, in session 1: The *Ferry*",
        *recap,
        "The party",
        "Kurt · Wounds 9/12 · Fortune 1/2 · Fate 2 · XP 50",
    ]
    sessions = [line["session"] for line in await wfrp.anna.export() if line["kind"] == "test"]
    assert sessions == [None, 1, 1, 1, 1, 1, None]


async def test_a_result_counts_in_its_last_form_even_if_that_came_after_the_session(wfrp):
    await wfrp.gm("/session start")
    await wfrp.ben("/test perception", 1)
    await wfrp.gm("/gm undo")
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 10, 30)
    assert (await wfrp.gm("/session end")).best_roll.who == "Kurt"
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["0"], "diff": "very hard"})
    begun = await wfrp.gm("/session start")
    assert begun.tests == (1, 1)
    assert begun.best_roll.who == "Rurik"
    assert begun.worst_roll == Roll(
        who="Kurt", skill="Gossip", die=10, target=3, success=False, degrees=0, marks={"corrected"}
    )
    assert "Contests: 1 (Rurik won 1)" in begun


async def test_secrets_leave_no_trace_in_a_recap_or_the_partys_state(wfrp):
    first = await wfrp.gm("/session start")
    await wfrp.anna.tap(await wfrp.anna("/test gossip secret:true", 99), "Fortune", 1)
    await wfrp.gm("/gm call perception visibility:blind", 1, 2, 3)
    await wfrp.gm("/log note A mutant secret:true")
    await wfrp.gm("/npc add Morga WS 31 Int 30 Perception")
    await wfrp.gm("/gm xp 10 who:Morga")
    assert (await wfrp.gm("/session end")).text == "Session 1 has ended\nLength: under a minute\nTests: none"
    assert (await wfrp.gm("/session start")).text.split("The party")[1] == first.text.split("The party")[1]


async def test_a_hidden_roll_is_counted_but_not_ranked_and_its_ki_is_not_told(chaos):
    await chaos.gm("/session start")
    await chaos.anna("/test stealth stat:agility ki:2", 6)
    await chaos.gm("/gm call stealth who:Joe stat:agility visibility:hidden")
    await chaos.anna.tap(chaos.public()[-1], "Roll with 1", 1)
    ended = await chaos.gm("/session end")
    assert ended.tests == (2, 0)
    assert ended.best_roll == Roll(who="Joe", skill="Stealth", die=6, target=6, success=True, degrees=0)
    assert "Ki spent: 2 (Joe 2)" in ended


async def test_a_recap_says_where_the_rest_of_the_notes_are(wfrp):
    await wfrp.gm("/session start")
    for number in range(12):
        await wfrp.anna(f"/log note Number {number} {'and on ' * 100}")
    ended = await wfrp.gm("/session end")
    assert ("Number 1 " in ended, "Number 2 " in ended, "Number 11 " in ended) == (False, True, True)
    assert "Read its 12 notes in full with /log show kind:note session:1." in ended
    assert not await ended.files()


async def test_a_long_session_is_read_back_to_its_start_and_no_further(play, monkeypatch):
    monkeypatch.setattr(log, "_STREAMED", 10)
    await play.anna("/test 50", 1)
    await play.gm("/session start")
    for face in range(38, 63):
        await play.anna("/test 50", face)
    assert (await play.gm("/session end")).tests == (13, 12)
