"""/test in WFRP."""

import pytest

from tests.table.sheets import KURT
from tests.table.sheets import wfrp as sheet


async def test_kurt_haggles_untrained(wfrp):
    card = await wfrp.anna("/test haggle", 5)
    assert (
        card.text
        == "Kurt\n✅ Haggle: Success, 1 degree\nRolled 05 against 17\nFellowship 33, untrained: half 17, target 17"
    )
    assert not card.private


async def test_hilda_follows_a_trail_on_agility(wfrp):
    card = await wfrp.ben("/test follow trail diff:very hard stat:agility", 35)
    assert "Follow Trail: Failure, 2 degrees\nRolled 35 against 11\nAgility 41, Very Hard −30, target 11" in card


async def test_rurik_gossips_by_two_degrees(wfrp):
    assert "Gossip: Success, 2 degrees\nRolled 01 against 22" in await wfrp.cora("/test gossip diff:challenging", 1)


async def test_whatever_was_typed_does_what_was_meant(wfrp):
    meant = {
        "haggle diff:challenging": "Fellowship 33, untrained: half 17, Challenging −10, target 7",
        "haggle Difficulty:very easy mod:+5": "Very Easy +30, Player's own modifier +5, target 52",
        "haggle hard": "Hard −20, target −3",
        "haggle very hard": "Very Hard −30",
        "hagle chalenging": "Haggle",
        "haggle chalenging": "Challenging −10",
        "haggle -10": "Challenging −10, target 7",
        "haggle -15": "Difficulty −15, target 2",
        "haggle easy +5": "Easy +20, Player's own modifier +5, target 42",
        "HAGGLE": "Haggle:",
        "hagle": "Haggle:",
        "sneak": "Silent Move:",
        "Haggle · target 17, untrained": "Haggle:",
        "dodge": "Agility 31, Mastery +10, target 41",
        "reikspiel": "Speak Language (Reikspiel):",
        "speak language": "Speak Language (Reikspiel):",
        "ws": "Weapon Skill 35, target 35",
        "intimidate stat:fel": "Fellowship 33, untrained: half 17",
        "targowanie trudny": "Haggle: Failure, 5 degrees",
        "45 hard": "Base 45, Hard −20, target 25",
        "gossip note:the price: too high": "“the price: too high”",
    }
    for typed, expected in meant.items():
        assert expected in await wfrp.anna("/test", 50, skill=typed), typed


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("cha", "Which do you mean by “cha”: Charm, Channelling or Charm Animal?"),
        ("stealth", "Concealment or Silent Move"),
        ("juggling chainsaws", "is not a skill or a characteristic"),
        ("haggle diff:tricksy", "is not a difficulty in WFRP 2e"),
        ("haggle secrt:true", "has no option “secrt”"),
        ("haggle mod:lots", "mod takes a whole number"),
        ("haggle diff:automatic", "Only a GM can call a task automatic"),
        ("haggle ki:1", "Nothing is spent before a roll in WFRP 2e"),
        ("haggle talent:alley cat", "Kurt has no talent “alley cat”"),
        ("haggle as:Hilda", "Hilda is not your character"),
        ("haggle rolled:5", "Only a GM can enter a physical die"),
        ("-10", "is a modifier"),
        ("99999999", "too large"),
        ("pick lock", "Pick Lock is an advanced skill and Kurt is not trained in it"),
    ],
)
async def test_a_refusal_is_private_and_rolls_nothing(wfrp, typed, expected):
    answer = await wfrp.anna("/test", skill=typed)
    assert answer.private
    assert expected in answer


async def test_a_secret_typed_straight_through_stays_secret(wfrp):
    assert (await wfrp.anna("/test", 5, skill="haggle secret:true")).private
    assert (await wfrp.anna("/test haggle", 5, note="a bribe secret: true")).private
    assert (await wfrp.gm("/log note", text="The duke did it secret:true")).private
    assert "the secret: he lies" in await wfrp.anna("/test haggle", 5, note="the secret: he lies")


async def test_autocomplete_puts_own_skills_first_with_their_targets(wfrp):
    offered = list((await wfrp.ben.suggest("test", "skill")).items())
    assert offered[:4] == [
        ("Follow Trail · target 33", "Follow Trail"),
        ("Perception · target 43", "Perception"),
        ("Silent Move · target 41", "Silent Move"),
        ("Silent Move talent:Alley Cat · target 51 (+10 in a town)", "Silent Move talent:Alley Cat"),
    ]
    assert "Rolled 50 against 51" in await wfrp.ben("/test", 50, skill=offered[3][0])


async def test_autocomplete_keeps_what_was_typed_after_the_skill(wfrp):
    assert await wfrp.anna.suggest("test", "skill", "hag diff:hard") == {
        "Haggle diff:hard · target −3, untrained": "Haggle diff:hard"
    }
    assert list((await wfrp.anna.suggest("test", "skill", "hag easy")).values()) == ["Haggle easy"]


async def test_talents_that_always_apply_are_named_and_others_are_claimed(wfrp):
    await wfrp.dirk.brings(sheet("Odo", {"Haggle": 20}, ["Dealmaker", "Rover"]))
    assert "Fellowship 33, Mastery +20, Dealmaker +10, target 63" in await wfrp.dirk("/test haggle", 1)
    assert "target 63" in await wfrp.dirk("/test haggle talent:dealmaker", 1)
    assert "Rover" not in await wfrp.dirk("/test hide", 1)
    assert await wfrp.dirk.suggest("test", "talent", skill="hide") == {"Rover · +10 in the countryside": "Rover"}
    assert "half 16, Rover +10, target 26" in await wfrp.dirk("/test hide talent:rover", 1)


