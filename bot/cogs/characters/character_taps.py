"""Taps on a list, the party's menu or a deletion, for characters and NPCs alike."""

from bot.cogs.core import taps
from bot.records.actions import Post
from bot.table.characters import finding, keeping, party_menu
from bot.table.core.acts import Act
from bot.ui.characters import party_cards, sheet_cards
from bot.ui.core.cards import notice
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.core.markdown import lines
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from rules.language import say


async def ask_to_delete(reply: Reply, name: str) -> None:
    visit = await reply.visit()
    character, campaign = finding.own(visit, name), visit.table.id
    buttons = [
        Button(say("Delete {name}", name=character.name), Tap(Verb.DELETE, campaign, character.id), Style.DANGER),
        Button(say("Cancel"), Tap(Verb.CANCEL, campaign)),
    ]
    await reply.private(sheet_cards.ask_to_delete(visit, character, buttons))


@taps.on(Verb.DELETE)
async def delete(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign, tidying=True) as act:
        entry = keeping.delete(act, tap.row)
    await reply.update(
        entry_cards.draw(act.table, [entry], act.viewer, [Button(say("Undo"), Tap(Verb.UNDO, tap.campaign, act.id))])
    )
    await showing.redraw(reply.host, act)


@taps.on(Verb.LIST)
async def turn_list(reply: Reply, tap: Tap) -> None:
    await reply.update(
        sheet_cards.character_list(await reply.visit(tap.campaign), npcs=bool(tap.row), page=tap.number(0))
    )


@taps.on(Verb.CLAIM)
async def claim(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        character, given_up = party_menu.take(act, int(taps.chosen(reply)[0]))
    await _update_party_menu(reply, act)
    freed = [say("You have handed {name} back to the menu.", name=each.name) for each in given_up]
    example = act.game.example_for(character.sheet)
    playing = say("You are now playing {name}. Try /test {example}", name=character.name, example=example)
    await reply.private(notice(lines(*freed, playing)))


@taps.on(Verb.HAND_BACK)
async def hand_back(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        party_menu.hand_back(act)
    await _update_party_menu(reply, act)


async def _update_party_menu(reply: Reply, act: Act) -> None:
    """Redraw the tapped menu, which from now on is the one that is kept up to date."""
    menu, message = party_menu.current(act.table), reply.interaction.message
    assert menu
    assert message
    await reply.update(party_cards.draw(reply.host.tables.current(act)))
    await showing.move(reply.host, act, menu.id, Post(reply.caller.channel, message.id))
    await showing.redraw(reply.host, act, but=(menu.id,))
