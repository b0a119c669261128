"""Rolling and attacking from a sheet."""

import pytest

from rules.wfrp2e import skills
from tests.table import sheets
from tests.table.facts import Roll


@pytest.fixture
async def armed(wfrp):
    """Kurt has a dagger and a bow. The GM has a Mutant that nobody has met."""
    await wfrp.anna("/char edit what:weapons value:Dagger, Bow")
    await wfrp.gm("/npc add Mutant WS 31 S 30 T 30 Ag 29 W 11")
    return wfrp


@pytest.fixture
async def on_the_turn_card(chaos):
    """A fight in which Joe is up, and then a Wolf."""
    await chaos.gm("/npc add Wolf Stamina 7 Agility 5 Skills: Stealth 3, Bite 4")
    await chaos.gm("/fight start order:Joe, Wolf, Mara")
    return chaos


async def test_a_sheet_lists_untrained_basic_skills_and_armour(wfrp):
    await wfrp.anna("/char edit what:armour value:Leather Jack")
    lines = [" ".join(line.split()) for line in (await wfrp.ben("/char show name:Kurt")).text.splitlines()]
    untrained = lines[lines.index("Untrained") + 1]
    assert "Haggle 17" in untrained
    assert "Perception 14" in untrained
    assert "Gossip" not in untrained
    assert "Heal" not in untrained
    assert lines[lines.index("Armour points") + 1] == "Head 0 Arms 1 Body 1 Legs 0"


async def test_a_pick_rolls_as_the_command_would_and_can_be_made_again(wfrp):
    await wfrp.gm("/gm difficulty hard")
    sheet = await wfrp.anna("/char show")
    for label, die, target in (("Gossip", 9, 13), ("Gossip", 50, 13), ("Haggle", 3, -3), ("Toughness", 7, 16)):
        card = await wfrp.anna.pick(sheet, label, die)
        assert (card.private, card.roll("Kurt")) == (False, Roll(die=die, target=target))
    # Discord clears a menu only when its card is edited.
    await wfrp.anna("/char adjust what:wounds amount:-1")
    await wfrp.anna.pick(sheet, "Gossip", 9)
    assert sheet.pools["Wounds"] == (11, 12)


async def test_every_skill_can_be_reached_and_a_row_is_left_free(wfrp):
    notes = dict.fromkeys(("notes", "trappings", "money"), "long " * 199)
    await wfrp.anna.brings(sheets.KURT | notes)
    sheet, reached = await wfrp.anna("/char show"), set()
    assert len(sheet.handle.components) == 4
    await wfrp.anna.tap(sheet, "Next")
    while "More…" in sheet.menus[1]:
        reached.update(sheet.menus[1])
        await wfrp.anna.pick(sheet, "More…")
    assert reached.union(*sheet.menus) >= set(skills.TESTABLE)
    assert "Previous" in sheet.enabled
    picked, typed = await wfrp.anna.pick(sheet, "Ventriloquism"), await wfrp.anna("/test ventriloquism")
    assert (picked.private, picked.text, picked.buttons) == (True, typed.text, typed.buttons)
    await wfrp.anna.pick(sheet, "Back to the first")
    assert "Haggle" in sheet.menus[1]


async def test_only_whoever_controls_the_character_has_the_menus(wfrp):
    assert (await wfrp.ben("/char show name:Kurt")).menus == []
    card = await wfrp.gm.pick(await wfrp.gm("/char show name:Kurt"), "Gossip", 9)
    assert card.roll("Kurt") == Roll(die=9, target=33)
    sheet = await wfrp.anna("/char show")
    await wfrp.anna("/char give player:@dirk")
    assert (await wfrp.anna.pick(sheet, "Gossip")).refuses("not your character")
    assert (await wfrp.anna.pick(sheet, "Unarmed")).refuses("not your character")


async def test_the_sheet_of_a_deleted_character(armed):
    sheet = await armed.anna("/char show")
    question = await armed.anna.pick(sheet, "Bow")
    await armed.ben.tap(await armed.ben("/char delete"), "Delete")
    assert (await armed.anna.pick(question, "Hilda")).refuses("has been deleted")
    assert question.menus == [["Rurik"]]
    await armed.anna.tap(await armed.anna("/char delete"), "Delete")
    for card, label in ((sheet, "Gossip"), (sheet, "Bow"), (sheet, "More…"), (question, "Rurik")):
        assert (await armed.anna.pick(card, label)).refuses("has been deleted")


