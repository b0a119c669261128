"""/test in WFRP."""

import pytest

from tests.table.facts import GM_ONLY, Roll
from tests.table.sheets import KURT
from tests.table.sheets import wfrp as sheet


async def test_kurt_haggles_untrained(wfrp):
    card = await wfrp.anna("/test haggle", 5)
    assert card.text == "Kurt\n✅ Haggle: Success, 1 degree\n🎲 05 against 17\nFellowship 33, untrained: half"
    assert not card.private


async def test_hilda_follows_a_trail_on_agility(wfrp):
    card = await wfrp.ben("/test follow trail diff:very hard stat:agility", 35)
    assert card.roll() == Roll(skill="Follow Trail", die=35, target=11, success=False, degrees=2)
    assert card.roll().terms == {"Agility": 41, "Very Hard": -30}


async def test_rurik_gossips_by_two_degrees(wfrp):
    shown = await wfrp.cora("/test gossip diff:challenging", 1)
    assert shown.roll() == Roll(skill="Gossip", die=1, target=22, success=True, degrees=2)


async def test_whatever_was_typed_does_what_was_meant(wfrp):
    haggle = {"Fellowship": 33, "halved": 17}
    meant = {
        "haggle diff:challenging": Roll(target=7, terms=haggle | {"Challenging": -10}),
        "haggle Difficulty:very easy mod:+5": Roll(target=52, terms=haggle | {"Very Easy": 30, "own": 5}),
        "haggle hard": Roll(target=-3, terms=haggle | {"Hard": -20}),
        "haggle very hard": Roll(terms=haggle | {"Very Hard": -30}),
        "hagle chalenging": Roll(skill="Haggle"),
        "haggle chalenging": Roll(terms=haggle | {"Challenging": -10}),
        "haggle -10": Roll(target=7, terms=haggle | {"Challenging": -10}),
        "haggle -15": Roll(target=2, terms=haggle | {"Difficulty": -15}),
        "haggle easy +5": Roll(target=42, terms=haggle | {"Easy": 20, "own": 5}),
        "HAGGLE": Roll(skill="Haggle"),
        "hagle": Roll(skill="Haggle"),
        "sneak": Roll(skill="Silent Move"),
        "Haggle · target 17, untrained": Roll(skill="Haggle"),
        "dodge": Roll(target=41, terms={"Agility": 31, "Mastery": 10}),
        "reikspiel": Roll(skill="Speak Language (Reikspiel)"),
        "speak language": Roll(skill="Speak Language (Reikspiel)"),
        "ws": Roll(skill="Weapon Skill", target=35),
        "intimidate stat:fel": Roll(terms={"Fellowship": 33, "halved": 17}),
        "targowanie trudny": Roll(skill="Haggle", success=False, degrees=5),
        "45 hard": Roll(target=25, terms={"Base": 45, "Hard": -20}),
    }
    for typed, expected in meant.items():
        assert (await wfrp.anna("/test", 50, skill=typed)).roll() == expected, typed
    assert "“the price: too high”" in await wfrp.anna("/test", 50, skill="gossip note:the price: too high")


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
    assert (await wfrp.anna("/test", skill=typed)).refuses(expected)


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
    assert (await wfrp.ben("/test", 50, skill=offered[3][0])).roll() == Roll(die=50, target=51)


async def test_autocomplete_keeps_what_was_typed_after_the_skill(wfrp):
    assert await wfrp.anna.suggest("test", "skill", "hag diff:hard") == {
        "Haggle diff:hard · target −3, untrained": "Haggle diff:hard"
    }
    assert list((await wfrp.anna.suggest("test", "skill", "hag easy")).values()) == ["Haggle easy"]


async def test_talents_that_always_apply_are_named_and_others_are_claimed(wfrp):
    await wfrp.dirk.brings(sheet("Odo", {"Haggle": 20}, ["Dealmaker", "Rover"]))
    shown = await wfrp.dirk("/test haggle", 1)
    assert shown.roll() == Roll(target=63, terms={"Fellowship": 33, "Mastery": 20, "Dealmaker": 10})
    assert (await wfrp.dirk("/test haggle talent:dealmaker", 1)).roll().target == 63
    assert "Rover" not in await wfrp.dirk("/test hide", 1)
    assert await wfrp.dirk.suggest("test", "talent", skill="hide") == {"Rover · +10 in the countryside": "Rover"}
    shown = await wfrp.dirk("/test hide talent:rover", 1)
    assert shown.roll() == Roll(target=26, terms={"Agility": 31, "halved": 16, "Rover": 10})


async def test_calm_water_spares_only_the_trained_a_roll(wfrp):
    await wfrp.gm("/gm difficulty automatic")
    assert (await wfrp.anna("/test gossip")).roll() == Roll(skill="Gossip", die=None, success=True)
    assert (await wfrp.anna("/test swim", 90)).roll() == Roll(die=90, target=17)


