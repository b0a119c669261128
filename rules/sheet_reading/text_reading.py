"""Reading sheets from stat blocks, single lines, rows of cells and the boxes of a form."""

from collections.abc import Sequence
from typing import ClassVar

from rules.errors import Refusal
from rules.language import Name, quoted
from rules.layout import Layout, Reading, check_count
from rules.sheet_reading import lines
from rules.sheet_reading.blocks import read_blocks
from rules.sheet_reading.columns import read_columns
from rules.sheet_reading.draft import Draft, refusals_at
from rules.sheet_reading.passages import SHORTEST_ROW, count, is_gap, paired, runs
from rules.sheet_reading.rows import read_rows
from rules.sheet_reading.text import one_line, tidy
from rules.sheet_reading.vocabulary import HEADING, Token, masked, plain

_SAMPLE_LENGTH = 50_000
_BEFORE_A_COLUMN = (",", ";", "\t", "|", "| ", '"')


class TextReading(Layout):
    """The part of a layout that reads text."""

    draft: ClassVar[type[Draft]]

    def read(self, text: str) -> list[Reading]:
        text = tidy(text)
        filled = [line for line in text.split("\n") if line and not line.startswith("```")]
        if filled and all(lines.is_character(line, self.draft.vocabulary) for line in filled):
            check_count(len(filled))
            return [self._read_one_of_many(line) for line in filled]
        if readings := read_blocks(text, self.draft):
            return readings
        first, second = self.draft.vocabulary.opening[:2]
        raise Refusal(
            "There is no stat block in this text. "
            "Give a name on one line and then numbers with their headings, such as {first} and {second}.",
            first=Name(first),
            second=Name(second),
        )

    def _read_one_of_many(self, line: str) -> Reading:
        with refusals_at(quoted(line, 30)):
            return self.read_line(line)

    def read_line(self, line: str) -> Reading:
        return lines.read_line(one_line(line), self.draft())

    def read_rows(self, rows: Sequence[Sequence[str]]) -> list[Reading]:
        return read_rows(rows, self.draft)

    def add_lists(self, reading: Reading, lists: Sequence[tuple[str, str]]) -> Reading:
        draft = self.draft(reading.sheet)
        draft.warnings = dict.fromkeys(reading.warnings)
        draft.read_fields(list(lists))
        return draft.finish()

    def familiarity(self, text: str) -> int:
        vocabulary = self.draft.vocabulary
        sample = plain(text[:_SAMPLE_LENGTH])
        # A heading has a number after it, or heads a column. Anywhere else, Will is a name.
        headings = set()
        for run in runs(list(vocabulary.tokens(sample)), sample):
            headings |= {heading.text for heading, cell in paired(run) if not cell.text.startswith("+")}
            in_a_row = count(run, HEADING) - len(paired(run)) >= SHORTEST_ROW - 1
            headings |= {
                token.text
                for token in run
                if token.kind == HEADING and (in_a_row or sample.endswith(_BEFORE_A_COLUMN, 0, token.start))
            }
        language = vocabulary.language(headings)
        return len({vocabulary.key(heading, language) for heading in headings}.intersection(vocabulary.opening))

    def read_box(self, draft: Draft, answer: str, *orders: Sequence[str]) -> None:
        """Read a form's box of numbers: with their headings, or bare in one of these orders."""
        mask = masked(one_line(answer))
        tokens = list(draft.vocabulary.tokens(mask))
        edges = [0, *(edge for token in tokens for edge in (token.start, token.end)), len(mask)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if not is_gap(mask[start:end]):
                raise Refusal(
                    "{text} is not a number or its heading. Remove it.", text=quoted(one_line(answer)[start:end])
                )
        if tokens and orders and not any(token.kind == HEADING for token in tokens):
            keys = next((order for order in orders if len(order) == len(tokens)), orders[0])
            tokens = [Token(HEADING, plain(key), 0, 0) for key in keys] + tokens
        read_columns(draft, tokens)
