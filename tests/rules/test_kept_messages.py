"""Messages that wait in the database."""

import pytest
from msgspec import json

from rules.language import Message, Name, Plural, speaking
from rules.language.keeping import Kept, keep, restore


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "Wounds: 5 days"), ("pl", "Żywotność: 5 dni"), ("fr", "5 jours")]
)
def test_a_stored_message_comes_back_in_its_readers_language(language, expected):
    message = Message("{place}: {cause}", place=Name("Wounds"), cause=Plural("{count} day", "{count} days", 5))
    stored = json.encode(keep(message))
    with speaking(language):
        assert str(restore(json.decode(stored, type=Kept))).endswith(expected)
