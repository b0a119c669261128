"""Copies of an NPC share an initiative, a turn and a card."""

from tests.table.campaigns.test_archives import another_server, exported, load
from tests.table.facts import Wounds
from tests.table.fights.conftest import attack, gm_controls
from tests.table.fights.test_second_thoughts import correct
from tests.table.privacy.test_privacy import erase


def outcomes(card):
    return [each.outcome for each in card.blows]


async def test_a_list_joins_and_leaves_at_once(brawl):
    await brawl.gm("/npc add Rat WS 25 T 20 Ag 50 W 4")
    await brawl.gm("/fight start", 1, 1, 1, 1)
    card = await brawl.gm("/fight add Mutant x2, 2 Rats", 1, 1)
    assert card.order == ["Rat 1", "Rat 2", "Hilda", "Kurt", "Mutant 1", "Mutant 2", "Rurik", "Odo"]
    assert card.up == "Rat ×2"
    card = await brawl.gm("/fight remove Rat, Mutant 1, Odo")
    assert (card.order, card.up) == (["Hilda", "Kurt", "Mutant 2", "Rurik"], "Hilda")


async def test_one_tap_attacks_with_all_and_each_defender_answers_their_own_blows(band):
    card = await attack(band.gm, 10, 20, 99)
    assert [(each.attacker, each.victim) for each in card.blows] == [
        ("Mutant 1", "Kurt"),
        ("Mutant 2", "Hilda"),
        ("Mutant 3", "Kurt"),
    ]
    assert (band.turn_card.up, band.turn_card.pings) == ("Kurt", [band.anna.id, band.ben.id])
    assert (await band.cora.tap(card, "Parry")).refuses("aimed at Kurt or Hilda")
    await band.ben.tap(card, "Take it", 4)
    assert outcomes(card) == ["waiting", "hit", "miss"]
    await band.anna.tap(card, "Parry", 45)
    assert (outcomes(card), card.blows[1].wounds) == (["parried", "hit", "miss"], Wounds("Hilda", 4, 12, 8))


async def test_they_go_back_to_the_foes_that_the_gm_picked(band):
    await band.gm.pick(band.turn_card, "Hilda", 99, 99, 99)
    for _ in range(2):
        await band.gm("/fight next")
    assert {each.victim for each in (await attack(band.gm, 99, 99, 99)).blows} == {"Hilda"}


async def test_those_who_have_attacked_alone_or_are_stunned_are_left_out(band):
    await band.gm("/gm condition stunned who:Mutant 2")
    assert (await band.gm("/attack target:Hilda", 99)).blow.attacker == "Mutant 1"
    assert (await attack(band.gm, 99)).blow.attacker == "Mutant 3"


async def test_the_turn_stays_while_any_of_them_is_left(band):
    await band.gm.pick(private := await gm_controls(band), "Mutant 1")
    assert (band.turn_card.up, private.up) == ("Mutant ×2", "Mutant ×2")
    assert (await band.gm("/fight remove Mutant")).up == "Kurt"


async def test_one_blow_is_corrected_and_the_whole_card_undone(band):
    await band.anna("/char defence order:take")
    card = await attack(band.gm, 10, 4, 99, 20, 5)
    await correct(band, card, mod="-30")
    assert (outcomes(card), card.blows[2].wounds) == (["miss", "miss", "hit"], Wounds("Kurt", 5, 12, 7))
    for _ in range(2):
        await band.gm("/gm undo")
    assert (card.undone, band.turn_card.up, await band.anna.pool("Wounds")) == (True, "Mutant ×3", (12, 12))


async def test_the_other_blows_go_on_when_one_of_them_has_left(band):
    card = await attack(band.gm, 10, 20, 99)
    await band.gm("/fight remove Mutant 1")
    await band.ben.tap(card, "Parry", 90, 4)
    await band.ben.tap(card, "Fortune", 5)
    await correct(band, card, seat=["2"], mod="-30")
    assert outcomes(card) == ["unanswered", "miss", "miss"]


