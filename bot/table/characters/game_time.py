"""/gm advance: the passing of game time, which ends what lasted until then."""

from functools import partial

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Mark, Status
from bot.records.events import Span
from bot.table.characters import marks, pools
from bot.table.core.acts import Act
from bot.table.fights import turns
from bot.table.rolls import difficulty
from rules.language import Message


def _is_not_among(kept: list[Mark], mark: Mark) -> bool:
    return mark not in kept


def advance(act: Act, to: Span) -> None:
    """Begin a new round, scene or day. A day is also a scene, and a scene also ends what lasts a round."""
    act.require_gm(Message("Only a GM can advance the time."))
    act.log(events.TimePassed(to))
    if to == "round":
        turns.begin_round(act)
        return
    for setting in list(act.table.all(SetDifficulty).values()):
        if setting.lasts != "cleared":
            difficulty.end(act, setting)
    scene = replace(act.table.scene, number=act.table.scene.number + 1, began=act.id, round_began=act.id)
    marks.pass_time(act, replace(scene, day_began=act.id, days=scene.days + 1) if to == "day" else scene)
    for id_ in list(act.table.all(Status)):
        lasting = [each for each in act.table.marks(id_) if each.lasts in ("fight", "days", "lifted")]
        marks.lift(act, [id_], partial(_is_not_among, lasting))
    if to == "day":
        pools.refill(act)
