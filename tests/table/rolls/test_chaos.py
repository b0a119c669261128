"""Chaos Fantasy, rule by rule."""

from tests.table.sheets import chaos as sheet


async def ki(player):
    return int((await player("/char show")).text.split("Ki ")[1].split("/")[0])


async def test_joe_stands_at_10_then_at_3(chaos):
    card = await chaos.anna("/test ancient languages stat:intelligence talent:cuneiform")
    assert "Ancient Languages: target 10\nAncient Languages 6, Intelligence 8: +2, Cuneiform +2, target 10" in card
    card = await chaos.anna("/test ancient languages stat:intelligence talent:cuneiform diff:-9 ki:2", 3)
    assert "Success, Quality 0\nRolled 3 against 3 (2 Ki spent)" in card
    assert "Cuneiform +2, Ki +2, Professional −9, target 3" in card
    assert await ki(chaos.anna) == 3


async def test_the_target_comes_first_and_ki_leaves_once_with_the_roll(chaos):
    card = await chaos.anna("/test ancient languages diff:-9")
    assert "Pick the stat" in card
    assert "needs the stat" in await chaos.anna.tap(card, "Roll")
    assert "no roll waiting" in await chaos.ben.pick(card, "Agility")
    await chaos.anna.pick(card, "Intelligence")
    assert "target −1" in card
    assert card.buttons[:2] == ["Roll", "Roll with 2 Ki"]
    await chaos.anna.pick(card, "Cuneiform")
    assert card.buttons[:3] == ["Roll", "Roll with 1 Ki", "Roll with 2 Ki"]
    assert await ki(chaos.anna) == 5
    await chaos.restart()
    assert "This roll is Joe's" in await chaos.ben.tap(card, "Roll with 1")
    await chaos.anna.tap(card, "Roll with 1", 1)
    assert "Success, Quality 1\nRolled 1 against 2" in card
    assert card.menus == []
    assert await ki(chaos.anna) == 4


async def test_the_books_own_way_of_asking(chaos):
    assert "target 8" in await chaos.anna("/test Intelligence + Ancient Languages")


async def test_ki_is_never_wasted(chaos):
    assert "from 0 to 2 Ki" in await chaos.anna("/test stealth stat:agility ki:3")
    assert "would not help" in await chaos.anna("/test stealth stat:agility diff:-9 ki:2")
    assert "Agility 16: +4, Ki +1, target 11" in await chaos.ben("/test stealth stat:agility ki:2", 10)
    assert (await ki(chaos.anna), await ki(chaos.ben)) == (5, 2)
    await chaos.ben("/char adjust ki amount:=0")
    assert "has 0 Ki left" in await chaos.ben("/test stealth stat:agility ki:1")
    assert (await chaos.ben("/test stealth stat:agility")).buttons == ["Roll", "GM: correct"]
    await chaos.gm("/gm advance day")
    assert await ki(chaos.ben) == 3


async def test_other_bonuses_fall_outside_the_cap(chaos):
    assert "Ki +1, Player's own modifier +3, target 14" in await chaos.ben("/test stealth stat:agi ki:1 mod:3", 10)


async def test_a_waiting_card_does_not_escape_a_later_difficulty(chaos):
    card = await chaos.anna("/test stealth stat:agility")
    await chaos.gm("/gm difficulty -2")
    await chaos.anna.tap(card, "Roll")
    assert "Stealth: target 2" in card
    assert "The target has changed" in card
    await chaos.anna.tap(card, "Roll", 3)
    assert "Failure\nRolled 3 against 2" in card
    assert "has changed" not in card


async def test_two_skills_roll_on_the_lower(chaos):
    card = await chaos.ben("/test stealth with:acrobatics stat:intelligence ki:0", 6)
    assert "Stealth with Acrobatics: Success, Quality 0" in card
    assert "Acrobatics (the lower) 5, Intelligence 5: +1, target 6" in card


async def test_a_difficulty_is_a_penalty_with_a_band(chaos):
    assert "Near impossible −16" in await chaos.anna("/test stealth diff:-16")
    assert "Write -9" in await chaos.anna("/test stealth diff:9")


async def test_the_untrained_pass_a_trivial_task_and_fail_any_other(chaos):
    assert "Only a GM can call a task trivial" in await chaos.anna("/test driving diff:trivial")
    assert "Driving: Success, Quality 0\nNo roll is needed." in await chaos.gm("/test driving diff:trivial as:Joe")
    card = await chaos.anna("/test driving stat:intelligence ki:0")
    assert "Driving: Failure\nUntrained." in card
    assert "Only a GM" in await chaos.anna.tap(card, "GM: allow")
    await chaos.gm.tap(card, "GM: allow", 2)
    assert "Success, Quality 0\nRolled 2 against 2\nUntrained 0, Intelligence 8: +2, target 2" in card


