"""Work that would otherwise fall to the first command after a start, and hold up every other meanwhile."""

from rules.dice import SystemDice, throw
from rules.language import catalogues
from rules.names import catalogued_words


def warm_up() -> None:
    """Compile the catalogues and build the dice parser. Babel's locales, at some 6 MB, wait until they are needed."""
    catalogues.compile_all()
    for language in catalogues.languages():
        catalogued_words(language)
    throw("d6", SystemDice())
