"""The stored format cannot change unnoticed, and says what each of its values stands for."""

import json

from bot.files import archives
from bot.storage.schema import REVISION
from tools import snapshot


def test_the_stored_format_is_that_of_its_snapshot():
    advice = "The stored format has changed. Give it a migration, as docs/contributing.md says, then run make snapshot."
    assert json.loads(snapshot.snapshot()) == json.loads(snapshot.FILE.read_bytes()), advice


def test_archives_and_databases_have_one_format_number():
    assert str(archives.FORMAT) == REVISION


def without_a_role(schema, path):
    if isinstance(schema, list):
        return [found for each in schema for found in without_a_role(each, path)]
    if not isinstance(schema, dict) or "role" in schema or "enum" in schema:
        return []
    if schema.get("type") in ("integer", "string", "number"):
        return [path]
    return [found for key, each in schema.items() for found in without_a_role(each, f"{path}.{key}")]


def test_each_stored_number_and_text_has_a_role():
    assert without_a_role({"type": "object", "properties": {"user": {"type": "integer"}}}, "") == [".properties.user"]
    stored = {name: each for name, each in snapshot.types().items() if name != "Header"}
    assert without_a_role(stored, "") == []
