"""Actions, without a table to make them."""

from bot.records.actions import Action, Change
from bot.records.base import Note
from bot.records.entries import Entry
from bot.records.events import Noted
from bot.storage.store import Commit

SERVER, CAMPAIGN = 10**17, 7


def note(id_, text="A note", *records, campaign=CAMPAIGN, interaction=None, founded_in=0):
    changes = tuple(Change(None, record) for record in records)
    entry = Entry(id_, id_, id_, 1_800_000_000, 2**63 - 1, 5, 0, Noted(note=Note(text)))
    return Commit(campaign, Action(id_, changes), interaction, changes, [entry], founded_in=founded_in)
