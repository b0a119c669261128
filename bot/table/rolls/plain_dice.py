"""/roll."""

from bot.records.base import Who
from bot.records.entries import Audience, Entry, PlainDice
from bot.table.characters import finding
from bot.table.core.acts import Act
from bot.table.options import hiding_words
from bot.table.options.hiding_words import Doubt
from bot.table.options.typed_options import LONGEST_NOTE, Ask
from bot.table.rolls import saved_rolls
from rules.dice import budget, split_note, throw
from rules.errors import Refusal
from rules.language import quoted


def doubt(ask: Ask) -> Doubt | None:
    """What has to be asked first, if a word such as "secret" was typed after the dice."""
    return hiding_words.doubt_in_note(ask, _dice_and_note(ask)[1])


def roll(act: Act, ask: Ask) -> Entry:
    """Throw the dice and log them. A note after the dice comes before one from the note option."""
    notation, after = _dice_and_note(ask)
    note = f"{after}; {ask.note}" if after and ask.note else after or ask.note
    try:
        if len(note) > LONGEST_NOTE:
            raise Refusal(
                "Keep a note or a reason to {most} characters. /log note takes longer ones.", most=LONGEST_NOTE
            )
        throws = throw(notation, act.dice)
    except Refusal as refusal:
        raise _not_rolled(ask, refusal) from None
    caller = act.caller
    character = finding.played_by(act.table, caller.user)
    content = PlainDice(character.who if character else Who(caller.name, user=caller.user), throws, act.note(note))
    entry = act.log(content, Audience.SECRET, caller.user) if ask.secret else act.log(content)
    if ask.save:
        saved_rolls.save(act, ask.save, notation, note, secret=ask.secret)
    return entry


def _dice_and_note(ask: Ask) -> tuple[str, str]:
    try:
        # Text that is too long even with the longest note is refused unread.
        budget.check_length(len(ask.dice) - LONGEST_NOTE)
        return split_note(ask.dice)
    except Refusal as refusal:
        raise _not_rolled(ask, refusal) from None


def _not_rolled(ask: Ask, refusal: Refusal) -> Refusal:
    """The refusal with what was typed, since Discord has emptied the box by then."""
    if not ask.dice:
        return refusal
    return Refusal("{text} was not rolled. {reason}", text=quoted(ask.dice, budget.LENGTH), reason=refusal.message)