async def test_an_erased_defender_leaves_the_others_their_blows(band):
    card = await attack(band.gm, 10, 20, 99)
    await erase(band.anna)
    assert (band.turn_card.up, "Kurt" in str(band.public()[-3:])) == ("Hilda", False)
    await band.ben.tap(card, "Parry", 5)
    assert outcomes(card) == ["unanswered", "parried", "miss"]


async def test_a_fight_moves_in_an_archive(band):
    await band.gm("/gm condition Bleeding who:Mutant lasts:2 rounds mod:-10")
    await band.gm.pick(await gm_controls(band), "Grapple")
    await band.anna.tap(await attack(band.gm, 10, 20, 99), "Take it", 90)
    await band.anna.pick(band.turn_card, "Charge")
    _, host = another_server(band)
    assert "Imported" in await load(host, await exported(band.gm))
    there = band.public(host.channel)[-1]
    assert (there.fighters, there.buttons) == (band.turn_card.fighters, band.turn_card.buttons)
    await host.tap(there, "Attack", 99)
    assert band.public(host.channel)[-1].up == "Hilda"


async def test_a_band_that_is_split_on_its_turn_finishes_that_turn_together(band):
    await band.gm("/attack target:Hilda", 99)
    assert (await band.gm("/fight start order:Mutant 3, Kurt")).up == "Mutant ×3"
    assert [(await band.gm("/fight next")).up for _ in range(5)] == ["Kurt", "Hilda", "Mutant 3", "Kurt", "Mutant ×2"]


async def test_fortune_rerolls_a_parry_though_the_cards_next_blow_has_landed(band):
    await band.gm.pick(card := band.turn_card, "Hilda", 10, 20, 99)
    await band.ben.tap(card, "Parry", 90, 8)
    await band.ben.tap(card, "Take it", 6, 50)
    assert outcomes(card) == ["hit", "critical", "miss"]
    await band.ben.tap(card, "Fortune: reroll", 5)
    assert (outcomes(card), card.blows[1].wounds) == (["parried", "hit", "miss"], Wounds("Hilda", 6, 12, 6))
    assert await band.ben.pool("Insanity") == 0


async def test_an_order_takes_counts_and_does_not_add_the_same_copies_twice(brawl):
    assert (await brawl.gm("/fight start order:Mutant x31")).refuses("holds 30 fighters")
    card = await brawl.gm("/fight start order:Mutant x2, Kurt, 3 cultists")
    assert (card.up, card.order) == ("Mutant ×2", ["Mutant 1", "Mutant 2", "Kurt", "3 cultists"])
    assert (await brawl.gm("/fight start order:Kurt, Mutant ×2")).order == [
        "Kurt",
        "Mutant 1",
        "Mutant 2",
        "3 cultists",
    ]


async def test_blows_that_do_not_fit_on_one_card_take_a_second_tap(brawl):
    await brawl.gm("/char edit what:A value:2 as:Mutant")
    await brawl.gm("/fight start order:Mutant x7, Kurt")
    await brawl.gm.pick(await gm_controls(brawl), "Swift")
    assert (len((await attack(brawl.gm, *[99] * 12)).blows), brawl.turn_card.up) == (12, "Mutant ×7")
    assert (len((await attack(brawl.gm, 99, 99)).blows), brawl.turn_card.up) == (2, "Kurt")


async def test_one_of_a_band_who_has_to_reload_is_left_the_turn(band):
    await band.gm("/attack target:Kurt as:Mutant 3 weapon:Crossbow", 99)
    await band.gm("/gm advance round")
    await attack(band.gm, 99, 99)
    await band.gm.tap(band.turn_card, "Reload")
    assert band.turn_card.up == "Kurt"


async def test_a_count_as_the_card_writes_it_is_not_a_copys_number(band):
    assert len((await band.gm("/fight add Mutant ×2", 1)).order) == 7
