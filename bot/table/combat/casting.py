"""/cast."""

from msgspec import Struct

from bot.records.entries import Audience, Entry, Roll, Spell
from bot.records.requests import Request
from bot.table import calls, cast
from bot.table.acts import Act
from bot.table.combat.game import require_wfrp
from rules.errors import Refusal
from rules.targets import Attempt
from rules.wfrp2e import fear, magic


class Incantation(Struct, frozen=True):
    number: int
    dice: int | None = None
    name: str = ""
    channel: bool = False
    ingredient: int = 0
    divine: bool | None = None
    dark: bool = False


def cast_spell(act: Act, spell: Incantation, as_: str) -> tuple[list[Entry], Request | None]:
    """The entries of the Channelling test and the spell, and the Will Power test that all ones call for."""
    require_wfrp(act, "/cast")
    caster = cast.own(act, as_)
    sheet, game = caster.sheet, act.game
    count = magic.dice_to_roll(sheet, spell.dice)
    if spell.dark and "Dark Magic" not in sheet.talents:
        raise Refusal(f"{caster.name} does not have the Dark Magic talent. Leave dark out.")
    cast.appear(act, caster.who)
    audience = Audience.VEILED if caster.npc else Audience.PUBLIC

    channelled = False
    if spell.channel:
        result = game.roll(game.target(act.table.roller(caster.id), Attempt("Channelling")), act.dice)
        act.log(Roll(act.id, caster.who, result, act.table.scene, game=game.key), audience)
        channelled = bool(result.success)
    casting = magic.cast(
        sheet,
        spell.number,
        count,
        act.dice,
        channelled=channelled,
        ingredient=spell.ingredient,
        divine=magic.is_divine(sheet) if spell.divine is None else spell.divine,
        dark=spell.dark,
    )
    act.log(Spell(caster.who, casting, spell.name), audience)
    return list(act.entries), calls.call_for(act, fear.MISCAST, [caster]) if casting.all_ones else None
