"""Discord's markdown."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.records.actions import Post

# Everything that starts formatting, a link's label, a mention or an emoji; and what starts a block on a new line.
_MARKUP = re.compile(r"[\\*_~`|\[<]|@(?=everyone|here)|:(?=\w+:)|^ *[>#-]|(?<=^\d)\.", re.MULTILINE)


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Keep text as text. discord.py's own escaping leaves mentions, and markup within a link, alive."""
    return _MARKUP.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def bold(markdown: str) -> str:
    return f"**{markdown}**"


def struck(markdown: str) -> str:
    return f"~~{markdown}~~"


def mention(id_: int, role: bool = False) -> str:
    return f"<@&{id_}>" if role else f"<@{id_}>"


def when(time: int, style: str = "f") -> str:
    """Shown in each reader's own time zone."""
    return f"<t:{time}:{style}>"


def link(server: int, post: Post) -> str:
    return f"https://discord.com/channels/{server}/{post.channel}/{post.message}"


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def pack(rows: Iterable[str], limit: int, most: int = 1000) -> list[str]:
    """Lines in as few blocks as fit. A line too long for one block goes on in the next."""
    blocks: list[list[str]] = [[]]
    room = limit
    for piece in (row[start : start + limit] for row in rows for start in range(0, len(row) or 1, limit)):
        if len(piece) > room or len(blocks[-1]) == most:
            blocks.append([])
            room = limit
        blocks[-1].append(piece)
        room -= len(piece) + 1
    return ["\n".join(block) for block in blocks]
