"""The lores and their spells, as the table lists them."""

from msgspec import Struct

from rules import data


class _Listed(Struct):
    number: int
    ingredient: int
    damage: int | None = None
    translations: dict[str, str] = {}


class _Lore(Struct):
    spells: dict[str, _Listed]
    spellings: dict[str, tuple[str, ...]] = {}


LORES = data.load(__package__, "spells.toml", dict[str, _Lore])
