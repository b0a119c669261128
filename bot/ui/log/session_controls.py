"""What a session's closing card offers: the exports, and the award of experience."""

from bot.records.campaigns import SessionAward
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Box, Button, Control, Form, Style, Tap, Verb
from rules.language import Name, say

WITHOUT_SECRETS = "open"


def public_buttons(table: Table, session: int) -> list[Control]:
    """Anyone's export, and the button that opens the GM's controls."""
    return [
        Button(say("Export the log"), Tap(Verb.SESSION_LOG, table.id, session)),
        Button(say("GM…"), Tap(Verb.SESSION_CONTROLS, table.id, session)),
    ]


async def for_the_gm(visit: Visit, session: int) -> Card:
    """The GM's private controls."""
    campaign, advancement, text = visit.table.id, visit.game.advancement, ""
    awarding: list[Control] = []
    if advancement and (award := await visit.fetch(SessionAward, session)):
        text = say("The party has been awarded {amount} {pool} each.", amount=award.amount, pool=Name(advancement.pool))
    elif advancement:
        label = say("Award {pool}", pool=Name(advancement.pool))
        awarding = [Button(label, Tap(Verb.AWARD, campaign, session), Style.MAIN)]
    exporting = [
        Button(say("Export the log with secrets"), Tap(Verb.SESSION_LOG, campaign, session)),
        Button(say("Export the log for players"), Tap(Verb.SESSION_LOG, campaign, session, (WITHOUT_SECRETS,))),
        Button(say("Export the campaign"), Tap(Verb.ARCHIVE, campaign)),
    ]
    return Card(say("After the session"), text, Colour.GM, rows=[awarding, exporting])


def award_form(table: Table, session: int) -> Form:
    """The form that asks how much."""
    boxes = [
        Box("amount", say("How much each of them gets"), required=True, limit=4),
        Box("reason", say("Reason"), limit=200),
    ]
    return Form(say("Award experience to the party"), Tap(Verb.AWARDED, table.id, session), boxes)
