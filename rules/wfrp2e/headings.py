"""How the numbers of a WFRP sheet are headed."""

from rules.language import ENGLISH
from rules.sheet import XP
from rules.sheet_reading.vocabulary import Vocabulary
from rules.wfrp2e import profile
from rules.wfrp2e.profile import ARMOUR_POINTS, MAIN, SECONDARY

SPELLINGS = [
    *((language, spelling, key) for key in profile.COLUMNS for language, spelling in profile.spellings(key)),
    *((ENGLISH, spelling, key) for spelling, key in {"Fate": "FP", "Insanity": "IP", "Move": "M"}.items()),
    *((ENGLISH, spelling, key) for spelling, key in {"Mov": "M", "Att": "A", "Atk": "A", "Wnd": "W"}.items()),
    *((ENGLISH, key, key) for key in ARMOUR_POINTS.values()),
]
# PD is Fate in French, so only the other headings show that it is XP, and it cannot be a label.
VOCABULARY = Vocabulary([*SPELLINGS, ("pl", "PD", XP)], MAIN, (MAIN, SECONDARY))
