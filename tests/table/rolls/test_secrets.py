"""Who learns what, from each side."""

import json

import pytest


async def test_a_secret_roll_is_for_the_roller_and_the_gms(wfrp):
    before = len(wfrp.public())
    card = await wfrp.anna("/test haggle secret:true", 77)
    await wfrp.anna.tap(card, "Fortune", 66)
    assert card.private
    assert "Rolled 66" in card
    assert len(wfrp.public()) == before
    for person, sees in (
        (wfrp.anna, True),
        (wfrp.gm, True),
        (wfrp.ben, False),
        (wfrp.join("admin", manages=True), False),
    ):
        assert ("Haggle" in await person("/log show")) == sees
    assert "Fortune 2/2" in await wfrp.ben("/char show name:Kurt")
    assert "Fortune 1/2" in await wfrp.anna("/char show")
    assert (await wfrp.anna("/char adjust fortune amount:+1")).private


async def test_a_hidden_call_shows_the_die_and_pass_or_fail_only(wfrp):
    answer = await wfrp.gm("/gm call gossip who:Kurt diff:very easy visibility:hidden")
    assert answer.private
    assert "target 63" in answer
    card = wfrp.public()[-1]
    assert card.handle.message.interaction_metadata is None
    await wfrp.anna.tap(card, "Roll", 95)
    await wfrp.anna.tap(card, "Fortune", 12)
    assert "Kurt: 12 · Success (Fortune reroll, first die 95)" in card
    for seen in (card.text, (await wfrp.anna("/log show")).text.split("Gossip", 1)[1]):
        for secret in ("against", "Very Easy", "degree"):
            assert secret not in seen
    assert "against 63" in await wfrp.gm("/log show")


async def test_a_hidden_bare_number_is_not_its_own_title(wfrp):
    await wfrp.gm("/gm call 47 who:Kurt visibility:hidden")
    card = wfrp.public()[-1]
    await wfrp.anna.tap(card, "Roll", 12)
    assert "47" not in card.text.replace(str(wfrp.anna.id), "")
    assert [(line["skill"], line.get("target")) for line in await wfrp.anna.export() if line["kind"] == "test"] == [
        (None, None)
    ]


async def test_nobody_but_the_gms_learns_of_a_blind_call(wfrp):
    failed = await wfrp.anna("/test gossip", 99)
    await wfrp.gm("/gm difficulty easy lasts:next")
    before, log = len(wfrp.public()), await wfrp.anna.export()
    answer = await wfrp.gm("/gm call perception visibility:blind", 10, 99, 20)
    assert answer.private
    assert "2 of 3 succeeded." in answer
    assert not any(label.startswith("Fortune") for label in answer.buttons)
    await wfrp.gm.submit(await wfrp.gm.tap(answer, "GM: correct"), {"seat": ["0"], "mod": "-50"})
    assert (await wfrp.gm("/gm undo")).private
    assert len(wfrp.public()) == before
    assert await wfrp.anna.export() == log
    assert "Easy" in await wfrp.anna("/odds swim")
    await wfrp.anna.tap(failed, "Fortune", 1)
    assert "Success" in failed


async def test_a_gm_fetches_secrets_and_reveals_them(wfrp):
    await wfrp.gm("/gm call perception visibility:blind", 10, 99, 20)
    await wfrp.anna("/roll 2d6 secret:true", 3, 4)
    assert "Only a GM" in await wfrp.anna("/gm secrets")
    secrets = await wfrp.gm("/gm secrets")
    for label, expected in (("Rurik, Perception", "Hilda: 99 against 43"), ("Kurt rolled", "2d6: 7")):
        await wfrp.gm.tap(await wfrp.gm.pick(secrets, label), "Reveal")
        assert expected in wfrp.public()[-1]
    assert "99 against 43" in await wfrp.cora("/log show")
    assert "Nothing has been rolled out of sight" in await wfrp.gm("/gm secrets")


async def test_a_gms_private_view_keeps_the_public_card_up_to_date(wfrp):
    await wfrp.gm("/gm call gossip who:Kurt visibility:hidden")
    card = wfrp.public()[-1]
    view = await wfrp.gm.tap(card, "GM: view")
    await wfrp.gm.tap(view, "GM: roll the rest", 40)
    assert "40 against 33" in view
    assert "Kurt: 40 · Failure" in card


async def test_a_card_that_the_bot_cannot_post_follows_a_private_answer(wfrp):
    wfrp.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert (await wfrp.gm("/gm call gossip diff:hard visibility:hidden")).private
    assert "Waiting for Kurt" in wfrp.public()[-1]
    assert "Hard" not in wfrp.public()[-1]


async def test_an_npc_rolls_veiled_and_its_changes_are_the_gms_alone(wfrp):
    await wfrp.gm("/npc add Watchman Int 47 W 11 FP 1 Perception")
    assert (await wfrp.gm("/char adjust wounds amount:-2 as:Watchman")).private
    assert "Watchman" not in await wfrp.anna("/log show")
    assert "Nobody in this campaign is called" in await wfrp.anna("/oppose sneak against:Watchm")
    assert (await wfrp.gm("/test perception as:Watchman diff:hard", 50)).private
    card = wfrp.public()[-1]
    assert card.text == "Watchman\n❌ Perception: Failure\nRolled 50"
    assert card.buttons == ["GM: correct", "GM: view"]


async def test_a_secret_resist_leaves_no_mark_that_others_can_see(chaos):
    await chaos.gm("/fight start order:Joe, Mara")
    tracker = chaos.public()[-1]
    await chaos.anna("/test stealth stat:agility ki:1 secret:true", 1, 1)
    assert tracker.handle.message.edited_at is None
    sheet = await chaos.ben("/char show name:Joe")
    assert "Ki 5/5" in sheet
    assert "Concentrating" not in sheet
    assert "Concentrating" in await chaos.anna("/char show")


