"""What putting on armour and taking up a weapon do to a WFRP sheet."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.equipment import Equipment, Slot
from rules.language import ENGLISH
from rules.names import fold
from rules.sheet import Sheet
from rules.wfrp2e import armour, weapons
from rules.wfrp2e.profile import ARMOUR_POINTS

_PARTS_OF_THE_BODY = {weapons.UNARMED, "Natural Weapons"}
_FOR_THE_OTHER_HAND = {"Shield", "Buckler", "Main Gauche"}


class WfrpEquipment(Equipment):
    """Armour moves the armour points, and the first weapon is the one that attacks."""

    def slot_for(self, name: str) -> Slot | None:
        if weapons.read(name):
            return "weapon"
        return "armour" if armour.worn(name).points else None

    def wielded(self, sheet: Sheet) -> Sequence[str]:
        return [name for name in sheet.weapons if _kind(name) not in _PARTS_OF_THE_BODY]

    def take_up(self, sheet: Sheet, name: str) -> Sheet:
        name, others = weapons.stored_name(name, ENGLISH), [each for each in sheet.weapons if each != weapons.UNARMED]
        attacks = weapons.read(name) and _kind(name) not in _FOR_THE_OTHER_HAND
        return replace(sheet, weapons=(name, *others) if attacks else (*others, name))

    def put_down(self, sheet: Sheet, name: str) -> Sheet:
        # A sheet that lists no weapon at all is taken to have a hand weapon.
        return replace(sheet, weapons=super().put_down(sheet, name).weapons or (weapons.UNARMED,))

    def worn(self, sheet: Sheet) -> Sequence[str]:
        return _without_points(self.armour_list(sheet))

    def put_on(self, sheet: Sheet, name: str) -> Sheet:
        return self.wearing(sheet, [*self.armour_list(sheet), *_pieces(name)])

    def armour_list(self, sheet: Sheet) -> list[str]:
        """Each piece stands by itself, where that leaves the points as they are."""
        parts = [part for part in super().armour_list(sheet) if fold(part) not in ("no armour", "no armor")]
        pieces = [piece for part in parts for piece in _pieces(part)]
        return pieces if _points(pieces) == _points(parts) else parts

    def wearing(self, sheet: Sheet, pieces: Sequence[str]) -> Sheet:
        """The points move by what the change is worth, so that stated ones, such as a thick hide's, are kept."""
        pieces = _without_points(pieces)
        # Points that the text states move to the numbers, but go with the last piece, as in "Leather Jack, AP 2".
        before, after = _points(self.worn(sheet) if pieces else self.armour_list(sheet)), _points(pieces)
        moved = {
            key: max(0, min(armour.MOST_POINTS, sheet.numbers.get(key, 0) + after.get(key, 0) - before.get(key, 0)))
            for key in ARMOUR_POINTS.values()
            if before or after
        }
        return replace(super().wearing(sheet, pieces), numbers=sheet.numbers | moved)


def _kind(name: str) -> str:
    return next((kind for _, kind in weapons.WEAPONS.mentions(name)), "")


def _points(pieces: Sequence[str]) -> dict[str, int]:
    return armour.worn(", ".join(pieces)).points


def _without_points(parts: Sequence[str]) -> list[str]:
    """Leave out what only states points, such as "Head 2"."""
    return [part for part in parts if not armour.stated(part)]


def _pieces(part: str) -> Sequence[str]:
    """The pieces that "Medium Armour (Mail Shirt, Leather Jack)" or "Light Armour" stands for. One keeps its words."""
    worn = armour.worn(part)
    is_one = len(worn.pieces) == 1 and any(name in worn.pieces for _, name in armour.ARMOUR.mentions(part))
    return (
        worn.pieces
        if worn.pieces and not is_one and not worn.unknown and _points(worn.pieces) == worn.points
        else [part]
    )
