"""Fortune, the GM's correction and undo."""


async def fortune(player):
    return int((await player("/char show")).text.split("Fortune ")[1].split("/")[0])


async def test_fortune_is_one_point_for_one_reroll_at_the_same_target(wfrp):
    card = await wfrp.anna("/test gossip diff:easy", 90)
    await wfrp.gm("/gm difficulty hard")
    await wfrp.restart(after=30 * 86400)
    for other in (wfrp.ben, wfrp.gm):
        assert "Only a character's own player" in await other.tap(card, "Fortune")
    await wfrp.anna.tap(card, "Fortune", 70)
    assert "Rolled 70 against 53 (Fortune reroll, first die 90)" in card
    assert card.buttons == ["GM: correct"]
    assert await fortune(wfrp.anna) == 1
    first, second = [line for line in await wfrp.anna.export() if line["kind"] == "test"]
    assert second["replaces"] == first["id"]


async def test_fortune_is_offered_only_for_a_failure_by_someone_who_has_some(wfrp):
    assert (await wfrp.anna("/test gossip", 1)).buttons == ["GM: correct"]
    assert (await wfrp.cora("/test gossip", 99)).buttons == ["GM: correct"]


async def test_fortune_lapses(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna("/test swim", 1)
    assert "has rolled again since" in await wfrp.anna.tap(card, "Fortune")
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.gm("/gm advance scene")
    assert "The GM has moved on" in await wfrp.anna.tap(card, "Fortune")
    assert await fortune(wfrp.anna) == 2


async def test_a_new_day_refills_fortune_to_current_fate(wfrp):
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 90)
    await wfrp.anna("/char adjust fate amount:+1")
    await wfrp.gm("/gm advance day")
    assert await fortune(wfrp.anna) == 3


async def test_a_correction_judges_the_same_die_again(wfrp):
    card = await wfrp.anna("/test gossip diff:hard mod:5", 30)
    assert "Only a GM" in await wfrp.anna.tap(card, "GM: correct")
    form = await wfrp.gm.tap(card, "GM: correct")
    await wfrp.restart()
    await wfrp.gm.submit(form, {"diff": "easy", "reason": "He is drunk"})
    assert "Success, 2 degrees\nRolled 30 against 58 (corrected)" in card
    assert "Player's own modifier +5, Easy +20, target 58\nCorrected by the GM: He is drunk" in card
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"mod": "0"})
    assert "against 53" in card
    assert "is not a difficulty" in await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"diff": "soup"})


async def test_a_correction_picks_its_seat_and_decides_the_contest_again(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["0"], "diff": "-10"})
    assert "Kurt, Gossip\nTarget 23" in card
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.cora.tap(card, "Roll: Rurik", 20, 35)
    assert "Kurt wins" in card
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"seat": ["1"], "mod": "+30"})
    assert "Rurik wins" in card


async def test_undo_walks_back_one_action_at_a_time(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna.tap(card, "Fortune", 5)
    assert "Only a GM" in await wfrp.anna("/gm undo")
    said = await wfrp.gm("/gm undo")
    assert said.text == "Undone for Kurt: the Gossip reroll."
    assert not said.private
    assert "Rolled 90" in card
    assert await fortune(wfrp.anna) == 2
    await wfrp.gm("/gm undo")
    assert card.text == "This was undone by the GM."
    assert card.buttons == []


async def test_undo_names_what_stands_in_the_way(wfrp):
    await wfrp.anna("/char adjust wounds amount:-3")
    await wfrp.ben("/char adjust wounds amount:-1")
    await wfrp.anna.tap(await wfrp.anna("/test gossip", 90), "Fortune", 5)
    offered = await wfrp.gm.suggest("gm undo", "action")
    refusal = await wfrp.gm("/gm undo", action=offered["Kurt: Wounds 12 → 9."])
    assert "A later action stands in the way: the Gossip reroll (Kurt). Undo that first." in refusal
    await wfrp.gm("/gm undo", action=offered["Hilda: Wounds 12 → 11."])
    assert "Wounds 12/12" in await wfrp.ben("/char show")
    assert "undone already" in await wfrp.gm("/gm undo", action=offered["Hilda: Wounds 12 → 11."])
    assert await wfrp.anna.suggest("gm undo", "action") == {}


async def test_undoing_a_tap_opens_the_seat_again(wfrp):
    card = await wfrp.gm("/gm call swim who:Kurt")
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.gm("/gm undo")
    assert "Waiting for Kurt." in card
    await wfrp.anna.tap(card, "Roll", 1)
    assert "01 against 17" in card


async def test_undo_gives_back_ki_and_the_next_difficulty(chaos):
    await chaos.gm("/gm difficulty -1 lasts:next")
    await chaos.anna("/test stealth stat:agility ki:2", 1)
    await chaos.gm("/gm undo")
    assert "Ki 5/5" in await chaos.anna("/char show")
    assert "Tricky −1" in await chaos.anna("/test stealth stat:agility")


async def test_undoing_one_players_roll_keeps_what_another_has_picked(wfrp):
    card = await wfrp.gm("/gm call sneak")
    await wfrp.anna.tap(card, "Roll", 1)
    await wfrp.ben.pick(card, "Alley Cat")
    await wfrp.gm("/gm undo")
    assert "Kurt: target 16\n⏳ Hilda: target 51" in card
