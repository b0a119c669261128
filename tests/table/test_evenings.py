"""Three whole games, from an empty server, with the demo's characters."""

from bot.demo import NPCS, PARTIES, SAMPLES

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
    assert "Wounds 12/12" in await gm("/session start")

    # Shopping, and gossip with a suspicious barman.
    assert "Haggle: Success" in await kurt("/test haggle note:A new sword", 5)
    await gm("/gm difficulty challenging skill:gossip reason:He dislikes foreigners")
    card = await rurik("/test gossip", 70)
    await rurik.tap(card, "Fortune", 1)
    assert "Success, 2 degrees" in card

    # Someone is following them, and only Hilda notices.
    assert "1 of 3 succeeded." in await gm("/gm call perception visibility:blind", 61, 12, 88)
    await gm("/gm advance scene")

    climb = await gm("/gm call climb diff:easy")
    for player, face in ((hilda, 30), (rurik, 12), (kurt, 95)):
        await player.tap(climb, "Roll", face)
    await kurt.tap(climb, "Fortune", 37)
    assert "3 of 3 succeeded." in climb

    sneak = await hilda("/oppose sneak against:Watchman")
    await hilda.tap(sneak, "Roll: Hilda")
    await gm.tap(sneak, "Roll: Watchman", 77, 21)
    assert "Watchman wins" in sneak

    tracker = await gm("/fight start", 2, 9, 5)
    await gm("/fight add Watchman", 4)
    assert "Watchman is hurt." in await hilda("/attack target:Watchman", 20, 4)
    await hilda.tap(tracker, "Next")
    blow = await gm.pick(play.public()[-1], "Rurik", 11, 9)
    await rurik.tap(blow, "Dodge", 80)
    assert "Rurik takes 8 (Toughness Bonus −4): 13 → 5" in blow
    await gm.tap(tracker, "Next")
    blow = await kurt("/attack target:Watchman action:charge", 44, 9)
    await gm.tap(blow, "Parry", 90, 35)
    assert "Critical effect 7 on the left arm" in blow
    await gm("/fight end")
    assert "Rurik: Wounds 5 → 11" in await hilda("/heal who:Rurik", 10, 6)

    await gm("/gm xp 100")
    await play.env.advance_time(3 * HOUR)
    recap = await gm("/session end")
    for expected in ("Length: 3 hours", "Tests: 13 (10 passed, 3 failed)", "Fortune spent: 2", "Kurt 100"):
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
    assert "Success, Quality 1\nRolled 2 against 3" in card

    sneak = await mara("/oppose stealth against:Guard their_skill:tracking stat:agility")
    await gm.pick(sneak, "Perception")
    await mara.tap(sneak, "Roll: Mara")
    await gm.tap(sneak, "Roll: Guard", 10, 4)
    assert "Guard wins" in sneak

    await gm("/gm condition threatened")
    assert "Driving: not attempted" in await tam("/test driving stat:agility talent:trucks ki:1", 90)
    card = await mara("/test driving stat:agility ki:0")
    await gm.tap(card, "GM: allow", 5, 3)
    assert "Resisted\nRolled 3 against 3" in card
    await gm("/gm advance round")
    assert "Success, Quality 4" in await tam("/test driving stat:agility talent:trucks ki:1", 10, 5)

    await gm("/gm advance day")
    assert "Ki 5/5" in await joe("/char show")
    assert "Threatened" not in await joe("/char show")


async def test_a_week_by_post(play):
    gm, kurt, hilda, rurik = await sit_down(play, "wfrp2e")
    await gm("/campaign settings undecided:reroll")
    await kurt("/char defence order:dodge")

    await gm("/gm call perception visibility:hidden diff:hard due:2 days")
    call = play.public()[-1]
    await play.restart(after=10 * HOUR)
    await kurt.tap(call, "Roll", 50)
    assert "Kurt, Perception: Failure (50)." in play.public()[-1]
    await play.restart(after=DAY)
    await kurt.tap(call, "Fortune", 3)
    await hilda.tap(call, "Roll", 20)
    play.dice.show(99)
    await play.restart(after=2 * DAY)
    assert "2 of 3 succeeded." in call

    wrestle = await rurik("/oppose strength against:Kurt")
    await rurik.tap(wrestle, "Roll: Rurik")
    await play.restart(after=DAY)
    assert "Rurik against Kurt waits for Kurt" in await gm("/gm pending")
    await kurt.tap(wrestle, "Roll: Kurt", 90, 80, 5, 60)
    assert "Rurik won against Kurt." in play.public()[-1]

    await play.restart(after=DAY)
    blow = await gm("/attack target:Kurt as:Watchman weapon:Spear", 20, 6, 70)
    assert "Kurt takes 6" in blow
    await play.restart(after=DAY)
    await kurt.tap(blow, "Fortune", 31)
    assert "Dodged" in blow
    assert "Wounds 12/12\u2002 Fortune 0/2" in await kurt("/char show")
    assert "Nothing is waiting" in await gm("/gm pending")
