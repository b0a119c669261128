"""The game that the demo opens on."""

import pytest

from bot.demo import SCENES
from rules.games import GAMES
from rules.language import say, speaking, term
from tests.table.demo import LANGUAGES, opening
from tests.table.test_docs import refused

pytestmark = pytest.mark.usefixtures("no_errors_logged")


def waiting(play):
    """The call and the turn card."""
    return [each for each in play.public() if each.controls]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", GAMES)
async def test_the_first_viewer_answers_the_call_and_takes_a_turn_by_tapping(system, language):
    async with opening(system, language) as play:
        first = play.players[0]
        call, turn = waiting(play)
        assert turn.pings == [first.id]
        assert [each for each in play.players if any(shown.private for shown in each.sees())] == []
        play.dice.then_anything(seed=1)
        with speaking(language):
            roll, skill, stat, perception = say("Roll"), term("Handgun"), term("Agility"), term("Perception")
        assert roll in play.public()[0]

        for player in play.players:
            await player.tap(call, roll)
        if system == "wfrp2e":
            await first.tap(turn, turn.buttons[0])
        else:
            card = await first.pick(turn, skill)
            await first.pick(card, stat)
            await first.tap(card, roll, 1, 1)
            await first.tap(turn := waiting(play)[-1], turn.buttons[0])
        [up] = waiting(play)[-1].pings
        assert up != first.id
        rolled = [line["skill"] for line in await play.gm.export() if line.get("skill")]
        assert perception in call
        assert rolled.count("Perception") == len(play.players)
        assert ("Weapon Skill" if system == "wfrp2e" else "Handgun") in rolled


@pytest.mark.parametrize("system", GAMES)
async def test_every_waiting_control_answers_whom_it_is_for(system):
    async def works(person, card, at):
        control, before = card.controls[at], (repr(card), card.controls)
        if "options" in control:
            shown = await person.pick(card, control["options"][-1]["label"])
        else:
            shown = await (play.gm if control["label"] == "GM…" else person).tap(card, control["label"])
        assert not refused(shown), shown
        assert (repr(shown), shown.controls) != before

    async with opening(system) as play:
        play.dice.then_anything(seed=1)
        call, turn = waiting(play)
        await works(play.gm, call, -1)
        for at in range(len(call.controls) - 1):
            await works(play.players[at], call, at)
        for at in range(len(turn.controls)):
            await works(play.players[0], waiting(play)[-1], at)
            await play.gm("/fight end")
            await play.gm("/fight start", order=SCENES[system].order)


async def test_the_wfrp_cast_has_magic_healing_armour_and_experience():
    async with opening("wfrp2e") as play:
        kurt, hilda, _, elsa = play.players
        await kurt.tap(waiting(play)[-1], "Next")
        await elsa.pick(missile := play.turn_card, "Fire Ball", 7, 8, 50, 5)
        assert "Leather Jerkin" in await play.gm("/char show name:Mutant")
        assert missile.wounds.who == "Mutant 1"
        await play.gm("/gm damage 8 who:Kurt location:body")
        assert await kurt.pool("Wounds") == (10, 12)
        assert (await hilda("/heal who:Kurt", 10, 2)).changes == [("Kurt", "Wounds", 10, 12)]
        for player in play.players:
            assert (await player("/char advance")).menus
        assert (await play.gm("/test gossip as:Watchman", 30)).roll().success


async def test_chaos_fantasys_npcs_roll_their_own_resist():
    async with opening("chaos") as play:
        await play.gm("/fight add Guard")
        for npc in ("Guard", "Gangster 1"):
            assert (await play.gm(f"/test handgun stat:agility ki:0 as:{npc}", 10, 1)).roll().success
