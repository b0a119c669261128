"""/gm call, now and by post."""

from tests.table.facts import GM_ONLY, Roll

HOUR, DAY = 3600, 86400


async def test_one_card_pings_once_fills_in_and_sums_up(wfrp):
    card = await wfrp.gm("/gm call perception diff:easy note:The road")
    assert card.pings == [wfrp.anna.id, wfrp.ben.id, wfrp.cora.id]
    assert card.text.count("Easy +20") == 1
    assert list(card.targets.items()) == [("Kurt", 34), ("Hilda", 63), ("Rurik", 34)]
    await wfrp.cora.tap(card, "Roll", 90)
    await wfrp.anna.tap(card, "Roll", 4)
    assert card.waiting_for == ["Hilda"]
    assert (await wfrp.anna.tap(card, "Roll")).refuses("Kurt has rolled already")
    assert (await wfrp.dirk.tap(card, "Roll")).refuses("This card is for Kurt, Hilda and Rurik")
    assert (await wfrp.gm.tap(card, "Roll")).refuses("None of these characters is yours")
    assert (await wfrp.anna.tap(card, "GM: roll the rest")).refuses("Only a GM can open these controls")
    await wfrp.gm.tap(card, "GM: roll the rest", 63)
    assert card.roll("Kurt") == Roll(die=4, target=34, success=True, degrees=3)
    assert card.tally == (2, 3)
    assert card.offers == ["GM…"]


async def test_who_takes_names_and_mentions(wfrp):
    for who in ("kurt, Rurik", "@anna @cora", "kurt,, @cora, Kurt"):
        assert (await wfrp.gm(f"/gm call climb who:{who}")).waiting_for == ["Kurt", "Rurik"]
    assert (await wfrp.gm("/gm call climb who:Kurt, Bob")).refuses("Nobody in this campaign is called “Bob”")
    assert (await wfrp.anna("/gm call climb")).refuses(GM_ONLY)


