"""/gm advance: the passing of game time, which ends what lasted until then."""

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import MAIN_PARTY, Party, SetDifficulty
from bot.records.characters import Character, Mark, Status
from bot.records.events import Span
from bot.table.characters import downtime, marks
from bot.table.core.acts import Act
from bot.table.core.snapshot import Table
from bot.table.fights import turns
from bot.table.rolls import difficulty
from rules.errors import Refusal
from rules.language import Message


def advance(act: Act, to: Span, days: int = 1) -> None:
    """Begin this party's next round, scene or day. A day is also a scene, and a scene also ends what lasts a round."""
    act.require_gm(Message("Only a GM can advance the time."))
    if days > 1 and to != "day":
        raise Refusal("Several days pass only with to:day. Choose that, or leave days out.")
    act.log(events.TimePassed(to, days))
    if to == "round":
        turns.begin_round(act)
        return
    for setting in list(act.table.all(SetDifficulty).values()):
        if setting.lasts != "cleared" and act.table.party_in(setting.channel) == act.table.party:
            difficulty.end(act, setting)
    scene = replace(act.table.scene, number=act.table.scene.number + 1, began=act.id, round_began=act.id)
    marks.pass_time(act, replace(scene, day_began=act.id, days=scene.days + days) if to == "day" else scene)
    marks.lift(act, list(act.table.all(Status)), lambda mark: _ends_with_the_scene(act.table, mark))
    if to == "day":
        downtime.pass_days(act, living_by(act.table), days)


def _ends_with_the_scene(table: Table, mark: Mark) -> bool:
    lasts_on = table.time_left(mark) if mark.lasts == "days" else mark.lasts in ("fight", "lifted")
    return mark.party == table.party and not lasts_on


def living_by(table: Table) -> list[Character]:
    """Those for whom this party's days pass: its members, and the NPCs that fight it or that it last wore down."""
    return [each for each in table.all(Character).values() if _recovers_with(table, each) == table.party]


def _recovers_with(table: Table, character: Character) -> int:
    if not character.npc or table.fight_of(character.id):
        return table.time_of(character.id).id
    party = table.status(character.id).party
    return party if table.get(Party, party) else MAIN_PARTY
