"""Finding a random table by its name, and the row that a card looks up by itself."""

from collections.abc import Mapping

from bot.records.random_tables import RandomTable
from bot.table.core.acts import Visit
from bot.table.core.snapshot import Table
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import HINT
from rules.combat import Lookup
from rules.errors import Refusal
from rules.language import Message, Name, quoted, say, term
from rules.names import Names, fold, is_word
from rules.random_tables.rows import row_at


def lookups(table: Table) -> Mapping[str, Lookup]:
    """The tables that this campaign's game looks up, by key."""
    return table.game.combat.lookups if table.game.combat else {}


def lookup_called(table: Table, name: str) -> str:
    """The key of the lookup that has this name, with its words in any order. Empty if none has."""
    words = sorted(fold(name).split())
    for key, lookup in lookups(table).items():
        spellings = (lookup.name, term(lookup.name), *lookup.also_called)
        if any(sorted(fold(each).split()) == words for each in spellings) or is_word(name, Name(lookup.name)):
            return key
    return ""


def standing_for(table: Table, lookup: str) -> RandomTable | None:
    """The GM's table for one of the game's lookups, if they have given one."""
    return next((each for each in table.all(RandomTable).values() if lookup and each.lookup == lookup), None)


def looked_up(table: Table, lookup: str, number: int) -> str:
    """The GM's own text for a number on one of the game's tables. Empty if there is none."""
    found = standing_for(table, lookup)
    row = row_at(found.rows, number) if found else None
    return row.text if row else ""


def called(table: Table, name: str) -> RandomTable | None:
    """The table that has just this name, in any case and with or without accents."""
    named = (each for each in table.all(RandomTable).values() if fold(each.name) == fold(name))
    return next(named, None) or standing_for(table, lookup_called(table, name))


def find(visit: Visit, text: str) -> RandomTable:
    """The table that a typed name means. A player has to give it whole, so that guessing uncovers no names."""
    found = called(visit.table, text)
    if not found and visit.gm:
        names = Names.chosen(each.name for each in visit.table.all(RandomTable).values())
        found = called(visit.table, names.find(text, shown=str) or text)
    if not found:
        raise unknown(visit, text)
    return found


def unknown(visit: Visit, text: str) -> Refusal:
    """The refusal of a name that no table has."""
    if visit.gm:
        return Refusal("No table is called {text}. /table list has them all.", text=quoted(text))
    return Refusal("No table is called {text}. Ask the GM for its whole name.", text=quoted(text))


def require_reader(visit: Visit) -> None:
    """Refuse anyone who may not read the tables."""
    visit.require_gm(Message("Only a GM can read the tables."))


def listed(visit: Visit) -> list[RandomTable]:
    """All the campaign's tables by name, for a GM."""
    require_reader(visit)
    return sorted(visit.table.all(RandomTable).values(), key=lambda each: fold(each.name))


def suggested(visit: Visit, text: str) -> Suggestions:
    """The tables that a GM may be after."""
    return suggestions.among((each.name for each in listed(visit)), text, str)


def suggested_names(visit: Visit, text: str) -> Suggestions:
    """Names for a new table: what has been typed, the game's lookups, and the tables that could be replaced."""
    fixed = suggestions.among((each.name for each in lookups(visit.table).values()), text)
    hinted = [(f"{label}{HINT}{say('cards look it up by themselves')}", name) for label, name in fixed]
    taken = {fold(name) for _, name in fixed}
    own = [
        (f"{label}{HINT}{say('replace it')}", name) for label, name in suggested(visit, text) if fold(name) not in taken
    ]
    return [(text, text)] * bool(text.strip()) + hinted + own
