"""The public card from which players take the characters that a GM has brought."""

from bot.table.characters import finding, keeping, party_menu
from bot.table.core.snapshot import Table
from bot.ui.characters.sheet_cards import standing
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import PER_MENU, Button, Choice, Tap, Verb, menu
from bot.ui.core.markdown import bold, escape, lines
from rules.language import say


def draw(table: Table) -> Card:
    with table.in_public():
        free = keeping.unclaimed(table)
        owned = {each.id: each for each in (*finding.all_parties(table), *party_menu.taken(table)) if each.owner}
        taken = [f"{bold(escape(each.name))} · {standing(table, each)}" for _, each in sorted(owned.items())]
        choices = menu(
            say("Pick your character"), Tap(Verb.CLAIM, table.id), [Choice(each.name, each.id) for each in free]
        )
        more = say("More are listed in `/char list`. Take one with `/char use`.") * (len(free) > PER_MENU)
        hand_back = [Button(say("Hand mine back"), Tap(Verb.HAND_BACK, table.id))] if party_menu.taken(table) else []
        return Card(
            say("Choose your characters") if free else say("Everyone has a character"),
            lines(*taken, more),
            Colour.WAITING if free else Colour.SUCCESS,
            rows=[choices, hand_back],
        )
