"""/help: its way around, and its examples against the bot."""

import re

import pytest

from bot.ui.core import cards
from bot.ui.core.controls import PER_MENU, Button, Tap
from rules.games import GAMES
from tests.dice import SeededDice
from tests.table.campaigns.test_archives import exported
from tests.table.demo import LANGUAGES, opening
from tests.table.play import Shown, plain
from tests.table.test_commands import commands
from tests.table.test_docs import refused

LACKING = {
    "wfrp2e": [],
    "chaos": ["/attack", "/heal", "/cast", "/char defence parry", "/npc create race:human name:Otto"],
}
A_PHONES_SCREEN = 700
"""Characters."""


async def pages(reader):
    """Each page's markdown by its key, as picked from the menu."""
    card, found = await reader("/help"), {}
    for option in card.controls[0]["options"]:
        await reader.actor.select(card.handle, [option["value"]], custom_id=card.controls[0]["custom_id"])
        assert option["label"].endswith(card.embed.title)
        assert len(plain(card.embed.description)) <= A_PHONES_SCREEN, card
        assert not re.search("[{}]", card.text)
        assert [each for each in (option["label"], option["description"], *card.buttons) if each.endswith("…")] == []
        found[option["value"]] = card.embed.description
    assert len(found) < PER_MENU
    return found


def examples(page):
    return re.findall(r"`(/[^`]+)`", page)


class LowDice(SeededDice):
    """Nobody fails a Resist with these, which would keep them from the next example."""

    def roll(self, sides):
        return super().roll(min(sides, 20))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", GAMES)
async def test_every_command_of_the_game_has_an_example_that_runs(system, language, no_errors_logged):
    async with opening(system, language) as play:
        play.dice.others = LowDice(seed=1)
        gm, hero, healer, *_, wizard = play.gm, *play.players
        await gm("/fight end")
        await gm("/session end")
        archive, ran, refusals = await exported(gm), {"help"}, []
        # A new campaign would take the table's channel from the examples that follow.
        elsewhere, reader = gm.at(play.guild.channels["backstage"]), gm
        for key, page in (await pages(gm)).items():
            if key == "play":  # The players' pages start here, and they need a fight and a patient.
                reader = hero
                await gm("/fight start", order=GAMES[system].primer.hero)
                await gm("/gm damage 9", who=GAMES[system].primer.hero)
            for line in examples(page):
                name, _ = play.parse(line)
                person = {"campaign": elsewhere, "heal": healer, "cast": wizard}.get(name.split()[0], reader)
                answer = await person(line, **{"file": ("game.jsonl.gz", archive)} if name == "campaign import" else {})
                refusals += [(line, answer)] * refused(answer)
                ran.add(name)

        assert not refusals, "\n".join(map(str, refusals))
        lacking = {play.parse(line)[0] for line in LACKING[system]}
        assert ran == {each.qualified_name for each in commands(play)} - lacking
        for line in LACKING[system]:
            assert refused(await gm(line))


@pytest.mark.parametrize(
    ("system", "taught", "untaught"),
    [
        ("wfrp2e", ["magic missile", "armour points", "as:Watchman", "Fortune"], ["Ki", "Resist"]),
        (
            "chaos",
            ["Resist Concentration Loss is rolled before a skill", "as:Robot", "gm xp 6"],
            ["Fortune", "Wounds", "Parry"],
        ),
    ],
)
async def test_it_teaches_the_campaigns_own_game(play, system, taught, untaught):
    await play.gm(f"/campaign create name:Ours system:{system}")
    book = await pages(play.anna)
    text = " ".join(book.values())
    assert [each for each in (*taught, *untaught) if re.search(rf"\b{each}\b", text)] == taught
    assert set(GAMES[system].primer.lessons) <= set(book)


async def test_it_opens_on_the_readers_own_first_step(wfrp):
    assert "You are playing Kurt" in await wfrp.anna("/help")
    assert "First get a character" in await wfrp.dirk("/help")
    assert "/campaign create" in await wfrp.gm("/help")


async def test_the_button_leads_through_every_page_and_back(chaos):
    card, book = await chaos.anna("/help"), await pages(chaos.anna)
    for page in book.values():
        assert card.embed.description == page
        await chaos.anna.tap(card, card.buttons[0])
    assert card.embed.description == book["play"]


async def test_an_open_page_outlives_its_campaign(chaos):
    card = await chaos.anna("/help")
    await chaos.gm.tap(await chaos.gm("/campaign delete"), "Delete")
    await chaos.anna.pick(card, "Ki and Resists")
    assert "First get a character" in card
    assert "Default campaign, in WFRP 2e" in card


@pytest.mark.parametrize(
    ("key", "title"), [("play", "First roll"), ("gm", "Running a game"), ("fight", "Fights"), ("spells", "First roll")]
)
async def test_a_button_of_the_first_release_or_of_another_game_opens_a_page(chaos, key, title):
    old = cards.message(cards.Card("Help", rows=[[Button("Old", Tap.read(f"help:0:0:{key}"))]]))
    posted = await chaos.bot.get_channel(chaos.channel.id).send(**old)
    card = Shown(chaos, chaos.channel, posted.id)
    await chaos.anna.tap(card, "Old")
    assert card.embed.title == title