async def test_what_a_gm_sets_for_an_npc_does_not_show_through_a_refusal(wfrp):
    await wfrp.gm("/npc add Watchman Int 47")
    assert (await wfrp.gm("/gm difficulty forbidden who:Watchman reason:He is dead")).private
    for line in ("/oppose sneak against:Watchman", "/odds sneak against:Watchman"):
        assert "dead" not in await wfrp.anna(line)


async def test_the_insanity_of_a_blind_terror_test_waits_for_its_reveal(wfrp):
    card = await wfrp.gm("/gm call terror visibility:blind", 99, 1, 1)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    assert "Insanity 1" in await wfrp.gm("/char show name:Kurt")
    assert "Insanity" not in await wfrp.gm("/session start")
    assert "Insanity 0 → 2" in await wfrp.anna("/char adjust what:insanity amount:+2")
    for person in (wfrp.anna, wfrp.ben):
        assert "Insanity 2" in await person("/char show name:Kurt")
    [sheet] = (await (await wfrp.anna("/char export")).files()).values()
    assert json.loads(sheet)["profile"]["IP"] == 2

    await wfrp.gm.tap(card, "Reveal")
    for person in (wfrp.anna, wfrp.ben, wfrp.gm):
        assert "Insanity 3" in await person("/char show name:Kurt")


async def test_a_correction_takes_withheld_insanity_back(wfrp):
    card = await wfrp.gm("/gm call terror who:Kurt visibility:blind", 50)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "very easy"})
    await wfrp.gm.tap(card, "Reveal")
    assert "Insanity 0" in await wfrp.gm("/char show name:Kurt")


async def test_a_condition_that_a_secret_roll_ends_still_shows(chaos):
    await chaos.gm("/gm condition interrupted who:Joe")
    await chaos.anna("/test concentration loss ki:0 secret:true", 1)
    assert "Interrupted" in await chaos.ben("/char show name:Joe")
    assert "Interrupted" not in await chaos.anna("/char show")
    await chaos.gm("/gm advance scene")
    assert "Interrupted" not in await chaos.ben("/char show name:Joe")


async def test_a_gms_secret_roll_for_a_player_leaves_their_sheet_alone(chaos):
    before = (await chaos.anna("/char show")).text
    await chaos.gm("/test primal nature ki:0 as:Joe secret:true", 100)
    assert "would see the Ki go" in await chaos.gm("/test stealth stat:agility ki:1 as:Joe secret:true")
    assert (await chaos.anna("/char show")).text == before


@pytest.mark.parametrize(
    ("line", "hidden"),
    [
        ("/gm call blind perception who:Mara", "Blind: only the GMs"),
        ("/gm call perception (blind) who:Mara", "Blind: only the GMs"),
        ("/test secret stealth stat:agility ki:0 as:Joe", "Secret: only the roller"),
        ("/test stealth secretly stat:agility ki:0 as:Joe", "Secret: only the roller"),
    ],
)
async def test_a_hiding_word_beside_a_skill_is_asked_about_privately(chaos, line, hidden):
    chaos.dice.then_anything(1)
    before, log = len(chaos.public()), await chaos.gm.export()
    question = await chaos.gm(line)
    assert question.private
    assert await chaos.gm.export() == log
    await chaos.restart()
    assert hidden in await chaos.gm.tap(question, "No")
    assert question.buttons == []
    assert len(chaos.public()) == before


async def test_a_skill_on_the_sheet_wins_over_a_hiding_word(chaos):
    for skill in ("Spot Hidden", "Fight Blind", "Keep Secret"):
        await chaos.anna(f"/char skill {skill} level:5")
        card = await chaos.anna(f"/test {skill.lower()} tricky stat:agility ki:0", 1)
        assert (card.private, card.embed.title.split(":")[0]) == (False, f"✅ {skill}")
        call = await chaos.gm(f"/gm call {skill}")
        assert (call.private, call.embed.title, call.embed.footer.text) == (False, skill, None)
    assert "No, roll spot hidden blind" in (await chaos.gm("/gm call spot hidden blind")).buttons
    # Mara has no such skill, so for her it could be either.
    assert "Spot Hidden" in await chaos.ben.tap(await chaos.ben("/test spot hidden"), "Yes")
    assert "always posted" in await chaos.ben("/oppose secret stealth against:Joe")


async def test_the_games_own_secret_skills_are_no_question(wfrp):
    assert "advanced skill" in await wfrp.anna("/test Secret Signs (Thief)")


async def test_a_reveal_belongs_where_the_roll_was_made(wfrp):
    backstage = wfrp.gm.at(wfrp.thread("backstage"))
    await wfrp.gm("/gm call gossip visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 12)
    await backstage.tap(await backstage.pick(await backstage("/gm secrets"), "Kurt"), "Reveal")
    assert wfrp.public(backstage.channel) == []
    assert "12 against 33" in wfrp.public()[-1]
    assert "Hilda: 20" in await wfrp.ben.tap(wfrp.public()[-1], "Roll", 20)


async def test_every_unrevealed_roll_stays_within_reach(wfrp):
    await wfrp.gm("/gm call swim who:Kurt visibility:blind", 10)
    await wfrp.gm("/npc add Watchman Int 47")
    for face in range(1, 21):
        await wfrp.gm("/test perception as:Watchman", face)
    secrets = await wfrp.gm("/gm secrets")
    assert secrets.menus[0][0].startswith("Kurt, Swim")
    await wfrp.gm.tap(secrets, "Next")
    assert len(secrets.menus[0]) == 6
    assert "(01 against" in secrets.menus[0][-1]
