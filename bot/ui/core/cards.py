"""A card, and what Discord is sent for it."""

import io
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import discord
from msgspec import Struct

from bot.ui.core.controls import PER_ROW, Box, Button, Choice, Control, Form, Tap, page_buttons
from bot.ui.core.markdown import bold, escape, lasting, lines, mention, pack, shorten
from rules.language import say

TEXT_LIMIT, FIELD_LIMIT, EMBED_LIMIT, MOST_FIELDS = 4096, 1024, 6000, 25
PAGE, LINES_PER_PAGE = 2500, 25


class Colour(IntEnum):
    PLAIN = 0x7F8C99
    WAITING = 0xE0A526
    SUCCESS = 0x2E9E5B
    FAILURE = 0xD0453E
    GM = 0x7A5FD0


class Card(Struct, frozen=True):
    """One message from the bot. `title`, `text` and `fields` are markdown, and `author` and `footer` are plain."""

    title: str = ""
    text: str = ""
    colour: Colour = Colour.PLAIN
    author: str = ""
    portrait: str = ""
    fields: Sequence[tuple[str, str]] = ()
    footer: str = ""
    rows: Sequence[Sequence[Control]] = ()
    files: Sequence[discord.File] = ()
    image: str = ""
    """The name of one of the files, to show within the card."""
    pings: Sequence[int] | None = None
    """The users whom the message mentions. With None, an edit keeps those that it has."""


def notice(text: str, *rows: Sequence[Control]) -> Card:
    """A card of one plain-text message."""
    return Card(text=escape(text), rows=rows)


def as_fields(name: str, rows: Sequence[str]) -> list[tuple[str, str]]:
    """Markdown lines under a heading, in as many fields as they need."""
    blocks = pack(rows, FIELD_LIMIT) if rows else []
    return [(say("{heading}, continued", heading=name) if index else name, block) for index, block in enumerate(blocks)]


def paged(title: str, rows: Sequence[str], tap: Tap, page: int, *controls: Sequence[Control], footer: str = "") -> Card:
    """One page of a list of markdown lines."""
    pages = pack(rows, PAGE, LINES_PER_PAGE)
    page = min(page, len(pages) - 1)
    return Card(title, pages[page], rows=(*controls, page_buttons(tap, page, len(pages))), footer=footer)


def _view(rows: Sequence[Sequence[Control]]) -> discord.ui.View | None:
    """The rows of controls as a discord.py view. A row with too many buttons continues in the next."""
    runs = [row[start : start + PER_ROW] for row in rows for start in range(0, len(row), PER_ROW)]
    if not runs:
        return None
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(runs):
        for control in controls:
            view.add_item(_item(control, row))
    view.stop()  # So that discord.py does not keep it: taps are routed by their ids.
    return view


def _item(control: Control, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(
            style=discord.ButtonStyle(control.style),
            label=shorten(control.label, 80),
            custom_id=str(control.tap),
            disabled=control.disabled,
            row=row,
        )
    return discord.ui.Select(
        custom_id=str(control.tap),
        placeholder=shorten(control.placeholder, 150),
        options=_options(control.choices),
        min_values=control.least,
        max_values=control.most,
        row=row,
    )


def _options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shorten(each.label, 100),
            value=str(each.value),
            description=shorten(each.hint, 100) or None,
            default=each.chosen,
        )
        for each in choices
    ]


def message(card: Card, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send, or to edit, a message."""
    embed: dict[str, Any] = {"color": int(card.colour)}
    text, fields, files = card.text, card.fields, list(card.files)
    for file in files:
        file.reset()  # An earlier attempt may have read it.
    if _too_long(card):
        whole = lines(text, *(f"{name}\n{value}" for name, value in fields))
        files.append(discord.File(io.BytesIO(whole.encode()), "card.md"))
        text, fields = (
            lines(pack(whole.splitlines(), PAGE)[0], bold(say("The whole card is in the attached file."))),
            (),
        )
    if card.title:
        embed["title"] = shorten(card.title, 256)
    if text:
        embed["description"] = text
    if card.author:
        embed["author"] = {"name": shorten(card.author, 256)}
    if card.portrait:
        embed["thumbnail"] = {"url": lasting(card.portrait)}
    if fields:
        embed["fields"] = [{"name": shorten(name, 256), "value": value, "inline": False} for name, value in fields]
    if card.footer:
        embed["footer"] = {"text": card.footer}
    if card.image:
        embed["image"] = {"url": f"attachment://{card.image}"}

    sent: dict[str, Any] = {"embed": discord.Embed.from_dict(embed)}
    view = _view(card.rows)
    if card.pings or (editing and card.pings is not None):
        sent["content"] = " ".join(map(mention, card.pings)) or None
        sent["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in card.pings])
    if editing:
        return sent | {"view": view, "attachments": files}
    if view:
        sent["view"] = view
    if files:
        sent["files"] = files
    return sent


def is_shown(card: Card, shown: discord.Message) -> bool:
    """Whether a message already has this card's words and controls. Discord trims spaces, so those do not count."""

    def words(embed: Any) -> list[str]:
        fields = [text for field in embed.get("fields", ()) for text in (field["name"], field["value"])]
        return " ".join([embed.get("title", ""), embed.get("description", ""), *fields]).split()

    ids = [control.custom_id for row in shown.components for control in getattr(row, "children", ())]
    return (
        bool(shown.embeds)
        and words(shown.embeds[0].to_dict()) == words(message(card)["embed"].to_dict())
        and ids == [str(control.tap) for row in card.rows for control in row]
    )


def is_upload(card: Card) -> bool:
    """Whether sending the card means sending a file."""
    return bool(card.files) or _too_long(card)


def _too_long(card: Card) -> bool:
    if not card.fields:
        return len(card.text) > TEXT_LIMIT
    sizes = [
        len(card.title),
        len(card.text),
        len(card.author),
        len(card.footer),
        *(len(a) + len(b) for a, b in card.fields),
    ]
    oversized = len(card.text) > TEXT_LIMIT or any(len(value) > FIELD_LIMIT for _, value in card.fields)
    return oversized or len(card.fields) > MOST_FIELDS or sum(sizes) > EMBED_LIMIT


def modal(form: Form) -> discord.ui.Modal:
    made = discord.ui.Modal(title=shorten(form.title, 45), custom_id=str(form.tap))
    for box in form.boxes:
        made.add_item(discord.ui.Label(text=shorten(box.label, 45), component=_input(box)))
    made.stop()  # So that discord.py does not keep it.
    return made


def _input(box: Box) -> discord.ui.Item[Any]:
    if box.options:
        return discord.ui.Select(custom_id=box.key, options=_options(box.options), required=box.required)
    return discord.ui.TextInput(
        custom_id=box.key,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=box.value or None,
        placeholder=shorten(box.example, 100) or None,
        required=box.required,
        max_length=box.limit,
    )
