"""Attacks, the tracker, spells and healing."""

import pytest

from tests.table.sheets import wfrp as sheet

LEATHER = {"AP Arms": 1, "AP Body": 1}


def fighter(name, weapons, skills=None, talents=(), armour=None, **profile):
    return sheet(name, skills, talents, {"weapons": weapons}, **(armour or {}), **profile)


@pytest.fixture
async def brawl(play):
    """Everyone has WS 35, BS 30, SB 3, TB 3, 12 Wounds and 2 Fate unless it says otherwise."""
    await play.gm("/campaign create name:Old World system:wfrp2e")
    await play.anna.brings(
        fighter("Kurt", ["Hand Weapon (Sword)", "Shield"], {"Dodge Blow": 0}, ["Strike Mighty Blow"], LEATHER)
    )
    await play.ben.brings(
        fighter("Hilda", ["Longbow", "Dagger"], {"Heal": 0}, ["Specialist Weapon Group (Longbow)"], BS=45, Ag=41)
    )
    await play.cora.brings(
        fighter("Rurik", ["Great Weapon"], {}, ["Specialist Weapon Group (Two-handed)"], S=42, Ag=25, FP=0)
    )
    await play.dirk.brings(fighter("Odo", ["Pistol", "Rapier"], {"Channelling": 0}, Ag=20, W=8, Mag=2))
    await play.gm.brings(fighter("Mutant", ["Claws"], armour=LEATHER, WS=31, Ag=29, W=11, FP=0), "/npc import")
    return play


async def wounds(table, name):
    return int((await table.gm("/char show", name=name)).text.split("Wounds ")[1].split("/")[0])


async def test_four_characters_against_five_mutants_for_three_rounds(brawl):
    gm, anna, ben, cora, dirk = brawl.gm, brawl.anna, brawl.ben, brawl.cora, brawl.dirk
    tracker = await gm("/fight start", 9, 5, 10, 1)
    await gm("/fight add Mutant count:5", 5, 4, 3, 2, 1)
    assert [line.split(" · ")[0][2:].strip() for line in tracker.text.splitlines()[1:]] == [
        "Hilda (46)", "Kurt (40)", "Rurik (35)", "Mutant 1", "Mutant 2", "Mutant 3", "Mutant 4", "Mutant 5", "Odo (21)",
    ]  # fmt: skip

    # Round 1. Hilda: 7 + 3, less TB 3; her arrow pierces the leather. Mutant 1 has 11 − 7 = 4.
    card = await ben("/attack target:Mutant 1", 37, 7)
    assert "Hit to the body" in card
    assert "Mutant 1 is badly hurt." in card
    turn = await ben.tap(tracker, "Next")
    assert turn.handle.content == f"<@{anna.id}>"
    # Kurt misses, and Fortune makes it a hit on the right arm: 6 + 3 + 1, less TB 3 and leather. Mutant 2 has 5.
    card = await anna("/attack target:Mutant 2 action:charge", 46)
    await anna.tap(card, "Fortune", 12, 6)
    await gm.tap(card, "Parry", 32)
    turn = await anna.tap(turn, "Next")
    # Rurik: the better of 2 and 8, + 4, less TB 3 on the head. Mutant 3 has 2.
    card = await cora("/attack target:Mutant 3", 10, 2, 8)
    await gm.tap(card, "Take it")
    await cora.tap(turn, "Next")
    # Mutant 1 hits Kurt, who parries at 35 + 10 for his shield.
    card = await gm("/attack target:Kurt", 5, 9)
    assert card.handle.content == f"<@{anna.id}>"
    await anna.tap(card, "Parry", 45)
    await gm("/fight next")
    # Mutant 2 finds his parry gone. He fails to dodge: 8 + 3, less TB 3 and leather on the left arm. Kurt has 5.
    card = await gm("/attack target:Kurt", 4, 8)
    assert card.buttons[:3] == ["Fortune: extra parry", "Dodge", "Take it"]
    await anna.tap(card, "Dodge", 32)
    for _ in range(4):
        await gm("/fight next")
    # Odo is no gunner, so he shoots at half of 30, and misses.
    assert "Miss" in await dirk("/attack target:Mutant 4", 16)
    await dirk("/fight next")

    await brawl.restart(after=86400)
    assert "Round 2" in tracker
    # Round 2. Hilda again: 9 + 3 − 3 on the right leg is 5 more than Mutant 1 has left.
    card = await ben("/attack", 28, 9, 55)
    assert "Critical hit to the right leg" in card
    assert "Critical Value +5, d100 55: effect 8" in await gm.tap(card, "GM: view")
    await gm("/fight remove Mutant 1")
    turn = await ben("/fight next")
    # Kurt's repeat is one tap, at 35 with no charge. The GM takes it back, whole.
    card = await anna.tap(turn, "Attack Mutant 2 again", 35, 4)
    await gm.tap(card, "Parry", 99)
    assert await wounds(brawl, "Mutant 2") == 1
    await gm("/gm undo")
    assert await wounds(brawl, "Mutant 2") == 5
    assert "undone" in card
    for _ in range(2):
        await gm("/fight next")
    # Mutant 2 hits Odo on the head for 10 + 3 − 3, two more than his 8. He burns a Fate Point.
    await dirk("/char defence order:take")
    card = await gm("/attack target:Odo", 1, 10, 91)
    assert "Odo takes 10 (Toughness Bonus −3): 8 → 0" in card
    assert "Critical Value +2, d100 91: effect 2 on the head" in card
    await dirk.tap(card, "Burn a Fate Point")
    for _ in range(5):
        await gm("/fight next")

    # Round 3. Kurt has his parry back, fails it, and pays Fortune to turn 6 Wounds aside.
    assert "Round 3" in tracker
    card = await gm("/attack target:Kurt as:Mutant 5", 20, 3)
    await anna.tap(card, "Parry", 90)
    assert await wounds(brawl, "Kurt") == 2
    await anna.tap(card, "Fortune", 10)
    assert "Parried" in card
    # Rurik's Fury: 10 + 10 + 1 + 4, less TB 3 and leather, against Mutant 4's 11.
    card = await cora("/attack target:Mutant 4", 7, 10, 3, 20, 10, 1)
    assert "Damage\n25: dice 10 + 10 + 1 (Impact dropped a 3), Strength Bonus +4" in card
    await gm.tap(card, "Take it", 1)

    expected = {
        "Kurt": 5,
        "Hilda": 12,
        "Rurik": 12,
        "Odo": 0,
        "Mutant 2": 5,
        "Mutant 3": 2,
        "Mutant 4": 0,
        "Mutant 5": 11,
    }
    assert {name: await wounds(brawl, name) for name in expected} == expected
    assert "Kurt (40) · 5/12 Wounds · Parried" in tracker
    assert "Mutant 3 · badly hurt" in tracker
    assert "Fate 1\u2002 Insanity 1" in await dirk("/char show")
    await gm("/fight end")
    assert (await gm("/npc list")).text.splitlines()[1:] == ["Mutant"]


