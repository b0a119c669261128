"""A correction or a reroll plays a blow, a healing or a spell again from its dice."""

import pytest

from tests.table.campaigns.test_archives import another_server, exported, load, without_links
from tests.table.facts import Critical, Roll, Wounds
from tests.table.privacy.test_privacy import erase


async def correct(play, card, *faces, **boxes):
    """The first roll on the card, unless `seat` names another."""
    form = await play.gm.tap(card, "GM: correct")
    if any(each["component"]["custom_id"] == "seat" for each in form.modal["components"]):
        boxes.setdefault("seat", ["0"])
    return await play.gm.submit(form, boxes, *faces)


async def struck(play, *faces):
    """Kurt hits Odo on the head, for one Wound more than the damage die."""
    card = await play.anna("/attack target:Odo", 10)
    await play.dirk.tap(card, "Take it", *faces)
    return card


async def standing(person, kind):
    return [each["text"] for each in await person.export() if each["kind"] == kind and not each.get("cancelled")]


# Blows


async def test_a_parried_hit_that_becomes_a_miss_gives_the_parry_back(brawl):
    await brawl.gm("/fight start order:Rurik, Kurt, Hilda")
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.ben.tap(card, "Parry", 5)
    assert card.outcome == "parried"
    await correct(brawl, card, diff="hard")
    assert (card.outcome, len(card.rolls)) == ("miss", 1)
    assert "Parry" in (await brawl.anna("/attack target:Hilda", 30)).offers


async def test_fortune_that_bought_a_parry_comes_back_with_the_miss_and_goes_again_with_the_hit(brawl):
    await brawl.gm("/fight start order:Rurik, Kurt, Hilda")
    await brawl.ben.tap(await brawl.anna("/attack target:Hilda", 30), "Parry", 5)
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.ben.tap(card, "Fortune: extra parry", 6)
    assert await brawl.ben.pool("Fortune") == (1, 2)
    await correct(brawl, card, diff="hard")
    assert await brawl.ben.pool("Fortune") == (2, 2)
    await correct(brawl, card, diff="average")
    assert (card.outcome, card.roll("Hilda").die) == ("parried", 6)
    assert await brawl.ben.pool("Fortune") == (1, 2)


async def test_fortune_that_rerolled_a_parry_comes_back_with_the_miss(brawl):
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.ben.tap(card, "Parry", 90, 4)
    await brawl.ben.tap(card, "Fortune", 5)
    assert (card.outcome, await brawl.ben.pool("Wounds")) == ("parried", (12, 12))
    await correct(brawl, card, diff="hard")
    assert await brawl.ben.pool("Fortune") == (2, 2)


async def test_a_miss_takes_no_fortune_for_the_parry_that_it_never_needed(brawl):
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.ben.tap(card, "Parry", 90, 4)
    await correct(brawl, card, diff="hard")
    assert (await brawl.ben.tap(card, "Fortune")).refuses("Hilda has no failed roll")
    assert (await brawl.ben.pool("Fortune"), await brawl.ben.pool("Wounds")) == ((2, 2), (12, 12))


async def test_fury_is_judged_against_the_corrected_target(brawl):
    card = await brawl.anna("/attack target:Hilda mod:13", 5)
    await brawl.ben.tap(card, "Take it", 10, 45, 9, 15)
    assert (card.roll("Kurt").target, card.critical) == (48, Critical(10, value=8, die=15))
    await correct(brawl, card, diff="hard")
    assert card.roll("Kurt") == Roll(die=5, target=28, success=True, marks={"corrected"})
    assert (card.wounds, card.critical) == (Wounds("Hilda", 11, 12, 1), None)
    assert await brawl.ben.pool("Insanity") == 0


async def test_a_criticals_die_is_kept_through_a_correction_away_and_back(brawl):
    card = await struck(brawl, 9, 55)
    assert card.critical == Critical(4, value=2, die=55)
    await correct(brawl, card, diff="very hard")
    assert (await brawl.dirk.pool("Wounds"), await brawl.dirk.pool("Insanity")) == ((8, 8), 0)
    await brawl.restart()
    await correct(brawl, card, diff="average")
    assert card.critical == Critical(4, value=2, die=55)
    assert (await brawl.dirk.pool("Wounds"), await brawl.dirk.pool("Insanity")) == ((0, 8), 1)


