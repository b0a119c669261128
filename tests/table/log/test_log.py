"""/log show and /log note."""

import re

from tests.table.facts import Roll


def told(page):
    """A page's entries, without their times and links."""
    return [re.sub(r"^<t:\d+:R> | \[↗\].*$", "", line) for line in page.text.splitlines()[1:]]


def numbers(page):
    return [int(number) for number in re.findall(r"Step (\d+)", page.text)]


async def test_an_empty_log_says_so(play):
    assert "Nothing has been logged yet." in await play.anna("/log show")


async def test_an_entry_links_to_its_message(wfrp):
    card = await wfrp.anna("/test haggle", 5)
    page = await wfrp.dirk("/log show")
    assert page.private
    assert told(page)[-1] == "Kurt, Haggle: Success, 1 degree (05 against 17)."
    assert page.markdown.endswith(f"(https://discord.com/channels/{wfrp.guild.id}/{wfrp.channel.id}/{card.id})")
    assert page.buttons == []


async def test_the_pages_of_a_search_turn_both_ways_after_a_restart(wfrp):
    for step in range(1, 26):
        await wfrp.anna(f"/log note Step {step} of the long road")
        await wfrp.anna("/roll 1d6", 1)
    page = await wfrp.ben("/log show text:ROAD step")
    assert (numbers(page), page.enabled) == (list(range(16, 26)), ["Oldest", "Older"])
    await wfrp.restart()
    for button, first, last, offered in (
        ("Older", 6, 15, ["Oldest", "Older", "Newer", "Newest"]),
        ("Older", 1, 5, ["Newer", "Newest"]),
        ("Newer", 6, 15, ["Oldest", "Older", "Newer", "Newest"]),
        ("Oldest", 1, 10, ["Newer", "Newest"]),
        ("Newest", 16, 25, ["Oldest", "Older"]),
    ):
        await wfrp.ben.tap(page, button)
        assert (numbers(page), page.enabled) == (list(range(first, last + 1)), offered)
        assert "rolled" not in page


async def test_long_entries_make_short_pages_that_miss_none(play):
    for step in range(7):
        await play.anna(f"/log note Step {step} {'*' * 900}")
    page = await play.anna("/log show")
    backwards = numbers(page)
    while "Older" in page.enabled:
        backwards = numbers(await play.anna.tap(page, "Older")) + backwards
        assert not await page.files()
    forwards = numbers(page)
    while "Newer" in page.enabled:
        forwards += numbers(await play.anna.tap(page, "Newer"))
    assert backwards == forwards == list(range(7))


async def test_filters_combine(wfrp):
    await wfrp.anna("/test gossip", 1)
    await wfrp.gm("/session start")
    await wfrp.anna("/test gossip note:100% sure", 2)
    await wfrp.anna("/test haggle", 3)
    await wfrp.cora("/test gossip", 4)
    for filters, dice in {
        "kind:test": [1, 2, 3, 4],
        "character:kur": [1, 2, 3],
        "character:@cora": [4],
        "skill:gosip": [1, 2, 4],
        "session:1": [2, 3, 4],
        "character:Kurt skill:gossip session:1": [2],
        "text:sure": [2],
        "text:%": [2],
        "text:_": [],
        "skill:swim": [],
    }.items():
        page = await wfrp.dirk(f"/log show {filters}")
        assert [roll.die for roll in page.logged] == dice, filters


async def test_a_call_is_found_by_any_of_those_called(wfrp):
    await wfrp.gm("/gm call perception")
    for name in ("Kurt", "Hilda", "Rurik"):
        assert "was called" in await wfrp.dirk(f"/log show character:{name} kind:call")


async def test_a_homebrew_skill_can_be_searched_for(chaos):
    await chaos.anna("/test goat herding")
    assert (await chaos.ben("/log show skill:goat")).logged == [Roll(who="Joe", skill="Goat Herding", success=False)]


async def test_a_filter_that_means_nothing_is_refused(wfrp):
    assert (await wfrp.anna("/log show session:3")).refuses("no session 3", "had 0 sessions")
    assert (await wfrp.anna("/log show kind:soup")).refuses("not a kind of entry", "test, contest")
    assert (await wfrp.anna("/log show skill:xylophone")).refuses("The log has no test of")
    assert (await wfrp.anna("/log show character:Zed")).refuses("Nobody in this campaign is called")


async def test_what_was_undone_is_struck_out(wfrp):
    await wfrp.anna("/test haggle", 5)
    await wfrp.gm("/gm undo")
    assert "~~Kurt, Haggle: Success, 1 degree (05 against 17).~~ (undone)" in (await wfrp.anna("/log show")).markdown


async def test_a_note_stays_text_and_names_its_writer(wfrp):
    card = await wfrp.anna("/log note **Kurt** won [it](https://example.org) <@1>")
    assert not card.private
    assert card.text == "📝 Note by anna\n**Kurt** won [it](https://example.org) <@1>"
    assert told(await wfrp.ben("/log show"))[-1].startswith("📝 anna: **Kurt** won")
    assert (await wfrp.anna(f"/log note {'a' * 1001}")).refuses("A note has from 1 to 1000 characters")


async def test_secret_notes_reach_only_their_readers(wfrp):
    assert (await wfrp.gm("/log note The ferryman is a mutant secret:true")).private
    assert (await wfrp.anna("/log note I took the purse secret:true")).private
    for reader, words in ((wfrp.gm, ["mutant", "purse"]), (wfrp.anna, ["purse"]), (wfrp.ben, [])):
        assert re.findall("mutant|purse", (await reader("/log show")).text) == words


async def test_nothing_that_a_player_asks_betrays_a_secret(wfrp):
    async def all_that_ben_learns():
        questions = ["", "text:mutant", "kind:note", "character:Morga", "character:Hilda", "skill:perception"]
        answers = [await wfrp.ben(f"/log show {question}") for question in questions]
        answers += [await wfrp.ben("/stats"), await wfrp.ben("/stats character:Morga")]
        offered = [await wfrp.ben.suggest("log show", option) for option in ("character", "skill", "kind")]
        return [(each.markdown, each.controls) for each in answers], offered, await wfrp.ben.export()

    before = await all_that_ben_learns()
    await wfrp.gm("/npc add Morga WS 31 Int 30 Perception")
    await wfrp.gm("/test perception as:Morga secret:true", 9)
    await wfrp.anna("/test perception secret:true", 9)
    for _ in range(4):
        await wfrp.gm("/log note A mutant secret:true")
        await wfrp.gm("/gm call perception visibility:blind", 1, 2, 3)
    assert await all_that_ben_learns() == before
    assert Roll(who="Morga", skill="Perception") in (await wfrp.gm("/log show character:Morga")).logged


async def test_a_hidden_target_shows_only_to_the_gm(wfrp):
    await wfrp.gm("/gm call gossip who:Kurt diff:hard visibility:hidden")
    await wfrp.anna.tap(wfrp.public()[-1], "Roll", 5)
    assert told(await wfrp.anna("/log show"))[-1] == "Kurt, Gossip: Success (05)."
    [roll] = (await wfrp.gm("/log show")).logged
    assert roll == Roll(who="Kurt", skill="Gossip", die=5, target=13, success=True, degrees=0)
