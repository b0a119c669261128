"""What a character wears and wields, as against the items that they only carry."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.sheet import Sheet
from rules.sheet_reading import trappings
from rules.sheet_reading.text import is_nothing

Slot = Literal["weapon", "armour"]


class Equipment:
    """As it stands, this is a game in which weapons and armour are only names on the sheet."""

    def slot_for(self, name: str) -> Slot | None:
        """What the rules know an item to be, if anything."""
        return None

    def wielded(self, sheet: Sheet) -> Sequence[str]:
        """The sheet's weapons that can be put down."""
        return sheet.weapons

    def take_up(self, sheet: Sheet, name: str) -> Sheet:
        """Add a weapon to those at hand."""
        return replace(sheet, weapons=(*sheet.weapons, name))

    def put_down(self, sheet: Sheet, name: str) -> Sheet:
        """Remove one of the `wielded`."""
        weapons = list(sheet.weapons)
        weapons.remove(name)
        return replace(sheet, weapons=tuple(weapons))

    def worn(self, sheet: Sheet) -> Sequence[str]:
        """The pieces of armour that can be taken off."""
        return self.armour_list(sheet)

    def put_on(self, sheet: Sheet, name: str) -> Sheet:
        """Add a piece to the armour."""
        return self.wearing(sheet, [*self.armour_list(sheet), name])

    def take_off(self, sheet: Sheet, name: str) -> Sheet:
        """Remove one of the `worn`."""
        pieces = self.armour_list(sheet)
        pieces.remove(name)
        return self.wearing(sheet, pieces)

    def armour_list(self, sheet: Sheet) -> list[str]:
        """The text of the sheet's armour as a list."""
        return [part for part in trappings.parts(sheet.details.get("armour", "")) if not is_nothing(part)]

    def wearing(self, sheet: Sheet, pieces: Sequence[str]) -> Sheet:
        """The sheet with this list as its armour, and whatever follows from that."""
        details = sheet.details | {"armour": ", ".join(pieces)}
        return replace(sheet, details={key: text for key, text in details.items() if text})
