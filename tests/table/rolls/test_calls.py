"""/gm call, now and by post."""

HOUR, DAY = 3600, 86400


async def test_one_card_pings_once_fills_in_and_sums_up(wfrp):
    card = await wfrp.gm("/gm call perception diff:easy note:The road")
    assert card.handle.content.split() == [f"<@{player.id}>" for player in (wfrp.anna, wfrp.ben, wfrp.cora)]
    assert "Easy +20\n\n⏳ Kurt: target 34\n⏳ Hilda: target 63\n⏳ Rurik: target 34" in card
    await wfrp.cora.tap(card, "Roll", 90)
    await wfrp.anna.tap(card, "Roll", 4)
    assert "Waiting for Hilda." in card
    assert "Kurt has rolled already" in await wfrp.anna.tap(card, "Roll")
    assert "This card is for Kurt, Hilda and Rurik" in await wfrp.dirk.tap(card, "Roll")
    assert "None of these characters is yours" in await wfrp.gm.tap(card, "Roll")
    assert "Only a GM can roll for the absent" in await wfrp.anna.tap(card, "GM: roll the rest")
    await wfrp.gm.tap(card, "GM: roll the rest", 63)
    assert "✅ Kurt: 04 against 34 · Success, 3 degrees" in card
    assert "2 of 3 succeeded." in card
    assert card.buttons == ["GM: correct"]


async def test_who_takes_names_and_mentions(wfrp):
    for who in ("kurt, Rurik", "@anna @cora", "kurt,, @cora, Kurt"):
        assert "Waiting for Kurt and Rurik." in await wfrp.gm(f"/gm call climb who:{who}")
    assert "Nobody in this campaign is called “Bob”" in await wfrp.gm("/gm call climb who:Kurt, Bob")
    assert "Only a GM" in await wfrp.anna("/gm call climb")


