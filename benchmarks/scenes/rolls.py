"""Tests, calls, opposed tests, secrets and plain dice."""

import itertools

from benchmarks.cards import control, controls
from benchmarks.scenes.scene import Scene
from bot.ui.core.controls import Tap, Verb


async def testing(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await gm("/gm advance", to="day")
    await gm("/gm difficulty", diff="-1", reason="Thick fog", lasts="next")
    await hero("/test", **scene.any_test(), **({} if scene.is_wfrp else {"ki": 0}))
    await (_testing_in_wfrp if scene.is_wfrp else _testing_in_chaos)(scene)
    sheet = await hero("/char show")
    await hero.pick("A sheet's Roll", sheet, Verb.TEST, "own", choice=scene.chance.randrange(5), result="public")
    await hero.pick("A sheet's More", sheet, Verb.TEST, "untrained", choice=-1)


async def _testing_in_wfrp(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    while not controls(card := await hero("/test, a number", skill="2"), Verb.REROLL):
        pass
    await hero.tap("Fortune", card, Verb.REROLL)
    await gm.tap("GM: undo this", await gm.tap("GM…", card, Verb.CONTROLS), Verb.UNDO_CARD)
    await gm("/test, as an NPC", **scene.any_test(), as_=scene.campaign.npc)


async def _testing_in_chaos(scene: Scene) -> None:
    gm, hero, stat = scene.gm, scene.hero, scene.word("Agility")
    card = await hero("/test, to choose", skill=scene.word("Ancient Languages"), diff="-9")
    await hero.pick("Stat", card, Verb.STAT, choice="Intelligence")
    await hero.pick("Talent", card, Verb.TALENT)
    await hero.tap("Roll", card, Verb.ROLL)
    await gm.tap("GM: undo this", await gm.tap("GM…", card, Verb.CONTROLS), Verb.UNDO_CARD)

    untrained = {"skill": scene.word("Driving"), "stat": stat, "ki": 0}
    await gm.tap("GM: allow", await hero("/test, untrained", **untrained), Verb.ALLOW)
    card = await hero("/test, untrained in secret", **untrained, secret=True)
    await hero.tap("Ask the GM", card, Verb.ASK)

    await gm("/npc add", line="Cultist Agility 5 Stealth 4")
    await gm("/gm condition", condition=scene.word("Threatened"), who="Cultist")
    card = await gm("/test, as an NPC", skill=scene.word("Stealth"), stat=stat, ki=0, as_="Cultist")
    await gm.tap("GM: enter a number", card, Verb.SUPPLY)
    await gm.fill("An NPC's number", **dict.fromkeys(gm.boxes, "45"))
    await gm.tap("Delete", await gm("/npc delete", name="Cultist"), Verb.DELETE)


async def calling(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    card = await gm("/gm call", **scene.any_test())
    await hero.tap("Roll", card, Verb.ROLL)
    pending = await gm("/gm pending")
    call, pages = str(Tap.read(control(card, Verb.CONTROLS)["custom_id"]).row), itertools.count(1)
    while call not in [each["value"] for each in control(pending, Verb.REPOST, menu=True)["options"]]:
        await gm.tap("Pending's page", pending, Verb.PENDING, str(next(pages)))
    card = await gm.pick("Post again", pending, Verb.REPOST, choice=call, result="public")
    await gm.tap("GM: roll the rest", await gm.tap("GM…", card, Verb.CONTROLS), Verb.REST)

    card = await gm("/gm call, with a deadline", **scene.any_test(), due="2 d", who=f"{hero.name}, {scene.rival.name}")
    await hero.tap("Roll", card, Verb.ROLL)
    own = await gm.tap("GM…", card, Verb.CONTROLS)
    await gm.tap("GM: correct", own, Verb.CORRECT)
    await gm.fill("Correction", mod="5", seat="0")
    await gm.tap("GM: close", own, Verb.CLOSE)

    if scene.is_wfrp:
        while not controls(card, Verb.CONSEQUENCE):
            card = await gm("/gm call, Terror", skill=scene.word("Terror"), who=hero.name, diff="-30")
            await hero.tap("Roll", card, Verb.ROLL)
        await gm.tap("GM: +1 Insanity", card, Verb.CONSEQUENCE)
        await gm("/gm undo")


async def opposing(scene: Scene) -> None:
    gm, hero, rival = scene.gm, scene.hero, scene.rival
    sides = {"skill": scene.word("Agility"), "against": rival.name}
    await rival.tap("Decline", await hero("/oppose", **sides), Verb.DECLINE)
    # In WFRP both are to fail, which leaves the GM a ruling.
    odds = {"diff": "-30", "their_diff": "-30"} if scene.is_wfrp else {}
    while True:
        card = await gm("/oppose, by a GM", **sides, **odds, as_=hero.name)
        await hero.tap("A contest's first Roll", card, Verb.ROLL)
        await rival.tap("A contest's second Roll", card, Verb.ROLL)
        if controls(card, Verb.RULE):
            await gm.tap("Stalemate", card, Verb.RULE, "stalemate")
            return
        if not scene.is_wfrp:
            return


async def keeping_secrets(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    card = await gm("/gm call, hidden", **scene.any_test(), visibility="hidden", result="public")
    await gm.tap("GM: roll the rest", await gm.tap("GM…", card, Verb.CONTROLS), Verb.REST)
    await hero("/roll, in secret", dice="d100", secret=True)
    await gm("/gm call, blind", **scene.any_test(), visibility="blind")
    secrets = await gm("/gm secrets")
    card = await gm.pick("Open a secret", secrets, Verb.VIEW)
    await gm.tap("Reveal", card, Verb.REVEAL, result="public")
    if controls(secrets, Verb.SECRETS):
        await gm.tap("Secrets' page", secrets, Verb.SECRETS)


async def rolling_dice(scene: Scene) -> None:
    hero, chance = scene.hero, scene.chance
    await hero("/roll", dice=f"{chance.randint(1, 6)}d{chance.choice((6, 10, 20))}+{chance.randint(1, 9)}", note="Pot")
    await hero("/roll, to save", dice="4d6kh3", save="stats")
    await hero("/roll, to forget", dice="stats", forget=True)
    asked = await hero("/roll, with a doubt", dice="d100 secret door")
    await hero.tap("Roll in public", asked, Verb.MEANT, "typed", result="public")
    await hero("/odds", **scene.any_test())
    await hero("/odds, opposed", skill=scene.word("Agility"), against=scene.rival.name)
