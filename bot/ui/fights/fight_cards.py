"""A fight's tracker, and the word to whoever is up."""

from bot.records.characters import Character, LastAttack
from bot.records.requests import Fight, Fighter
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines


def roughly(left: int, most: int) -> str:
    """All that players learn of an NPC's Wounds."""
    if left >= most:
        return "unhurt"
    return "hurt" if 2 * left > most else "badly hurt" if left else "reeling"


def tracker(table: Table, fight: Fight) -> Card:
    rows = [_line(table, each, up=index == fight.up and not fight.ended) for index, each in enumerate(fight.fighters)]
    if fight.ended:
        return Card(f"The fight ended in round {fight.round}", lines(*rows), pings=())
    text = lines(*rows) or "Nobody is fighting yet. A GM brings them in with `/fight add`."
    return Card(f"⚔️ Round {fight.round}", text, Colour.WAITING, rows=[[_next(table, fight)]] if rows else (), pings=())


def _next(table: Table, fight: Fight) -> Control:
    return Button("Next", Tap(Verb.NEXT, table.id, fight.id, (fight.round, fight.up)), Style.MAIN)


def _line(table: Table, fighter: Fighter, *, up: bool) -> str:
    game, character = table.game, table.get(Character, fighter.who.character)
    facts = []
    if character and game.health:
        left, most = table.pools(character)[game.health], table.pool_rules(character)[game.health].start
        facts.append(roughly(left, most) if character.npc else f"{left}/{most} {game.health}")
    if character:
        facts += [each for each in table.status(character.id).apparent_conditions if each != game.fighting]
    # An NPC's initiative is its Agility, give or take a die.
    initiative = f" ({fighter.initiative[0]})" if fighter.initiative and character and not character.npc else ""
    name = escape(character.name if character else fighter.who.name)
    return " · ".join([f"{'▶️' if up else '▫️'} {bold(name) if up else name}{initiative}", *facts])


def turn(table: Table, fight: Fight) -> Card:
    """It carries the buttons too, because the tracker has long scrolled away."""
    who, buttons = fight.fighters[fight.up].who, []
    character, last = table.get(Character, who.character), table.get(LastAttack, who.character)
    foe = table.get(Character, last.foe) if last else None
    if last and foe and last.request > fight.id and any(each.who.is_(foe.who) for each in fight.fighters):
        buttons.append(Button(f"Attack {foe.name} again", Tap(Verb.AGAIN, table.id, last.request), Style.GOOD))
    return Card(
        text=f"Round {fight.round}: {bold(escape(character.name if character else who.name))} is up.",
        colour=Colour.WAITING,
        rows=[_foes(table, fight, character), [*buttons, _next(table, fight)]],
        pings=players_up(table, fight),
    )


def _foes(table: Table, fight: Fight, character: Character | None) -> list[Control]:
    """A standard attack with the usual weapon, on anyone of the other side."""
    if not character or not table.game.health:
        return []
    others = (table.get(Character, each.who.character) for each in fight.fighters)
    foes = [Choice(each.name, each.id) for each in others if each and each.npc != character.npc]
    return menu("Attack…", Tap(Verb.STRIKE, table.id, character.id), foes)


def players_up(table: Table, fight: Fight) -> list[int]:
    character = table.get(Character, fight.fighters[fight.up].who.character) if fight.fighters else None
    return [character.owner] if character and character.owner else []
