"""What a fight costs its table. `python -m tests.table.pace 20` prints that for 20 seeds, for the benchmarks."""

import asyncio
import json
import sys
import tempfile
from typing import NamedTuple

from tests.table.play import Play
from tests.table.sheets import wfrp

ROUNDS = 3


class Cost(NamedTuple):
    gm_taps: int
    player_taps: int
    messages: int
    """All that were posted from /fight start on, including those since deleted."""
    blows: int


class _Table:
    def __init__(self, play):
        self.play, self.players = play, {"Kurt": play.anna, "Hilda": play.ben, "Rurik": play.cora}
        self.taps, self.blows = [], 0

    async def tap(self, name, card, label):
        self.taps.append(name in self.players)
        answer = await self.players.get(name, self.play.gm).tap(card, label)
        assert not answer.private, answer

    async def take_a_turn(self, card):
        """Attack. Each defender parries or dodges where that is free, and the GM takes out whoever has a critical."""
        if not any(each.startswith("Attack") for each in card.buttons):  # Whoever is up has been killed.
            await self.tap("GM", card, "Next")
            return
        await self.tap(card.up, card, "Attack")
        self.blows += len(card.blows)
        while waiting := [blow.victim for blow in card.blows if blow.outcome == "waiting"]:
            used = self.play.turn_card.fighters[waiting[0]].conditions
            free = [each for each in ("Parry", "Dodge") if each in card.buttons and f"{each} used" not in used]
            tried = {roll.skill for roll in card.rolls if roll.who == waiting[0]}
            able = [each for each in free if each not in tried and (each == "Parry" or waiting[0] == "Kurt")]
            await self.tap(waiting[0], card, next(iter(able), "Take it"))
        for label in [each for each in card.buttons if each.endswith(" out")]:
            await self.tap("GM", card, label)


async def fight(play, seed):
    """Three characters against five mutants for three rounds, with nothing typed after the set-up."""
    table, gm = _Table(play), play.gm
    await gm("/campaign create name:Old World system:wfrp2e")
    for (name, player), weapon in zip(table.players.items(), ("Sword", "Bow", "Axe"), strict=True):
        await player.brings(wfrp(name, {"Dodge Blow": 0} if name == "Kurt" else {}, more={"weapons": [weapon]}))
    await gm("/npc add Mutant WS 31 S 31 T 31 Ag 30 W 11 Hand Weapon")
    play.dice.then_anything(seed)
    posted = {each.id for each in play.public()}
    before = len(posted)
    for line in ("/fight start", "/fight add Mutant count:5"):
        posted.add((await gm(line)).id)
    while (card := play.turn_card).round <= ROUNDS and "End the fight" not in card.buttons:
        await table.take_a_turn(card)
        posted |= {each.id for each in play.public()}
    return Cost(table.taps.count(False), table.taps.count(True), len(posted) - before, table.blows)


async def _in_a_new_database(seed):
    with tempfile.TemporaryDirectory() as scratch:
        async with Play(f"sqlite:///{scratch}/fight.db") as play:
            return await fight(play, seed)


if __name__ == "__main__":
    print(json.dumps([asyncio.run(_in_a_new_database(seed))._asdict() for seed in range(int(sys.argv[1]))]))
