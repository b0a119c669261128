"""Two parties that play at once in one campaign."""

import pytest

from bot.records.campaigns import Session
from bot.records.characters import Character
from tests.table.privacy.test_privacy import erase
from tests.table.sheets import wfrp as sheet


@pytest.fixture
async def two(wfrp):
    """Kurt and Hilda play in the north, Rurik in the south, and Odo is left in the main channel."""
    await wfrp.dirk.brings(sheet("Odo"))
    await wfrp.gm("/npc add Mutant WS 31 S 31 T 31 Ag 30 W 11")
    wfrp.north, wfrp.south = (wfrp.gm.at(wfrp.thread(name)) for name in ("north", "south"))
    await wfrp.north("/session start who:Kurt, Hilda")
    await wfrp.south("/session start who:Rurik")
    return wfrp


def newest(gm):
    return gm.play.public(gm.channel)[-1]


async def test_calls_and_awards_reach_the_party_of_their_place(two):
    for gm, names in ((two.north, ["Kurt", "Hilda"]), (two.south, ["Rurik"]), (two.gm, ["Odo"])):
        assert (await gm("/gm call swim")).waiting_for == names
    assert [each[0] for each in (await two.north("/gm xp 100")).changes] == ["Kurt", "Hilda"]
    assert len((await two.south("/gm xp 5 who:everyone")).changes) == 4


async def test_each_has_its_own_fight(two):
    await two.north("/fight start order:Kurt, Hilda, Mutant x1")
    await two.south("/fight start order:Rurik, Mutant x1")
    await two.restart()
    await two.anna.at(two.north.channel).tap(newest(two.north), "Attack Mutant 1", 99)
    assert (newest(two.north).up, newest(two.south).order) == ("Hilda", ["Rurik", "Mutant 2"])
    assert (await two.south("/fight add Kurt", 1)).refuses("another party's fight")
    await two.south("/fight end")
    await two.north("/fight next")
    assert newest(two.north).up == "Mutant 1"
    assert (await two.gm("/fight next")).refuses("No fight is under way")


async def test_a_second_start_elsewhere_does_not_take_over_the_one_partys_fight(wfrp):
    elsewhere = wfrp.gm.at(wfrp.thread())
    await wfrp.gm("/fight start order:Kurt, Hilda")
    assert (await elsewhere("/fight start order:Rurik")).refuses("/session start who:")
    assert wfrp.turn_card.order == ["Kurt", "Hilda"]


async def test_time_passes_for_one_party(two):
    for gm, player, name in ((two.north, two.anna, "Kurt"), (two.south, two.cora, "Rurik")):
        await gm("/gm difficulty hard")
        await two.gm(f"/gm condition Fever who:{name} lasts:1 day")
        await gm(f"/gm condition prone who:{name}")
        await player("/char adjust fortune amount:=1")
    failed = await two.anna.at(two.north.channel)("/test gossip", 90)
    await two.south("/gm advance day")
    assert "Fever (1 day), Prone" in await two.anna("/char show")
    assert not {"Fever", "Prone"} & set((await two.cora("/char show")).text.replace(",", "").split())
    assert (await two.anna.pool("Fortune"), await two.cora.pool("Fortune")) == ((1, 2), (0, 0))
    await two.anna.at(two.north.channel).tap(failed, "Fortune", 1)
    assert (failed.roll().target, failed.roll().success) == (13, True)
    assert (await two.cora.at(two.south.channel)("/test gossip", 1)).roll().target == 32


async def test_a_bare_undo_stays_in_its_place(two):
    await two.north("/gm xp 100")
    await two.south("/gm xp 7")
    await two.gm("/gm xp 1")
    assert "Kurt: XP 100 → 0" in await two.north("/gm undo")
    assert [await each.pool("XP") for each in (two.anna, two.cora, two.dirk)] == [0, 7, 1]
    assert not any("Rurik" in each for each in await two.north.suggest("gm undo", "action"))


async def test_sessions_end_and_are_recapped_apart(two):
    await two.anna.at(two.north.channel)("/test gossip", 1)
    await two.cora.at(two.south.channel)("/test gossip", 99)
    assert (await two.north("/session end")).tests == (1, 0)
    assert (await two.gm("/session end")).refuses("No session is running")
    assert (await two.south("/session end")).tests == (0, 1)
    again = await two.north("/session start")
    assert ("in session 1" in again, list(again.party)) == (True, ["Kurt", "Hilda"])


async def test_a_character_who_changes_party_keeps_the_time_that_a_condition_has_left(two):
    for _ in range(3):
        await two.south("/gm advance day")
    await two.north("/gm condition Fever who:Kurt lasts:2 days")
    await two.south("/session end")
    await two.south("/session start who:Rurik, Kurt")
    await two.north("/gm advance day")
    await two.south("/gm advance day")
    assert "Fever (1 day)" in await two.anna("/char show")
    assert (await two.north("/gm call swim")).waiting_for == ["Hilda"]


