"""Importing characters: reads a file, a paste or a form, shows a preview, and saves it."""

from collections.abc import Mapping, Sequence
from functools import partial

import discord

from bot.cogs.core import attachments, taps
from bot.files import sheets
from bot.records.characters import Character, Draft, Unread, expiry
from bot.table.characters import imports, keeping, party_menu
from bot.table.core.acts import Visit
from bot.ui.characters import creation_cards, party_cards, preview_cards
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import Box, Button, Form, Style, Tap, Verb
from bot.ui.core.markdown import escape
from bot.ui.delivery import showing
from bot.ui.delivery.reply import Reply
from rules.errors import Refusal
from rules.language import say
from rules.layout import Reading

FILE = "A text, CSV, xlsx or JSON file; leave it out to paste a stat block"
LONGEST_FORM = 4000
# A form's tap says which form it is, and then whom it concerns: a player, or the character being edited.
# That of an edit form ends with the draft that holds the sheet as the form first showed it.
BLANKS, PASTE, NPC_PASTE, EDIT = "blanks", "paste", "npc", "edit"


def _form(visit: Visit, kind: str, whom: int, answers: Mapping[str, str], begun: int = 0) -> Form:
    tap = Tap(Verb.TYPED, 0 if kind != EDIT else visit.table.id, 0, (kind, whom, begun) if begun else (kind, whom))
    if kind == BLANKS:
        boxes = [
            Box(
                each.key,
                str(each.label),
                answers.get(each.key, each.prefill),
                str(each.example),
                each.long,
                each.required,
            )
            for each in visit.game.layout.blanks
        ]
        return Form(say("A new character"), tap, boxes)
    example = say("Paste one or many, from a PDF, a message or a spreadsheet")
    box = Box("text", say("Stat block"), answers.get("text", ""), example, long=True, required=True)
    return Form(
        {PASTE: say("Import characters"), NPC_PASTE: say("Import NPCs"), EDIT: say("Edit the sheet")}[kind], tap, [box]
    )


def _begun(tap: Tap) -> int:
    return tap.number(2) if tap.details[2:] else 0


async def start(reply: Reply, file: discord.Attachment | None, *, npc: bool, player: int = 0) -> None:
    visit = await reply.visit()
    imports.check_may_draft(visit, npc=npc, player=player)
    if not file:
        await reply.form(_form(visit, NPC_PASTE if npc else PASTE, player, {}))
        return
    sheets.check_size(file.size)
    readings = await attachments.read(reply, file, partial(sheets.read_file, game=visit.game))
    await _preview(reply, readings, npc=npc, player=player)


async def create(reply: Reply, name: str) -> None:
    visit = await reply.visit()
    await reply.form(_form(visit, BLANKS, 0, {visit.game.layout.blanks[0].key: name}))


async def edit_as_text(reply: Reply, name: str) -> None:
    async with reply.act() as act:
        begun = imports.begin_edit(act, name)
        text = act.game.layout.write(begun.sheets[0])
        if len(text) > LONGEST_FORM:
            raise Refusal("This sheet is too long for a form. Give what and value, or edit the file from /char export.")
    await reply.form(_form(act, EDIT, begun.updates[0].id, {"text": text}, begun.id))


async def _preview(
    reply: Reply,
    readings: Sequence[Reading],
    campaign: int = 0,
    *,
    npc: bool = False,
    player: int = 0,
    replaces: int = 0,
    begun: int = 0,
    new: bool = False,
) -> None:
    async with reply.act(campaign) as act:
        if begun:
            readings = await imports.finish_edit(act, begun, readings)
        draft = imports.draft(act, readings, npc=npc, player=player, replaces=replaces, new=new)
    await reply.private(await preview_cards.preview(act.table, draft, imports.plan(act, draft)))


@taps.on(Verb.TYPED)
async def typed(reply: Reply, tap: Tap) -> None:
    kind, whom, answers = tap.details[0], tap.number(1), taps.filled_in(reply)
    game = (await reply.visit(tap.campaign)).game
    try:
        readings = [game.layout.read_form(answers)] if kind == BLANKS else sheets.read_text(answers["text"], game)
        player, replaces = (0, whom) if kind == EDIT else (whom, 0)
        await _preview(
            reply,
            readings,
            tap.campaign,
            npc=kind == NPC_PASTE,
            player=player,
            replaces=replaces,
            begun=_begun(tap),
            new=kind == BLANKS,
        )
    except Refusal as refusal:
        async with reply.act(tap.campaign) as act:
            # An erasure takes the form's draft with the character. Keeping the text would bring its sheet back.
            if kind == EDIT and not act.table.get(Character, whom) and not await act.fetch(Draft, _begun(tap)):
                raise
            unread = act.put(
                Unread(act.id, act.caller.user, expiry(act.caller.now), answers, whom if kind == EDIT else 0)
            )
        again = Button(say("Fix it"), Tap(Verb.RETYPE, act.table.id, unread.id, tap.details), Style.MAIN)
        await reply.private(Card(text=escape(str(refusal)), colour=Colour.FAILURE, rows=[[again]]))


@taps.on(Verb.RETYPE)
async def retype(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    unread = await visit.fetch(Unread, tap.row)
    await reply.form(_form(visit, str(tap.details[0]), tap.number(1), unread.answers if unread else {}, _begun(tap)))


@taps.on(Verb.DRAFT)
async def turn_preview(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    draft = await imports.find(visit, tap.row)
    if draft.recruit:
        await reply.update(creation_cards.preview(visit, draft, tap.number(0)))
        return
    await reply.update(await preview_cards.preview(visit.table, draft, imports.plan(visit, draft), tap.number(0)))


@taps.on(Verb.SAVE)
async def save(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        draft, planned = await imports.save(act, tap.row)
    await reply.update(preview_cards.saved(act, draft, planned))
    menu = party_menu.current(act.table)
    if menu and not draft.npc and not draft.owner and keeping.unclaimed(act.table):
        await showing.move(reply.host, act, menu.id, await reply.public(party_cards.draw(act.table)))
        await showing.redraw(reply.host, act, but=(menu.id,))
    else:
        await showing.redraw(reply.host, act)


@taps.on(Verb.COUNT_AS)
async def count_as(reply: Reply, tap: Tap) -> None:
    async with reply.act(tap.campaign) as act:
        draft = await imports.count_as(act, tap.row, tap.number(0), taps.chosen(reply)[0])
    await reply.update(await preview_cards.preview(act.table, draft, imports.plan(act, draft)))


@taps.on(Verb.CANCEL)
async def cancel(reply: Reply, tap: Tap) -> None:
    """Answer the Cancel button of any confirmation. If the tap names an import's draft, drop that draft."""
    if tap.row:
        async with reply.act(tap.campaign, tidying=True) as act:
            act.drop(await imports.find(act, tap.row))
    await reply.update(notice(say("Cancelled. Nothing was changed.")))
