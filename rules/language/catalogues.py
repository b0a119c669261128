"""The gettext catalogues, and which of them the running task speaks. Each is loaded when it is first spoken."""

import io
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar

K = TypeVar("K", bound=Hashable)

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")
"""Holds `messages.pot`, and a file such as `pl.po` for each language that is not the code's own."""
TEMPLATE = FOLDER / "messages.pot"

_spoken = ContextVar("language", default=ENGLISH)
_understood: ContextVar[tuple[str, ...]] = ContextVar("understood", default=())


def spoken() -> str:
    """The code of the language that the running task speaks."""
    return _spoken.get()


def first_known(*wanted: str) -> str:
    """The first of these languages that has a catalogue, or else English."""
    known = languages()
    for language in wanted:
        if language in known:
            return language
    return ENGLISH


def speak(language: str, otherwise: str = ENGLISH) -> None:
    """Speak this language for the rest of the running task or, if it has no catalogue, the other or English."""
    _spoken.set(first_known(language, otherwise))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Speak this language within a block."""
    before = spoken()
    speak(language)
    try:
        yield
    finally:
        _spoken.set(before)


def cached_wording(word: Callable[[K], str]) -> Callable[[K], str]:
    """`lru_cache` for a function that puts one value into the language being spoken."""
    cached = lru_cache(4096)(lambda _, value: word(value))
    return wraps(word)(lambda value: cached(catalogue(_spoken.get()), value))


def understood() -> tuple[str, ...]:
    """The languages besides English whose catalogues say what typed text means in the running task."""
    return _understood.get()


def understand(*wanted: str) -> None:
    """For the rest of the running task, read typed text in these languages too. The first one comes first."""
    _understood.set(_catalogued(wanted))


@lru_cache(256)
def _catalogued(wanted: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys(wanted) if each != ENGLISH and each in languages())


@cache
def languages() -> frozenset[str]:
    """The codes of the languages that can be spoken."""
    return frozenset({ENGLISH, *(file.stem for file in FOLDER.glob("*.po"))})


def checksums() -> dict[str, int]:
    """A number for each catalogue that changes when it does. None is parsed for this."""
    return {file.stem: zlib.crc32(file.read_bytes()) for file in sorted(FOLDER.glob("*.po"))}


@cache
def catalogue(language: str) -> NullTranslations:
    """A language's messages. Whatever it lacks comes out in English."""
    file = FOLDER / f"{language}.po"
    return GNUTranslations(io.BytesIO(_compiled(file))) if file.exists() else NullTranslations()


def compile_all() -> None:
    """Do the slow part of loading every catalogue now, so that no reader waits for it."""
    for file in FOLDER.glob("*.po"):
        _compiled(file)


@cache
def _compiled(file: Path) -> bytes:
    from babel.messages import mofile, pofile

    with file.open("rb") as source:
        mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(source), use_fuzzy=False)
    return compiled.getvalue()
