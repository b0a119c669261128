"""/gm."""

import math
import re
from typing import Literal

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cogs import requesting, taps
from bot.cogs.options import (
    ANY_SKILL,
    ANYONE,
    Filled,
    Interaction,
    Note,
    Option,
    among,
    options,
)
from bot.records.entries import EVERYONE
from bot.records.requests import Request
from bot.table import conditions, difficulty, people, pools, requests, reveal, secrecy, suggestions, undo
from bot.table.acts import Visit
from bot.table.asks import Ask
from bot.table.suggestions import Suggestions
from bot.ui import entry_cards, gm_cards, request_cards, showing
from bot.ui.cards import Card
from bot.ui.controls import Style, Tap, Verb, button
from bot.ui.reply import Reply
from rules.errors import Refusal
from rules.names import fold


async def _recent_actions(visit: Visit, text: str, filled: Filled) -> Suggestions:
    found = [
        (people.sentence(visit.table, entry, visit.viewer), f"{entry.action:x}")
        for entry in await undo.recent(visit, suggestions.MOST)
    ]
    return [(label, value) for label, value in found if fold(text) in fold(label)]


class Gm(commands.GroupCog, group_name="gm", group_description="Run the game"):
    @app_commands.command(description="Set the difficulty for this channel or thread")
    @options(
        diff=Option(
            "A name or a number; none clears it",
            lambda visit, text, _: suggestions.difficulties(visit, text, clearing=True),
        ),
        skill=ANY_SKILL.saying("Only for this skill"),
        who=ANYONE.saying("Only for this character"),
        lasts="The next roll, this scene (if left out), or until cleared",
    )
    async def difficulty(
        self,
        interaction: Interaction,
        diff: str,
        skill: str | None = None,
        who: str | None = None,
        lasts: Literal["next", "scene", "cleared"] | None = None,
        reason: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(diff=diff, skill=skill, who=who, lasts=lasts, reason=reason)
            async with reply.act() as act:
                entry = difficulty.set_difficulty(act, ask)
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Call for a test, which each player answers with one tap")
    @options(
        skill=ANY_SKILL.saying("What to test"),
        visibility="hidden conceals the targets; blind rolls at once, and only GMs know",
        successes="Makes it an extended test that needs this many successes",
        due="How long the players have, such as 12h or 2 days",
        overdue="What happens to whoever is missing when it is due; roll if left out",
    )
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        who: str | None = None,
        diff: str | None = None,
        stat: str | None = None,
        visibility: Literal["public", "hidden", "blind"] | None = None,
        successes: int | None = None,
        due: str | None = None,
        overdue: Literal["roll", "skip"] | None = None,
        note: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            timing = {"successes": successes, "due": due, "overdue": overdue}
            ask = Ask.read(skill=skill, who=who, diff=diff, stat=stat, visibility=visibility, note=note, **timing)
            await requesting.request(reply, "call", ask)

    @app_commands.command(description="Move game time on, which ends what lasted until then")
    @options(to="A new day is also a new scene, and refills Fortune and Ki")
    async def advance(self, interaction: Interaction, to: conditions.Span) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                entry = conditions.advance(act, to)
            await showing.entries(reply, act, [entry])

    @app_commands.command(description="Set or lift a condition, such as Distracted or Stunned")
    @options(
        condition=Option("The condition; none lifts them all", among(lambda visit: [*visit.game.conditions, "none"])),
        remove="Lift the condition instead",
    )
    async def condition(
        self, interaction: Interaction, condition: str, who: str | None = None, remove: bool | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(condition=condition, who=who, remove=remove)
            async with reply.act() as act:
                entries, call = conditions.set_condition(act, ask.condition, ask.who, remove=ask.remove)
            await showing.entries(reply, act, entries)
            if call:
                await showing.follow_with(reply, act, call)

    @app_commands.command(description="Award experience")
    @options(amount="How much each of them gets")
    async def xp(
        self,
        interaction: Interaction,
        amount: app_commands.Range[int, 1, 9999],
        who: str = "",
        reason: Note = "",
    ) -> None:
        async with Reply(interaction) as reply:
            async with reply.act() as act:
                entries = pools.award_xp(act, amount, who, reason)
            await showing.entries(reply, act, entries)

    @app_commands.command(description="List what waits on whom, and post a lost card again")
    async def pending(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(await _pending(await reply.visit(), 0))

    @app_commands.command(description="Read the secret, hidden and blind rolls, and reveal them")
    async def secrets(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(await _secrets(await reply.visit(), 0))

    @app_commands.command(description="Take back an action, with all that it spent and changed")
    @options(action=Option("Which one; the latest if left out", _recent_actions))
    async def undo(self, interaction: Interaction, action: str = "") -> None:
        async with Reply(interaction) as reply:
            if action and not re.fullmatch("[0-7]?[0-9a-f]{15}", action):
                raise Refusal("Pick the action from the suggestions, or leave it out to undo the latest.")
            await _undo(reply, 0, int(action or "0", 16))


async def _undo(reply: Reply, campaign: int, action: int, *, confirmed: bool = False) -> None:
    try:
        async with reply.act(campaign) as act:
            undone = await undo.undo(act, action, confirmed=confirmed)
    except undo.Unconfirmed as asked:
        await reply.private(gm_cards.ask_to_undo(act, asked))
        return
    if reply.on_private_card:
        await reply.update(entry_cards.draw(act.table, [undone.entry], act.viewer))
    # A deletion was not announced, so its undoing is not either.
    if not reply.on_private_card or (confirmed and secrecy.is_open(undone.entry)):
        await showing.entries(reply, act, [undone.entry], also=undone.cards)
    else:
        await showing.redraw(reply.host, act, also=undone.cards)


@taps.on(Verb.UNDO)
async def undo_tapped(reply: Reply, tap: Tap) -> None:
    await _undo(reply, tap.campaign, tap.row, confirmed=gm_cards.CONFIRMED in tap.details)


async def _secrets(visit: Visit, page: int) -> Card:
    cards, more = await reveal.secrets(visit, page)
    return gm_cards.secrets(visit, cards, page, more=more)


@taps.on(Verb.SECRETS)
async def turn_secrets(reply: Reply, tap: Tap) -> None:
    await reply.update(await _secrets(await reply.visit(tap.campaign), tap.number(0)))


async def _pending(visit: Visit, page: int) -> Card:
    visit.require_gm("see what is pending")
    waiting, size = list(visit.table.all(Request).values()), gm_cards.PENDING_PER_PAGE
    pages = max(1, math.ceil(len(waiting) / size))
    page = min(page, pages - 1)
    shown = waiting[page * size : (page + 1) * size]
    posts = await visit.store.posts(visit.table.id, [each.id for each in shown])
    return gm_cards.pending(visit, shown, posts, page, pages)


@taps.on(Verb.PENDING)
async def turn_pending(reply: Reply, tap: Tap) -> None:
    await reply.update(await _pending(await reply.visit(tap.campaign), tap.number(0)))


async def _has_lost_its_place(reply: Reply, place: int) -> bool:
    return place != reply.caller.channel and await reply.host.courier.find_gone(place)


@taps.on(Verb.REPOST)
async def repost(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    visit.require_gm("post a card again")
    request = await requests.find(visit, int(taps.chosen(reply)[0]))
    if not showing.is_public(request):
        await reply.private(request_cards.draw(visit.table, request, gm=True))
        return
    if await _has_lost_its_place(reply, request.channel):
        async with reply.act(tap.campaign) as act:
            request = requests.bring_here(act, await requests.find(act, request.id))
    await reply.update(await _pending(visit, 0))
    card = replace(showing.public_card(visit.table, request), pings=showing.waited_for(visit.table, request))
    post = await showing.post_in(reply, request.channel, card)
    if not await showing.move(reply.host, visit, request.id, post):
        await reply.private(
            Card(text=f"Rollwright cannot post in <#{request.channel}> from here. Use `/gm pending` there.")
        )


@taps.on(Verb.VIEW, of_a_card=True)
async def view(reply: Reply, tap: Tap) -> None:
    visit = await reply.visit(tap.campaign)
    found = await reveal.card(visit, tap.row or int(taps.chosen(reply)[0]))
    if isinstance(found, Request):
        await reply.private(request_cards.draw(visit.table, found, gm=True))
    else:
        revealing = button("Reveal to everyone", Tap(Verb.REVEAL, tap.campaign, found[0].card), Style.DANGER)
        await reply.private(entry_cards.draw(visit.table, found, visit.viewer, [revealing]))


@taps.on(Verb.REVEAL)
async def reveal_tapped(reply: Reply, tap: Tap) -> None:
    here = await _has_lost_its_place(
        reply, reveal.place_of(await reveal.card(await reply.visit(tap.campaign), tap.row))
    )
    async with reply.act(tap.campaign) as act:
        found = await reveal.reveal(act, tap.row, here=here)
    table = act.table
    card = showing.public_card(table, found) if isinstance(found, Request) else entry_cards.draw(table, found, EVERYONE)
    card = replace(card, footer="Revealed by the GM.")
    await reply.update(Card(text=f"Revealed in <#{act.place}>." if act.place != reply.caller.channel else "Revealed."))
    if not await showing.move(reply.host, act, tap.row, await showing.post_in(reply, act.place, card)):
        reply.undelivered = True
        text = f"Rollwright cannot post in <#{act.place}> just now. The card follows the next roll or tap there."
        await reply.private(Card(text=text))
    await showing.redraw(reply.host, act, but=(tap.row,))
