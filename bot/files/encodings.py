"""Turns a file's bytes into text, and says when its letters may have come out wrong."""

import re

from rules.language import Message, quoted

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_CODE_PAGES = ("cp1250", "cp1252")
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,20}")


def is_utf_8(data: bytes) -> bool:
    """Whether bytes are plainly UTF-8, so that no encoding has to be guessed."""
    try:
        # Plain letters in UTF-16 are valid UTF-8 too, with a zero beside each.
        return "\0" not in data.decode()
    except UnicodeDecodeError:
        return False


def decode(data: bytes) -> tuple[str, list[Message]]:
    """The text of a file, with a warning if its bytes could as well be other letters."""
    if is_utf_8(data):
        return data.decode("utf-8-sig"), []
    import chardet  # Its models take 29 MB, so users' files that need it are read in the worker.

    found = chardet.detect(data, include_encodings=_UNICODE + _CODE_PAGES, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    return data.decode(encoding, errors="replace"), _two_readings(data) if encoding in _CODE_PAGES else []


def _two_readings(data: bytes) -> list[Message]:
    """Warn of the first word that the two Windows code pages spell differently. Nothing in a file says which it is."""
    for word in _WORD_BEYOND_ASCII.finditer(data):
        central, western = (word[0].decode(page, errors="replace") for page in _CODE_PAGES)
        if central != western:
            return [
                Message(
                    "The file's encoding is not certain: the same bytes are {western} in Windows-1252 and {central} "
                    "in Windows-1250. If any letters are wrong, save the file as UTF-8 or xlsx and import it again.",
                    western=quoted(western),
                    central=quoted(central),
                )
            ]
    return []
