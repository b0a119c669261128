"""The formats of a log export. Each writes a head, any number of runs of lines, and a tail."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, Literal

from msgspec import Struct, json, to_builtins

from bot.files.log_lines import Line
from rules.language import ENGLISH, Message, day, labelled, say, spoken

Extension = Literal["jsonl", "csv", "md", "html"]
LINK = r"\bhttps?://(?:[\w.:/?#@!$&'+,;=%-]|~(?!~)|\([\w.%-]*\))*(?:[\w/=#&%-]|\([\w.%-]*\))"
"""Matches a web address in text, without a final full stop or any character that could close markup."""
_MARKS = {"hidden": Message("numbers hidden"), "secret": Message("secret"), "gm": Message("GMs only")}


class Cover(Struct, frozen=True):
    campaign: str
    game: str
    secrets: bool

    @property
    def blurb(self) -> str:
        if self.secrets:
            return say("A campaign of {game}. This copy holds the GM's secrets. Times are in UTC.", game=self.game)
        return say("A campaign of {game}. This copy leaves out the secrets. Times are in UTC.", game=self.game)


class Format(ABC):
    def __init__(self, cover: Cover) -> None:
        self.cover = cover

    @property
    def language(self) -> str:
        """What its lines are worded in. Scripts read a file the same way whoever asked for it."""
        return ENGLISH

    def head(self) -> bytes:
        return b""

    @abstractmethod
    def run(self, lines: Sequence[Line]) -> bytes: ...

    def tail(self) -> bytes:
        return b""


class JsonLines(Format):
    def run(self, lines: Sequence[Line]) -> bytes:
        return json.Encoder().encode_lines(lines)


class Csv(Format):
    # Where a spreadsheet may see a formula begin. In many countries it parts cells at semicolons, whatever the quotes.
    _FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-+=@－＋＝＠])')

    def head(self) -> bytes:
        # Excel reads UTF-8 only after a byte order mark.
        return f"{','.join(Line.__struct_fields__)}\r\n".encode("utf-8-sig")

    def run(self, lines: Sequence[Line]) -> bytes:
        written = io.StringIO()
        rows = ({key: self._cell(value) for key, value in row.items()} for row in to_builtins(lines))
        csv.DictWriter(written, Line.__struct_fields__).writerows(rows)
        return written.getvalue().encode()

    def _cell(self, value: object) -> object:
        match value:
            case str():
                return self._FORMULA.sub("'", value)
            case bool():
                return "true" if value else "false"
            case dict():
                return self._cell([f"{amount} {pool}" for pool, amount in value.items()])
            case [int()]:
                return self._cell(value[0])
            case list() | tuple():
                return self._cell(", ".join(map(self._item, value)))
        return value

    def _item(self, value: object) -> str:
        """One of several values in a cell. True, false and null are spelt as in JSON Lines."""
        return value if isinstance(value, str) else json.encode(value).decode()


class Paragraph(Struct, frozen=True):
    """A line, with the headings that come before it."""

    chapter: str
    day: str
    line: Line
    marks: list[str]
    working: str


class Chronicle(Format):
    """A format for people to read, with a heading for each session and each day."""

    _session: int | None = None
    _day: date | None = None

    @property
    def language(self) -> str:
        return spoken()

    def paragraphs(self, lines: Sequence[Line]) -> Iterator[Paragraph]:
        for line in lines:
            chapter = ""
            if line.session != self._session:
                # A session's first line has its title as the note.
                chapter = say("Session {number}", number=line.session) if line.session else say("Between sessions")
                if line.kind == "session" and line.note:
                    chapter = labelled(chapter, line.note)
            today = line.time.date()
            dated = day(today) if chapter or today != self._day else ""
            self._session, self._day = line.session, today
            marks = [str(_MARKS[line.visibility])] if line.visibility in _MARKS else []
            marks += [say("undone")] if line.undone else [say("cancelled by a later change")] if line.cancelled else []
            marks += [say("note by {author}", author=line.note_by)] if line.note_by else []
            working = " · ".join([line.working, *(line.remarks or ())]) if line.working else ""
            yield Paragraph(chapter, dated, line, marks, working)


class Markdown(Chronicle):
    # All that starts something within a line, in CommonMark or on GitHub. Users' text never begins a line.
    _MARKUP = re.compile(rf"({LINK})|[\\`*_\[\]<>&#|~$]")

    def head(self) -> bytes:
        return f"# {self._text(self.cover.campaign)}\n\n{self.cover.blurb}\n".encode()

    def run(self, lines: Sequence[Line]) -> bytes:
        return "".join(map(self._paragraph, self.paragraphs(lines))).encode()

    def _paragraph(self, paragraph: Paragraph) -> str:
        line, text = paragraph.line, self._text(paragraph.line.text)
        parts = [
            f"\n## {self._text(paragraph.chapter)}\n" if paragraph.chapter else "",
            f"\n### {paragraph.day}\n\n" if paragraph.day else "",
            f"- [{line.time:%H:%M}]({line.link}) " if line.link else f"- {line.time:%H:%M} ",
            f"**{say('{label}:', label=say('Note'))}** " if line.kind == "note" else "",
            f"~~{text}~~" if line.undone or line.cancelled else text,
            f" *({self._text(', '.join(paragraph.marks))})*" if paragraph.marks else "",
            f" — {self._text(paragraph.working)}" if paragraph.working else "",
        ]
        return f"{''.join(parts)}\n"

    def _text(self, text: str) -> str:
        return self._MARKUP.sub(lambda found: f"<{found[1]}>" if found[1] else f"\\{found[0]}", " ".join(text.split()))


class Html(Chronicle):
    def head(self) -> bytes:
        return str(_macros().head(self.cover, self.language)).encode()

    def run(self, lines: Sequence[Line]) -> bytes:
        return str(_macros().run(self.paragraphs(lines))).encode()

    def tail(self) -> bytes:
        return str(_macros().tail()).encode()


@cache
def _macros() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("bot.files")
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return jinja.get_template("chronicle.html").module


FORMATS: dict[Extension, type[Format]] = {"jsonl": JsonLines, "csv": Csv, "md": Markdown, "html": Html}
