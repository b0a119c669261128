"""/privacy: a user's own data, exported and erased."""

import json
from typing import ClassVar

import pytest

from bot.background import worker
from bot.records.base import Record, Who
from bot.records.campaigns import ONLY, Campaign
from bot.storage import bulk
from bot.storage.errors import Unavailable
from bot.table.core.snapshot import Table
from bot.table.privacy.redaction import Redaction
from rules.roles import OwnerId, Text, UserId
from tests.table.sheets import JOE
from tests.table.sheets import wfrp as sheet
from tests.table.stored import found_in, saga

ANNAS = ('"Kurt"', "Ulrike", "Runefang", "Bogenhafen", "Goose Herding", "honking", "about the baron", "amulet", "purse")


async def ask_to_erase(person):
    return await person.tap(await person("/privacy"), "Erase")


async def erase(person):
    done = await person.tap(await ask_to_erase(person), "Erase my data")
    assert done.private
    assert "has been erased" in done


async def takeout(person):
    card = await person("/privacy")
    sent = await person.tap(card, "Export")
    assert sent.private
    [data] = (await sent.files()).values()
    return [json.loads(line) for line in data.splitlines()]


async def test_nothing_of_a_player_is_left_in_any_campaign(wfrp):
    anna, store, dig = wfrp.anna, wfrp.bot.tables.store, wfrp.guild.create_text_channel("dig")
    await saga(wfrp)
    await anna("/char import", file=("new.json", json.dumps(sheet("Draftling")).encode()))
    await anna.submit(await anna("/char import"), {"text": "unreadable scribbles"})
    await wfrp.gm("/char import", file=("kurt.json", json.dumps(sheet("Kurt", WS=50)).encode()))
    assert "Hunts Kurt" in await wfrp.gm("/char edit what:notes value:Hunts Kurt as:Watchman")
    await wfrp.ben("/log note text:Ask @anna or anna")
    await wfrp.gm.at(dig)("/campaign create name:The Dig system:chaos")
    await anna.at(dig)("/test 12", 3)
    await anna.at(dig).brings(JOE)
    await anna.at(dig)("/test ancient languages talent:cuneiform")
    sought = (*ANNAS, "over a goose", "Draftling", "scribbles", "Joe", '"anna"', anna.id)
    assert await found_in(store, *sought) == list(sought)

    assert "Nothing was changed" in await anna.tap(await ask_to_erase(anna), "Cancel")
    assert await found_in(store, "Kurt")
    await erase(anna)
    assert await found_in(store, *sought) == []
    assert [line["what"] for line in await takeout(anna)] == ["user"]


async def test_the_others_log_stays_readable(wfrp):
    await saga(wfrp)
    before = await wfrp.gm.export()
    await erase(wfrp.anna)
    *after, erasure = await wfrp.gm.export()
    assert erasure["text"] == "A member's data was erased at their request."
    dice = ("id", "kind", "roll", "target", "success", "visibility", "undone")
    assert [[line.get(key) for key in dice] for line in after] == [[line.get(key) for key in dice] for line in before]
    hildas = [line for line in before if line.get("character") == "Hilda" and line["skill"] != "Haggle"]
    assert hildas
    assert all(line in after for line in hildas)
    texts = [line["text"] for line in after]
    assert {"Erased character won against Hilda.", "Kurt snores", "The baron is a mutant"} <= set(texts)
    assert any(text.startswith("Erased character, Gossip: Success") for text in texts)
    for command in ("/log show", "/stats", "/gm secrets", "/gm pending", "/session end", "/char list"):
        assert "Kurt" not in (await wfrp.gm(command)).text.replace("Kurt snores", "")


async def test_no_card_is_left_waiting_for_the_erased(wfrp):
    cards = await saga(wfrp)
    await erase(wfrp.anna)
    assert not any("Kurt" in card for card in (*cards.values(), wfrp.turn_card))
    assert "Waiting for Rurik." in cards["call"]
    assert cards["attack"].outcome == "unanswered"
    assert "Closed" in cards["challenge"]
    assert "1 of 2 succeeded" in await wfrp.cora.tap(cards["call"], "Roll", 99)
    await wfrp.gm.tap(wfrp.turn_card, "Next")
    assert wfrp.turn_card.up == "Rurik"
    assert "waits for Rurik" in (pending := await wfrp.gm("/gm pending"))  # That is the fight's turn.
    assert pending.menus == []

    wfrp.dice.then_anything(1)
    for card in wfrp.public():
        for label in card.buttons:
            for person in (wfrp.anna, wfrp.gm):
                if label in card.buttons and label != "GM: correct":
                    assert "Kurt" not in await person.tap(card, label)
    assert await found_in(wfrp.bot.tables.store, '"Kurt"', "Kurt's", "Kurt has") == []


