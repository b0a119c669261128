"""Everything that users read goes through here, to come out in their language.

Code holds whole English messages with named values. `say` gives one at once, in the language being spoken, and is for
cards and files. A `Message` waits until it is made a `str`, and is for rules and actions, which have no one reader.
"""

from rules.language.catalogues import (
    ENGLISH,
    cached_wording,
    first_known,
    languages,
    speak,
    speaking,
    spoken,
    understand,
    understood,
)
from rules.language.formats import clauses, day, dice_notation, grouped, labelled, language_name, percentage
from rules.language.messages import Message, Name, Plural, Value, all_of, any_of, known, quoted, say, say_plural, term

__all__ = [
    "ENGLISH",
    "Message",
    "Name",
    "Plural",
    "Value",
    "all_of",
    "any_of",
    "cached_wording",
    "clauses",
    "day",
    "dice_notation",
    "first_known",
    "grouped",
    "known",
    "labelled",
    "language_name",
    "languages",
    "percentage",
    "quoted",
    "say",
    "say_plural",
    "speak",
    "speaking",
    "spoken",
    "term",
    "understand",
    "understood",
]