async def test_an_npcs_numbers_stay_off_the_card(brawl):
    card = await brawl.gm("/attack target:Hilda as:Mutant", 30, 4)
    await brawl.ben.tap(card, "Take it")
    assert "Attack\nRolled 30\nDamage\n7\nWounds\nHilda takes 4" in card
    card = await brawl.anna("/attack target:Mutant", 30, 4)
    await brawl.gm.tap(card, "Parry", 50)
    assert card.text.endswith("Parry\n50 · Failure\nWounds\nMutant is hurt.")
    assert "Wounds" not in (await brawl.anna("/log show character:Mutant")).text


async def test_only_the_defender_answers_and_only_once(brawl):
    card = await brawl.cora("/attack target:Kurt", 1, 1, 1)
    assert "aimed at Kurt" in await brawl.cora.tap(card, "Take it")
    await brawl.anna.tap(card, "Dodge", 41)
    assert "Agility 31, Slow weapon +10, target 41" in card
    await brawl.cora.tap(card, "Attack again", 99)
    assert not any(label.startswith("Attack") for label in card.buttons)


async def test_a_standing_order_spares_the_wait(brawl):
    await brawl.gm("/fight start order:Mutant, Kurt")
    await brawl.anna("/char defence order:parry")
    assert "Parried" in await brawl.gm("/attack target:Kurt", 1, 5, 45)
    assert "Dodged" in await brawl.gm("/attack", 1, 5, 31)
    assert "Kurt takes 5" in await brawl.gm("/attack", 1, 5)
    assert "Fortune 2/2" in await brawl.anna("/char show")


async def test_fortune_buys_an_extra_parry(brawl):
    await brawl.gm("/fight start order:Mutant, Hilda")
    await brawl.ben.tap(await brawl.gm("/attack target:Hilda", 1, 5), "Parry", 1)
    card = await brawl.gm("/attack", 1, 5)
    assert "only Hilda's player can spend" in await brawl.gm.tap(card, "Fortune: extra parry")
    await brawl.ben.tap(card, "Fortune: extra parry", 1)
    assert "Fortune 1/2" in await brawl.ben("/char show")


