"""Keeping a fight's turn card up to date, and below everything else that the bot has posted in its channel."""

import asyncio
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from bot.records.actions import Post
from bot.records.characters import Character
from bot.records.fights import Fight
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from bot.table.core.tables import Tables
from bot.ui.core import cards
from bot.ui.core.cards import Card
from bot.ui.core.markdown import link
from bot.ui.delivery.sender import Sender
from bot.ui.fights import fight_cards
from rules.language import say


class TurnCards:
    """A fight has one turn card. When that is posted again, the one before it is deleted."""

    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._locks = WeakValueDictionary[tuple[int, int], asyncio.Lock]()
        self._shown = LRUCache[tuple[int, int], tuple[int | None, int, Card | None]](1000)
        """By campaign and fight, the turn, the moment and the card that Discord last took."""

    def held(self, campaign: int, fight: int) -> asyncio.Lock:
        """Whoever posts, edits or uses up a fight's turn card holds this meanwhile."""
        return self._locks.setdefault((campaign, fight), asyncio.Lock())

    async def refresh(
        self, tables: Tables, visit: Visit, seen: discord.Message | None = None, *, missed: bool = False
    ) -> int:
        """Edit each card, or post it again for a new turn or below newer messages. Gives a channel where that failed.

        A card may have `missed` an edit, which a message that someone has `seen` can also show.
        """
        fights = [each for each in tables.current(visit).all(Fight).values() if not self._sender.is_gone(each.channel)]
        failed = [each.channel for each in fights if not await self._refresh(tables, visit, each.id, seen, missed)]
        return failed[0] if failed else 0

    async def _refresh(
        self, tables: Tables, visit: Visit, id_: int, seen: discord.Message | None, missed: bool
    ) -> bool:
        async with self.held(visit.table.id, id_):
            table = tables.current(visit)
            if not (fight := table.get(Fight, id_)):
                return True
            post, card = await visit.store.post(table.id, fight.id), fight_cards.draw(table, fight)
            turn, _, shown = self._last_shown(visit, fight)
            missed |= bool(post and seen and post.message == seen.id and not cards.is_shown(card, seen))
            stays = post and self._sender.is_newest(post) and not self.pings(visit, table, fight)
            # Even an edit that changed nothing would show that something secret had happened.
            if stays and card == shown and not missed:
                return True
            if (
                post
                and stays
                and await self._sender.edit(post, card if turn == fight.turn else replace(card, pings=()))
            ):
                self.note(table, fight, card)
                return True
            sent = await self._sender.send(fight.channel, replace(card, pings=self.pings(visit, table, fight)))
            if sent:
                self.note(table, fight, card)
                await self.replace(visit, fight, sent)
            return bool(sent) or bool(post and await self._sender.edit(post, card))

    def _last_shown(self, visit: Visit, fight: Fight) -> tuple[int | None, int, Card | None]:
        """After a restart, the card is taken to show the table as this visit found it."""
        if known := self._shown.get((visit.table.id, fight.id)):
            return known
        before = visit.table_before if isinstance(visit, Act) else visit.table
        earlier = before.get(Fight, fight.id)
        return (earlier.turn, earlier.moment, fight_cards.draw(before, earlier)) if earlier else (None, 0, None)

    def pings(self, visit: Visit, table: Table, fight: Fight) -> list[int]:
        """Whom a new card has to tell: whoever has come up, and the victims of an attack that only edited the card."""
        turn, moment, _ = self._last_shown(visit, fight)
        defenders = fight_cards.waited_for(table, fight, max(moment, fight.id)) if moment != fight.moment else []
        up = [table.get(Character, each.who.character) for each in fight.up if turn != fight.turn]
        edited = [each for assault, each in defenders if assault.repeated]
        return list(dict.fromkeys(each.owner for each in (*up, *edited) if each and each.owner))

    def note(self, table: Table, fight: Fight, card: Card) -> None:
        """Remember what the fight's message shows now."""
        self._shown[table.id, fight.id] = fight.turn, fight.moment, card

    def may_have_missed(self, table: Table, fight: Fight, action: int) -> None:
        """Unless this process has shown the card, take it that nobody was told of the turn that this action began."""
        self._shown.setdefault((table.id, fight.id), (None, action - 1, None))

    async def replace(self, visit: Visit, fight: Fight, post: Post) -> None:
        """Make this message the fight's card. The one before it goes."""
        old = await visit.store.post(visit.table.id, fight.id)
        visit.store.note_post(visit.table.id, fight.id, post)
        await visit.store.save_posts()
        if old and old != post and not await self._sender.delete(old):
            with visit.table.in_public():
                moved = say("This card has [moved]({link}).", link=link(visit.caller.server, post))
            await self._sender.edit(old, Card(text=moved, pings=()))
