"""The lines of a sheet that show how far its character has come."""

from bot.table.characters import creating
from bot.ui.core.markdown import bold, escape
from bot.words import advance_words
from rules.language import say, term
from rules.ruleset import Ruleset
from rules.sheet import Sheet


def advances(game: Ruleset, sheet: Sheet) -> list[str]:
    """The advances taken against the scheme, the earlier careers, and whatever is outside the book."""
    careers, taken, rows = creating.careers_of(game), sheet.progress.taken, []
    if careers and taken is not None:
        career = careers.present(sheet)
        scheme = career.advances if career else {}
        shown = {key: f"+{taken.get(key, 0)}/{most}" for key, most in scheme.items()}
        shown |= {key: f"+{rise}" for key, rise in taken.items() if key not in scheme}
        rows.append(" · ".join(f"{escape(term(key))}\u00a0{bold(value)}" for key, value in shown.items()))
        rows.append(say("This career is finished.") * careers.is_finished(sheet))
    return [*filter(None, rows), *map(escape, advance_words.history(sheet.progress))]


def experience(sheet: Sheet, left: int) -> list[str]:
    """The XP left of all that has been earned. Empty for a character who has had none."""
    earned = left + sheet.progress.spent
    return [say("{left} XP left of {earned} earned", left=left, earned=earned)] if earned else []
