"""Making, changing and advancing characters."""

from benchmarks.campaigns import stat_blocks
from benchmarks.cards import controls
from benchmarks.scenes.scene import Person, Scene
from bot.ui.core.controls import Verb


async def _delete(person: Person, name: str) -> None:
    await person.tap("Delete", await person("/char delete", name=name), Verb.DELETE)


async def keeping_sheets(scene: Scene) -> None:
    gm, hero, word = scene.gm, scene.hero, scene.word
    await hero("/char use", name=hero.name)
    if scene.is_wfrp:
        pool, edit = "Wounds", {"what": word("WS"), "value": "99"}
        skill, talent = {"name": "Goose Herding", "stat": word("Fel")}, {"name": word("Fleet Footed")}
    else:
        pool, edit = "Ki", {"what": word("Strength"), "value": "20"}
        skill, talent = {"name": word("Driving"), "level": 3}, {"name": "Shadows", "skill": word("Stealth")}
    changes = {"adjust": {"what": word(pool), "amount": "-1"}, "edit": edit, "skill": skill, "talent": talent}
    for command, options in changes.items():
        await hero(f"/char {command}", **options)
        await gm("/gm undo")
    await hero("/char item", name="Candle", count=2)
    await hero("/char item, to another", name="Candle", count=2, to=scene.rival.name)
    if scene.is_wfrp:
        await hero("/char equip", name=word("Leather Jack"))
        await hero("/char stow", name=word("Leather Jack"))
        await hero("/char adjust, money", what=word("Money"), amount="+3gc 5s")
        await hero("/char defence", order="ask")
    await hero("/char edit, as text")
    preview = await hero.fill("Edit the sheet")
    await hero.tap("Cancel", preview, Verb.CANCEL)


async def importing(scene: Scene) -> None:
    gm, guest = scene.gm, scene.guest
    await guest("/char import")
    await guest.tap("Fix it, a sheet", await guest.fill_wrongly(text="?"), Verb.RETYPE)
    text = stat_blocks(scene.game, ["Ansgar"], scene.chance).replace("Dagger", "Zorblat")
    preview = await guest.fill("A stat block", text=text)
    if scene.is_wfrp:
        await guest.pick("Counts as", preview, Verb.COUNT_AS)
    await guest.tap("Save", preview, Verb.SAVE)
    await gm("/char give", player=scene.rival.user, name="Ansgar")
    deleted = await gm.tap("Delete", await gm("/char delete", name="Ansgar"), Verb.DELETE)
    await gm.tap("Undo", deleted, Verb.UNDO)
    await _delete(gm, "Ansgar")

    await guest("/char create")
    examples = {key: box.get("value") or box.get("placeholder", "") for key, box in guest.boxes.items()}
    await guest.tap("Cancel", await guest.fill("A new character", **examples), Verb.CANCEL)

    await gm("/npc import")
    names = [f"Guard {letter}" for letter in "ABCDEF"]
    preview = await gm.fill("Six stat blocks", text=stat_blocks(scene.game, names, scene.chance))
    if controls(preview, Verb.DRAFT):
        await gm.tap("A preview's page", preview, Verb.DRAFT)
    await gm.tap("Cancel", preview, Verb.CANCEL)

    await gm("/char import")
    free = ["Anke", "Borri"]
    preview = await gm.fill("Two stat blocks", text=stat_blocks(scene.game, free, scene.chance))
    await gm.tap("Save, with a menu for the party", preview, Verb.SAVE)
    menu = await scene.discord.until(lambda: scene.steps[-1].interaction.public_message)
    await guest.pick("Pick your character", menu, Verb.CLAIM)
    await guest.tap("Hand mine back", menu, Verb.HAND_BACK)
    for name in free:
        await _delete(gm, name)


async def advancing(scene: Scene) -> None:
    await (_careers if scene.is_wfrp else _advancing_in_chaos)(scene)


async def _advancing_in_chaos(scene: Scene) -> None:
    gm, hero = scene.gm, scene.hero
    await gm("/gm xp", amount=10)
    await hero("/char advance, the menu")
    await hero("/char advance", what=scene.word("Stealth"), cost=4)
    await gm("/gm undo")
    for name, verb in (("Decline an advance", Verb.DECLINE_ADVANCE), ("Allow an advance", Verb.ALLOW_ADVANCE)):
        await gm.tap(name, await hero("/char advance, outside the book", what="Yodelling", cost=4), verb)
    await gm("/gm undo")


async def _careers(scene: Scene) -> None:
    gm, guest, word = scene.gm, scene.guest, scene.word
    preview = await gm("/npc create", race=word(scene.chance.choice(("Human", "Dwarf", "Halfling"))), name="Pedlar")
    await gm.tap("Cancel", preview, Verb.CANCEL)
    preview = await guest("/char create, rolled", race=word("Elf"), name="Ael", career=word("Troll Slayer"))
    await guest.pick("A new character's choice", preview, Verb.CREATE_CHOICE)
    await guest.tap("Choose again", preview, Verb.CREATE, "again")
    await guest.tap("Let the dice choose", preview, Verb.CREATE, "dice")
    for step in ("decline", "allow"):
        asked = await guest.tap("Ask for a career", preview, Verb.CREATE, "ask", result="public")
        await gm.tap(f"{step.title()} a career", asked, Verb.CREATE, step)
    await guest.tap("Save a rolled character", preview, Verb.CREATE, "save")

    await gm("/gm xp", amount=1000, who="Ael")
    menu = await guest("/char advance, the menu")
    await guest.pick("An advance", menu, Verb.ADVANCE, "number", result="public")
    await guest("/char advance", what=word("W"))
    await guest.tap("Advances so far", menu, Verb.ADVANCE_FORM, "history")
    await guest.fill("Advances so far")
    for name, verb in (("Decline an advance", Verb.DECLINE_ADVANCE), ("Allow an advance", Verb.ALLOW_ADVANCE)):
        await guest.tap("Homebrew career", menu, Verb.ADVANCE_FORM, "scheme")
        asked = await guest.fill("Homebrew career", career="Eel Catcher", scheme="WS +10, W +2\nSkills: Row, Swim")
        await gm.tap(name, asked, verb)
    await _delete(guest, "Ael")
