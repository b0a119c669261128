"""Who learns what, from each side."""

import json

import pytest

from tests.table.facts import GM_ONLY, Roll, rolls_told


async def test_a_secret_roll_is_for_the_roller_and_the_gms(wfrp):
    before = len(wfrp.public())
    card = await wfrp.anna("/test haggle secret:true", 77)
    await wfrp.anna.tap(card, "Fortune", 66)
    assert card.private
    assert card.roll().die == 66
    assert len(wfrp.public()) == before
    for person, sees in (
        (wfrp.anna, True),
        (wfrp.gm, True),
        (wfrp.ben, False),
        (wfrp.join("admin", manages=True), False),
    ):
        assert ("Haggle" in await person("/log show")) == sees
    assert await wfrp.ben.pool("Fortune", "Kurt") == (2, 2)
    assert await wfrp.anna.pool("Fortune") == (1, 2)
    assert (await wfrp.anna("/char adjust fortune amount:+1")).private


async def test_a_hidden_call_shows_the_die_and_pass_or_fail_only(wfrp):
    answer = await wfrp.gm("/gm call gossip who:Kurt diff:very easy visibility:hidden")
    assert answer.private
    assert answer.targets == {"Kurt": 63}
    card = wfrp.public()[-1]
    assert card.handle.message.interaction_metadata is None
    await wfrp.anna.tap(card, "Roll", 95)
    await wfrp.anna.tap(card, "Fortune", 12)
    assert card.roll("Kurt") == Roll(die=12, target=None, success=True, degrees=None, first_die=95)
    for seen in (card.text, (await wfrp.anna("/log show")).text.split("Gossip", 1)[1]):
        for secret in ("against", "Very Easy", "degree"):
            assert secret not in seen
    assert Roll(who="Kurt", target=63) in (await wfrp.gm("/log show")).logged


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
    assert answer.tally == (1, 3)
    assert "Fortune" not in answer.offers
    await wfrp.gm.submit(await wfrp.gm.tap(answer, "GM: correct"), {"seat": ["0"], "mod": "-50"})
    assert (await wfrp.gm("/gm undo")).private
    assert len(wfrp.public()) == before
    assert await wfrp.anna.export() == log
    assert "Easy" in await wfrp.anna("/odds swim")
    await wfrp.anna.tap(failed, "Fortune", 1)
    assert failed.roll().success


async def test_a_gm_fetches_secrets_and_reveals_them(wfrp):
    await wfrp.gm("/gm call perception visibility:blind", 10, 99, 20)
    await wfrp.anna("/roll 2d6 secret:true", 3, 4)
    assert (await wfrp.anna("/gm secrets")).refuses(GM_ONLY)
    secrets = await wfrp.gm("/gm secrets")
    await wfrp.gm.tap(await wfrp.gm.pick(secrets, "Rurik, Perception"), "Reveal")
    assert wfrp.public()[-1].roll("Hilda") == Roll(die=99, target=43)
    await wfrp.gm.tap(await wfrp.gm.pick(secrets, "Kurt rolled"), "Reveal")
    assert "2d6: 7" in wfrp.public()[-1]
    assert Roll(who="Hilda", die=99, target=43) in (await wfrp.cora("/log show")).logged
    assert "Nothing has been rolled out of sight" in await wfrp.gm("/gm secrets")


async def test_a_gms_private_view_keeps_the_public_card_up_to_date(wfrp):
    await wfrp.gm("/gm call gossip who:Kurt visibility:hidden")
    card = wfrp.public()[-1]
    view = await wfrp.gm.tap(card, "GM: view")
    await wfrp.gm.tap(view, "GM: roll the rest", 40)
    assert view.roll("Kurt") == Roll(die=40, target=33)
    assert card.roll("Kurt") == Roll(die=40, target=None, success=False)


async def test_a_card_that_the_bot_cannot_post_follows_a_private_answer(wfrp):
    wfrp.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert (await wfrp.gm("/gm call gossip diff:hard visibility:hidden")).private
    assert wfrp.public()[-1].waiting_for == ["Kurt", "Hilda", "Rurik"]
    assert "Hard" not in wfrp.public()[-1]


async def test_an_npc_rolls_veiled_and_its_changes_are_the_gms_alone(wfrp):
    await wfrp.gm("/npc add Watchman Int 47 W 11 FP 1 Perception")
    assert (await wfrp.gm("/char adjust wounds amount:-2 as:Watchman")).private
    assert "Watchman" not in await wfrp.anna("/log show")
    assert (await wfrp.anna("/oppose sneak against:Watchm")).refuses("Nobody in this campaign is called")
    assert (await wfrp.gm("/test perception as:Watchman diff:hard", 50)).private
    card = wfrp.public()[-1]
    assert card.text == "Watchman\n❌ Perception: Failure\n🎲 50"
    assert card.offers == ["GM…"]


async def test_a_secret_resist_leaves_no_mark_that_others_can_see(chaos):
    await chaos.gm("/fight start order:Joe, Mara")
    tracker = chaos.public()[-1]
    await chaos.anna("/test stealth stat:agility ki:1 secret:true", 1, 1)
    assert tracker.handle.message.edited_at is None
    sheet = await chaos.ben("/char show name:Joe")
    assert sheet.pools["Ki"] == (5, 5)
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
    assert await wfrp.gm.pool("Insanity", "Kurt") == 1
    assert "Insanity" not in await wfrp.gm("/session start")
    assert (await wfrp.anna("/char adjust what:insanity amount:+2")).changes == [("Kurt", "Insanity", 0, 2)]
    for person in (wfrp.anna, wfrp.ben):
        assert await person.pool("Insanity", "Kurt") == 2
    [sheet] = (await (await wfrp.anna("/char export")).files()).values()
    assert json.loads(sheet)["profile"]["IP"] == 2

    await wfrp.gm.tap(card, "Reveal")
    for person in (wfrp.anna, wfrp.ben, wfrp.gm):
        assert await person.pool("Insanity", "Kurt") == 3