async def test_calm_water_spares_only_the_trained_a_roll(wfrp):
    await wfrp.gm("/gm difficulty automatic")
    assert "Gossip: Success\nNo roll is needed." in await wfrp.anna("/test gossip")
    assert "Rolled 90 against 17" in await wfrp.anna("/test swim", 90)


async def test_the_gm_lets_the_untrained_try_an_advanced_skill(wfrp):
    refusal = await wfrp.anna("/test pick lock diff:easy")
    await wfrp.anna.tap(refusal, "Ask the GM")
    card = wfrp.public()[-1]
    assert "Only a GM" in await wfrp.anna.tap(card, "GM: allow")
    await wfrp.gm.tap(card, "GM: allow", 30)
    assert "Success, 0 degrees\nRolled 30 against 36\nAgility 31, untrained: half 16, Easy +20" in card


async def test_physical_dice_are_marked_and_need_the_campaigns_leave(wfrp):
    assert "Rolled 100 against 33 (physical die)" in await wfrp.gm("/test gossip as:Kurt rolled:0")
    await wfrp.gm("/campaign settings physical_dice:true")
    assert "Rolled 07 against 33 (physical die)" in await wfrp.anna("/test gossip rolled:7")
    assert "cannot have rolled 101" in await wfrp.anna("/test gossip rolled:101")


async def test_a_channel_decides_the_character(wfrp):
    other = wfrp.guild.create_text_channel("other")
    await wfrp.gm.at(other)("/campaign create name:Second system:wfrp2e")
    assert "You have no character in Second" in await wfrp.anna.at(other)("/test haggle")
    await wfrp.anna.at(other).brings(sheet("Greta", Fel=50))
    assert "Greta" in await wfrp.anna.at(other)("/test haggle", 5)
    assert "Kurt" in await wfrp.anna("/test haggle", 5)
    assert "Kurt" in await wfrp.anna.at(wfrp.thread())("/test haggle", 5)


async def test_switching_characters(wfrp):
    await wfrp.anna.brings(KURT | {"name": "Karl"})
    assert "Karl" in await wfrp.anna("/test haggle", 5)
    await wfrp.anna("/char use kurt")
    await wfrp.restart()
    assert "Kurt" in await wfrp.anna("/test haggle", 5)
    assert "Karl" in await wfrp.anna("/test haggle as:karl", 5)


async def test_a_bare_number_needs_no_set_up(play):
    assert "anna\n✅ d100 test: Success, 1 degree\nRolled 30 against 45" in await play.anna("/test 45", 30)
    assert "everyone with Manage Server" in await play.anna("/campaign show")
    assert "Only a GM" in await play.anna("/gm difficulty hard")
    assert not (await play.gm("/gm difficulty hard")).private
    card = await play.anna("/test 45", 30)
    await play.gm("/campaign settings system:chaos")
    assert "Success, 1 degree (30 against" in await play.anna("/log show")
    assert "stands as it is" in await play.gm.tap(card, "GM: correct")
    assert "Success, Quality 4\nRolled 3 against 7" in await play.anna("/test 7", 3)


async def test_in_a_dm_numbers_roll_and_nothing_is_stored(play):
    user = play.anna.actor.user
    play.dice.show(30, 4)
    card = (await user.slash("test", skill="45")).response
    assert "against **45**" in card.embeds[0].description
    assert card.components == []
    assert "4" in (await user.slash("roll", dice="d6")).response.embeds[0].title
    assert "Characters live in a server" in (await user.slash("test", skill="haggle")).response.embeds[0].description
    assert set(user.available_commands()) == {"test", "roll", "odds", "help", "privacy"}
    assert await play.bot.tables.store.known_servers() == {}


async def test_plain_dice_show_every_die(wfrp):
    card = await wfrp.anna("/roll 4d6kh3 + 2 note:Strength", 6, 1, 3, 5)
    assert card.markdown == "Kurt\n🎲 4d6kh3 + 2: 16\n“Strength”\n[6, ~~1~~, 3, 5] + 2 = **16**"
    assert (await wfrp.anna("/roll", 4, dice="d6 secret:yes")).private
    assert (await wfrp.anna("/roll 999d6")).private


async def test_odds_are_private_exact_and_roll_nothing(wfrp):
    card = await wfrp.anna("/odds gossip diff:challenging")
    assert card.private
    for expected in (
        "Gossip: 23% to succeed",
        "With a Fortune reroll: 40.71%",
        "Success, 2 degrees: 3%",
        "Failure, 0 degrees: 9%",
    ):
        assert expected in card


async def test_the_house_rule_for_automatic_results_is_off_until_set(wfrp):
    assert "96–00 always fails: off" in await wfrp.anna("/campaign show")
    assert "Failure" in await wfrp.anna("/test 0", 1)
    await wfrp.gm("/campaign settings automatic_results:true")
    for target, face, verdict in [
        (0, 5, "Automatic success"),
        (0, 6, "Failure, 0 degrees"),
        (45, 5, "Success, 4 degrees"),
        (120, 95, "Success, 2 degrees"),
        (120, 96, "Automatic failure"),
    ]:
        assert verdict in await wfrp.anna(f"/test {target}", face)
    assert "5% to succeed" in await wfrp.anna("/odds haggle diff:very hard")
    assert "has no house rule" in await wfrp.gm("/campaign settings extended_talent:3")
