"""/cast and /heal."""

from tests.table.facts import Roll, Spell


async def test_casting(brawl):
    card = await brawl.dirk("/cast number:16 spell:Fireball channel:true ingredient:2", 30, 7, 5)
    assert "Odo casts Fireball\n✨ The spell works" in card
    assert "7 + 5 + Channelling 2 + Ingredient 2 = 16 against 16" in card
    assert (await brawl.dirk("/cast number:9", 4, 4, 42)).spell.backlash == {"Tzeentch's Curse, minor": 42}
    assert (await brawl.dirk("/cast number:9 divine:true", 4, 4, 7)).spell.backlash == {"Wrath of the Gods": 7}
    assert (await brawl.dirk("/cast number:9 dice:3")).refuses("Magic 2, and cannot roll more")
    assert (await brawl.anna("/cast number:3")).refuses("has Magic 0")

    assert (await brawl.dirk("/cast number:3 dice:1 ingredient:3", 1)).spell == Spell(works=False, all_ones=True)
    call = brawl.public()[-1]
    await brawl.dirk.tap(call, "Roll", 99)
    await brawl.gm.tap(call, "GM: +1 Insanity")
    assert await brawl.dirk.pool("Insanity") == 1


async def test_heal_gives_a_die_to_the_lightly_wounded_and_one_to_the_heavily(brawl):
    await brawl.anna("/char adjust wounds amount:=3")
    assert (await brawl.ben("/heal who:Kurt", 1)).changes == [("Kurt", "Wounds", 3, 4)]
    card = await brawl.ben("/heal who:Kurt", 99)
    await brawl.ben.tap(card, "Fortune", 1, 6)
    assert await brawl.gm.pool("Wounds", "Kurt") == (10, 12)
    assert (await brawl.anna("/heal")).refuses("advanced skill")
    assert (await brawl.ben("/heal")).refuses("has lost no Wounds")


async def test_a_magic_missile_hits_by_itself_and_is_undone_with_its_spell(brawl):
    card = await brawl.dirk("/cast number:6 spell:Magic Dart target:Kurt damage:3", 2, 4, 37, 10)
    assert "Magic Dart" in card
    assert (card.spell.works, card.outcome, card.location) == (True, "hit", "body")
    assert card.blow.rolls == [Roll(who="Odo", die=None, success=True)]
    assert card.offers[0] == "Cast again"
    assert await brawl.gm.pool("Wounds", "Kurt") == (3, 12)
    await brawl.gm("/gm undo")
    assert await brawl.gm.pool("Wounds", "Kurt") == (12, 12)
    assert card.undone
    assert not (await brawl.dirk("/cast number:6 target:Kurt damage:3", 2, 3)).spell.works
    assert (await brawl.dirk("/cast number:6 target:Kurt")).refuses("Only a magic missile takes a target")
