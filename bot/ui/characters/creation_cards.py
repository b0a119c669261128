"""The preview of a rolled character, with a menu for each choice."""

from msgspec.structs import replace

from bot.records.characters import Draft
from bot.table.characters import creating, imports, keeping
from bot.table.core.acts import Visit
from bot.ui.characters import preview_cards, sheet_menus
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, cancel_button
from bot.ui.core.markdown import escape, lines
from rules.language import Name, say, say_plural, term

DICE, AGAIN, SAVE, ASK, ALLOW, DECLINE = "dice", "again", "save", "ask", "allow", "decline"
_MENUS = 3
"""A message has five rows, and the buttons and the pages take two."""


def preview(visit: Visit, draft: Draft, page: int = 0, opened: tuple[int, int] = (0, 0)) -> Card:
    """The sheet so far. `opened` is a question, and the part of its long menu to show."""
    assert draft.recruit
    campaign, questions = visit.table.id, creating.require_careers(visit.game).questions(draft.recruit)
    needs_leave = creating.needs_leave(visit.game, draft)

    def button(label: str, step: str, style: Style = Style.QUIET) -> Button:
        return Button(label, Tap(Verb.CREATE, campaign, draft.id, (step,)), style)

    menus = [
        sheet_menus.long_menu(
            str(each.label),
            Tap(Verb.CREATE_CHOICE, campaign, draft.id, (each.number,)),
            [Choice(term(name), name) for name in each.options],
            opened[1] if each.number == opened[0] else 0,
        )
        for each in questions[:_MENUS]
    ]
    buttons: list[Control] = [
        button(say("Save"), SAVE, Style.GOOD),
        *([button(say("Let the dice choose"), DICE, Style.MAIN)] if questions else []),
        *([button(say("Choose again"), AGAIN)] if draft.recruit.answers else []),
        *([button(say("Ask the GM"), ASK)] if needs_leave else []),
        cancel_button(campaign, draft.id),
    ]
    card = preview_cards.preview_of_one(visit.table, draft, imports.plan(visit, draft)[0], page)
    *_, pages = card.rows
    left = say_plural(
        "{count} choice is left. Save leaves it to the dice.",
        "{count} choices are left. Save leaves them to the dice.",
        len(questions),
    )
    leave = say("This race does not start in this career, so a GM has to allow it.")
    rolled = 0 if draft.npc else keeping.rolled_by(visit.table, draft.user)
    again = say("Characters that you have rolled here: {count}. The log will say so.", count=rolled)
    text = lines(card.text, left * bool(questions), leave * needs_leave, again * (rolled > 1))
    return replace(card, text=text, rows=[*menus, buttons, pages])


def petition(visit: Visit, draft: Draft) -> Card:
    """The public card on which a GM allows a first career, or the same once they have."""
    with visit.table.in_public():
        [sheet] = draft.sheets
        who, race, career = sheet.name, Name(sheet.details["race"]), Name(sheet.details["career"])
        if not creating.needs_leave(visit.game, draft):
            allowed = say(
                "A GM has allowed {who} to start as {career}. The preview can now be saved.", who=who, career=career
            )
            return Card(text=escape(allowed), colour=Colour.GM)
        asked = say("May {who} start as {career}? It is not on the {race} table.", who=who, career=career, race=race)
        allow = Button(say("Allow (GM)"), Tap(Verb.CREATE, visit.table.id, draft.id, (ALLOW,)), Style.GOOD)
        decline = Button(say("Decline"), Tap(Verb.CREATE, visit.table.id, draft.id, (DECLINE,)))
        return Card(text=escape(asked), colour=Colour.WAITING, rows=[[allow, decline]])
