"""/gm difficulty."""

from tests.table.facts import Roll


async def test_it_binds_and_the_card_says_so(wfrp):
    said = await wfrp.gm("/gm difficulty hard reason:Pouring rain")
    assert said.text == "The GM set Hard −20 for this scene. “Pouring rain”"
    card = await wfrp.anna("/test gossip diff:easy mod:5", 10)
    assert card.roll() == Roll(target=18, terms={"Fellowship": 33, "Hard": -20, "own": 5})
    assert card.set_by_gm == [("Hard", -20, "Pouring rain")]
    assert "The player's own difficulty, Easy +20, was not applied." in card
    shown = await wfrp.gm("/test gossip diff:easy as:Kurt", 10)
    assert shown.roll() == Roll(target=53, terms={"Fellowship": 33, "Easy": 20})
    assert "Gossip · target 13" in await wfrp.anna.suggest("test", "skill", "gos")


async def test_the_most_specific_wins(wfrp):
    thread = wfrp.thread()
    await wfrp.gm("/gm difficulty -1")
    await wfrp.gm.at(thread)("/gm difficulty -2")
    await wfrp.gm("/gm difficulty", diff="-3 skill:sneak")
    await wfrp.gm("/gm difficulty -4 who:Hilda")
    await wfrp.gm("/gm difficulty -5 who:Hilda skill:swim")
    for player, skill, modifier in [
        (wfrp.anna, "swim", -1),
        (wfrp.anna.at(thread), "swim", -2),
        (wfrp.anna.at(thread), "sneak", -3),
        (wfrp.ben, "sneak", -4),
        (wfrp.ben, "swim", -5),
    ]:
        assert (await player(f"/test {skill}", 50)).roll().terms["Difficulty"] == modifier
    elsewhere = wfrp.guild.create_text_channel("elsewhere")
    await wfrp.gm("/campaign bind place:#elsewhere")
    assert "Difficulty" not in await wfrp.anna.at(elsewhere)("/test swim", 50)


async def test_how_long_it_lasts(wfrp):
    await wfrp.gm("/gm difficulty easy lasts:cleared")
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.gm("/gm difficulty routine skill:swim")
    await wfrp.restart()
    assert (await wfrp.anna("/test gossip", 50)).roll().terms["Hard"] == -20
    assert (await wfrp.anna("/test gossip", 50)).roll().terms["Easy"] == 20
    assert (await wfrp.anna("/test swim", 50)).roll().terms["Routine"] == 10
    await wfrp.gm("/gm advance scene")
    assert (await wfrp.anna("/test swim", 50)).roll().terms["Easy"] == 20
    await wfrp.gm("/gm difficulty none")
    assert "Easy" not in await wfrp.anna("/test swim", 50)
    assert (await wfrp.gm("/gm difficulty none")).refuses("No such difficulty")


async def test_a_group_skill_covers_its_specialisations(wfrp):
    await wfrp.gm("/gm difficulty hard skill:speak language")
    assert (await wfrp.anna("/test reikspiel", 50)).roll().terms["Hard"] == -20


async def test_only_gms_set_it_and_an_admin_is_not_one(wfrp):
    for person in (wfrp.anna, wfrp.join("admin", manages=True)):
        assert (await person("/gm difficulty easy")).refuses("Only a GM can set the difficulty")


async def test_forbidden_refuses_the_attempt(wfrp):
    await wfrp.gm("/gm difficulty forbidden skill:swim reason:Full plate")
    refusal = await wfrp.anna("/test swim")
    assert refusal.refuses("cannot be attempted", "Forbidden", "Full plate")


async def test_a_withdrawn_challenge_leaves_the_next_difficulty_in_place_and_a_secret_roll_uses_it_up(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.anna.tap(await wfrp.anna("/oppose gossip against:Rurik"), "Withdraw")
    assert (await wfrp.anna("/test gossip secret:true", 50)).roll().terms["Hard"] == -20
    assert "Hard" not in (await wfrp.anna("/test gossip", 50)).roll().terms


async def test_a_new_difficulty_binds_only_the_side_of_a_contest_that_has_not_committed(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.gm("/gm difficulty forbidden")
    assert (await wfrp.cora.tap(card, "Roll: Rurik")).refuses("cannot be attempted")
    await wfrp.gm("/gm difficulty hard lasts:next")
    assert "a target has changed" in await wfrp.cora.tap(card, "Roll: Rurik")
    await wfrp.cora.tap(card, "Roll: Rurik", 13, 13)
    assert card.set_by_gm == [("Hard", -20, "")]
    assert card.rolls == [Roll(who="Kurt", die=13, target=33), Roll(who="Rurik", die=13, target=12)]
    assert card.winner == "Kurt"
    assert (await wfrp.anna("/test gossip")).refuses("cannot be attempted")


async def test_a_combined_skill_is_bound_too(chaos):
    await chaos.gm("/gm difficulty forbidden skill:stealth")
    assert (await chaos.ben("/test acrobatics with:stealth")).refuses("cannot be attempted")