async def test_a_cancelled_critical_is_marked_in_the_log_until_the_correction_is_undone(brawl):
    async def is_cancelled():
        [line] = [each for each in await brawl.ben.export() if "critical" in each["text"]]
        return line.get("cancelled", False)

    await correct(brawl, await struck(brawl, 9, 55), diff="very hard")
    assert await is_cancelled()
    assert "~~Odo suffered" in (await brawl.ben("/log show")).markdown
    await brawl.gm("/gm undo")
    assert not await is_cancelled()


async def test_a_burnt_fate_point_comes_back_with_its_critical(brawl):
    card = await struck(brawl, 9, 5)
    await brawl.dirk.tap(await brawl.dirk.tap(card, "Burn"), "Burn it")
    assert (await brawl.dirk.pool("Fate"), await brawl.dirk.pool("Fortune")) == (1, (1, 1))
    await correct(brawl, card, diff="very hard")
    assert (await brawl.dirk.pool("Fate"), await brawl.dirk.pool("Fortune")) == (2, (2, 2))


async def test_a_correction_that_is_sent_twice_counts_once(brawl):
    card = await struck(brawl, 3)
    for form in [await brawl.gm.tap(card, "GM: correct") for _ in range(2)]:
        await brawl.gm.submit(form, {"mod": "+10"})
    assert (card.roll("Kurt").target, await brawl.dirk.pool("Wounds")) == (45, (4, 8))


async def test_a_later_blow_is_worked_out_again_after_an_earlier_one(brawl):
    first, second = await struck(brawl, 4), await struck(brawl, 4, 55)
    assert second.critical == Critical(4, value=2)
    await correct(brawl, first, diff="very hard")
    assert (second.wounds, second.critical) == (Wounds("Odo", 5, 8, 3), None)


async def test_a_miss_that_becomes_a_hit_lands_before_a_later_change_by_hand(brawl):
    await brawl.dirk("/char defence order:take")
    card = await brawl.anna("/attack target:Odo", 40)
    await brawl.dirk("/char adjust wounds amount:=2")
    await correct(brawl, card, 4, diff="easy")
    assert (card.wounds, card.critical) == (Wounds("Odo", 5, 8, 3), None)
    assert await brawl.dirk.pool("Wounds") == (2, 8)


async def test_a_called_shot_lands_where_it_is_aimed(brawl):
    card = await brawl.ben("/attack target:Kurt weapon:Dagger location:body", 10)
    await brawl.anna.tap(card, "Take it", 8)
    assert (card.roll("Hilda").target, card.location, card.wounds.taken) == (15, "body", 4)


async def test_the_gm_moves_a_blow_and_the_armour_there_counts(brawl):
    card = await brawl.ben("/attack target:Kurt weapon:Dagger", 10)
    await brawl.anna.tap(card, "Take it", 8)
    assert (card.location, card.wounds.taken) == ("head", 5)
    await correct(brawl, card, location=["body"])
    assert (card.location, await brawl.anna.pool("Wounds")) == ("body", (8, 12))


async def test_the_reason_for_moving_a_blow_is_on_its_card(brawl):
    card = await struck(brawl, 3)
    await correct(brawl, card, location=["body"], reason="He ducked")
    assert "He ducked" in card


async def test_armour_put_on_since_does_not_soften_a_blow_that_is_played_again(brawl):
    first, second = await struck(brawl, 1), await struck(brawl, 3)
    await brawl.dirk("/char edit what:AP Head value:2")
    await correct(brawl, first, diff="very hard")
    assert second.wounds == Wounds("Odo", 4, 8, 4)


async def test_a_blow_at_someone_who_has_left_cannot_be_corrected(brawl):
    card = await struck(brawl, 3)
    await brawl.dirk.tap(await brawl.dirk("/char delete Odo"), "Delete")
    assert (await correct(brawl, card, diff="very hard")).refuses("Odo is no longer in this campaign")


async def test_an_erased_attackers_blow_does_the_same_harm_when_it_is_played_again(brawl):
    first = await brawl.ben("/attack target:Kurt weapon:Dagger", 10)
    await brawl.anna.tap(first, "Take it", 4)
    await brawl.anna("/char adjust wounds amount:=12")
    await brawl.cora("/char edit what:S value:10")
    second = await brawl.cora("/attack target:Kurt", 7)
    await brawl.anna.tap(second, "Take it", 2, 10, 5, 2)
    assert await brawl.anna.pool("Wounds") == (3, 12)
    await erase(brawl.cora)
    await correct(brawl, first, diff="very hard")
    assert await brawl.anna.pool("Wounds") == (3, 12)


