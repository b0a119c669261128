"""The form in which a GM gives the numbers that NPCs' sheets lack."""

from collections.abc import Sequence

from bot.records.characters import Character
from bot.ui.core.controls import PER_FORM, Box, Form, Tap, Verb
from rules.language import Name, say


def form(tap: Tap, missing: Sequence[tuple[Character, str]]) -> Form:
    """A box for each NPC, under its id. The form carries the tap that opened it, to go on with afterwards."""
    example = say("Kept on the sheet, for GMs only")
    boxes = [
        Box(str(npc.id), say("{who}: {number}", who=npc.name, number=Name(name)), "", example, required=True, limit=5)
        for npc, name in missing[:PER_FORM]
    ]
    return Form(
        say("The sheet lacks a number"), Tap(Verb.SUPPLIED, tap.campaign, tap.row, (tap.verb, *tap.details)), boxes
    )
