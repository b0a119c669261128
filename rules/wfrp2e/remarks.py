"""Tells the names in a list of skills or talents from what people write about them."""

import re
from collections.abc import Callable

from rules.names import fold
from rules.sheet_reading.text import BULLET

_BEFORE_DESCRIPTION = r" ?[–—=]| -|:|(?<=\)) (?=[A-Z][a-z]+(?: [a-z]+){3})"
"""A mark, or a space between brackets and a sentence."""
_DESCRIBED = re.compile(rf"((?:[^(),;:\"]|\([^()]*\))+?)(?:{_BEFORE_DESCRIPTION}) ?(?=[^\W\d_])(.+)")
_REMARK_WORDS = {
    *("from", "via", "at", "by", "for", "with", "in", "as", "only", "career", "racial", "chosen", "taken", "see"),
    *("native", "mother", "learned", "learnt", "fluent", "free", "twice", "starting", "creation", "bonus"),
    *("z", "ze", "od", "przy", "tylko", "profesja", "profesji", "rasowa", "rasowy", "ojczysty", "wybrane", "wybrana"),
    *("par", "pour", "avec", "carriere", "raciale", "natale", "maternelle", "choisi", "choisie"),
    *("aus", "durch", "nur", "karriere", "muttersprache", "gewahlt"),
}
_MOST_WORDS_IN_NAME = 3


def described(text: str) -> tuple[str, str]:
    """Split "Row (S) – Grew up on a barge." into a name and its description, which may be empty."""
    found = _DESCRIBED.fullmatch(text)
    # In "Row: S +10", what follows is not prose.
    if not found or (re.search(r"\d", found[2]) and len(found[2].split()) <= _MOST_WORDS_IN_NAME):
        return text, ""
    return found[1].strip(), found[2]


def without_sentences(text: str, is_name: Callable[[str], bool]) -> str:
    """Cut each line that is one name and a sentence about it down to the name, as its commas part no items."""

    def cut(line: str) -> str:
        name, description = described(BULLET.sub("", line))
        is_sentence = description[:1].isupper() and description.endswith(".")
        return f"{name}," if description and is_name(name) and (is_sentence or runs_on(description)) else line

    def runs_on(description: str) -> bool:
        """Whether nothing after a comma could be the list's next item."""
        clauses = [clause.strip() for clause in re.split("[,;]", description)[1:]]
        return all(clause[:1].islower() and "(" not in clause and not is_name(clause) for clause in clauses)

    return "\n".join(map(cut, text.split("\n")))


def is_remark(part: str, first: str) -> bool:
    """Whether an unlisted item in a skill's brackets is a remark on the `first`, and not another specialisation."""
    words = fold(part).removeprefix("the ").split()
    in_other_case = first[:1].isupper() and part.islower() and len(words) > 1
    is_long = len(words) >= _MOST_WORDS_IN_NAME and part.islower()
    return in_other_case or is_long or not _REMARK_WORDS.isdisjoint(words)