async def test_the_gm_lets_the_untrained_try_an_advanced_skill(wfrp):
    refusal = await wfrp.anna("/test pick lock diff:easy")
    await wfrp.anna.tap(refusal, "Ask the GM")
    card = wfrp.public()[-1]
    assert (await wfrp.anna.tap(card, "GM: allow")).refuses(GM_ONLY)
    await wfrp.gm.tap(card, "GM: allow", 30)
    assert card.roll() == Roll(die=30, target=36, success=True, degrees=0)
    assert card.roll().terms == {"Agility": 31, "halved": 16, "Easy": 20}


async def test_physical_dice_are_marked_and_need_the_campaigns_leave(wfrp):
    assert (await wfrp.gm("/test gossip as:Kurt rolled:0")).roll() == Roll(die=100, target=33, marks={"physical"})
    await wfrp.gm("/campaign settings physical_dice:true")
    assert (await wfrp.anna("/test gossip rolled:7")).roll() == Roll(die=7, target=33, marks={"physical"})
    assert (await wfrp.anna("/test gossip rolled:101")).refuses("cannot have rolled 101")


async def test_a_channel_decides_the_character(wfrp):
    other = wfrp.guild.create_text_channel("other")
    await wfrp.gm.at(other)("/campaign create name:Second system:wfrp2e")
    assert (await wfrp.anna.at(other)("/test haggle")).refuses("You have no character in Second")
    await wfrp.anna.at(other).brings(sheet("Greta", Fel=50))
    assert (await wfrp.anna.at(other)("/test haggle", 5)).roll().who == "Greta"
    assert (await wfrp.anna("/test haggle", 5)).roll().who == "Kurt"
    assert (await wfrp.anna.at(wfrp.thread())("/test haggle", 5)).roll().who == "Kurt"


async def test_switching_characters(wfrp):
    await wfrp.anna.brings(KURT | {"name": "Karl"})
    assert (await wfrp.anna("/test haggle", 5)).roll().who == "Karl"
    await wfrp.anna("/char use kurt")
    await wfrp.restart()
    assert (await wfrp.anna("/test haggle", 5)).roll().who == "Kurt"
    assert (await wfrp.anna("/test haggle as:karl", 5)).roll().who == "Karl"


async def test_a_bare_number_needs_no_set_up(play):
    shown = await play.anna("/test 45", 30)
    assert shown.roll() == Roll(who="anna", skill="d100 test", die=30, target=45, success=True, degrees=1)
    assert "everyone with Manage Server" in await play.anna("/campaign show")
    assert (await play.anna("/gm difficulty hard")).refuses(GM_ONLY)
    assert not (await play.gm("/gm difficulty hard")).private
    card = await play.anna("/test 45", 30)
    await play.gm("/campaign settings system:chaos")
    assert Roll(die=30, target=45, success=True, degrees=1) in (await play.anna("/log show")).logged
    assert (await play.gm.tap(card, "GM: correct")).refuses("stands as it is")
    assert (await play.anna("/test 7", 3)).roll() == Roll(die=3, target=7, success=True, degrees=4)


async def test_in_a_dm_numbers_roll_and_nothing_is_stored(play):
    card = await play.anna.in_a_dm("test", 30, skill="45")
    assert card.roll() == Roll(die=30, target=45)
    assert card.controls == []
    assert "d6: 4" in await play.anna.in_a_dm("roll", 4, dice="d6")
    assert "Characters live in a server" in await play.anna.in_a_dm("test", skill="haggle")
    assert set(play.anna.actor.user.available_commands()) == {"test", "roll", "odds", "help", "privacy"}
    assert await play.bot.tables.store.known_servers() == {}


async def test_plain_dice_show_every_die(wfrp):
    card = await wfrp.anna("/roll 4d6kh3 + 2 note:Strength", 6, 1, 3, 5)
    assert card.markdown == "Kurt\n🎲 4d6kh3 + 2: 16\n“Strength”\n[6, ~~1~~, 3, 5] + 2 = **16**"
    assert (await wfrp.anna("/roll", 4, dice="d6 secret:yes")).private
    assert (await wfrp.anna("/roll 999d6")).private


async def test_odds_are_private_exact_and_roll_nothing(wfrp):
    card = await wfrp.anna("/odds gossip diff:challenging")
    assert card.private
    assert card.odds == {"succeed": 23, "Fortune": 40.71}
    for expected in ("Gossip", "Success, 2 degrees: 3%", "❌ Failure: 9%", "Fellowship 33 − Challenging 10 = 23"):
        assert expected in card


async def test_the_house_rule_for_automatic_results_is_off_until_set(wfrp):
    assert "96–00 always fails: off" in await wfrp.anna("/campaign show")
    assert (await wfrp.anna("/test 0", 1)).roll().success is False
    await wfrp.gm("/campaign settings automatic_results:true")
    for target, face, expected in [
        (0, 5, Roll(success=True, marks={"automatic"})),
        (0, 6, Roll(success=False, degrees=0)),
        (45, 5, Roll(success=True, degrees=4)),
        (120, 95, Roll(success=True, degrees=2)),
        (120, 96, Roll(success=False, marks={"automatic"})),
    ]:
        assert (await wfrp.anna(f"/test {target}", face)).roll() == expected
    assert (await wfrp.anna("/odds haggle diff:very hard")).odds["succeed"] == 5
    assert (await wfrp.gm("/campaign settings extended_talent:3")).refuses("has no house rule")
