"""Tables that name other tables: how deep that may go, and the refusal of loops."""

from collections.abc import Sequence

from bot.records.random_tables import RandomTable
from bot.table.core.snapshot import Table
from bot.table.random_tables import finding
from rules.errors import Refusal
from rules.names import fold
from rules.random_tables import inserts

DEEPEST = 5
"""How many tables a chain may have, counting the one that is rolled."""


def names_in(random_table: RandomTable) -> list[str]:
    """The names of the tables that its rows name, each once."""
    return list({fold(name): name for row in random_table.rows for name in inserts.tables_in(row.text)}.values())


def check_chain(chain: Sequence[RandomTable]) -> None:
    """Refuse a chain of tables, each named by the one before, that has come round again or gone too deep."""
    path = " → ".join(each.name for each in chain)
    if any(each.id == chain[-1].id for each in chain[:-1]):
        raise Refusal("The tables would go round in a loop: {path}. Take one name out of its brackets.", path=path)
    if len(chain) > DEEPEST:
        raise Refusal(
            "Tables can lead to one another up to {most} deep, and {path} is deeper.", most=DEEPEST, path=path
        )


def check(table: Table) -> None:
    """Refuse a campaign's tables if any roll on them could loop or go too deep."""
    tables = table.all(RandomTable)
    named = {
        id_: [found for name in names_in(each) if (found := finding.called(table, name))]
        for id_, each in tables.items()
    }
    cleared: set[tuple[int, int]] = set()

    def follow(chain: tuple[RandomTable, ...]) -> None:
        check_chain(chain)
        if (place := (chain[-1].id, len(chain))) not in cleared:
            for each in named[chain[-1].id]:
                follow((*chain, each))
            cleared.add(place)

    for each in tables.values():
        follow((each,))
