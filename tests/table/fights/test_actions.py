"""Each action and stance of the turn card."""

import pytest

from tests.table.facts import Roll
from tests.table.fights.conftest import attack, fighter
from tests.table.fights.test_second_thoughts import correct


@pytest.fixture
async def veteran(brawl):
    """Dirk's Ulf has 2 Attacks, and is up against the Mutant."""
    await brawl.dirk.brings(fighter("Ulf", ["Hand Weapon", "Crossbow"], talents=["Strike to Stun", "Disarm"], A=2))
    await brawl.gm("/fight start order:Ulf, Mutant")
    return brawl


async def attack_with(person, action, *faces):
    await person.pick(person.play.turn_card, action)
    return await attack(person, *faces)


def conditions(play, name):
    return play.turn_card.fighters[name].conditions


@pytest.mark.parametrize(
    ("action", "target", "next_time"),
    [("Standard", 35, 35), ("Aimed", 45, 35), ("Charge", 45, 35), ("All-out", 55, 55), ("Guarded", 25, 25)],
)
async def test_an_action_changes_the_target_and_some_are_kept(veteran, action, target, next_time):
    assert (await attack_with(veteran.dirk, action, 99)).roll().target == target
    await veteran.gm("/fight next")
    assert (await attack(veteran.dirk, 99)).roll().target == next_time


async def test_the_menu_has_only_what_the_sheet_and_the_weapon_allow(duel):
    stances = ["Defensive stance", "Parrying stance"]
    assert duel.turn_card.menus[2] == [
        "Standard",
        "Aimed",
        "Charge",
        "All-out",
        "Guarded",
        "Feint",
        "Grapple",
        *stances,
    ]
    for action, cause in (("swift", "2 or more Attacks"), ("disarm", "talent"), ("strike to stun", "talent")):
        assert (await duel.anna(f"/attack target:Mutant action:{action}")).refuses(cause)
    for _ in range(2):
        await duel.gm("/fight next")
    assert duel.turn_card.menus[2] == ["Standard", "Aimed", "Grapple", *stances]


async def test_all_out_leaves_no_defence(veteran):
    await attack_with(veteran.dirk, "All-out", 99)
    assert (await attack(veteran.gm, 10, 4)).wounds.taken == 4


async def test_guarded_helps_the_parry(veteran):
    await attack_with(veteran.dirk, "Guarded", 99)
    await veteran.dirk.tap(card := await attack(veteran.gm, 10), "Parry", 45)
    assert card.roll("Ulf") == Roll(45, 45, True)


async def test_a_swift_attack_has_all_its_blows_and_the_foe_one_parry(veteran):
    card = await attack_with(veteran.dirk, "Swift", 10, 5, 20, 4)
    assert [each.outcome for each in card.blows] == ["parried", "hit"]
    assert await veteran.gm.pool("Wounds", "Mutant") == (7, 11)
    await veteran.gm("/gm undo")
    assert await veteran.gm.pool("Wounds", "Mutant") == (11, 11)


async def test_fortune_rerolls_each_miss_of_a_swift_attack(veteran):
    card = await attack_with(veteran.dirk, "Swift", 98, 99)
    await veteran.dirk.tap(card, "Fortune", 97)
    await veteran.dirk.tap(card, "Fortune", 10, 90, 4)
    assert [each.outcome for each in card.blows] == ["miss", "hit"]
    assert await veteran.dirk.pool("Fortune", "Ulf") == (0, 2)


@pytest.mark.parametrize(("faces", "outcome"), [((5, 90, 4), "hit"), ((90, 5, 20), "parried")])
async def test_a_feint_that_is_won_allows_no_parry(veteran, faces, outcome):
    assert (await attack_with(veteran.dirk, "Feint", 10, *faces)).outcome == outcome


@pytest.mark.parametrize(
    ("action", "faces", "left"),
    [
        ("Strike to Stun", (34, 37, 3), ["Stunned (3 rounds)"]),
        ("Strike to Stun", (34, 36), []),
        ("Strike to Stun", (35,), []),
        ("Disarm", (31, 30), ["Disarmed"]),
        ("Disarm", (32, 29), []),
        ("Grapple", (30,), ["Grappled"]),
        ("Grapple", (29,), []),
    ],
)
async def test_a_manoeuvre_takes_the_place_of_damage_and_goes_with_its_hit(veteran, action, faces, left):
    card = await attack_with(veteran.dirk, action, 10, 90, *faces)
    assert (card.outcome, conditions(veteran, "Mutant")) == ("manoeuvre", sorted(["Parry used", *left]))
    assert await veteran.gm.pool("Wounds", "Mutant") == (11, 11)
    assert not card.numbers.difference(faces) & {29, 31, 36}.difference({31} if action == "Disarm" else ())
    await correct(veteran, card, diff="very hard")
    assert conditions(veteran, "Mutant") == []
    await correct(veteran, card, diff="average")
    assert conditions(veteran, "Mutant") == sorted(["Parry used", *left])