async def test_a_refused_start_changes_no_party(two):
    assert (await two.south("/session start who:Rurik, Kurt")).refuses("still running")
    assert (await two.gm("/session start who:Mutant")).refuses("leave out Mutant")
    assert (await two.gm("/session start who:everyone")).refuses("is in a session")
    assert (await two.north("/gm call swim")).waiting_for == ["Kurt", "Hilda"]


async def test_everyone_makes_one_party_again(two):
    for gm in (two.north, two.south):
        await gm("/session end")
    assert list((await two.gm("/session start who:everyone")).party) == ["Kurt", "Hilda", "Rurik", "Odo"]
    assert len((await two.north("/gm call swim")).waiting_for) == 4


async def test_a_player_rolls_as_the_character_of_the_place(two):
    await two.anna.at(two.south.channel).brings(sheet("Ulrike"))
    rolled = [(await two.anna.at(gm.channel)("/test agility", 1)).roll().who for gm in (two.north, two.south)]
    assert rolled == ["Kurt", "Ulrike"]
    assert (await two.south("/gm call swim")).waiting_for == ["Rurik", "Ulrike"]


async def test_parties_and_their_fights_survive_an_archive(two):
    await two.north("/fight start order:Kurt, Hilda")
    await two.south("/fight start order:Rurik, Mutant x1")
    [data] = (await (await two.north("/campaign export")).files()).values()
    home = two.guild.create_text_channel("annex")
    host = two.gm.at(home)
    await host("/campaign import", file=("campaign.jsonl.gz", data))
    assert (await host("/fight show")).order == ["Kurt", "Hilda"]
    south = host.at(two.thread("south again", home))
    await south("/session start who:Rurik")
    assert (await south("/fight show")).order == ["Rurik", "Mutant 1"]


async def test_a_closing_cards_award_never_reaches_another_party(two):
    north, south = await two.north("/session end"), await two.south("/session end")
    form = await two.north.tap(await two.north.tap(north, "GM…"), "Award XP")
    await two.north.submit(form, {"amount": "100"})
    assert [each[0] for each in newest(two.north).changes] == ["Kurt", "Hilda"]
    await two.gm("/session start who:everyone")
    form = await two.south.tap(await two.south.tap(south, "GM…"), "Award XP")
    await two.south.submit(form, {"amount": "100"})
    assert [each[0] for each in newest(two.south).changes] == ["Rurik"]


async def test_a_closing_cards_award_reaches_those_who_have_left_the_party_since(wfrp):
    await wfrp.gm("/session start")
    ended = await wfrp.gm("/session end")
    await wfrp.gm.at(wfrp.thread())("/session start who:Kurt, Hilda")
    await wfrp.gm.submit(await wfrp.gm.tap(await wfrp.gm.tap(ended, "GM…"), "Award XP"), {"amount": "100"})
    assert [each[0] for each in newest(wfrp.gm).changes] == ["Kurt", "Hilda", "Rurik"]


async def test_a_difficulty_in_the_channel_stays_out_of_a_partys_thread(two):
    await two.gm("/gm difficulty hard lasts:next")
    assert (await two.anna.at(two.north.channel)("/test gossip", 1)).roll().target == 33
    assert (await two.anna("/test gossip", 1)).roll().target == 13


async def test_a_party_does_not_take_the_place_of_a_running_session(wfrp):
    await wfrp.gm("/session start")
    assert (await wfrp.gm("/session start who:Kurt, Hilda")).refuses("Session 1 is still running")
    assert "Session 2 begins" in await wfrp.gm.at(wfrp.thread())("/session start who:Rurik")
    assert "Session 1 has ended" in await wfrp.gm("/session end")


async def test_the_session_of_a_party_with_nobody_left_does_not_hold_up_the_others(two):
    await erase(two.cora)
    await two.north("/session end")
    assert list((await two.gm("/session start who:everyone")).party) == ["Kurt", "Hilda", "Odo"]


async def test_an_edit_of_an_npc_reaches_its_copies_in_every_fight(two):
    await two.north("/fight start order:Kurt, Mutant x1")
    await two.south("/fight start order:Rurik, Mutant x1")
    await two.gm("/char edit what:W value:20 as:Mutant")
    assert [await two.gm.pool("Wounds", name) for name in ("Mutant 1", "Mutant 2")] == [(20, 20)] * 2


async def test_a_guest_in_a_fight_takes_a_condition_home(two):
    await two.north("/gm advance to:day days:5")
    await two.north("/fight start order:Kurt, Odo")
    await two.north("/gm condition Fever who:Odo lasts:3 days")
    await two.north("/fight end")
    await two.north("/gm advance day")
    await two.gm("/gm advance day")
    assert "Fever (2 days)" in await two.dirk("/char show")