async def test_all_out_gives_up_defence_until_the_next_turn(brawl):
    await brawl.gm("/fight start order:Kurt, Mutant")
    assert "All-out +20" in await brawl.anna("/attack target:Mutant action:all out", 99)
    await brawl.gm("/fight next")
    assert "Kurt takes" in await brawl.gm("/attack target:Kurt", 1, 5)
    await brawl.gm("/fight next")
    assert "Parry" in (await brawl.gm("/attack target:Kurt as:Mutant", 1, 5)).buttons


async def test_a_reroll_takes_back_a_critical_but_not_once_play_has_built_on_it(brawl):
    await brawl.dirk("/char adjust wounds amount:=1")
    card = await brawl.gm("/attack target:Odo as:Mutant", 1, 5)
    await brawl.dirk.tap(card, "Parry", 99, 50)
    await brawl.dirk.tap(card, "Fortune", 1)
    shown = await brawl.dirk("/char show")
    assert "Wounds 1/8" in shown
    assert "Insanity 0" in shown

    card = await brawl.gm("/attack target:Hilda as:Mutant", 1, 5)
    await brawl.ben.tap(card, "Parry", 99)
    await brawl.ben("/char adjust wounds amount:-1")
    assert "Play has built on this result" in await brawl.ben.tap(card, "Fortune")


async def test_a_correction_that_turns_a_hit_into_a_miss_gives_the_wounds_back(brawl):
    card = await brawl.ben("/attack target:Kurt", 30, 9)
    assert "Target's shield −10, target 35" in card
    await brawl.gm.submit(await brawl.gm.tap(card, "GM: correct"), {"diff": "hard"})
    assert "Miss" in card
    assert await wounds(brawl, "Kurt") == 12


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
        assert expected in await brawl.anna(line)
    assert "The weapon explodes" in await brawl.dirk("/attack target:Mutant", 100)
    assert list(await brawl.anna.suggest("attack", "weapon"))[:3] == ["Hand Weapon (Sword)", "Shield", "Unarmed"]
    assert next(iter(await brawl.dirk.suggest("attack", "target"))) == "Mutant"


async def test_only_whoever_is_up_ends_the_turn_and_a_stale_button_does_nothing(brawl):
    tracker = await brawl.gm("/fight start order:Kurt, Hilda, Rurik")
    assert "It is Kurt's turn" in await brawl.ben.tap(tracker, "Next")
    turn = await brawl.anna.tap(tracker, "Next")
    await brawl.gm.tap(turn, "Next")
    assert "has passed already" in await brawl.gm.tap(turn, "Next")
    assert "▶️ Rurik" in tracker


async def test_casting(brawl):
    card = await brawl.dirk("/cast 16 spell:Fireball channel:true ingredient:2", 30, 7, 5)
    assert "Odo casts Fireball\n✨ The spell works" in card
    assert "Dice 7, 5, Channelling +2, Ingredient +2, total 16 against 16" in card
    assert "Tzeentch's Curse, minor: d100 42" in await brawl.dirk("/cast 9", 4, 4, 42)
    assert "Wrath of the Gods: d100 07" in await brawl.dirk("/cast 9 divine:true", 4, 4, 7)
    assert "from 1 to 2 dice" in await brawl.dirk("/cast 9 dice:3")
    assert "has Magic 0" in await brawl.anna("/cast 3")

    assert "fails, with all ones" in await brawl.dirk("/cast 3 dice:1 ingredient:3", 1)
    call = brawl.public()[-1]
    await brawl.dirk.tap(call, "Roll", 99)
    await brawl.gm.tap(call, "GM: +1 Insanity")
    assert "Insanity 1" in await brawl.dirk("/char show")


async def test_heal_gives_a_die_to_the_lightly_wounded_and_one_to_the_heavily(brawl):
    await brawl.anna("/char adjust wounds amount:=3")
    assert "Kurt: Wounds 3 → 4" in await brawl.ben("/heal who:Kurt", 1)
    card = await brawl.ben("/heal who:Kurt", 99)
    await brawl.ben.tap(card, "Fortune", 1, 6)
    assert await wounds(brawl, "Kurt") == 10
    assert "advanced skill" in await brawl.anna("/heal")
    assert "has lost no Wounds" in await brawl.ben("/heal")


async def test_undoing_a_turn_or_the_end_brings_the_tracker_back(brawl):
    tracker = await brawl.gm("/fight start order:Kurt, Hilda")
    await brawl.gm("/fight add", 1, 1, who="Mutant count:2")
    await brawl.gm("/fight next")
    await brawl.gm("/gm undo")
    assert "▶️ Kurt" in tracker
    await brawl.gm("/fight end")
    action = next(iter((await brawl.gm.suggest("gm undo", "action")).values()))
    await brawl.gm("/fight start order:Rurik")
    assert "Another fight has started" in await brawl.gm("/gm undo", action=action)
    await brawl.gm("/gm undo")
    await brawl.gm("/gm undo")
    assert "Mutant 2 · unhurt" in tracker


