"""A fight's tracker, and the card that tells a player that it is their turn."""

from bot.records.characters import Character, LastAttack
from bot.records.fights import Fight, Fighter
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.fights.blow_lines import roughly
from rules.language import say, term


def tracker(table: Table, fight: Fight) -> Card:
    rows = [_line(table, each, up=each == fight.up and not fight.ended) for each in fight.fighters]
    if fight.ended:
        return Card(say("The fight ended in round {round}", round=fight.round), lines(*rows), pings=())
    text = lines(*rows) or say("Nobody is fighting yet. A GM brings them in with `/fight add`.")
    title = say("⚔️ Round {round}", round=fight.round)
    return Card(title, text, Colour.WAITING, rows=[[_next(table, fight)]] if rows else (), pings=())


def _next(table: Table, fight: Fight) -> Control:
    return Button(
        say("Next"), Tap(Verb.NEXT, table.id, fight.id, (fight.round, (fight.up and fight.up.turn) or 0)), Style.MAIN
    )


def _line(table: Table, fighter: Fighter, *, up: bool) -> str:
    game, character = table.game, table.get(Character, fighter.who.character)
    facts = []
    if character and game.combat:
        health = game.combat.health
        left, most = table.pools(character)[health], table.pool_rules(character)[health].start
        facts.append(str(roughly(left, most)) if character.npc else f"{left}/{most} {term(health)}")
    if character:
        conditions = table.conditions(character.id, apparent=True)
        facts += [term(each) for each in conditions if each != game.conditions.fighting]
    # An NPC's initiative is its Agility, give or take a die.
    initiative = f" ({fighter.initiative[0]})" if fighter.initiative and character and not character.npc else ""
    name = escape(character.name if character else fighter.who.name)
    return " · ".join([f"{'▶️' if up else '▫️'} {bold(name) if up else name}{initiative}", *facts])


def turn(table: Table, fight: Fight) -> Card:
    """The card that announces a turn. It repeats the tracker's buttons, since the tracker may have scrolled away."""
    assert fight.up
    who, buttons = fight.up.who, []
    character, last = table.get(Character, who.character), table.get(LastAttack, who.character)
    foe = table.get(Character, last.foe) if last else None
    if last and foe and last.request > fight.id and any(each.who.is_(foe.who) for each in fight.fighters):
        label = say("Attack {foe} again", foe=foe.name)
        buttons.append(Button(label, Tap(Verb.AGAIN, table.id, last.request), Style.GOOD))
    name = bold(escape(character.name if character else who.name))
    return Card(
        text=say("Round {round}: {who} is up.", round=fight.round, who=name),
        colour=Colour.WAITING,
        rows=[_foes(table, fight, character), [*buttons, _next(table, fight)]],
        pings=players_up(table, fight),
    )


def _foes(table: Table, fight: Fight, character: Character | None) -> list[Control]:
    """A menu of the other side's fighters. Picking one makes a standard attack with the usual weapon."""
    if not character or not table.game.combat:
        return []
    others = (table.get(Character, each.who.character) for each in fight.fighters)
    foes = [Choice(each.name, each.id) for each in others if each and each.npc != character.npc]
    return menu(say("Attack…"), Tap(Verb.STRIKE, table.id, character.id), foes)


def players_up(table: Table, fight: Fight) -> list[int]:
    character = table.get(Character, fight.up.who.character) if fight.up else None
    return [character.owner] if character and character.owner else []