async def test_the_echo_of_a_correction_leaves_out_what_it_changed_in_a_private_thread(brawl):
    first = await struck(brawl, 4)
    thread = brawl.env.backend.create_thread(brawl.channel.id, "alley", brawl.gm.id, type=12)
    alley = type(brawl.channel)(brawl.env, brawl.guild, thread)
    second = await brawl.gm.at(alley)("/attack target:Odo as:Kurt", 10)
    await brawl.gm.at(alley).tap(second, "Take it", 1)
    await brawl.env.advance_time(3600)
    await correct(brawl, first, diff="very hard")
    assert second.wounds == Wounds("Odo", 2, 8, 6)
    assert (brawl.public()[-1].logged, brawl.public()[-1].changes) == ([Roll(target=5, marks={"corrected"})], [])


async def test_no_correction_tells_players_an_npcs_numbers(brawl):
    await brawl.gm("/char defence order:take as:Mutant")
    card = await brawl.anna("/attack target:Mutant", 10, 4)
    await correct(brawl, card, diff="very hard")
    await correct(brawl, card, diff="average")
    report = await brawl.gm("/gm undo")
    assert "Mutant: Wounds put back" in report
    assert "→" not in str([brawl.public(), await brawl.anna.export()])


# Healing


async def test_a_healings_die_is_kept_through_a_correction_away_and_back(brawl):
    await brawl.anna("/char adjust wounds amount:=4")
    card = await brawl.ben("/heal who:Kurt", 20, 6)
    await correct(brawl, card, diff="hard")
    assert await brawl.anna.pool("Wounds") == (4, 12)
    await correct(brawl, card, diff="average")
    assert card.changes == [("Kurt", "Wounds", 4, 10)]


async def test_a_healing_that_is_taken_away_makes_a_later_blow_critical(brawl):
    await brawl.dirk("/char adjust wounds amount:=4")
    healing = await brawl.ben("/heal who:Odo", 20, 4)
    blow = await struck(brawl, 5)
    await correct(brawl, healing, 55, diff="hard")
    assert (blow.wounds, blow.critical) == (Wounds("Odo", 6, 4, 0), Critical(4, value=2, die=55))
    assert await brawl.dirk.pool("Insanity") == 1


# Spells


async def test_a_spell_takes_another_casting_number_or_modifier(brawl):
    card = await brawl.dirk("/cast number:9 target:Kurt damage:3", 2, 4)
    await correct(brawl, card, 10, 5, number="6")
    assert (card.spell.works, card.wounds) == (True, Wounds("Kurt", 5, 12, 7))
    await correct(brawl, card, mod="-1")
    assert (card.spell.works, await brawl.anna.pool("Wounds")) == (False, (12, 12))
    await correct(brawl, card, mod="0")
    assert (card.location, card.wounds) == ("head", Wounds("Kurt", 5, 12, 7))
    assert len(await standing(brawl.ben, "spell")) == 1


async def test_correcting_the_channelling_takes_its_bonus_from_the_spell(brawl):
    card = await brawl.dirk("/cast number:8 channel:true", 25, 2, 4)
    assert card.spell.works
    await correct(brawl, card, diff="hard")
    assert (card.roll(), card.spell.works) == (Roll(die=25, target=10, marks={"corrected"}), False)


# No point for nothing


async def test_no_fortune_buys_a_parry_that_cannot_pass(brawl):
    await brawl.gm("/fight start order:Rurik, Kurt, Hilda")
    await brawl.ben.tap(await brawl.anna("/attack target:Hilda", 30), "Parry", 5)
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.gm("/gm difficulty -40 who:Hilda")
    assert (await brawl.ben.tap(card, "Fortune: extra parry")).refuses("keeps the Fortune")
    assert (card.outcome, await brawl.ben.pool("Fortune")) == ("waiting", (2, 2))


@pytest.mark.parametrize("since", ["left", "recovered"])
async def test_no_fortune_rerolls_a_healing_that_nobody_needs_any_more(brawl, since):
    await brawl.dirk("/char adjust wounds amount:=4")
    card = await brawl.ben("/heal who:Odo", 90)
    if since == "left":
        await brawl.dirk.tap(await brawl.dirk("/char delete Odo"), "Delete")
    else:
        await brawl.dirk("/char adjust wounds amount:=8")
    assert (await brawl.ben.tap(card, "Fortune")).refuses("keeps the Fortune")