async def test_a_defensive_stance_takes_the_turn_and_lasts_until_the_next(veteran):
    await veteran.dirk.pick(veteran.turn_card, "Defensive stance")
    assert (veteran.turn_card.up, conditions(veteran, "Ulf")) == ("Mutant", ["Defensive stance"])
    assert (await attack(veteran.gm, 12)).outcome == "miss"
    assert conditions(veteran, "Ulf") == []


async def test_a_parrying_stance_leaves_time_to_attack(veteran):
    await veteran.dirk.pick(veteran.turn_card, "Parrying stance")
    await attack(veteran.dirk, 99)
    assert (veteran.turn_card.up, conditions(veteran, "Ulf")) == ("Mutant", ["Parrying stance"])


async def test_standing_up_and_picking_up_a_weapon_are_offered_to_those_who_need_them(veteran):
    for condition, action in (("prone", "Stand up"), ("disarmed", "Pick up a weapon")):
        await veteran.gm(f"/gm condition {condition} who:Ulf")
        await veteran.dirk.pick(veteran.turn_card, action)
        assert (veteran.turn_card.up, conditions(veteran, "Ulf")) == ("Ulf", [])


async def test_a_crossbow_takes_a_turn_to_reload(veteran):
    await veteran.dirk.pick(veteran.turn_card, "Charge")
    await veteran.dirk.pick(veteran.turn_card, "Crossbow")
    card = await attack(veteran.dirk, 99)
    assert (card.weapon, card.roll().target) == ("Crossbow", 30)
    assert "Reloading takes 1 full action" in card
    await veteran.gm("/fight next")
    assert "Crossbow is not loaded" in veteran.turn_card
    await veteran.dirk.tap(veteran.turn_card, "Reload")
    assert (veteran.turn_card.up, conditions(veteran, "Ulf")) == ("Mutant", [])


async def test_a_stun_costs_a_turn_for_each_round_also_someone_who_has_had_this_one(veteran):
    await veteran.gm("/fight start order:Mutant, Ulf")
    await veteran.gm("/fight next")
    await attack_with(veteran.dirk, "Strike to Stun", 10, 90, 34, 37, 1)
    assert (veteran.turn_card.up, conditions(veteran, "Mutant")) == ("Mutant", ["Stunned (1 round)"])
    await veteran.gm("/fight next")
    await veteran.gm("/gm condition Bleeding who:Mutant lasts:2 rounds")
    assert conditions(veteran, "Mutant") == ["Bleeding (2 rounds)", "Stunned (1 round)"]
    await veteran.gm("/fight next")
    assert conditions(veteran, "Mutant") == ["Bleeding (2 rounds)"]


async def test_a_grapple_does_not_change_the_usual_weapon(veteran):
    await veteran.dirk("/attack target:Mutant weapon:Dagger", 99)
    assert (await veteran.dirk("/attack action:grapple", 99)).weapon == "Unarmed"
    assert (await attack(veteran.dirk, 99)).weapon == "Dagger"


async def test_the_turn_card_shoots_no_unloaded_weapon(veteran):
    await veteran.dirk.pick(veteran.turn_card, "Crossbow")
    await attack(veteran.dirk, 99)
    await veteran.gm("/attack target:Ulf weapon:Crossbow", 99)
    await veteran.gm("/fight next")
    for name in ("Ulf", "Mutant"):
        card = veteran.turn_card
        assert (card.up, card.buttons[0]) == (name, "Reload")
        assert not {"Ulf", "Mutant"} & {each for menu in card.menus for each in menu}
        await veteran.gm.tap(card, "Reload")
    assert (await attack(veteran.dirk, 99)).weapon == "Crossbow"


async def test_an_action_that_the_sheet_no_longer_allows_gives_way_to_a_standard_attack(veteran):
    await attack_with(veteran.dirk, "Swift", 99, 99)
    await veteran.gm("/fight next")
    await veteran.gm("/char edit what:A value:1 as:Ulf")
    assert (await attack(veteran.dirk, 99)).outcome == "miss"
