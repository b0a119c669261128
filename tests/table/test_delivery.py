"""What users are told when the database fails, and how cards show links, pictures and people."""

import pytest

from bot.storage import log
from bot.storage.errors import Unavailable, Uncertain
from bot.ui.core.markdown import escape
from bot.ui.delivery.clock import Clock


async def test_a_commit_whose_answer_is_lost_is_not_denied_and_its_roll_is_posted(wfrp, monkeypatch):
    store = wfrp.bot.tables.store

    async def unanswered(commit, commit_it=store.commit):
        await commit_it(commit)
        raise Uncertain("it did not answer in time")

    with monkeypatch.context() as patched:
        patched.setattr(store, "commit", unanswered)
        assert "may have been saved" in await wfrp.anna("/test gossip", 10)
    assert ["🎲 10" in card for card in wfrp.public()].count(True) == 1


async def test_a_read_that_fails_after_the_commit_does_not_deny_it(wfrp, monkeypatch):
    failures = [Unavailable("it is gone")]

    def backwards(*arguments, read=log.backwards):
        if failures:
            raise failures.pop()
        return read(*arguments)

    await wfrp.gm("/session start")
    monkeypatch.setattr(log, "backwards", backwards)
    assert "That was saved" in await wfrp.gm("/session end")
    assert "Session 1 has ended" in wfrp.public()[-1]


async def test_a_deadline_that_is_refused_its_channel_is_posted_later(wfrp):
    card = await wfrp.gm("/gm call gossip who:Kurt due:1h")
    await wfrp.env.advance_time(3000)
    wfrp.dice.show(10)
    wfrp.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await wfrp.env.advance_time(610)
    assert "Waiting for Kurt" in card
    await wfrp.env.advance_time(60)
    assert "Kurt: Success, 2 degrees · 10 against 33" in card
    assert ["Time is up" in each for each in wfrp.public()].count(True) == 1


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("see https://a.example/b_c_d?e=f#g, _now_", "see https://a.example/b_c_d?e=f#g, \\_now\\_"),
        ("“https://a.example/Karak_(hold)”", "“<https://a.example/Karak_(hold)>”"),
        ("https://a.example/**bold**", "<https://a.example/>\\*\\*bold\\*\\*"),
        ("[click](https://a.example/x_y)", "\\[click](https://a.example/x_y)"),
    ],
)
def test_a_link_stays_a_link_and_all_around_it_stays_text(text, markdown):
    assert escape(text) == markdown


async def test_a_link_in_a_note_is_whole_on_its_card_and_in_markdown(wfrp):
    link = "https://a.example/old_world_map"
    assert link in (await wfrp.anna("/log note", text=f"See {link}")).markdown
    assert link in (await wfrp.anna("/test gossip", 10, note=link)).markdown
    [data] = (await (await wfrp.anna("/log export format:md")).files()).values()
    assert data.decode().count(f"<{link}>") == 2


async def test_a_portrait_on_discords_own_servers_does_not_expire(wfrp):
    picture = "https://cdn.discordapp.com/attachments/1/2/kurt.png"
    await wfrp.anna("/char edit", what="portrait", value=f"{picture}?ex=65d903de&is=65c68ede&hm=2481f3&size=96&")
    assert (await wfrp.anna("/test gossip", 10)).embed.thumbnail.url == f"{picture}?size=96"


async def test_people_are_named_on_cards_and_in_exports(wfrp):
    await wfrp.gm("/campaign gm", who=wfrp.guild.create_role("Storytellers"))
    await wfrp.anna("/char give @dirk")
    await wfrp.gm("/log note Ask @ben")
    await wfrp.ben("/test gossip note:with @cora", 10)
    cards = [await wfrp.gm(line) for line in ("/campaign show", "/char list", "/char show name:Kurt", "/log show")]
    told = str([*cards, *wfrp.public(), [(line["text"], line.get("note")) for line in await wfrp.gm.export()]])
    assert "<@" not in told
    assert str(wfrp.dirk.id) not in told
    for named in ("the role Storytellers", "now played by dirk", "Ask @ben", "with @cora"):
        assert named in told


def test_one_slow_interaction_is_not_taken_for_a_wrong_clock():
    clock = Clock()
    clock.learn(2.2)
    assert clock.doubts(3.1)
    clock.learn(3600.2)
    assert (clock.doubts(3600.1), clock.doubts(3603.5)) == (False, True)