async def test_a_condition_that_an_undo_brings_back_runs_by_its_bearers_new_party(two):
    await two.north("/gm condition Fever who:Kurt lasts:2 days")
    await two.north("/gm advance to:day days:3")
    await two.south("/session end")
    await two.south("/session start who:Rurik, Kurt")
    await two.north("/gm undo")
    await two.south("/gm advance day")
    assert "Fever (1 day)" in await two.anna("/char show")


async def test_an_npc_heals_by_the_days_of_the_party_that_hurt_it(two):
    await two.north("/char adjust what:wounds amount:-6 as:Mutant")
    await two.south("/gm advance to:day days:3")
    await two.gm("/gm advance to:day days:3")
    await two.north("/gm advance to:day")
    assert await two.gm.pool("Wounds", "Mutant") == (6, 11)
    await two.south("/char adjust what:wounds amount:-1 as:Mutant")
    await two.south("/gm undo")
    await two.north("/gm advance to:day")
    assert await two.gm.pool("Wounds", "Mutant") == (7, 11)
    for gm in (two.north, two.south):
        await gm("/session end")
    await two.gm("/session start who:everyone")
    await two.gm("/gm advance to:day")
    assert await two.gm.pool("Wounds", "Mutant") == (8, 11)


async def test_a_session_that_ends_because_its_party_has_moved_keeps_who_played(two):
    await two.gm.at(two.thread("harbour"))("/session start who:Kurt, Hilda")
    [table] = (await two.bot.tables.store.load(two.guild.id))[1]
    names = {each.id: each.name for each in table.records if isinstance(each, Character)}
    [ended] = [each for each in table.records if isinstance(each, Session) and each.ended]
    assert [names[each] for each in ended.characters] == ["Kurt", "Hilda"]


async def test_an_npc_hurt_in_a_fight_heals_by_that_partys_days_wherever_the_gm_typed(two):
    await two.north("/fight start order:Kurt, Mutant")
    await two.gm("/gm damage 9 who:Mutant location:body")
    await two.north("/fight end")
    await two.gm("/gm advance day")
    assert await two.gm.pool("Wounds", "Mutant") == (5, 11)
    await two.north("/gm advance day")
    assert await two.gm.pool("Wounds", "Mutant") == (6, 11)


@pytest.mark.parametrize("while_down", [False, True])
async def test_everyone_takes_back_a_party_whose_thread_was_deleted_in_a_fight(two, while_down):
    await two.north("/fight start order:Kurt, Mutant x2")
    await two.south("/session end")
    two.env.backend.delete_channel(two.north.channel.id)
    await (two.restart() if while_down else two.env.settle())
    assert "Session 3 begins" in await two.gm("/session start who:everyone")
    assert (await two.gm("/gm call swim")).waiting_for == ["Kurt", "Hilda", "Rurik", "Odo"]
    await two.gm("/fight start order:Kurt, Mutant x1")
    assert two.turn_card.order == ["Kurt", "Mutant 1"]


async def test_pending_has_each_fights_turn_and_tells_like_calls_apart(two):
    await two.north("/fight start order:Hilda, Kurt")
    await two.south("/gm call swim note:The weir")
    await two.gm("/gm call swim")
    pending = await two.gm("/gm pending")
    fight, there, here = pending.text.splitlines()[1:]
    assert fight == f"⚔️ Round 1 waits for Hilda · <#{two.north.channel.id}>"
    assert (f"“The weir” · <#{two.south.channel.id}>" in there, "<#" in here) == (True, False)
    assert [each["description"] for each in pending.controls[0]["options"]] == ["Rurik · “The weir”", "Odo"]


@pytest.mark.parametrize("while_down", [False, True])
async def test_the_main_partys_calls_and_awards_take_in_a_party_whose_thread_was_deleted(two, while_down):
    two.env.backend.delete_channel(two.north.channel.id)
    await (two.restart() if while_down else two.env.settle())
    assert (await two.gm("/gm call swim")).waiting_for == ["Kurt", "Hilda", "Odo"]
    assert [each[0] for each in (await two.gm("/gm xp 100")).changes] == ["Kurt", "Hilda", "Odo"]
    assert (await two.south("/gm call swim")).waiting_for == ["Rurik"]
    await two.gm("/gm advance day")
    assert "No time has passed for Kurt and Hilda" in two.gm.sees()[-1]


async def test_a_players_character_in_another_fight_is_not_offered_as_a_copy(two):
    await two.north("/fight start order:Kurt, Mutant")
    await two.south("/fight start order:Rurik")
    two.dice.then_anything(seed=1)
    assert (await two.south("/fight add Kurt")).refuses("/fight remove")
    assert (await two.south("/fight add Mutant")).refuses("give a count")
