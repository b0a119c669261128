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


def entry(user, **content):
    return {"entry": {"action": 6, "card": 5, "user": user, "channel": 7, "content": content}}


def roll(user, who, remark, **more):
    result = {"target": {"subject": "Agility", "terms": [["Agility", 30]], "sides": 100}, "face": 5, "success": True}
    return entry(user, type="roll", id=8, who=who, result=result, remarks=[remark], **more)


def test_a_reason_given_before_the_die_stays_its_writers_when_another_gm_corrects_the_card():
    first, second = {"name": "Kurt", "character": 1}, {"name": "Hilda", "character": 2}
    rolled = roll(13, first, "Corrected by the GM: Ice")
    upgrade = having_learnt(
        entry(ANNA, type="event", kind="correct", about=[first]),
        entry(BEN, type="event", kind="correct", about=[second]),
        rolled,
        roll(BEN, first, "Corrected by the GM.", cause="correction"),
    )
    [remark] = upgrade.line(rolled)["entry"]["content"]["remarks"]
    assert remark["reason"] == {"text": "Ice", "by": ANNA}


def test_a_campaign_that_was_renamed_to_the_default_name_did_not_lose_its_name():
    renamed = entry(ANNA, type="event", kind="campaign", subject="settings")
    renamed["entry"]["content"]["differences"] = [["name", "Old World", "Default campaign"]]
    [setting] = Upgrade().line(renamed)["entry"]["content"]["changes"]
    assert setting == {"setting": "name", "before": "Old World", "after": "Default campaign"}


def test_trappings_become_items_and_a_purse():
    sheet = {"system": "wfrp2e", "name": "Kurt", "details": {"trappings": "Rope, 3 Torches, 2 gc", "race": "Human"}}
    assert Upgrade().record({"record": "character", "id": 1, "sheet": sheet})["sheet"] == sheet | {
        "details": {"race": "Human"},
        "items": [{"name": "Rope"}, {"name": "Torches", "count": 3}],
        "money": 480,
    }
