"""Years of invented play, written straight into a stopped bot's database."""

import itertools
import time
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks import cast
from benchmarks.stage import PLAYERS, Table
from bot.records.base import Note, Who
from bot.records.campaigns import Campaign, Session
from bot.records.characters import Character
from bot.records.entries import Audience, Content, Entry, Roll
from bot.records.events import Noted, SessionBegan
from bot.storage import rows
from bot.storage.rows import Row
from bot.storage.statements import Write
from bot.storage.store import Store
from rules.games import GAMES
from rules.ruleset import Ruleset
from rules.targets import Target, Term

PER_SESSION = 200
_PER_COMMIT = 20_000
_BEGAN = 1_500_000_000
_AUDIENCES = (*[Audience.PUBLIC] * 17, *Audience.__members__.values())
_NOTES = ("The ferryman wants double after dark.", "Someone has been in the cellar.", "Rain again, and no inn.")


async def fill(store: Store, large: Table, others: Sequence[Table], entries: int) -> range:
    """Every tenth entry goes to the large campaign, so its pages lie scattered as in life. Gives all the ids."""
    ids = range(first := time.time_ns(), first + entries)
    chance, supply = Random(3), iter(ids)
    ours, *theirs = [await _play(store, table, supply, chance) for table in (large, *others)]
    turns = itertools.cycle(theirs)
    for start in range(0, entries, _PER_COMMIT):
        places = range(start, min(entries, start + _PER_COMMIT))
        await store.writer.commit([row for place in places for row in next(next(turns) if place % 10 else ours)])
    return ids


async def fill_one(store: Store, table: Table, entries: int, chance: Random) -> None:
    """Give one campaign a long log, all of it from years ago."""
    play = await _play(store, table, itertools.count(_BEGAN * 10**9), chance)
    await store.writer.commit([row for writes in itertools.islice(play, entries) for row in writes])


async def _play(store: Store, table: Table, ids: Iterator[int], chance: Random) -> Iterator[list[tuple[Write, Row]]]:
    """What each of a table's entries writes, without end."""
    _, campaigns = await store.load(table.channel.guild.id)
    campaign = max(campaigns, key=lambda each: len(each.records))
    party = [each.who for each in campaign.records if isinstance(each, Character) and not each.npc][:PLAYERS]
    [game] = [GAMES[each.system] for each in campaign.records if isinstance(each, Campaign)]
    channel, user = table.channel.id, table.gm.id

    def writes(count: int) -> list[tuple[Write, Row]]:
        id_, (number, place) = next(ids), divmod(count + PER_SESSION, PER_SESSION)
        at = _BEGAN + number * 7 * 86_400 + place * 60
        made = [(Write.POST, (id_, campaign.id, channel, id_))]
        if place:
            content, audience = _happening(id_, game, party, chance), chance.choice(_AUDIENCES)
        else:
            content, audience = SessionBegan(number), Audience.PUBLIC
            made.append((Write.RECORD, rows.record_row(campaign.id, Session(number, number, at, at + 4 * 3600))))
        entry = Entry(id_, id_, id_, at, user, channel, number, content, audience, user)
        return [*made, (Write.ENTRY, rows.entry_row(campaign.id, entry))]

    return map(writes, itertools.count())


def _happening(id_: int, game: Ruleset, party: Sequence[Who], chance: Random) -> Content:
    if chance.random() < 0.05:
        return Noted(note=Note(chance.choice(_NOTES)))
    skill, difficulty = chance.choice(list(cast.SKILLS)), chance.choice(list(game.difficulties.by_name.values()))
    target = Target(skill, (Term("named", chance.randint(25, 65), cast.SKILLS[skill]), difficulty.term), game.sides)
    return Roll(id_, chance.choice(party), game.judge(target, chance.randint(1, game.sides)))
