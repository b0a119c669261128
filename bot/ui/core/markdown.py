"""Discord's markdown."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.files.log_formats import LINK
from bot.records.actions import Post
from rules.language import say

# Everything that starts formatting, a link's label, a mention or an emoji; and what starts a block on a new line.
_SPECIAL = r"[\\*_~`|\[<]|@(?=everyone|here)|:(?=\w+:)|^ *[>#-]|(?<=^\d)\."
# A link is matched first and left alone. The second group is whatever Discord would take for more of it.
_MARKUP = re.compile(rf"({LINK})(?=[.,:;\"')\]]*+(\S?))|{_SPECIAL}", re.MULTILINE)
_SIGNED = re.compile(r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/")
_SIGNATURE = ("ex", "is", "hm")


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Escape markdown and mentions. discord.py's own escaping misses mentions, and markup within a link."""
    return _MARKUP.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    if found[1]:
        # Discord reads a link on to the next space, unless brackets say where it ends.
        return f"<{found[1]}>" if found[2] else found[1]
    return f"{found[0][:-1]}\\{found[0][-1]}"


def quotation(text: str) -> str:
    """A user's words in quotation marks, or nothing if there are none."""
    return escape(say("“{text}”", text=text)) if text else ""


def lasting(address: str) -> str:
    """A picture's address without the signature that expires. Discord signs its own addresses afresh in an embed."""
    if not _SIGNED.match(address):
        return address
    parts = urlsplit(address)
    query = [(name, value) for name, value in parse_qsl(parts.query) if name not in _SIGNATURE]
    return parts._replace(query=urlencode(query)).geturl()


def bold(markdown: str) -> str:
    return f"**{markdown}**"


def struck(markdown: str) -> str:
    return f"~~{markdown}~~"


def mention(id_: int, role: bool = False) -> str:
    return f"<@&{id_}>" if role else f"<@{id_}>"


def when(time: int, style: str = "f") -> str:
    """A timestamp that Discord shows in each reader's own time zone."""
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
