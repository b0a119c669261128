"""Brings each catalogue in line with the template, and starts one for each language code given: `make words`."""

import io
import sys
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, pofile

from rules.language.catalogues import FOLDER, TEMPLATE


def read(file: Path) -> Catalog:
    with file.open("rb") as source:
        return pofile.read_po(source, abort_invalid=True)


def _header(language: str) -> bytes:
    return (
        f'# Rollwright in {Locale.parse(language).english_name}.\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Content-Type: text/plain; charset=utf-8\\n"\n"Plural-Forms: {Catalog(language).plural_forms}\\n"'
    ).encode()


def update(file: Path) -> None:
    """Add the template's new messages, empty, and drop those that it lacks. The header and translations are kept."""
    if not file.exists():
        file.write_bytes(_header(file.stem) + b"\n")
    before, after = read(file), Catalog()
    after.mime_headers = before.mime_headers  # The file's plural forms may not be Babel's for its language.
    for wanted in filter(lambda each: each.id, read(TEMPLATE)):
        kept = before.get(wanted.id, wanted.context)
        if kept and kept.pluralizable == wanted.pluralizable:
            added = after.add(wanted.id, kept.string, user_comments=kept.user_comments, context=wanted.context)
            added.flags = {"fuzzy"} if kept.fuzzy or kept.id != wanted.id else set()
        else:
            empty = ("",) * before.num_plurals if wanted.pluralizable else ""
            after.add(wanted.id, empty, context=wanted.context).flags = set()
    pofile.write_po(written := io.BytesIO(), after, width=0, omit_header=True, sort_output=True, no_location=True)
    header = file.read_text("utf-8").partition("\n\n")[0].rstrip().encode()
    file.write_bytes(header + b"\n\n" + written.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    for each in {*FOLDER.glob("*.po"), *(FOLDER / f"{language}.po" for language in sys.argv[1:])}:
        update(each)
