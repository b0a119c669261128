"""Attacks, and how they are met."""

from tests.table.facts import Roll, Wounds


async def test_an_npcs_numbers_stay_off_the_card(brawl):
    card = await brawl.gm("/attack target:Hilda as:Mutant", 30)
    await brawl.ben.tap(card, "Take it", 4)
    assert card.roll("Mutant") == Roll(die=30, target=None, terms={})
    assert card.wounds == Wounds("Hilda", taken=4)
    # The damage is a total, since its die would give the Strength Bonus away.
    assert card.numbers == {30, 7, 3, 4, 12, 8}
    assert "Strength" not in card
    card = await brawl.anna("/attack target:Mutant", 30, 50, 4)
    assert card.roll("Mutant") == Roll(die=50, target=None, success=False, terms={})
    assert card.wounds == Wounds("Mutant", taken=None, before=None, protection={}, roughly="hurt")
    assert card.numbers == {30, 35, 50, 4, 3, 1, 8}
    assert "Toughness" not in card
    assert "Wounds" not in (await brawl.anna("/log show character:Mutant")).text


async def test_only_the_defender_answers_and_only_once(brawl):
    card = await brawl.cora("/attack target:Kurt", 1)
    assert (await brawl.cora.tap(card, "Take it")).refuses("aimed at Kurt")
    await brawl.anna.tap(card, "Dodge", 41)
    assert card.roll("Kurt") == Roll(target=41, terms={"Agility": 31, "Slow weapon": 10})
    await brawl.cora.tap(card, "Attack again", 99)
    assert not any(offer.startswith("Attack") for offer in card.offers)


async def test_a_standing_order_spares_the_wait(brawl):
    await brawl.gm("/fight start order:Mutant, Kurt")
    await brawl.anna("/char defence order:parry")
    assert (await brawl.gm("/attack target:Kurt", 1, 45)).outcome == "parried"
    assert (await brawl.gm("/attack", 1, 31)).outcome == "dodged"
    assert (await brawl.gm("/attack", 1, 5)).wounds == Wounds("Kurt", taken=5)
    assert await brawl.anna.pool("Fortune") == (2, 2)


async def test_fortune_buys_an_extra_parry(brawl):
    await brawl.gm("/fight start order:Mutant, Hilda")
    await brawl.ben.tap(await brawl.gm("/attack target:Hilda", 1), "Parry", 1)
    card = await brawl.gm("/attack", 1)
    assert (await brawl.gm.tap(card, "Fortune: extra parry")).refuses("only Hilda's player can spend")
    await brawl.ben.tap(card, "Fortune: extra parry", 1)
    assert await brawl.ben.pool("Fortune") == (1, 2)


async def test_all_out_gives_up_defence_until_the_next_turn(brawl):
    await brawl.gm("/fight start order:Kurt, Mutant")
    assert (await brawl.anna("/attack target:Mutant action:all out", 99)).roll("Kurt").terms["All-out"] == 20
    await brawl.gm("/fight next")
    assert (await brawl.gm("/attack target:Kurt", 1, 5)).wounds == Wounds("Kurt", taken=5)
    await brawl.gm("/fight next")
    assert "Parry" in (await brawl.gm("/attack target:Kurt as:Mutant", 1)).offers


async def test_a_reroll_takes_back_a_critical_but_not_once_play_has_built_on_it(brawl):
    await brawl.dirk("/char adjust wounds amount:=1")
    card = await brawl.gm("/attack target:Odo as:Mutant", 1)
    await brawl.dirk.tap(card, "Parry", 99, 5, 50)
    await brawl.dirk.tap(card, "Fortune", 1)
    shown = await brawl.dirk("/char show")
    assert shown.pools["Wounds"] == (1, 8)
    assert shown.pools["Insanity"] == 0

    card = await brawl.gm("/attack target:Hilda as:Mutant", 1)
    await brawl.ben.tap(card, "Parry", 99, 5)
    await brawl.ben("/char adjust wounds amount:-1")
    assert (await brawl.ben.tap(card, "Fortune")).refuses("Play has built on this result")


