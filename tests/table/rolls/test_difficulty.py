"""/gm difficulty."""


async def test_it_binds_and_the_card_says_so(wfrp):
    said = await wfrp.gm("/gm difficulty hard reason:Pouring rain")
    assert said.text == "The GM set Hard −20 for this scene. “Pouring rain”"
    card = await wfrp.anna("/test gossip diff:easy mod:5", 10)
    assert "Fellowship 33, Hard −20, Player's own modifier +5, target 18" in card
    assert "The GM set Hard −20: Pouring rain\nThe player's own difficulty, Easy +20, was not applied." in card
    assert "Easy +20, target 53" in await wfrp.gm("/test gossip diff:easy as:Kurt", 10)
    assert "Gossip · target 13" in await wfrp.anna.suggest("test", "skill", "gos")


async def test_the_most_specific_wins(wfrp):
    thread = wfrp.thread()
    await wfrp.gm("/gm difficulty -1")
    await wfrp.gm.at(thread)("/gm difficulty -2")
    await wfrp.gm("/gm difficulty", diff="-3 skill:sneak")
    await wfrp.gm("/gm difficulty -4 who:Hilda")
    await wfrp.gm("/gm difficulty -5 who:Hilda skill:swim")
    for player, skill, modifier in [
        (wfrp.anna, "swim", "−1"),
        (wfrp.anna.at(thread), "swim", "−2"),
        (wfrp.anna.at(thread), "sneak", "−3"),
        (wfrp.ben, "sneak", "−4"),
        (wfrp.ben, "swim", "−5"),
    ]:
        assert f"Difficulty {modifier}, target" in await player(f"/test {skill}", 50)
    elsewhere = wfrp.guild.create_text_channel("elsewhere")
    await wfrp.gm("/campaign bind place:#elsewhere")
    assert "Difficulty" not in await wfrp.anna.at(elsewhere)("/test swim", 50)


async def test_how_long_it_lasts(wfrp):
    await wfrp.gm("/gm difficulty easy lasts:cleared")
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.gm("/gm difficulty routine skill:swim")
    await wfrp.restart()
    assert "Hard" in await wfrp.anna("/test gossip", 50)
    assert "Easy" in await wfrp.anna("/test gossip", 50)
    assert "Routine" in await wfrp.anna("/test swim", 50)
    await wfrp.gm("/gm advance scene")
    assert "Easy" in await wfrp.anna("/test swim", 50)
    await wfrp.gm("/gm difficulty none")
    assert "Easy" not in await wfrp.anna("/test swim", 50)
    assert "No such difficulty" in await wfrp.gm("/gm difficulty none")


async def test_a_group_skill_covers_its_specialisations(wfrp):
    await wfrp.gm("/gm difficulty hard skill:speak language")
    assert "Hard" in await wfrp.anna("/test reikspiel", 50)


async def test_only_gms_set_it_and_an_admin_is_not_one(wfrp):
    for person in (wfrp.anna, wfrp.join("admin", manages=True)):
        assert "Only a GM can set the difficulty" in await person("/gm difficulty easy")


async def test_forbidden_refuses_the_attempt(wfrp):
    await wfrp.gm("/gm difficulty forbidden skill:swim reason:Full plate")
    refusal = await wfrp.anna("/test swim")
    assert refusal.private
    assert "cannot be attempted here. The GM set Forbidden: Full plate" in refusal


async def test_a_secret_roll_or_a_withdrawn_challenge_leaves_the_next_difficulty_in_place(wfrp):
    await wfrp.gm("/gm difficulty hard lasts:next")
    assert "Hard" in await wfrp.anna("/test gossip secret:true", 50)
    await wfrp.anna.tap(await wfrp.anna("/oppose gossip against:Rurik"), "Withdraw")
    assert "Hard" in await wfrp.anna("/test gossip", 50)


async def test_an_open_contest_takes_the_difficulty_of_the_moment_that_it_is_rolled(wfrp):
    card = await wfrp.anna("/oppose gossip against:Rurik")
    await wfrp.anna.tap(card, "Roll: Kurt")
    await wfrp.gm("/gm difficulty forbidden")
    assert "cannot be attempted" in await wfrp.cora.tap(card, "Roll: Rurik")
    await wfrp.gm("/gm difficulty hard lasts:next")
    await wfrp.cora.tap(card, "Roll: Rurik", 13, 13)
    assert card.text.count("The GM set Hard") == 2
    assert "Kurt wins" in card
    assert "cannot be attempted" in await wfrp.anna("/test gossip")


async def test_a_combined_skill_is_bound_too(chaos):
    await chaos.gm("/gm difficulty forbidden skill:stealth")
    assert "cannot be attempted" in await chaos.ben("/test acrobatics with:stealth")
