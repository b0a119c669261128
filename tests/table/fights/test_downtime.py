"""Days pass, and wounds heal."""

from tests.table.campaigns.test_archives import another_server, exported, load
from tests.table.fights.test_second_thoughts import correct


async def test_the_lightly_wounded_heal_a_wound_a_day_until_they_are_whole(brawl):
    await brawl.anna("/char adjust what:wounds amount:=4")
    await brawl.ben("/char adjust what:wounds amount:-2")
    card = await brawl.gm("/gm advance to:day days:7")
    assert card.text.splitlines() == [
        "7 days passed, and daily pools were refilled.",
        "Kurt: Wounds 4 → 11.",
        "Hilda: Wounds 10 → 12.",
    ]
    await brawl.gm("/gm undo")
    assert await brawl.anna.pool("Wounds") == (4, 12)


async def test_the_heavily_wounded_heal_a_wound_a_week_until_they_are_light(brawl):
    await brawl.anna("/char adjust what:wounds amount:=2")
    assert "Kurt: Wounds 2 → 6." in await brawl.gm("/gm advance to:day days:16")


async def test_short_advances_add_up_to_a_week_through_an_undo_and_an_archive(brawl):
    await brawl.anna("/char adjust what:wounds amount:=3")
    await brawl.gm("/gm advance to:day days:3")
    await brawl.gm("/gm advance to:day days:3")
    await brawl.gm("/gm undo")
    assert "Wounds" not in await brawl.gm("/gm advance to:day days:3")
    _, host = another_server(brawl)
    await load(host, await exported(brawl.gm))
    assert "Kurt: Wounds 3 → 4." in await host("/gm advance to:day")


async def test_a_fresh_injury_starts_the_week_again_and_treatment_does_not(brawl):
    for player in (brawl.anna, brawl.ben):
        await player("/char adjust what:wounds amount:=2")
    await brawl.gm("/gm advance to:day days:6")
    await brawl.anna("/char adjust what:wounds amount:-1")
    await brawl.ben("/char adjust what:wounds amount:+1")
    card = await brawl.gm("/gm advance to:day")
    assert "Kurt" not in card
    assert "Hilda: Wounds 3 → 4." in card


async def test_a_corrected_blow_heals_at_the_rate_that_it_should_have(brawl):
    card = await brawl.gm("/gm damage amount:11 who:Hilda location:body")
    await brawl.gm("/gm advance to:day days:5")
    assert await brawl.ben.pool("Wounds") == (9, 12)
    await correct(brawl, card, number="12")
    assert await brawl.ben.pool("Wounds") == (3, 12)


async def test_days_end_timed_conditions_and_refill_pools(brawl):
    await brawl.gm("/gm condition condition:Fever who:Kurt lasts:3 days")
    await brawl.gm("/gm condition condition:Limp who:Kurt lasts:9 days")
    await brawl.anna("/char adjust what:fortune amount:-1")
    card = await brawl.gm("/gm advance to:day days:7")
    assert card.text.splitlines()[1:] == ["Kurt lost the condition Fever.", "Kurt: Fortune 1 → 2."]


async def test_neither_an_npcs_wounds_nor_a_secret_reroll_is_told(brawl):
    await brawl.gm("/char adjust what:wounds amount:-4 as:Mutant")
    await brawl.anna.tap(await brawl.anna("/test gossip secret:true", 90), "Fortune", 5)
    card = await brawl.gm("/gm advance to:day days:2")
    assert card.text == "2 days passed, and daily pools were refilled."
    assert await brawl.anna.pool("Fortune") == (2, 2)
    assert "Mutant: Wounds 7 → 9." in brawl.gm.sees()[-1]
    assert (await brawl.gm("/gm undo")).text == "Undone: the passing of time."
    assert "Mutant" not in str(await brawl.anna.export())


async def test_days_are_only_for_a_new_day(brawl):
    assert "only with to:day" in await brawl.gm("/gm advance to:scene days:2")


async def test_time_heals_nothing_in_chaos_fantasy(chaos):
    await chaos.gm("/char edit what:Hitpoints value:20 as:Joe")
    await chaos.anna("/char adjust what:hitpoints amount:-5")
    await chaos.anna("/char adjust what:ki amount:-2")
    assert (await chaos.gm("/gm advance to:day days:30")).text.splitlines()[1:] == ["Joe: Ki 3 → 5."]
    assert await chaos.anna.pool("Hitpoints") == (15, 20)


async def test_days_still_heal_a_blow_that_was_corrected_away_and_back(brawl):
    card = await brawl.gm("/gm damage amount:8 who:Hilda location:body")
    await brawl.gm("/gm advance to:day days:3")
    await correct(brawl, card, number="1")
    await correct(brawl, card, number="8")
    assert await brawl.ben.pool("Wounds") == (10, 12)


async def test_a_fortnight_of_single_days_leaves_a_blow_within_a_corrections_reach(brawl):
    card = await brawl.gm("/gm damage amount:11 who:Hilda location:body")
    for _ in range(14):
        await brawl.gm("/gm advance to:day")
    await correct(brawl, card, number="14")
    assert await brawl.ben.pool("Wounds") == (3, 12)


async def test_a_miss_from_before_the_kept_history_is_not_made_to_land_in_the_wrong_place(brawl):
    miss = await brawl.anna("/attack target:Mutant", 40)
    for amount in ("-1", "+1") * 7:
        await brawl.gm(f"/char adjust what:wounds amount:{amount} as:Mutant")
    assert (await correct(brawl, miss, 99, 5, mod="20")).refuses("changed too much")