async def test_closing_skips_the_missing(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.anna.tap(card, "Roll", 99)
    await wfrp.gm.tap(card, "GM: close")
    assert card.roll("Hilda").state == "skipped"
    assert card.offers == ["GM…"]


async def test_the_untrained_sit_out_an_advanced_skill_unless_allowed(wfrp):
    card = await wfrp.gm("/gm call follow trail")
    assert card.roll("Kurt").state == "untrained"
    assert card.waiting_for == ["Hilda"]
    await wfrp.gm.tap(card, "GM: allow")
    assert card.targets["Kurt"] == 14


async def test_a_player_claims_a_talent_on_the_card(wfrp):
    card = await wfrp.gm("/gm call sneak")
    assert (await wfrp.anna.pick(card, "Alley Cat")).refuses("has that talent")
    await wfrp.ben.pick(card, "Alley Cat")
    await wfrp.ben.tap(card, "Roll", 50)
    assert card.roll("Hilda") == Roll(die=50, target=51, success=True, degrees=0, talents=["Alley Cat"])


async def test_a_whole_call_is_the_next_roll(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next reason:Ice")
    card = await wfrp.gm("/gm call ws")
    assert card.set_by_gm == [("Hard", -20, "Ice")]
    assert card.targets == {"Kurt": 15, "Hilda": 15, "Rurik": 15}
    assert "Hard" not in await wfrp.anna("/test ws", 1)


async def test_an_extended_test_counts_attempts_and_allows_one_fortune(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt successes:3")
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.anna.tap(card, "Fortune", 20)
    await wfrp.anna.tap(card, "Roll", 80)
    assert (card.outcome, card.progress) == ("open", (2, 3, 3))
    assert "Fortune" not in card.offers
    await wfrp.anna.tap(card, "Roll", 33)
    assert (card.outcome, card.progress) == ("complete", (3, 3, 4))
    assert "Roll" not in card.offers


async def test_terror_offers_the_gm_an_insanity_point_which_fortune_takes_back(wfrp):
    card = await wfrp.gm("/gm call terror who:Kurt, Hilda")
    await wfrp.anna.tap(card, "Roll", 31)
    await wfrp.ben.tap(card, "Roll", 30)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    assert await wfrp.anna.pool("Insanity") == 1
    assert await wfrp.ben.pool("Insanity") == 0
    await wfrp.anna.tap(card, "Fortune", 1)
    assert await wfrp.anna.pool("Insanity") == 0


async def test_an_answer_to_an_old_card_is_echoed_with_a_link(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.restart(after=5 * DAY)
    await wfrp.anna.tap(card, "Roll", 10)
    echo = wfrp.public()[-1]
    assert echo.logged == [Roll(who="Kurt", skill="Swim", die=10, target=17, success=True, degrees=0)]
    assert f"/{wfrp.channel.id}/{card.id})" in echo.markdown
    assert card.roll("Kurt") == Roll(die=10, target=17)


async def test_a_deadline_reminds_once_then_rolls(wfrp):
    card = await wfrp.gm("/gm call swim due:1 day")
    assert f"<t:{int(wfrp.env.now().timestamp()) + DAY}:R>" in card
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.env.advance_time(19 * HOUR)
    reminder = wfrp.public()[-1]
    assert reminder.pings == [wfrp.ben.id, wfrp.cora.id]
    await wfrp.restart(after=HOUR)
    assert wfrp.public()[-1].id == reminder.id
    wfrp.dice.show(20, 5)
    await wfrp.env.advance_time(5 * HOUR)
    shown = wfrp.public()[-1]
    assert "Time is up" in shown
    assert shown.logged[0] == Roll(who="Hilda", skill="Swim", success=False)
    assert card.tally == (2, 3)


async def test_a_deadline_that_passed_while_the_bot_was_down_skips(wfrp):
    card = await wfrp.gm("/gm call swim due:2h overdue:skip")
    before = len(wfrp.public())
    await wfrp.restart(after=DAY)
    assert len(wfrp.public()) == before + 1
    assert [roll.state for roll in card.rolls] == ["skipped"] * 3


async def test_a_finished_or_undone_call_lets_its_deadline_pass_quietly(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt due:2h")
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.gm("/gm call swim due:3h")
    await wfrp.gm("/gm undo")
    before = len(wfrp.public())
    await wfrp.env.advance_time(DAY)
    assert len(wfrp.public()) == before


async def test_bad_deadlines_are_refused(wfrp):
    assert (await wfrp.gm("/gm call swim due:8pm")).refuses("is not a length of time")
    assert (await wfrp.gm("/gm call swim due:100 days")).refuses("from a minute to 90 days")


async def test_pending_lists_who_is_missing_and_reposts_a_deleted_card(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.anna.tap(card, "Roll", 99)
    wfrp.env.backend.delete_message(wfrp.channel.id, card.id)
    pending = await wfrp.gm("/gm pending")
    assert pending.pending == {"Swim call": ["Hilda", "Rurik"]}
    await wfrp.gm.pick(pending, "Swim")
    again = wfrp.public()[-1]
    assert (await wfrp.anna.tap(again, "Roll")).refuses("has rolled already")
    await wfrp.ben.tap(again, "Roll", 1)
    assert again.waiting_for == ["Rurik"]


async def test_a_character_that_leaves_or_changes_hands_leaves_no_dead_card(wfrp):
    card = await wfrp.gm("/gm call swim")
    contest = await wfrp.anna("/oppose strength against:Hilda")
    await wfrp.ben.tap(await wfrp.ben("/char delete"), "Delete")
    assert card.roll("Hilda").state == "left"
    assert contest.outcome == "closed"
    await wfrp.cora("/char give @dirk")
    assert (await wfrp.cora.tap(card, "Roll")).refuses("make a character")
    await wfrp.dirk.tap(card, "Roll", 1)
    await wfrp.anna.tap(card, "Roll", 1)
    assert card.tally == (2, 2)


async def test_buttons_keep_to_their_campaign_when_the_channel_moves_on(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt")
    await wfrp.gm("/campaign create name:Next system:chaos")
    await wfrp.anna.tap(card, "Roll", 10)
    assert card.roll("Kurt") == Roll(die=10, target=17)


async def test_a_task_too_easy_to_roll_waits_only_for_the_untrained(wfrp):
    card = await wfrp.gm("/gm call gossip diff:automatic")
    assert card.roll("Kurt") == Roll(die=None, success=True)
    assert card.waiting_for == ["Hilda"]


async def test_an_overdue_call_whose_card_is_gone_gets_a_new_one(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt due:1h successes:5")
    wfrp.env.backend.delete_message(wfrp.channel.id, card.id)
    wfrp.dice.show(1)
    await wfrp.env.advance_time(DAY)
    shown = wfrp.public()[-1]
    assert (shown.outcome, shown.progress) == ("open", (1, 5, 1))
    assert "Due" not in wfrp.public()[-1]


async def test_each_round_of_an_extended_test_has_the_time_that_the_first_had(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt, Hilda due:4h successes:5 overdue:skip")
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.env.advance_time(4 * HOUR - 60)
    told = await wfrp.ben.tap(card, "Roll", 90)
    assert (told.pings, "Waiting for Kurt and Hilda" in told) == ([wfrp.anna.id], True)
    await wfrp.restart(after=2 * HOUR)
    assert card.waiting_for == ["Kurt", "Hilda"]
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.env.advance_time(2 * HOUR + 60)
    assert card.waiting_for == ["Kurt"]
    assert "Swim was not rolled by Hilda." in wfrp.public()[-1]


async def test_a_quiet_player_is_rolled_for_each_round_until_nobody_answers(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt, Hilda due:4h successes:5")
    for attempts in (2, 4):
        await wfrp.anna.tap(card, "Roll", 90)
        wfrp.dice.show(90)
        await wfrp.env.advance_time(4 * HOUR + 60)
        assert (card.progress, wfrp.public()[-1].pings) == ((0, 5, attempts), [wfrp.anna.id, wfrp.ben.id])
    wfrp.dice.show(90, 90)
    await wfrp.env.advance_time(9 * DAY)
    assert (card.progress, "Due" in card) == ((0, 5, 6), False)


async def test_rounds_at_the_table_ping_nobody(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt, Hilda successes:5")
    for player in (wfrp.anna, wfrp.ben):
        await player.tap(card, "Roll", 90)
    assert wfrp.public()[-1].id == card.id


async def test_undoing_the_end_of_a_round_keeps_the_deadline_that_was_shown(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt due:4h successes:5")
    await wfrp.env.advance_time(2 * HOUR)
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.gm("/gm undo")
    await wfrp.env.advance_time(3 * HOUR)
    assert (card.progress, "Due" in card) == ((0, 5, 0), True)
    wfrp.dice.show(90)
    await wfrp.env.advance_time(2 * HOUR)
    assert card.progress == (0, 5, 1)


async def test_a_newcomer_who_taps_roll_is_told_how_to_join(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt, Rurik")
    assert (await wfrp.dirk.tap(card, "Roll")).refuses("/char create")
    assert (await wfrp.ben.tap(card, "Roll")).refuses("not for a character of yours")


async def test_an_npc_in_an_extended_test_does_not_keep_the_bot_playing_alone(wfrp):
    await wfrp.gm("/npc add Guide S 30")
    await wfrp.gm("/gm call swim who:Kurt, Guide due:4h successes:5")
    wfrp.dice.then_anything(seed=1)
    for _ in range(3):
        await wfrp.env.advance_time(4 * HOUR + 60)
    assert len([each for each in wfrp.public() if "Time is up" in each]) == 1
