"""Three whole games, from an empty server, with the demo's characters."""

from bot.demo import NPCS, PARTIES, SAMPLES
from tests.table.facts import Critical, Roll, Wounds

HOUR, DAY = 3600, 86400


async def sit_down(play, system):
    await play.gm(f"/campaign create name:A Game system:{system}")
    await play.gm("/npc add", line=NPCS[system])
    players = play.anna, play.ben, play.cora
    for player, sample in zip(players, PARTIES[system], strict=True):
        await player.tap(await player("/char import", file=(sample, (SAMPLES / sample).read_bytes())), "Save")
    return play.gm, *players


async def test_a_wfrp_evening(play):
    gm, kurt, hilda, rurik = await sit_down(play, "wfrp2e")
    assert (await gm("/session start")).party["Kurt"]["Wounds"] == (12, 12)

    # Shopping, and gossip with a suspicious barman.
    assert (await kurt("/test haggle note:A new sword", 5)).roll() == Roll(skill="Haggle", success=True)
    await gm("/gm difficulty challenging skill:gossip reason:He dislikes foreigners")
    card = await rurik("/test gossip", 70)
    await rurik.tap(card, "Fortune", 1)
    assert card.roll() == Roll(success=True, degrees=2)

    # Someone is following them, and only Hilda notices.
    assert (await gm("/gm call perception visibility:blind", 61, 12, 88)).tally == (1, 3)
    await gm("/gm advance scene")

    climb = await gm("/gm call climb diff:easy")
    for player, face in ((hilda, 30), (rurik, 12), (kurt, 95)):
        await player.tap(climb, "Roll", face)
    await kurt.tap(climb, "Fortune", 37)
    assert climb.tally == (3, 3)

    sneak = await hilda("/oppose sneak against:Watchman")
    await hilda.tap(sneak, "Roll: Hilda")
    await gm.tap(sneak, "Roll: Watchman", 77, 21)
    assert sneak.winner == "Watchman"

    await gm("/fight start", 2, 9, 5)
    await gm("/fight add Watchman", 4)
    assert (await hilda("/attack target:Watchman", 20, 4)).wounds == Wounds("Watchman", roughly="hurt")
    await hilda.tap(play.turn_card, "Next")
    await gm.pick(blow := play.turn_card, "Rurik", 11)
    await rurik.tap(blow, "Dodge", 80, 9)
    assert blow.wounds == Wounds("Rurik", taken=8, before=13, after=5, protection={"Toughness Bonus": -4})
    await kurt.pick(play.turn_card, "Charge")
    await kurt.tap(blow := play.turn_card, "Attack Watchman: Charge", 44, 90, 9, 35)
    assert blow.critical == Critical(effect=7, location="left arm")
    await gm("/fight end")
    assert (await hilda("/heal who:Rurik", 10, 6)).changes == [("Rurik", "Wounds", 5, 11)]

    await gm("/gm xp 100")
    await play.env.advance_time(3 * HOUR)
    recap = await gm("/session end")
    assert recap.tests == (10, 3)
    for expected in ("Length: 3 hours", "Fortune spent: 2", "Kurt 100"):
        assert expected in recap
    assert len([line for line in await gm.export() if line.get("skill") == "Perception"]) == 4
    assert len([line for line in await kurt.export() if line.get("skill") == "Perception"]) == 1


async def test_a_chaos_fantasy_scene(play):
    gm, joe, mara, tam = await sit_down(play, "chaos")
    await gm("/gm difficulty -9 skill:ancient languages reason:The tablets are worn")
    card = await joe("/test ancient languages")
    await joe.pick(card, "Intelligence")
    await joe.pick(card, "Cuneiform")
    await joe.tap(card, "Roll with 2 Ki", 2)
    assert card.roll() == Roll(die=2, target=3, success=True, degrees=1)

    sneak = await mara("/oppose stealth against:Guard their_skill:tracking stat:agility")
    await gm.pick(sneak, "Perception")
    await mara.tap(sneak, "Roll")
    await gm.tap(sneak, "Roll", 10, 4)
    assert sneak.winner == "Guard"

    await gm("/gm condition threatened who:Joe, Mara, Tam")
    shown = await tam("/test driving stat:agility talent:trucks ki:1", 90)
    assert shown.roll() == Roll(skill="Driving", state="not attempted")
    card = await mara("/test driving stat:agility ki:0")
    await gm.tap(card, "GM: allow", 5, 3)
    assert card.resist.success
    assert card.roll() == Roll(die=3, target=3)
    await gm("/gm advance round")
    assert (await tam("/test driving stat:agility talent:trucks ki:1", 10, 5)).roll() == Roll(success=True, degrees=4)

    await gm("/gm advance day")
    assert await joe.pool("Ki") == (5, 5)
    assert "Threatened" not in await joe("/char show")


async def test_a_week_by_post(play):
    gm, kurt, hilda, rurik = await sit_down(play, "wfrp2e")
    await gm("/campaign settings undecided:reroll")
    await kurt("/char defence order:dodge")

    await gm("/gm call perception visibility:hidden diff:hard due:2 days")
    call = play.public()[-1]
    await play.restart(after=10 * HOUR)
    await kurt.tap(call, "Roll", 50)
    assert play.public()[-1].logged == [
        Roll(who="Kurt", skill="Perception", die=50, target=None, success=False, degrees=None)
    ]
    await play.restart(after=DAY)
    await kurt.tap(call, "Fortune", 3)
    await hilda.tap(call, "Roll", 20)
    play.dice.show(99)
    await play.restart(after=2 * DAY)
    assert call.tally == (2, 3)

    wrestle = await rurik("/oppose strength against:Kurt")
    await rurik.tap(wrestle, "Roll: Rurik")
    await play.restart(after=DAY)
    assert (await gm("/gm pending")).pending == {"Rurik against Kurt": ["Kurt"]}
    await kurt.tap(wrestle, "Roll: Kurt", 90, 80, 5, 60)
    shown = play.public()[-1]
    assert shown.winner == "Rurik"
    assert "Kurt" in shown

    await play.restart(after=DAY)
    blow = await gm("/attack target:Kurt as:Watchman weapon:Spear", 20, 70, 6)
    assert blow.wounds == Wounds("Kurt", taken=6)
    await play.restart(after=DAY)
    await kurt.tap(blow, "Fortune", 31)
    assert blow.outcome == "dodged"
    assert await kurt.pool("Wounds") == (12, 12)
    assert await kurt.pool("Fortune") == (0, 2)
    assert (await gm("/gm pending")).pending == {}
