"""The profile's columns and their names."""

from msgspec import Struct

from rules import data
from rules.language import ENGLISH
from rules.names import Names
from rules.phrases import LACKS_NUMBER, PHRASES
from rules.sheet import Sheet
from rules.targets import Barred


class Column(Struct, frozen=True):
    """One number of the profile, with its names and abbreviations by language."""

    name: str
    translations: dict[str, str]
    abbreviations: dict[str, str]


COLUMNS = data.load(__package__, "profile.toml", dict[str, Column])
MAIN = tuple(COLUMNS)[:8]
SECONDARY = tuple(COLUMNS)[8:]
CHARACTERISTICS = {COLUMNS[key].name: key for key in MAIN}
BONUSES = {"SB": "S", "TB": "T"}
"""Each bonus, with the characteristic that it is worked out from. Bonuses are never stored."""
STEPS = {**dict.fromkeys(MAIN, 5), "A": 1, "W": 1, "M": 1, "Mag": 1}
"""The numbers that can be advanced, each with what one advance adds."""
ARMOUR_POINTS = {"head": "AP Head", "arms": "AP Arms", "body": "AP Body", "legs": "AP Legs"}

_OTHER_SPELLINGS = {"WP": ("Willpower", "Will"), "Ag": ("Agi",), "S": ("Str",)}


def spellings(key: str) -> list[tuple[str, str]]:
    """Every (language, spelling) of one column."""
    column = COLUMNS[key]
    english = [(ENGLISH, spelling) for spelling in (column.name, key, *_OTHER_SPELLINGS.get(key, ()))]
    return [*english, *column.translations.items(), *column.abbreviations.items()]


CHARACTERISTIC_SPELLINGS = [
    (language, spelling, name) for name, key in CHARACTERISTICS.items() for language, spelling in spellings(key)
]
CHARACTERISTIC_NAMES = Names(CHARACTERISTIC_SPELLINGS)


def score(sheet: Sheet, key: str) -> int:
    """One number of the profile. A quickly made NPC may lack it."""
    if key in BONUSES:
        return score(sheet, BONUSES[key]) // 10
    if key not in sheet.numbers:
        raise Barred.because(PHRASES, LACKS_NUMBER, sheet, COLUMNS[key].name)
    return sheet.numbers[key]