async def test_the_figures_of_an_npcs_own_weapon_are_not_shown(brawl):
    assert (await brawl.gm("/attack target:Hilda as:Mutant weapon:Pincer (SB+2)", 99)).private
    assert "SB" not in brawl.public()[-1]
    card = await brawl.gm("/attack as:Mutant", 1, 1)
    assert "Pincer\nAttack\nRolled 01\nDamage\n6" in card


async def test_the_gms_difficulty_binds_attacks_defences_and_channelling(brawl):
    await brawl.gm("/gm difficulty challenging reason:Smoke")
    card = await brawl.dirk("/attack target:Kurt weapon:Dagger", 25, 5)
    await brawl.anna.tap(card, "Dodge", 22)
    assert card.text.count("The GM set Challenging −10: Smoke") == 2
    assert "22 against 21" in card
    assert "21 against 20" in await brawl.dirk("/cast 9 channel:true", 21, 1, 2)
    await brawl.gm("/gm difficulty automatic")
    assert "Hit to the head" in await brawl.dirk("/attack weapon:Dagger", 10, 5)


async def test_a_second_waiting_blow_learns_that_the_parry_has_gone(brawl):
    await brawl.gm("/fight start order:Mutant, Hilda")
    first, second = await brawl.gm("/attack target:Hilda", 1, 5), await brawl.gm("/attack", 1, 5)
    await brawl.ben.tap(first, "Parry", 1)
    assert second.buttons[0] == "Fortune: extra parry"


async def test_a_blow_at_no_wounds_builds_on_the_one_before(brawl):
    await brawl.ben("/char adjust wounds amount:=5")
    first = await brawl.gm("/attack target:Hilda as:Mutant", 1, 5)
    await brawl.ben.tap(first, "Parry", 99)
    await brawl.ben.tap(await brawl.gm("/attack as:Mutant", 1, 4), "Take it", 50)
    assert "Play has built on this result" in await brawl.ben.tap(first, "Fortune")


async def test_an_advanced_round_or_an_emptied_fight_carries_on(brawl):
    tracker = await brawl.gm("/fight start order:Kurt")
    await brawl.anna("/attack target:Mutant action:all out", 99)
    await brawl.gm("/gm advance round")
    assert "All-out" not in await brawl.anna("/char show")
    await brawl.gm("/fight remove Kurt")
    await brawl.gm("/fight add Mutant", 1)
    assert "▶️ Mutant" in tracker


async def test_nothing_is_refused_once_its_die_has_been_seen(brawl):
    await brawl.gm("/npc add Thug WS 40")
    assert "has no Strength" in await brawl.gm("/attack target:Kurt as:Thug weapon:Club")
    assert "The weapon jams" in await brawl.dirk("/attack target:Mutant weapon:Blunderbuss", 96)


async def test_burning_fate_leaves_todays_fortune(brawl):
    await brawl.anna("/char adjust fate amount:-1")
    assert "Fortune 2/1" in await brawl.anna("/char show")


async def test_an_npcs_own_name_does_not_stand_for_its_copies(brawl):
    tracker = await brawl.gm("/fight start order:Kurt")
    await brawl.gm("/fight add Mutant count:2", 1, 1)
    assert "Mutant 1 or Mutant 2?" in await brawl.anna("/attack target:Mutant")
    tracker = await brawl.gm("/fight start order:Mutant 2, Kurt")
    assert [line.split()[1:3] for line in tracker.text.splitlines()[1:]] == [
        ["Mutant", "2"],
        ["Kurt", "·"],
        ["Mutant", "1"],
    ]


async def test_a_magic_missile_hits_by_itself_and_is_undone_with_its_spell(brawl):
    await brawl.dirk("/cast 6 spell:Magic Dart target:Kurt damage:3", 2, 4, 37, 10)
    card = brawl.public()[-1]
    assert "Hit to the body\nMagic Dart\nAttack\nHits without a roll." in card
    assert card.buttons == []
    assert await wounds(brawl, "Kurt") == 3
    await brawl.gm("/gm undo")
    assert await wounds(brawl, "Kurt") == 12
    assert "undone" in card
    assert "The spell fails" in await brawl.dirk("/cast 6 target:Kurt damage:3", 2, 3)
    assert "both target and damage" in await brawl.dirk("/cast 6 target:Kurt")
