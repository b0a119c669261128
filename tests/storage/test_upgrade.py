"""Turns of play in format 1 that its fixture does not have."""

from migrations.format_2 import Upgrade

ANNA, BEN = 11, 12


def having_learnt(*lines):
    upgrade = Upgrade()
    for line in lines:
        upgrade.learn(line)
    return upgrade


def kurt(owner):
    return {"record": "character", "id": 1, "sheet": {"system": "wfrp2e", "name": "Kurt"}, "owner": owner}


def change(before, after):
    return {"former": {"before": before, "after": after}}


def test_a_character_whose_creation_was_undone_can_still_be_erased_by_its_player():
    made = change(None, kurt(ANNA))
    assert having_learnt(made).new_records() == [kurt(ANNA) | {"record": "departed"}]
    assert having_learnt({"record": kurt(ANNA)}, made).new_records() == []


def test_a_deleted_character_is_its_last_owners():
    upgrade = having_learnt(change(None, kurt(ANNA)), change(kurt(ANNA), kurt(BEN)), change(kurt(BEN), None))
    assert [each["owner"] for each in upgrade.new_records()] == [BEN]