async def test_a_correction_that_turns_a_hit_into_a_miss_gives_the_wounds_back(brawl):
    card = await brawl.ben("/attack target:Kurt", 30, 9)
    assert card.roll("Hilda") == Roll(target=35, terms={"Ballistic Skill": 45, "Target's shield": -10})
    await brawl.gm.submit(await brawl.gm.tap(card, "GM: correct"), {"diff": "hard"})
    assert card.outcome == "miss"
    assert await brawl.gm.pool("Wounds", "Kurt") == (12, 12)


async def test_attacks_that_cannot_be_made_say_why(brawl):
    await brawl.gm("/npc add Rat WS 25")
    for line, expected in [
        ("/attack", "Name them with target:"),
        ("/attack target:Kurt", "cannot attack"),
        ("/attack target:Rat", "has no T or W yet"),
        ("/attack target:Mutant weapon:Turnip", "not a weapon with known damage"),
        ("/attack target:Mutant situation:long range", "does not apply"),
        ("/fight next", "No fight is under way"),
    ]:
        assert (await brawl.anna(line)).refuses(expected)
    assert (await brawl.dirk("/attack target:Mutant", 100)).outcome == "explosion"
    assert list(await brawl.anna.suggest("attack", "weapon"))[:3] == ["Hand Weapon (Sword)", "Shield", "Unarmed"]
    assert next(iter(await brawl.dirk.suggest("attack", "target"))) == "Mutant"


async def test_the_figures_of_an_npcs_own_weapon_are_not_shown(brawl):
    assert (await brawl.gm("/attack target:Hilda as:Mutant weapon:Pincer (SB+2)", 99)).private
    assert "SB" not in brawl.public()[-1]
    card = await brawl.gm("/attack as:Mutant", 1)
    await brawl.ben.tap(card, "Take it", 1)
    assert (card.weapon, card.wounds) == ("Pincer", Wounds("Hilda", taken=3))
    assert card.numbers == {1, 6, 3, 12, 9}


async def test_the_gms_difficulty_binds_attacks_defences_and_channelling(brawl):
    await brawl.gm("/gm difficulty challenging reason:Smoke")
    card = await brawl.dirk("/attack target:Kurt weapon:Dagger", 25)
    await brawl.anna.tap(card, "Dodge", 22, 5)
    assert card.set_by_gm == [("Challenging", -10, "Smoke")]
    assert card.rolls == [
        Roll(die=25, target=25, terms={"Weapon Skill": 35, "Challenging": -10}),
        Roll(die=22, target=21, terms={"Agility": 31, "Challenging": -10}),
    ]
    assert (await brawl.dirk("/cast number:9 channel:true", 21, 1, 2)).roll("Odo") == Roll(die=21, target=20)
    await brawl.gm("/gm difficulty automatic")
    shown = await brawl.dirk("/attack weapon:Dagger", 10)
    assert (shown.outcome, shown.location) == ("waiting", "head")


async def test_a_second_waiting_blow_learns_that_the_parry_has_gone(brawl):
    await brawl.gm("/fight start order:Mutant, Hilda")
    first, second = await brawl.gm("/attack target:Hilda", 1), await brawl.gm("/attack", 1)
    await brawl.ben.tap(first, "Parry", 1)
    assert second.offers[0] == "Extra parry"


async def test_a_blow_at_no_wounds_builds_on_the_one_before(brawl):
    await brawl.ben("/char adjust wounds amount:=5")
    first = await brawl.gm("/attack target:Hilda as:Mutant", 1)
    await brawl.ben.tap(first, "Parry", 99, 5)
    await brawl.ben.tap(await brawl.gm("/attack as:Mutant", 1), "Take it", 4, 50)
    assert (await brawl.ben.tap(first, "Fortune")).refuses("Play has built on this result")


async def test_nothing_is_refused_once_its_die_has_been_seen(brawl):
    await brawl.gm("/npc add Thug WS 40")
    assert (await brawl.gm("/attack target:Kurt as:Thug weapon:Club")).refuses("has no Strength")
    assert (await brawl.dirk("/attack target:Mutant weapon:Blunderbuss", 96)).outcome == "jam"


async def test_losing_fate_lowers_fortune_with_it(brawl):
    await brawl.anna("/char adjust fate amount:-1")
    assert await brawl.anna.pool("Fortune") == (1, 1)