async def test_closing_skips_the_missing(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.anna.tap(card, "Roll", 99)
    await wfrp.gm.tap(card, "GM: close")
    assert "➖ Hilda: Did not roll." in card
    assert card.buttons == ["GM: correct"]


async def test_the_untrained_sit_out_an_advanced_skill_unless_allowed(wfrp):
    card = await wfrp.gm("/gm call follow trail")
    assert "➖ Kurt: Untrained, so cannot try." in card
    assert "Waiting for Hilda." in card
    await wfrp.gm.tap(card, "GM: allow")
    assert "Kurt: target 14" in card


async def test_a_player_claims_a_talent_on_the_card(wfrp):
    card = await wfrp.gm("/gm call sneak")
    assert "has that talent" in await wfrp.anna.pick(card, "Alley Cat")
    await wfrp.ben.pick(card, "Alley Cat")
    await wfrp.ben.tap(card, "Roll", 50)
    assert "Hilda: 50 against 51 · Success, 0 degrees, with Alley Cat" in card


async def test_a_whole_call_is_the_next_roll(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next reason:Ice")
    card = await wfrp.gm("/gm call ws")
    assert "The GM set Hard −20: Ice" in card
    assert card.text.count("target 15") == 3
    assert "Hard" not in await wfrp.anna("/test ws", 1)


async def test_an_extended_test_counts_attempts_and_allows_one_fortune(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt successes:3")
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.anna.tap(card, "Fortune", 20)
    await wfrp.anna.tap(card, "Roll", 80)
    assert "2 of 3 successes in 3 attempts so far" in card
    assert not any(label.startswith("Fortune") for label in card.buttons)
    await wfrp.anna.tap(card, "Roll", 33)
    assert "Complete: 3 of 3 successes in 4 attempts." in card
    assert "Roll" not in card.buttons


async def test_terror_offers_the_gm_an_insanity_point_which_fortune_takes_back(wfrp):
    card = await wfrp.gm("/gm call terror who:Kurt, Hilda")
    await wfrp.anna.tap(card, "Roll", 31)
    await wfrp.ben.tap(card, "Roll", 30)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    assert "Insanity 1" in await wfrp.anna("/char show")
    assert "Insanity 0" in await wfrp.ben("/char show")
    await wfrp.anna.tap(card, "Fortune", 1)
    assert "Insanity 0" in await wfrp.anna("/char show")


async def test_an_answer_to_an_old_card_is_echoed_with_a_link(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.restart(after=5 * DAY)
    await wfrp.anna.tap(card, "Roll", 10)
    echo = wfrp.public()[-1]
    assert "Kurt, Swim: Success, 0 degrees (10 against 17)." in echo
    assert f"/{wfrp.channel.id}/{card.id})" in echo.markdown
    assert "Kurt: 10 against 17" in card


async def test_a_deadline_reminds_once_then_rolls(wfrp):
    card = await wfrp.gm("/gm call swim due:1 day")
    assert f"<t:{int(wfrp.env.now().timestamp()) + DAY}:R>" in card
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.env.advance_time(19 * HOUR)
    reminder = wfrp.public()[-1]
    assert reminder.handle.content == f"<@{wfrp.ben.id}> <@{wfrp.cora.id}>"
    await wfrp.restart(after=HOUR)
    assert wfrp.public()[-1].id == reminder.id
    wfrp.dice.show(20, 5)
    await wfrp.env.advance_time(5 * HOUR)
    assert "Time is up\nHilda, Swim: Failure" in wfrp.public()[-1]
    assert "2 of 3 succeeded." in card


async def test_a_deadline_that_passed_while_the_bot_was_down_skips(wfrp):
    card = await wfrp.gm("/gm call swim due:2h overdue:skip")
    before = len(wfrp.public())
    await wfrp.restart(after=DAY)
    assert len(wfrp.public()) == before + 1
    assert card.text.count("Did not roll.") == 3


async def test_a_finished_or_undone_call_lets_its_deadline_pass_quietly(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt due:2h")
    await wfrp.anna.tap(card, "Roll", 10)
    await wfrp.gm("/gm call swim due:3h")
    await wfrp.gm("/gm undo")
    before = len(wfrp.public())
    await wfrp.env.advance_time(DAY)
    assert len(wfrp.public()) == before


async def test_bad_deadlines_are_refused(wfrp):
    assert "is not a length of time" in await wfrp.gm("/gm call swim due:8pm")
    assert "from a minute to 90 days" in await wfrp.gm("/gm call swim due:100 days")


async def test_pending_lists_who_is_missing_and_reposts_a_deleted_card(wfrp):
    card = await wfrp.gm("/gm call swim")
    await wfrp.anna.tap(card, "Roll", 99)
    wfrp.env.backend.delete_message(wfrp.channel.id, card.id)
    pending = await wfrp.gm("/gm pending")
    assert "Swim call waits for Hilda and Rurik" in pending
    await wfrp.gm.pick(pending, "Swim")
    again = wfrp.public()[-1]
    assert "has rolled already" in await wfrp.anna.tap(again, "Roll")
    await wfrp.ben.tap(again, "Roll", 1)
    assert "Waiting for Rurik." in again


async def test_a_character_that_leaves_or_changes_hands_leaves_no_dead_card(wfrp):
    card = await wfrp.gm("/gm call swim")
    contest = await wfrp.anna("/oppose strength against:Hilda")
    await wfrp.ben.tap(await wfrp.ben("/char delete"), "Delete")
    assert "Hilda: Has left the campaign." in card
    assert "Closed with no winner." in contest
    await wfrp.cora("/char give @dirk")
    assert "not for a character of yours" in await wfrp.cora.tap(card, "Roll")
    await wfrp.dirk.tap(card, "Roll", 1)
    await wfrp.anna.tap(card, "Roll", 1)
    assert "2 of 2 succeeded." in card


async def test_buttons_keep_to_their_campaign_when_the_channel_moves_on(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt")
    await wfrp.gm("/campaign create name:Next system:chaos")
    await wfrp.anna.tap(card, "Roll", 10)
    assert "10 against 17" in card


async def test_a_task_too_easy_to_roll_waits_only_for_the_untrained(wfrp):
    card = await wfrp.gm("/gm call gossip diff:automatic")
    assert "Kurt: no roll · Success" in card
    assert "Waiting for Hilda." in card


async def test_an_overdue_call_whose_card_is_gone_gets_a_new_one(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt due:1h successes:5")
    wfrp.env.backend.delete_message(wfrp.channel.id, card.id)
    wfrp.dice.show(1)
    await wfrp.env.advance_time(DAY)
    assert "1 of 5 successes in 1 attempt so far" in wfrp.public()[-1]
    assert "Due" not in wfrp.public()[-1]