async def test_skills_are_free_text(chaos):
    assert "Basket Weaving: Failure" in await chaos.anna("/test basket weaving")
    assert "Stealth: target" in await chaos.anna("/test stelth")
    assert "Demolitions · untrained" in await chaos.anna.suggest("test", "skill", "demo")


async def test_a_stat_alone_is_a_total_for_the_gm(chaos):
    assert "Intelligence: Total 16\nRolled 7 + 9 (1 Ki spent)" in await chaos.anna("/test intelligence ki:1", 7)


async def test_concentration_is_resisted_first_and_holds_for_the_round(chaos):
    await chaos.gm("/gm condition distracted who:Joe")
    card = await chaos.anna("/test stealth stat:agility ki:0", 41, 2)
    assert "Resist Concentration Loss: 40 against 40 · Resisted\nRolled 2 against 4" in card
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 2)

    await chaos.gm("/gm advance round")
    card = await chaos.anna("/test stealth stat:agility ki:2", 42)
    assert "Stealth: not attempted" in card
    assert "41 against 40 · Not resisted" in card
    assert await ki(chaos.anna) == 5
    assert "has lost concentration" in await chaos.anna("/test stealth")
    await chaos.anna("/test resist distraction ki:0", 1)
    assert "has lost concentration" in await chaos.anna("/test stealth")
    await chaos.gm("/gm advance round")
    await chaos.gm("/gm condition distracted who:Joe remove:true")
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 2)


async def test_interference_calls_for_a_new_resist(chaos):
    await chaos.gm("/gm condition fighting who:Joe")
    await chaos.anna("/test stealth stat:agility ki:0", 1, 2)
    await chaos.gm("/gm condition damaged who:Joe")
    call = chaos.public()[-1]
    assert "Resist Concentration Loss" in call
    await chaos.anna.tap(call, "Roll with 1 Ki", 52)
    assert "51 against 50 · Not resisted" in call
    assert "has lost concentration" in await chaos.anna("/test stealth")


async def test_primal_nature_blocks_skills_until_the_scene_ends_or_the_gm_lifts_it(chaos):
    for lift in ("/gm advance scene", "/gm condition primal nature who:Joe remove:true"):
        assert "Not resisted, critically\nRolled 99" in await chaos.anna("/test primal nature ki:0 mod:90", 100)
        await chaos.gm("/gm advance round")
        assert "lost to Primal Nature" in await chaos.anna("/test stealth")
        await chaos.gm(lift)
        assert not (await chaos.anna("/test stealth")).private


async def test_correcting_a_resist_corrects_what_it_blocked(chaos):
    card = await chaos.anna("/test primal nature ki:0", 36)
    await chaos.gm.submit(await chaos.gm.tap(card, "GM: correct"), {"mod": "+10"})
    assert not (await chaos.anna("/test stealth")).private


async def test_awkward_is_shown_and_hinders_concentration(chaos):
    await chaos.gm("/gm condition awkward who:@anna")
    assert "Awkward" in await chaos.anna("/char show")
    assert "Awkward −20, target 20" in await chaos.anna("/test concentration loss")


async def test_a_missing_resist_is_asked_for_before_anything_is_rolled(chaos):
    await chaos.cora.brings(sheet("Tam", {"Driving": 5}, {}, Agility=5))
    await chaos.gm("/gm condition threatened who:Tam")
    assert "has no Resist Concentration Loss. Add it with /char edit" in await chaos.cora("/test driving stat:agility")


async def test_the_extended_talent_is_a_house_rule(chaos):
    await chaos.anna("/char talent Cuneiform skill:Ancient Languages rank:extended")
    assert "Cuneiform +4" in await chaos.anna("/test ancient talent:cun")
    await chaos.gm("/campaign settings extended_talent:3")
    assert "Cuneiform +3" in await chaos.anna("/test ancient talent:cun")


async def test_a_limit_break_takes_a_skill_to_15(chaos):
    assert "Limit Break" in await chaos.anna("/char skill Stealth level:11")
    await chaos.anna("/char skill Stealth level:15 limit_break:true")
    assert "Stealth 15" in await chaos.anna("/test stealth")


async def test_odds_for_each_ki(chaos):
    card = await chaos.anna("/odds ancient languages stat:int talent:cuneiform diff:-9")
    assert "10% to succeed" in card
    assert "With 1 Ki: 20%\nWith 2 Ki: 30%" in card


async def test_a_call_has_the_gm_name_the_stat_and_players_pick_ki(chaos):
    card = await chaos.gm("/gm call stealth diff:-3")
    assert "Pick the stat" in await chaos.gm.tap(card, "GM: roll the rest")
    await chaos.gm.pick(card, "Agility")
    assert "Joe: target 1\n⏳ Mara: target 7" in card
    assert card.menus == []
    await chaos.anna.tap(card, "Roll with 2 Ki", 3)
    await chaos.ben.tap(card, "Roll", 8)
    assert "Joe: 3 against 3 · Success, Quality 0 (2 Ki spent)\n❌ Mara: 8 against 7 · Failure" in card