async def test_an_npcs_target_stays_with_the_gm(armed):
    await armed.gm.pick(await armed.gm("/char show name:Mutant"), "Agility", 70)
    assert armed.public()[-1].roll("Mutant") == Roll(die=70, target=None)


async def test_an_attack_asks_whom_and_names_only_those_known(armed):
    sheet = await armed.anna("/char show")
    assert sheet.menus[2] == ["Dagger", "Bow", "Unarmed"]
    assert (await armed.anna.pick(sheet, "Bow")).menus == [["Hilda", "Rurik"]]
    await armed.gm("/fight start", 9, 5, 1)
    await armed.gm("/fight add who:Mutant count:2", 2)
    question = await armed.anna.pick(sheet, "Bow")
    assert (question.private, question.menus) == (True, [["Mutant 1", "Mutant 2", "Hilda", "Rurik"]])
    for die in (90, 80):
        await armed.anna.pick(question, "Mutant 2", die)
        card = armed.public()[-2]
        assert card.roll("Kurt") == Roll(die=die, target=30)
        assert "Mutant 2" in card
    await armed.anna("/char edit what:weapons value:-Bow")
    assert (await armed.anna.pick(question, "Mutant 1")).refuses("no longer has that weapon")


async def test_a_long_list_of_foes(armed):
    await armed.gm.brings([sheets.wfrp(f"Rat {number}") for number in range(30)], "/npc import")
    question = await armed.gm.pick(await armed.gm("/char show name:Kurt"), "Dagger")
    await armed.gm.pick(question, "More…")
    card = await armed.gm.pick(question, "Rat 29", 90)
    assert card.roll("Kurt") == Roll(die=90, target=35)


async def test_chaos_fantasy_offers_skills_stats_and_resists(chaos):
    sheet = await chaos.anna("/char show")
    own, untrained = sheet.menus
    assert own == [
        *("Ancient Languages", "Stealth", "Agility", "Intelligence", "Fortitude"),
        *("Resist Concentration Loss", "Resist Primal Nature"),
    ]
    assert "Acrobatics" in untrained
    for name in ("Stealth", "Agility", "Resist Primal Nature", "Acrobatics"):
        picked, typed = await chaos.anna.pick(sheet, name), await chaos.anna(f"/test {name}")
        assert (picked.private, picked.text, picked.buttons) == (typed.private, typed.text, typed.buttons)


async def test_a_chaos_fantasy_turn_card_rolls_the_skills_of_whoever_is_up(on_the_turn_card):
    play = on_the_turn_card
    assert play.turn_card.menus == [["Ancient Languages", "Stealth"]]
    assert (await play.ben.pick(play.turn_card, "Stealth")).refuses("not your character")
    for person in (play.anna, play.anna, play.gm):
        await person.pick(play.turn_card, "Stealth")
        assert play.public()[-2].roll("Joe") == Roll(die=None, target=3)
    assert play.turn_card.up == "Joe"


async def test_an_npcs_skills_are_on_the_gms_turn_card_which_each_pick_redraws(on_the_turn_card):
    play = on_the_turn_card
    await play.anna.tap(play.turn_card, "Next")
    assert play.turn_card.menus == []
    controls = await play.gm.tap(play.turn_card, "GM")
    for left in (20, 19):
        await play.gm("/char adjust what:hp amount:-1 as:Wolf")
        await play.gm.pick(controls, "Bite")
        card = play.public()[-2]
        assert ("Bite" in card, card.numbers, f"{left}/21 Hitpoints" in controls) == (True, set(), True)


async def test_the_rest_of_a_long_skill_menu_opens_in_private(on_the_turn_card):
    play = on_the_turn_card
    await play.anna("/char skill name:" + ", ".join(f"Art {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"))
    sheet = await play.anna.pick(play.turn_card, "More…")
    assert (sheet.private, sheet.menus[0][:2]) == (True, ["Art X", "Stealth"])