# Archives


async def test_corrected_play_moves_whole_in_an_archive(brawl):
    first, _ = await struck(brawl, 4), await struck(brawl, 4, 55)
    await correct(brawl, first, diff="very hard")
    await correct(brawl, await brawl.dirk("/cast number:9 target:Kurt damage:3", 2, 4), 10, 5, number="6")
    await brawl.gm("/gm difficulty hard lasts:next")
    await brawl.gm("/gm call gossip")
    _, host = another_server(brawl)
    assert "Imported" in await load(host, await exported(brawl.gm))
    assert (await host.export())[:-1] == without_links(await brawl.gm.export())


async def test_a_bought_parry_becomes_the_free_one_when_the_first_blow_turns_out_to_miss(brawl):
    gm, ben = brawl.gm, brawl.ben
    await gm("/fight start order:Kurt, Hilda, Mutant")
    first, second = [await gm("/attack target:Hilda as:Mutant", 20) for _ in range(2)]
    await ben.tap(first, "Parry", 1)
    await ben.tap(second, "Fortune: extra parry", 1)
    for form, fortune in (({"seat": ["0"], "mod": "-30"}, 2), ({"mod": "0"}, 1)):
        await gm.submit(await gm.tap(first, "GM: correct"), form)
        assert (await ben.pool("Fortune"), second.outcome) == ((fortune, 2), "parried")


async def test_a_blow_that_hits_after_all_does_not_get_a_second_free_parry(brawl):
    gm, ben = brawl.gm, brawl.ben
    await gm("/fight start order:Kurt, Hilda, Mutant")
    first = await gm("/attack target:Hilda as:Mutant", 20)
    await ben.tap(first, "Parry", 7)
    await gm.submit(await gm.tap(first, "GM: correct"), {"seat": ["0"], "mod": "-30"})
    await ben.tap(await gm("/attack as:Mutant", 20), "Parry", 1)
    await gm.submit(await gm.tap(first, "GM: correct"), {"mod": "0"})
    assert first.outcome == "waiting"
    await ben.tap(first, "Fortune: extra parry")
    assert (first.roll("Hilda").die, await ben.pool("Fortune")) == (7, (1, 2))


async def test_blows_that_are_answered_next_round_share_their_own_rounds_parry(brawl):
    gm, ben = brawl.gm, brawl.ben
    await gm("/fight start order:Hilda")
    first, second = [await gm("/attack target:Hilda as:Mutant", 20) for _ in range(2)]
    await gm("/fight next")
    await ben.tap(first, "Parry", 1)
    assert second.offers[0] == "Extra parry"
    assert (await gm("/attack as:Mutant", 20)).offers[0] == "Parry"


async def test_a_blow_that_is_corrected_away_and_back_meets_the_armour_of_its_time(brawl):
    card = await struck(brawl, 4)
    await brawl.dirk("/char edit what:armour value:Full Plate")
    await correct(brawl, card, mod="-30")
    assert await brawl.dirk.pool("Wounds") == (8, 8)
    await correct(brawl, card, mod="0")
    assert await brawl.dirk.pool("Wounds") == (3, 8)


async def test_a_blow_that_is_moved_meets_the_armour_of_its_time(brawl):
    card = await brawl.gm("/gm damage amount:8 who:Kurt location:head")
    await brawl.anna("/char edit what:armour value:Full Plate")
    await correct(brawl, card, location=["body"])
    assert await brawl.anna.pool("Wounds") == (8, 12)


async def test_a_rerolled_parry_that_is_corrected_away_and_back_counts_both_its_dice(brawl):
    card = await brawl.anna("/attack target:Hilda", 30)
    await brawl.ben.tap(card, "Parry", 90, 4)
    await brawl.ben.tap(card, "Fortune", 5)
    assert (await brawl.gm("/stats")).luck[:2] == (2, 3)
    await correct(brawl, card, diff="hard")
    await correct(brawl, card, diff="average")
    assert (await brawl.gm("/stats")).luck[:2] == (2, 3)
    assert (card.outcome, await brawl.ben.pool("Fortune")) == ("parried", (1, 2))
