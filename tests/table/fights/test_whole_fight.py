"""A whole fight, with its sums worked out in the comments."""

from tests.table.facts import Critical, Fighter, Wounds


async def test_four_characters_against_five_mutants_for_three_rounds(brawl):
    gm, anna, ben, cora, dirk = brawl.gm, brawl.anna, brawl.ben, brawl.cora, brawl.dirk
    await gm("/fight start", 9, 5, 10, 1)
    tracker = await gm("/fight add Mutant count:5 together:false", 5, 4, 3, 2, 1)
    assert tracker.order == ["Hilda", "Kurt", "Rurik", *(f"Mutant {number}" for number in range(1, 6)), "Odo"]
    assert [each.initiative for each in tracker.fighters.values()] == [46, 40, 35, *[None] * 5, 21]
    await gm.tap(await gm.tap(tracker, "GM…"), "Ask me how NPCs defend")

    # Round 1. Hilda: 7 + 3, less TB 3; her arrow pierces the leather. Mutant 1 has 11 − 7 = 4.
    card = await ben("/attack target:Mutant 1", 37, 7)
    assert (card.outcome, card.location) == ("hit", "body")
    assert card.wounds == Wounds("Mutant 1", roughly="badly hurt")
    await ben.tap(brawl.turn_card, "Next")
    assert brawl.turn_card.pings == [anna.id]
    # Kurt misses, and Fortune makes it a hit on the right arm: 6 + 3 + 1, less TB 3 and leather. Mutant 2 has 5.
    card = await anna("/attack target:Mutant 2 action:charge", 46)
    await anna.tap(card, "Fortune", 12)
    await gm.tap(card, "Parry", 32, 6)
    await anna.tap(brawl.turn_card, "Next")
    # Rurik: the better of 2 and 8, + 4, less TB 3 on the head. Mutant 3 has 2.
    card = await cora("/attack target:Mutant 3", 10)
    await gm.tap(card, "Take it", 2, 8)
    await cora.tap(brawl.turn_card, "Next")
    # Mutant 1 hits Kurt, who parries at 35 + 10 for his shield.
    card = await gm("/attack target:Kurt", 5)
    assert card.pings == [anna.id]
    await anna.tap(card, "Parry", 45)
    await gm("/fight next")
    # Mutant 2 finds his parry gone. He fails to dodge: 8 + 3, less TB 3 and leather on the left arm. Kurt has 5.
    card = await gm("/attack target:Kurt", 4)
    assert card.offers[:3] == ["Dodge", "Extra parry", "Take it"]
    await anna.tap(card, "Dodge", 32, 8)
    for _ in range(4):
        await gm("/fight next")
    # Odo is no gunner, so he shoots at half of 30, and misses.
    assert (await dirk("/attack target:Mutant 4", 16)).outcome == "miss"
    await dirk("/fight next")

    await brawl.restart(after=86400)
    assert brawl.turn_card.round == 2
    # Round 2. Hilda again: 9 + 3 − 3 on the right leg is 5 more than Mutant 1 has left.
    card = await ben("/attack", 28, 9, 55)
    assert (card.outcome, card.location) == ("critical", "right leg")
    assert (await gm.tap(card, "GM: view")).critical == Critical(value=5, die=55, effect=8)
    await gm.tap(card, "Take Mutant 1 out")
    card = await ben("/fight next")
    # Kurt's repeat is one tap, at 35 with no charge. The GM takes it back, whole, and it is his turn again.
    await anna.tap(card, "Attack Mutant 2 again", 35)
    await gm.tap(card, "Parry", 99, 4)
    assert await brawl.gm.pool("Wounds", "Mutant 2") == (1, 11)
    await gm("/gm undo")
    assert await brawl.gm.pool("Wounds", "Mutant 2") == (5, 11)
    assert (card.undone, brawl.turn_card.up) == (True, "Kurt")
    for _ in range(2):
        await gm("/fight next")
    # Mutant 2 hits Odo on the head for 10 + 3 − 3, two more than his 8. He burns a Fate Point.
    await dirk("/char defence order:take")
    card = await gm("/attack target:Odo", 1, 10, 5)
    assert card.wounds == Wounds("Odo", taken=10, before=8, after=0, protection={"Toughness Bonus": -3})
    assert card.critical == Critical(value=2, die=5, effect=7, location="head")
    await dirk.tap(await dirk.tap(card, "Burn a Fate Point"), "Burn it")
    for _ in range(5):
        await gm("/fight next")

    # Round 3. Kurt has his parry back, fails it, and pays Fortune to turn 6 Wounds aside.
    assert brawl.turn_card.round == 3
    card = await gm("/attack target:Kurt as:Mutant 5", 20)
    await anna.tap(card, "Parry", 90, 3)
    assert await brawl.gm.pool("Wounds", "Kurt") == (2, 12)
    await anna.tap(card, "Fortune", 10)
    assert card.outcome == "parried"
    # Rurik's Fury: 10 + 10 + 1 + 4, less TB 3 and leather, against Mutant 4's 11.
    card = await cora("/attack target:Mutant 4", 7)
    await gm.tap(card, "Take it", 10, 3, 20, 10, 1, 1)
    assert "10 + 10 + 1 (Impact dropped a 3) + Strength Bonus 4 = 25" in card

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
    assert {name: (await gm.pool("Wounds", name))[0] for name in expected} == expected
    assert brawl.turn_card.fighters["Kurt"] == Fighter(initiative=40, wounds=(5, 12), conditions=["Parry used"])
    assert brawl.turn_card.fighters["Mutant 3"] == Fighter(initiative=None, wounds="badly hurt")
    assert (await dirk.pool("Fate"), await dirk.pool("Insanity")) == (1, 1)
    await gm("/fight end")
    assert (await gm("/npc list")).text.splitlines()[1:] == ["Mutant"]
