"""The menu of /char advance, its forms, and the card on which a GM allows an advance."""

from collections.abc import Mapping

from bot.records.characters import Character
from bot.table.characters import advancing, creating
from bot.table.characters.advancing import Petition
from bot.table.core.acts import Visit
from bot.ui.characters import progress_lines, sheet_menus
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Box, Button, Choice, Control, Form, Style, Tap, Verb
from bot.ui.core.markdown import escape, lines
from bot.words import advance_words
from rules.advances import Advance, Careers, Kind
from rules.language import Message, Name, any_of, say, term
from rules.sheet import Sheet
from rules.sheet_reading.text import LONGEST_NAME

HISTORY, SCHEME = "history", "scheme"
_MENUS: dict[Kind, Message] = {
    "number": Message("Raise a characteristic…"),
    "skill": Message("Learn or master a skill…"),
    "talent": Message("Gain a talent…"),
    "career": Message("Enter a career…"),
}


def priced(advance: Advance) -> str:
    """An advance with its price, such as "WS 35 → 40 · 100 XP"."""
    return say("{advance} · {cost} XP", advance=advance_words.gain(advance), cost=advance.cost or 0)


def _needs(careers: Careers | None, advance: Advance) -> str:
    trappings = careers.trappings(advance.name) if careers and advance.kind == "career" else ()
    things = tuple(any_of([*map(Name, options)]) for options in trappings)
    return say("Needs: {things}", things=things) if things else ""


def _advice(careers: Careers | None, sheet: Sheet) -> str:
    if not careers:
        return say("Name a stat, a skill or a skill's talent, and its price: `/char advance what: cost:`.")
    if sheet.progress.taken is None:
        return say("The sheet does not say which advances have been taken. Give them once, and they are kept.")
    if not careers.present(sheet):
        return say("This career's scheme is not known. Paste it, or name a listed career under Advances so far.")
    return say("For anything else, use `/char advance what:`. A GM has to allow what is outside the book.")


def menu(visit: Visit, character: Character, opened: tuple[str, int] = ("", 0)) -> Card:
    """What a character may buy. `opened` is a kind of advance, and the part of its long menu to show."""
    game, sheet, campaign = visit.game, character.sheet, visit.table.id
    offers, careers = advancing.advances_of(game).offers(sheet), creating.careers_of(game)
    rows: list[list[Control]] = [
        sheet_menus.long_menu(
            str(placeholder),
            Tap(Verb.ADVANCE, campaign, character.id, (kind, advancing.edition(offers))),
            [Choice(priced(each), advancing.key(each), _needs(careers, each)) for each in offers if each.kind == kind],
            opened[1] if kind == opened[0] else 0,
        )
        for kind, placeholder in _MENUS.items()
    ]
    if careers:
        forms = {HISTORY: say("Advances so far…")}
        forms |= {} if advancing.lacks_history(game, sheet) else {SCHEME: say("Homebrew career…")}
        rows.append(
            [Button(label, Tap(Verb.ADVANCE_FORM, campaign, character.id, (form,))) for form, label in forms.items()]
        )
    text = lines(
        escape(term(sheet.details.get("career", ""))),
        *progress_lines.advances(game, sheet),
        *progress_lines.experience(sheet, advancing.experience(visit, character)) or [say("No XP to spend yet.")],
        _advice(careers, sheet),
    )
    return Card(escape(sheet.name), text, rows=rows)


def form(visit: Visit, character: Character, which: str, typed: Mapping[str, str]) -> Form:
    """The form for a veteran's advances or for a homebrew career, with whatever was `typed` in it before."""
    sheet, tap = character.sheet, Tap(Verb.ADVANCE_TYPED, visit.table.id, character.id, (which,))
    progress, career = sheet.progress, creating.require_careers(visit.game).present(sheet)
    name = typed.get("career", sheet.details.get("career", "")[:LONGEST_NAME] * (which == HISTORY or not career))
    name_box = Box("career", say("Career"), name, required=True, limit=LONGEST_NAME)
    if which == SCHEME:
        example = say("WS +10, W +2, then lines for Skills:, Talents: and Career Exits:")
        scheme = Box("scheme", say("Advance scheme"), typed.get("scheme", ""), example, long=True, required=True)
        return Form(say("A homebrew career"), tap, [name_box, scheme])
    taken = ", ".join(f"{key} +{rise}" for key, rise in (progress.taken or {}).items())
    listed = [name for line in (career.skills if career else ()) for name in line.of]
    learnt = [name for name in sheet.skills if name in (listed if progress.taken is None else progress.learnt)]
    known = {"taken": taken, "learnt": ", ".join(learnt), "spent": str(progress.spent or ""), **typed}
    boxes = [
        name_box,
        Box("taken", say("Advances taken, in all careers"), known["taken"], say("WS +10, W +2, or 0"), required=True),
        Box("learnt", say("Skills gained or mastered in this career"), known["learnt"], long=True),
        Box("spent", say("XP spent so far"), known["spent"]),
    ]
    return Form(say("Advances so far"), tap, boxes)


def petition(visit: Visit, asked: Petition) -> Card:
    """An advance outside the book, with the GM's buttons."""
    with visit.table.in_public(unless=visit.gm):
        advance, campaign = asked.advance, visit.table.id
        buttons = [
            Button(say("Allow (GM)"), Tap(Verb.ALLOW_ADVANCE, campaign, asked.id), Style.GOOD),
            Button(say("Decline"), Tap(Verb.DECLINE_ADVANCE, campaign, asked.id)),
        ]
        told = [
            say("{who} asks for {advance}.", who=asked.character.name, advance=priced(advance)),
            str(advance.objection),
            *(advance_words.scheme(advance.homebrew) if advance.homebrew else ()),
        ]
        return Card(text=lines(*map(escape, told)), colour=Colour.WAITING, rows=[buttons])