async def test_no_undo_brings_an_erased_character_back(wfrp):
    await wfrp.anna.brings(sheet("Ulrike"))
    deleted = await wfrp.anna.tap(await wfrp.anna("/char delete name:Ulrike"), "Delete")
    await wfrp.anna("/char edit what:WS value:40 as:Kurt")
    await wfrp.ben("/char adjust what:wounds amount:-3")
    await erase(wfrp.anna)
    assert "Only a GM" in await wfrp.anna.tap(deleted, "Undo")
    offered = await wfrp.gm.actor.autocomplete(wfrp.channel, "gm undo", "action", "")
    erased = [each["value"] for each in offered if "Erased character" in each["name"]]
    assert len(erased) == 4
    for action in erased:
        assert "and cannot be undone" in await wfrp.gm("/gm undo", action=action)
    assert "Undone for Hilda" in await wfrp.gm.tap(await wfrp.gm("/gm undo"), "Undo")
    assert "Erased" not in await wfrp.gm("/char list")


async def test_a_character_is_its_last_owners(wfrp):
    store = wfrp.bot.tables.store
    await wfrp.anna("/char give @dirk")
    await wfrp.ben("/char edit what:name value:Brunhild")
    await wfrp.ben("/char give @anna")
    await wfrp.anna.brings(sheet("Undone"))
    await wfrp.gm.tap(await wfrp.gm("/gm undo"), "Undo")
    await erase(wfrp.anna)
    assert await found_in(store, "Kurt", "Hilda", "Brunhild", '"name":"Undone', wfrp.anna.id) == ["Kurt"]
    assert "Kurt" in await wfrp.dirk("/test gossip", 10)


async def test_another_server_is_left_alone(wfrp):
    elsewhere = wfrp.env.create_guild("Elsewhere")
    there = wfrp.join("anna", guild=elsewhere, channel=elsewhere.create_text_channel("inn"))
    await there("/test 45 note:still here", 20)
    assert "still here" not in json.dumps(await takeout(wfrp.anna))
    await erase(wfrp.anna)
    assert "still here" in await there("/log show")


async def test_the_only_gm_is_warned_and_the_table_is_told(wfrp):
    await saga(wfrp)
    gm, boss = wfrp.gm.at(wfrp.guild.create_text_channel("office")), wfrp.join("boss", manages=True)
    asked = await ask_to_erase(gm)
    assert "You are the only GM of Old World. Everyone with Manage Server would become a GM" in asked
    await gm.tap(asked, "Erase my data")
    assert any("Its only GM has left" in card for card in wfrp.public())
    theirs = ("sleet", "a lamp", "is a mutant", "the ford", "market day", "The Bridge", gm.id)
    assert await found_in(wfrp.bot.tables.store, *theirs, "Watchman", "honking") == ["Watchman", "honking"]
    assert "Only a GM" in await wfrp.anna("/gm secrets")
    assert "Perception" in await boss("/gm secrets")


async def test_a_gm_who_has_become_the_only_one_is_asked_again(wfrp):
    await wfrp.gm("/campaign gm @dirk")
    asked = await ask_to_erase(wfrp.dirk)
    assert "only GM" not in asked
    await wfrp.gm("/campaign gm @gm remove:true")
    assert "You are the only GM" in await wfrp.dirk.tap(asked, "Erase my data")
    assert await found_in(wfrp.bot.tables.store, wfrp.dirk.id)


async def test_an_erased_gm_leaves_no_blank_among_the_gms_even_after_an_undo(wfrp):
    async def gms():
        _, [campaign] = await wfrp.bot.tables.store.load(wfrp.guild.id)
        return (await wfrp.bot.tables.store.fetch(campaign.id, Campaign, ONLY)).gms

    await wfrp.gm("/campaign gm @dirk")
    await wfrp.dirk("/char adjust what:wounds amount:-3 as:Hilda")
    await wfrp.dirk("/campaign settings physical_dice:true")
    assert await gms() == (wfrp.gm.id, wfrp.dirk.id)
    await erase(wfrp.dirk)
    assert await gms() == (wfrp.gm.id,)
    await wfrp.gm.tap(await wfrp.gm("/gm undo"), "Undo")
    assert await wfrp.ben.pool("Wounds") == (12, 12)
    assert await gms() == (wfrp.gm.id,)