async def test_a_hidden_call_offers_all_ki_and_charges_it_whatever_the_target(chaos):
    await chaos.gm("/gm call stealth who:Joe stat:agility diff:-15 visibility:hidden")
    card = chaos.public()[-1]
    assert card.buttons[:3] == ["Roll", "Roll with 1 Ki", "Roll with 2 Ki"]
    await chaos.anna.tap(card, "Roll with 2 Ki", 1)
    assert "Joe: 1 · Failure" in card
    assert await ki(chaos.anna) == 3


async def test_the_untrained_lose_to_the_trained_whatever_the_die(chaos):
    card = await chaos.anna("/oppose ancient languages against:Mara stat:intelligence diff:-7")
    await chaos.ben.tap(card, "Roll: Mara")
    await chaos.anna.tap(card, "Roll: Joe", 9)
    assert "Joe wins" in card


async def test_in_a_contest_ki_leaves_only_with_the_dice_and_quality_decides(chaos):
    card = await chaos.anna("/oppose stealth against:Mara their_skill:tracking stat:agility")
    await chaos.ben.pick(card, "Perception")
    await chaos.anna.tap(card, "Roll: Joe with 2 Ki")
    assert await ki(chaos.anna) == 5
    await chaos.ben.tap(card, "Roll: Mara", 2, 3)
    assert "Joe wins" in card
    assert await ki(chaos.anna) == 3


async def test_a_fight_keeps_a_typed_order_and_marks_everyone_as_fighting(chaos):
    tracker = await chaos.gm("/fight start order:Mara, Three cultists, Joe")
    assert "▶️ Mara\n▫️ Three cultists\n▫️ Joe" in tracker
    assert "Resist Concentration Loss" in await chaos.anna("/test stealth stat:agility ki:0", 99)
    for _ in range(3):
        await chaos.gm("/fight next")
    assert "Round 2" in tracker
    assert "Rolled 1 against 4" in await chaos.anna("/test stealth stat:agility ki:0", 1, 1)
    await chaos.gm("/fight end")
    assert "Resist" not in await chaos.anna("/test stealth stat:agility ki:0", 1)
    for line in ("/attack target:Mara", "/cast 5", "/heal"):
        assert "is for WFRP only" in await chaos.anna(line)


async def test_a_resist_cannot_be_put_by_for_later(chaos):
    await chaos.anna("/test concentration loss ki:0", 1)
    await chaos.gm("/gm condition threatened")
    assert "Not resisted" in await chaos.anna("/test stealth stat:agility ki:0", 99)


async def test_a_call_that_rolls_by_itself_needs_its_stat(chaos):
    for options in ("visibility:blind", "due:1h"):
        assert "Name it with stat:" in await chaos.gm(f"/gm call stealth {options}")


async def test_stat_checks_oppose_each_other_however_feeble(chaos):
    await chaos.gm("/npc add Rat: Agility 2")
    assert "only by another stat check" in await chaos.anna("/oppose stealth against:Rat their_skill:agility")
    card = await chaos.anna("/oppose agility against:Rat")
    await chaos.anna.tap(card, "Roll: Joe")
    await chaos.gm.tap(card, "Roll: Rat", 1)
    assert "Joe wins" in card


async def test_a_secret_untrained_attempt_can_still_be_allowed(chaos):
    card = await chaos.anna("/test driving secret:true")
    await chaos.anna.tap(card, "Ask the GM")
    await chaos.gm.tap(await chaos.gm.pick(await chaos.gm("/gm pending"), "Driving"), "GM: allow")
    await chaos.anna.tap(card, "Check")
    await chaos.anna.pick(card, "Agility")
    await chaos.anna.tap(card, "Roll", 1)
    assert "Success" in card
    assert not any("Driving" in each for each in chaos.public())


async def test_a_waiting_test_closes_when_its_character_has_gone(chaos):
    card = await chaos.anna("/test stealth")
    await chaos.anna.tap(await chaos.anna("/char delete"), "Delete")
    await chaos.anna.tap(card, "Roll")
    assert "Has left the campaign." in card
    assert card.controls == []


async def test_a_stat_beside_the_skill_is_not_part_of_its_name(chaos):
    for typed in ("acrobatics agility", "agility acrobatics", "acrobatcs agi", "acrobatics + agility"):
        assert "Acrobatics 5, Agility 16: +4, target 9" in await chaos.ben("/test", skill=typed)
    assert "Stealth: target 8" in await chaos.ben("/test sneak agility -2")
    assert "Stealth is clear, but not “at the inn”" in await chaos.ben("/test stealth at the inn")
    assert (await chaos.gm.tap(await chaos.gm("/gm call stealth agility blind"), "No", 1, 1)).private