async def test_a_correction_takes_withheld_insanity_back(wfrp):
    card = await wfrp.gm("/gm call terror who:Kurt visibility:blind", 50)
    await wfrp.gm.tap(card, "GM: +1 Insanity")
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "very easy"})
    await wfrp.gm.tap(card, "Reveal")
    assert await wfrp.gm.pool("Insanity", "Kurt") == 0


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
    assert (await chaos.gm("/test stealth stat:agility ki:1 as:Joe secret:true")).refuses("would see the Ki go")
    assert (await chaos.anna("/char show")).text == before


@pytest.mark.parametrize(
    ("line", "visibility"),
    [
        ("/gm call blind perception who:Mara", "blind"),
        ("/gm call perception (blind) who:Mara", "blind"),
        ("/test secret stealth stat:agility ki:0 as:Joe", "secret"),
        ("/test stealth secretly stat:agility ki:0 as:Joe", "secret"),
    ],
)
async def test_a_hiding_word_beside_a_skill_is_asked_about_privately(chaos, line, visibility):
    chaos.dice.then_anything(1)
    before, log = len(chaos.public()), await chaos.gm.export()
    question = await chaos.gm(line)
    assert question.private
    assert await chaos.gm.export() == log
    await chaos.restart()
    assert (await chaos.gm.tap(question, "No")).visibility == visibility
    assert question.buttons == []
    assert len(chaos.public()) == before


async def test_a_skill_on_the_sheet_wins_over_a_hiding_word(chaos):
    for skill in ("Spot Hidden", "Fight Blind", "Keep Secret"):
        await chaos.anna(f"/char skill {skill} level:5")
        card = await chaos.anna(f"/test {skill.lower()} tricky stat:agility ki:0", 1)
        assert (card.private, card.roll()) == (False, Roll(skill=skill, success=True))
        call = await chaos.gm(f"/gm call {skill}")
        assert (call.private, call.roll("Joe").skill, call.visibility) == (False, skill, "public")
    assert "No, roll spot hidden blind" in (await chaos.gm("/gm call spot hidden blind")).buttons
    # Mara has no such skill, so for her it could be either.
    assert (await chaos.ben.tap(await chaos.ben("/test spot hidden"), "Yes")).roll().skill == "Spot Hidden"
    assert "always posted" in await chaos.ben("/oppose secret stealth against:Joe")


async def test_the_games_own_secret_skills_are_no_question(wfrp):
    assert (await wfrp.anna("/test Secret Signs (Thief)")).refuses("advanced skill")


async def test_a_reveal_belongs_where_the_roll_was_made(wfrp):
    backstage = wfrp.gm.at(wfrp.thread("backstage"))
    await wfrp.gm("/gm call gossip visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 12)
    await backstage.tap(await backstage.pick(await backstage("/gm secrets"), "Kurt"), "Reveal")
    assert wfrp.public(backstage.channel) == []
    assert wfrp.public()[-1].roll("Kurt") == Roll(die=12, target=33)
    assert (await wfrp.ben.tap(wfrp.public()[-1], "Roll", 20)).roll("Hilda").die == 20


async def test_every_unrevealed_roll_stays_within_reach(wfrp):
    await wfrp.gm("/gm call swim who:Kurt visibility:blind", 10)
    await wfrp.gm("/npc add Watchman Int 47")
    for face in range(1, 21):
        await wfrp.gm("/test perception as:Watchman", face)
    secrets = await wfrp.gm("/gm secrets")
    assert secrets.menus[0][0].startswith("Kurt, Swim")
    await wfrp.gm.tap(secrets, "Next")
    assert len(secrets.menus[0]) == 6
    assert rolls_told(secrets.menus[0][-1]) == [Roll(die=1, target=24)]


@pytest.mark.parametrize("by_its_button", [True, False])
async def test_a_revealed_roll_is_undone_with_its_reveal(wfrp, by_its_button):
    await wfrp.gm.tap(await wfrp.gm("/gm call gossip who:Kurt visibility:blind", 90), "Reveal")
    card = wfrp.public()[-1]
    if by_its_button:
        await wfrp.gm.tap(card, "GM: undo this")
    else:
        await wfrp.gm.tap(await wfrp.gm("/gm undo"), "Undo")
    assert card.text == "This was undone by the GM."
    assert [each["undone"] for each in await wfrp.ben.export() if each["kind"] == "test"] == [True]


async def test_undoing_a_revealed_roll_gives_back_all_that_followed_from_it(wfrp):
    await wfrp.gm.tap(terror := await wfrp.gm("/gm call terror who:Kurt visibility:blind", 90), "GM: +1 Insanity")
    await wfrp.gm.tap(terror, "Reveal")
    card = wfrp.public()[-1]
    assert await wfrp.anna.pool("Insanity") == 1
    await wfrp.gm.tap(card, "GM: undo this")
    assert (await wfrp.anna.pool("Insanity"), await wfrp.gm.pool("Insanity", "Kurt")) == (0, 0)


async def test_undoing_a_revealed_secret_test_gives_its_fortune_back(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/test gossip secret:true", 90), "Fortune", 5)
    await wfrp.gm.tap(await wfrp.gm.pick(await wfrp.gm("/gm secrets"), "Kurt"), "Reveal")
    await wfrp.gm.tap(wfrp.public()[-1], "GM: undo this")
    assert [await each.pool("Fortune", "Kurt") for each in (wfrp.anna, wfrp.ben)] == [(2, 2)] * 2
