"""The one GM button of a public card, and the private controls behind it."""

from tests.table.facts import GM_ONLY, Roll


async def test_the_controls_are_private_and_update_both_cards(wfrp):
    await wfrp.gm("/gm call gossip who:Kurt, Rurik visibility:hidden diff:-12")
    card = wfrp.public()[-1]
    assert card.buttons == ["Roll", "GM…"]
    assert (await wfrp.anna.tap(card, "GM…")).refuses(GM_ONLY)
    await wfrp.restart()
    controls = await wfrp.gm.tap(card, "GM…")
    assert controls.private
    assert controls.targets == {"Kurt": 21, "Rurik": 20}
    assert controls.buttons == [
        "GM: roll the rest",
        "GM: correct",
        "GM: close",
        "GM: undo this",
        "Reveal to everyone",
    ]
    other = await wfrp.gm.tap(card, "GM…")
    await wfrp.gm.tap(controls, "GM: roll the rest", 21, 21)
    assert (controls.roll("Kurt"), controls.tally) == (Roll(die=21, target=21), (1, 2))
    assert (card.roll("Kurt"), card.tally) == (Roll(die=21, target=None), (1, 2))
    assert (await wfrp.gm.tap(other, "GM: roll the rest")).refuses("Nobody is missing")
    assert "GM: roll the rest" not in other.buttons
    await wfrp.gm.submit(await wfrp.gm.tap(controls, "GM: correct"), {"seat": ["1"], "mod": "+1"})
    assert (controls.tally, card.tally) == ((2, 2), (2, 2))


async def test_a_correction_that_lands_a_blow_pings_its_defender(wfrp):
    card = await wfrp.ben("/attack target:Kurt", 40)
    await wfrp.gm.submit(await wfrp.gm.tap(card, "GM: correct"), {"mod": "+10"})
    assert "Take it" in card.buttons
    assert wfrp.public()[-1].pings == [wfrp.anna.id]


async def test_undo_this_takes_back_a_card_with_all_its_taps(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt, Rurik")
    await wfrp.anna.tap(card, "Roll", 90)
    later = await wfrp.ben("/test perception", 5)
    await wfrp.anna.tap(card, "Fortune", 3)
    controls, other = await wfrp.gm.tap(card, "GM…"), await wfrp.gm.tap(card, "GM…")
    await wfrp.gm.tap(controls, "GM: undo this")
    assert (card.undone, controls.undone, later.undone) == (True, True, False)
    assert wfrp.public()[-1].text.startswith("Undone")
    assert await wfrp.anna.pool("Fortune") == (2, 2)
    assert [line["character"] for line in await wfrp.gm.export() if line["kind"] == "test" and not line["undone"]] == [
        "Hilda"
    ]
    assert (await wfrp.gm("/gm pending")).pending == {}
    assert (await wfrp.gm.tap(other, "GM: undo this")).refuses("has been undone")


async def test_undo_this_says_what_stands_in_the_way(wfrp):
    first = await wfrp.anna("/test gossip", 90)
    await wfrp.anna.tap(first, "Fortune", 3)
    second = await wfrp.anna("/test swim", 90)
    await wfrp.anna.tap(second, "Fortune", 3)
    assert (await wfrp.gm.tap(first, "GM: undo this")).refuses("stands in the way", "Kurt", "Undo that first")
    for card in (second, first):
        await wfrp.gm.tap(card, "GM: undo this")
        assert card.undone
    assert await wfrp.anna.pool("Fortune") == (2, 2)


async def test_undo_this_on_an_attack_gives_the_wounds_back(wfrp):
    card = await wfrp.ben("/attack target:Kurt", 5)
    await wfrp.anna.tap(card, "Take it", 9)
    assert await wfrp.anna.pool("Wounds") != (12, 12)
    await wfrp.gm.tap(card, "GM: undo this")
    assert (card.undone, await wfrp.anna.pool("Wounds")) == (True, (12, 12))


async def test_undoing_a_blind_call_tells_the_channel_nothing(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt visibility:blind", 5)
    before = len(wfrp.public())
    await wfrp.gm.tap(card, "GM: undo this")
    assert (card.undone, len(wfrp.public())) == (True, before)


async def test_undo_this_takes_a_target_card_away_rolled_or_not(chaos):
    waiting, rolled = await chaos.anna("/test stealth stat:agility"), await chaos.anna("/test stealth stat:agility")
    await chaos.anna.tap(rolled, "Roll with 2 Ki", 1)
    for card in (waiting, rolled):
        await chaos.gm.tap(card, "GM: undo this")
        assert (card.undone, card.buttons) == (True, [])
    assert await chaos.anna.pool("Ki") == (5, 5)


async def test_a_call_that_the_rules_made_is_undone_with_its_cause(chaos):
    await chaos.gm("/gm condition damaged who:Joe")
    assert (await chaos.gm.tap(chaos.public()[-1], "GM: undo this")).refuses("follows from another action")


async def test_fortune_goes_once_its_character_has_rolled_again(wfrp):
    card = await wfrp.gm("/gm call gossip")
    await wfrp.anna.tap(card, "Roll", 90)
    await wfrp.anna("/test swim", 1)
    assert "Fortune" in card.offers
    await wfrp.cora.tap(card, "Roll", 1)
    assert "Fortune" not in card.offers
    await wfrp.ben.tap(card, "Roll", 90)
    assert "Fortune" in card.offers
    assert "Fortune" not in (await wfrp.gm.tap(card, "GM…")).offers


async def test_a_refused_fortune_leaves_the_card_unless_that_would_tell_of_a_secret(wfrp):
    card = await wfrp.anna("/test gossip", 90)
    await wfrp.anna("/test swim secret:true", 1)
    assert (await wfrp.anna.tap(card, "Fortune")).refuses("has rolled again since")
    assert card.offers == ["Fortune", "GM…"]
    await wfrp.anna("/test swim", 1)
    assert (await wfrp.anna.tap(card, "Fortune")).refuses("has rolled again since")
    assert card.offers == ["GM…"]


async def test_a_card_of_the_campaigns_former_game_loses_its_buttons(play):
    await play.gm("/campaign create name:Undecided system:wfrp2e")
    card = await play.anna("/test 45", 90)
    await play.gm("/campaign settings system:chaos")
    assert (await play.gm.tap(card, "GM…")).refuses("before this campaign changed")
    assert (card.roll(), card.buttons) == (Roll(die=90, target=45), [])


async def test_nobody_rolls_again_against_the_departed(wfrp):
    card = await wfrp.anna("/oppose gossip against:Hilda")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.ben.tap(card, "Roll: Hilda", 90, 90)
    await wfrp.gm.tap(card, "Stalemate")
    await wfrp.ben.tap(await wfrp.ben("/char delete"), "Delete")
    await wfrp.gm.tap(card, "GM…")
    assert card.buttons == ["GM…"]