@pytest.mark.parametrize("step", ["rewrite_records", "rewrite_actions", "rewrite_entries", "drop_fact"])
async def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(wfrp, monkeypatch, step):
    async def fail(*arguments):
        raise Unavailable("the disk is full")

    await saga(wfrp)
    with monkeypatch.context() as patched:
        patched.setattr(bulk, step, fail)
        patched.setattr(wfrp.bot.jobs, "later", lambda: None)
        assert "failed partway" in await wfrp.anna.tap(await ask_to_erase(wfrp.anna), "Erase my data")
    await wfrp.restart()
    assert await found_in(wfrp.bot.tables.store, *ANNAS, wfrp.anna.id) == []


async def test_an_erasure_goes_on_without_its_worker(wfrp, monkeypatch):
    def die(process, job):
        raise EOFError

    cards = await saga(wfrp)
    monkeypatch.setattr(worker.Process, "exchange", die)
    await erase(wfrp.anna)
    assert await found_in(wfrp.bot.tables.store, *ANNAS, wfrp.anna.id) == []
    assert "Kurt" not in cards["call"]
    assert sum("was erased" in each["text"] for each in await wfrp.gm.export()) == 1


def test_a_new_kind_of_record_is_covered():
    class Wager(Record, frozen=True):
        user: OwnerId
        against: Who
        witnesses: tuple[UserId, ...]
        note: Text

        undoable: ClassVar[bool] = False

    anna, ben = 10**17, 10**17 + 1
    redaction = Redaction(anna, (), Table.of(1))
    assert redaction.record(Wager(5, anna, Who("Ben", user=ben), (), "")) is None
    assert redaction.record(Wager(5, ben, Who("Anna", user=anna), (anna, ben), f"<@{anna}> pays Anna")) == Wager(
        5, ben, Who(erased=True), (ben,), "███ pays Anna"
    )


async def test_an_export_holds_a_players_own_data_and_no_secret(wfrp):
    await saga(wfrp)
    await wfrp.anna.submit(await wfrp.anna("/char import"), {"text": "unreadable scribbles"})
    await wfrp.ben("/test perception secret:true note:spying", 30)
    lines = await takeout(wfrp.anna)
    sheets = {line["sheet"]["name"]: line["deleted"] for line in lines if line["what"] == "character"}
    assert sheets == {"Kurt": False, "Ulrike": True}
    tests = {line["entry"]["roll"]: line["entry"] for line in lines if line.get("entry", {}).get("kind") == "test"}
    assert tests[20]["note"] == "about the baron"
    assert (tests[3]["skill"], tests[3]["target"], tests[3]["degrees"]) == ("Swim", None, None)
    assert 77 not in tests
    text = json.dumps(lines, ensure_ascii=False)
    assert "scribbles" in text
    assert "I hid the amulet" in text
    assert not any(secret in text for secret in ("−13", "mutant", "spying", "snores", "Watchman: Wounds"))
    assert "The baron is a mutant" in json.dumps(await takeout(wfrp.gm))


async def test_outside_a_server_there_is_nothing_to_erase(play):
    answer = await play.anna.actor.user.slash("privacy")
    assert "Nothing is stored outside a server" in answer.response.embeds[0].description


async def test_other_peoples_text_is_not_searched_for_names(wfrp):
    hunter = wfrp.join("Hunter")
    await wfrp.ben("/char edit what:career value:Hunter")
    await wfrp.gm("/log note The Witch Hunter asks for Kurt, and for @anna")
    await hunter("/test 45", 10)
    asked = await ask_to_erase(hunter)
    assert "Other people's text is not searched" in asked

    await erase(hunter)
    await erase(wfrp.anna)
    assert "Hunter" in await wfrp.ben("/char show")
    assert "The Witch Hunter asks for Kurt, and for ███" in await wfrp.ben("/log show kind:note")


async def test_a_gms_unfinished_form_goes_with_the_character_that_it_edits(wfrp):
    form = await wfrp.gm("/char edit as:Kurt")
    assert "Fix it" in (await wfrp.gm.submit(form, {"text": "Name: Kurt\nWS 10/13\nNotes: Owes the baron"})).buttons
    assert await found_in(wfrp.bot.tables.store, "Owes the baron")
    await erase(wfrp.anna)
    assert await found_in(wfrp.bot.tables.store, "Owes the baron", "Kurt") == []


async def test_a_thing_is_blacked_out_even_if_the_game_lists_its_name(wfrp):
    await wfrp.anna("/char item name:Lantern count:2")
    await wfrp.anna("/char item name:Lantern to:Hilda")
    await erase(wfrp.anna)
    assert [each["text"] for each in await wfrp.gm.export() if "Lantern" in each["text"]] == ["Hilda: Lantern 0 → 1."]
