"""A fight from its start to its end, and harm and spells outside one."""

from benchmarks.cards import control, controls
from benchmarks.scenes.scene import Scene
from bot.ui.core.controls import Tap, Verb
from standin.messages import Message

_FOES = {"wfrp2e": "Ghoul WS 32 S 37 T 45 Ag 34 W 99", "chaos": "Ghoul Agility 5 Speed 5 Perception 4 Stealth 4"}


async def _turn_card(scene: Scene) -> Message:
    return await scene.gm("/fight show")


async def fighting(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await gm("/npc add", line=_FOES[scene.game])
    await gm("/fight start", order=", ".join(scene.campaign.party))
    await gm("/fight add", who="Ghoul", count=25 if scene.large else 4)
    if scene.is_wfrp:
        await _taking_a_turn(scene)
    else:
        await hero.pick("A turn's Roll a skill", await _turn_card(scene), Verb.TEST, result="public")
    await gm.tap("Next", await _turn_card(scene), Verb.NEXT)
    await gm("/fight next")
    await gm("/fight remove", who="Ghoul 2")
    own = await gm.tap("A fight's GM…", await _turn_card(scene), Verb.RUN_FIGHT)
    if scene.is_wfrp:
        await gm.tap("Ask me how NPCs defend", own, Verb.ASK_DEFENCES)
    await gm.pick("Take out of the fight", own, Verb.LEAVE, choice="Ghoul 3")
    await gm.tap("End the fight", own, Verb.END_FIGHT)
    await gm("/fight start, rolled")
    await gm("/fight end")
    await gm.tap("Delete", await gm("/npc delete", name="Ghoul"), Verb.DELETE)


async def _taking_a_turn(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await hero.tap("Keep the turn", await _turn_card(scene), Verb.KEEP)
    await hero.pick("Weapon", await _turn_card(scene), Verb.WEAPON, choice=1)
    await hero.pick("Weapon", await _turn_card(scene), Verb.WEAPON, choice=0)
    await hero.pick("Action", await _turn_card(scene), Verb.ACTION)
    await hero.pick("A turn's Attack", await _turn_card(scene), Verb.ATTACK)
    await hero.tap("Keep the turn", await _turn_card(scene), Verb.KEEP)
    await hero.tap("A turn's Attack", await _turn_card(scene), Verb.ATTACK)
    await hero.tap("Keep the turn", await _turn_card(scene), Verb.KEEP)
    await hero.pick("A turn's Cast", await _turn_card(scene), Verb.CAST)
    card = await gm("/gm damage, a critical", amount="120", who="Ghoul 4", result="public")
    await gm.tap("Take out", card, Verb.TAKE_OUT)


async def harming(scene: Scene) -> None:
    gm, hero, rival = scene.gm, scene.hero, scene.rival
    await gm("/gm condition", condition="Soaked", who="party", lasts="scene", mod=-1)
    await gm("/gm damage", amount="1d2", who=hero.name, **({"toughness": False} if scene.is_wfrp else {}))
    if scene.is_wfrp:
        await rival("/heal", who=hero.name)
        await _attacking(scene)
        await _casting(scene)
        while not controls(card := await gm("/gm damage, a critical", amount="40", who=hero.name), Verb.FATE):
            await gm("/gm undo")
        await hero.tap("Burn it", await hero.tap("Burn a Fate Point", card, Verb.FATE), Verb.BURN)
        for _ in range(2):
            await gm("/gm undo")
        await gm.tap("Delete", await gm("/npc delete", name="Ghoul"), Verb.DELETE)
    await gm("/gm advance, a week", to="day", days=7)


async def _attacking(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await gm("/npc add", line=_FOES[scene.game])
    await hero.tap("Attack again", await hero("/attack", target="Ghoul"), Verb.AGAIN)
    whom = await hero.pick("A sheet's Attack with", await hero("/char show"), Verb.SHEET_ATTACK, "weapon", result="new")
    await hero.pick("Whom to attack", whom, Verb.SHEET_ATTACK, "foe", choice="Ghoul", result="public")

    # Only cards that an earlier release posted have this menu, so one is given its id.
    whom = await hero.pick("A sheet's Attack with", await hero("/char show"), Verb.SHEET_ATTACK, "weapon", result="new")
    menu = control(whom, Verb.SHEET_ATTACK, menu=True)
    tap = Tap.read(menu["custom_id"])
    menu["custom_id"] = str(Tap(Verb.STRIKE, tap.campaign, tap.row))
    await hero.pick("An old turn card's Attack", whom, Verb.STRIKE, choice="Ghoul", result="public")

    blow = {"target": hero.name, "as_": "Ghoul", "mod": 60, "result": "public"}
    while not controls(card := await gm("/attack, as an NPC with a modifier", **blow), Verb.DEFEND):
        pass
    await hero.tap("Parry", card, Verb.DEFEND)
    await gm("/gm undo")


async def _casting(scene: Scene) -> None:
    hero = scene.hero
    card = await hero("/cast", spell=scene.word("Magic Dart"), target="Ghoul")
    await hero.tap("Cast again", card, Verb.CAST_AGAIN)
    sheet = await hero("/char show")
    whom = await hero.pick("A sheet's Cast", sheet, Verb.CAST_AT, choice=scene.word("Magic Dart"), result="new")
    await hero.pick("At whom", whom, Verb.CAST_AT, choice="Ghoul", result="public")
