"""/gm advance: the passing of game time, which ends what lasted until then."""

from msgspec.structs import replace

from bot.records import events
from bot.records.campaigns import SetDifficulty
from bot.records.characters import Status
from bot.records.events import Span
from bot.table.characters import marks, pools
from bot.table.core.acts import Act
from bot.table.fights import turns
from bot.table.rolls import difficulty
from rules.language import Message


def advance(act: Act, to: Span) -> None:
    """Begin a new round, scene or day. A day is also a scene, and a scene also ends what lasts a round."""
    act.require_gm(Message("Only a GM can advance the time."))
    act.log(events.TimePassed(to))
    if to == "round":
        turns.begin_round(act)
        return
    marks.lift(act, list(act.table.all(Status)), lambda mark: mark.lasts != "fight")
    for setting in list(act.table.all(SetDifficulty).values()):
        if setting.lasts != "cleared":
            difficulty.end(act, setting)
    scene = act.table.scene
    day_began = act.id if to == "day" else scene.day_began
    act.put(replace(scene, number=scene.number + 1, began=act.id, round_began=act.id, day_began=day_began))
    if to == "day":
        pools.refill(act)
