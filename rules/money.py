"""Reads and writes sums of money. A sum is a whole number of a game's smallest coin."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from rules.language import Message, understood
from rules.names import fold, is_word

MOST_MONEY = 999_999_999

_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3}){1,2}(?![0-9])|[0-9]{1,9}(?![0-9])"
_COIN = r"[^\W\d_]++(?:[ '’][^\W\d_]++)*+"
_BETWEEN = r"\.?[,;]? ?"
_ORDERS = (
    re.compile(rf"(?P<number>{_NUMBER}) ?(?P<coin>{_COIN}){_BETWEEN}"),
    re.compile(rf"(?P<coin>{_COIN})[:=]? ?(?P<number>{_NUMBER}){_BETWEEN}"),
)
_AND = re.compile(r" (?:and|i|et|und|&) ", re.IGNORECASE)


class Coin(Struct, frozen=True):
    """One kind of coin."""

    worth: int
    """In the smallest coin."""
    amount: Message
    """A `number` of them. The English is also how a sheet writes it."""
    words: frozenset[str]
    """The folded words that its names are made of, in any language."""


class Coinage(Struct, frozen=True):
    """A game's coins, largest first. With none, money is one number."""

    coins: tuple[Coin, ...] = ()

    def read(self, text: str) -> int | None:
        """The sum that a text such as "3gc 5s" or "GC: 3" comes to. None if it says anything else."""
        text = _AND.sub(" ", " ".join(text.split()))
        if not self.coins:
            return _whole(text) if re.fullmatch(_NUMBER, text) else None
        for order in _ORDERS:
            if (total := self._read_in_order(text, order)) is not None:
                return total
        return None

    def _read_in_order(self, text: str, order: re.Pattern[str]) -> int | None:
        total = at = 0
        while found := order.match(text, at):
            if not (worth := self.worth(found["coin"])):
                return None
            total, at = total + worth * _whole(found["number"]), found.end()
        return total if text and at == len(text) else None

    def worth(self, name: str) -> int:
        """What one coin of this name is worth, or 0 if it is no coin."""
        words = fold(name).split()
        listed = (coin for coin in self.coins if coin.words.issuperset(words))
        shown = (coin for coin in self.coins if understood() and is_word(name, coin.amount.of(number="")))
        return next((coin.worth for coin in chain(listed, shown)), 0) if words else 0

    def shown(self, total: int) -> str:
        """A sum in the fewest coins, in the reader's language."""
        return " ".join(str(coin.amount.of(number=n)) for coin, n in self._change(total)) or str(total)

    def written(self, total: int) -> str:
        """A sum in the fewest coins, as a sheet's JSON and stat block have it."""
        return " ".join(coin.amount.english.format(number=n) for coin, n in self._change(total)) or str(total)

    def example(self) -> str:
        """A sum to show someone how to type one."""
        return self.shown(sum(number * coin.worth for number, coin in zip((3, 5), self.coins, strict=False)) or 30)

    def _change(self, total: int) -> Iterator[tuple[Coin, int]]:
        if not total:
            yield from ((coin, 0) for coin in self.coins[:1])
        for coin in self.coins:
            number, total = divmod(total, coin.worth)
            if number:
                yield coin, number


def _whole(number: str) -> int:
    return int(re.sub("[, ]", "", number))
