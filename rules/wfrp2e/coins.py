"""The Empire's money: 1 gold crown is 20 silver shillings, or 240 brass pennies."""

from rules.language import Message
from rules.money import Coin, Coinage
from rules.names import fold


def _words(*languages: str) -> frozenset[str]:
    return frozenset(fold(" ".join(languages)).split())


_CROWN = _words(
    "gc gcs gold crown crowns",
    "zk złota złote złotych korona korony koron",
    "co couronne couronnes d'or",
    "gk goldkrone goldkronen",
)
_SHILLING = _words(
    "s ss silver shilling shillings",
    "srebrny srebrne srebrnych szyling szylingi szylingów",
    "pa pistole pistoles d'argent",
    "schilling schillinge",
)
# The Polish singular, "pens", is left out: in English it is something to write with.
_PENNY = _words(
    "p bp brass penny pennies pence",
    "miedziany miedziane miedzianych pensy pensów",
    "sc sou sous de cuivre",
    "pfennig pfennige",
)
COINAGE = Coinage(
    (
        Coin(240, Message("{number} gc"), _CROWN),
        Coin(12, Message("{number} s"), _SHILLING),
        Coin(1, Message("{number} p"), _PENNY),
    )
)
