"""Players take the characters that a GM has brought, and change their minds."""

import json

import pytest

from tests.table.privacy.test_privacy import erase
from tests.table.sheets import wfrp as sheet


async def bring(play, *names):
    party = json.dumps([sheet(name) for name in names]).encode()
    await play.gm.tap(await play.gm("/char import", file=("party.json", party)), "Save")
    return play.public()[-1]


@pytest.fixture
async def menu(play):
    return await bring(play, "Anke", "Borri", "Clara")


async def test_a_second_pick_is_an_exchange_and_undo_takes_it_back(play, menu):
    await play.anna.pick(menu, "Anke")
    assert "You have handed Anke back" in await play.anna.pick(menu, "Borri")
    assert menu.menus == [["Anke", "Clara"]]
    await play.gm("/gm undo")
    assert menu.menus == [["Borri", "Clara"]]
    assert "Anke" in await play.anna("/char show")


async def test_one_taken_by_command_leaves_the_menu_and_can_be_handed_back(play, menu):
    await play.restart()
    await play.anna("/char use Clara")
    assert menu.menus == [["Anke", "Borri"]]
    assert (await play.ben.tap(menu, "Hand mine back")).refuses("no character from this menu")
    await play.anna.tap(menu, "Hand mine back")
    assert (menu.menus, menu.buttons) == ([["Anke", "Borri", "Clara"]], [])
    assert "Clara is free to take again" in await play.anna("/log show")


async def test_a_players_own_character_is_never_given_up_by_a_pick(play, menu):
    await play.anna.brings(sheet("Kurt"))
    assert (await play.anna.pick(menu, "Anke")).refuses("You have Kurt already")
    assert menu.menus == [["Anke", "Borri", "Clara"]]


async def test_a_second_import_moves_the_menu(play, menu):
    await play.anna.pick(menu, "Anke")
    second = await bring(play, "Dieter", "Elsa")
    assert (menu.menus, "moved" in menu) == ([], True)
    await play.anna.pick(second, "Elsa")
    assert second.menus == [["Anke", "Borri", "Clara", "Dieter"]]


async def test_a_character_that_is_held_but_not_played_stays_on_the_card(play, menu):
    await play.anna.pick(menu, "Anke")
    await play.anna("/char use Borri")
    assert "Anke · Played by anna" in menu
    assert "Borri · Played by anna" in menu


async def test_the_preview_says_whether_a_menu_will_be_posted(play):
    party = "party.json", json.dumps([sheet("Anke"), sheet("Borri")]).encode()
    assert "posts a menu" not in await play.gm("/npc import", file=party)
    assert "posts a menu" in await play.gm("/char import", file=party)
    menu = await bring(play, "Anke", "Borri")
    await play.anna.pick(menu, "Anke")
    assert "posts a menu" in await play.gm("/char import", file=party)
    await play.ben.pick(menu, "Borri")
    assert "posts a menu" not in await play.gm("/char import", file=party)


async def test_the_menu_stops_naming_an_erased_player(play, menu):
    await play.anna.pick(menu, "Anke")
    await play.ben.pick(menu, "Borri")
    await erase(play.anna)
    assert [name for name in ("Anke", "anna", "Borri", "ben") if name in menu] == ["Borri", "ben"]
