"""Make the format 1 fixture by playing through the released bot in simcord.

This runs in a checkout of 1aaab63. Copy `replaying.py` into its `tests/storage`, and from its root run
`PYTHONPATH=. .venv/bin/python path/to/make_1.py`.
It writes 1.db, 1.json and two campaign archives beside itself, and prints what the database does not cover.
Dice are scripted or seeded, and row ids follow simcord's clock, so every run plays the same game.
"""

import asyncio
import itertools
import json
import logging
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import get_args
from unittest.mock import patch

import msgspec
from bot.table.acts import Caller
from bot.ui.controls import Tap, Verb
from bot.ui.gm_cards import PENDING_PER_PAGE
from bot.ui.reply import Reply
from msgspec import inspect
from simcord.backend.serializers import guild_create_payload

from bot.records.actions import AnyRecord, Change
from bot.records.campaigns import Server
from bot.records.characters import Character
from bot.records.entries import Audience, Content, Event, EventKind
from bot.records.requests import Request
from bot.storage import rows
from bot.storage.schema import metadata
from bot.storage.store import Store
from bot.table import wording
from bot.ui import request_cards, showing
from tests.storage.replaying import CAMPAIGNS, Scene, person, replay, seen
from tests.table.play import plain
from tests.table.sheets import chaos, wfrp

OUT = Path(__file__).parent
HOUR = 3600
REFUSALS = []
"""Whatever the bot has refused or failed at. A step of the play that ends up here has not done its job."""


# The play


def file(content, name="sheet.json"):
    return name, (content if isinstance(content, str) else json.dumps(content)).encode()


async def attached(shown):
    [data] = (await shown.files()).values()
    return data


def latest(who):
    return who.play.public(who.channel)[-1]


async def correct(gm, card, **form):
    await gm.submit(await gm.tap(card, "GM: correct"), form)


async def erase(who):
    await who.tap(await who.tap(await who("/privacy"), "Erase"), "Erase my data")


def armour(points):
    return {f"AP {part}": points for part in ("Head", "Arms", "Body", "Legs")}


KURT = wfrp(
    "Kurt",
    {"Gossip": 0, "Dodge Blow": 10, "Haggle": 0, "Perception": 0, "Speak Language (Reikspiel)": 0},
    ["Strike Mighty Blow", "Street Fighting", "Ambidextrous", "Dealmaker", "Etiquette", "Stout-hearted"],
    {"weapons": ["Hand Weapon (Sword)", "Shield"], "race": "Human", "career": "Mercenary"},
    FP=9,
)
HILDA = wfrp(
    "Hilda",
    {"Silent Move": 0, "Perception": 10, "Heal": 0, "Dodge Blow": 0},
    ["Alley Cat", "Sharpshooter", "Mighty Shot", "Sure Shot", "Surgery", "Acute Hearing"],
    {"weapons": ["Bow", "Dagger"]},
    Ag=41,
    FP=5,
)
RURIK = wfrp(
    "Rurik",
    {"Gossip": 0},
    ["Specialist Weapon Group (Two-handed)", "Strike to Injure", "Grudge-born Fury", "Fearless"],
    {
        "weapons": ["Great Weapon (Axe)"],
        "notes": "Sings. " * 140,
        "trappings": "A pot. " * 140,
        "armour": "Fur. " * 190,
    },
    FP=4,
)
MAGDA = wfrp(
    "Magda Żuraw",
    {"Channelling": 10},
    ["Dark Magic", "Mighty Missile", "Armoured Casting"],
    {"weapons": ["Quarter Staff", "Shield"]},
    Mag=4,
    **armour(1),
)
JOE = chaos(
    "Joe",
    {
        "Ancient Languages": {"level": 6, "talents": {"Cuneiform": "basic"}},
        "Stealth": 3,
        "Talent in Art": {"level": 4, "talents": {"Painting in Oils": "extended"}},
        "Dancing with Wolves": 5,
    },
    {"Concentration Loss": 40, "Primal Nature": 30, "Stun": 30},
    Intelligence=8,
    Fortitude=12,
    Agility=8,
    Strength=2,
)
MARA = chaos("Mara", {"Stealth": 6, "Acrobatics": 5, "Tracking": 4}, Agility=16, Fortitude=6, Perception=8)
TAM = chaos("Tam", {"Driving": 5, "Stealth": 2}, Agility=5, Fortitude=7, Strength=9)
UNTIDY_BLOCK = """Greta Holz
WS BS S T Ag Int WP Fel
37 26 34 39 32 27 35 29
A W SB TB M Mag IP FP
1 13 5 3 4 (6) 0 0 2
Skills: Gossip +10, Percepton, Ride or Swim, Trade (any two), Moonwalking, Speak Language (Breton, Tilean) +10, \
Haggle (loudly), Common Knowledge, Trade (Juggler)
Talents: Coolheaded or Savvy, Strike to Stun
Armour Points: plenty
"""
UNTIDY_ROWS = """Name,WS,BS,S,T,Ag,Int,WP,Fel,W,Shoe size,
Anke,31,,28,30,41,33,29,35,11,38,odd
Borri,44,27,38,46,21,30,37,22,13,,
"""
UNTIDY_CHAOS = """Ines
Intelligence 14+3, Fortitude 5
Resists: Stun 8
Skills: Stealth 4, Whistling
Talents: Yodelling
"""


async def side_tables(play):
    """The server's default campaign, an import of it, and a server that has removed the bot."""
    gm, cora = person(play, "gm", "lobby"), person(play, "cora", "lobby")
    await cora("/test 45 note:no sheet yet", 12)
    await cora.brings(wfrp("Lotte", {"Gossip": 0}))
    await cora("/test gossip diff:easy", 30)
    await gm("/gm call swim")
    archive = await attached(await gm("/campaign export"))
    gm = person(play, "gm", "annex")
    await gm("/campaign import", file=("campaign.jsonl.gz", archive))
    await gm("/campaign settings name:The Annex undecided:reroll")
    await gm("/gm xp 10")
    await gm("/oppose skill:gossip as:Lotte against:Porter 30")
    card = latest(gm)
    await gm.tap(card, "Roll: Lotte")
    await gm.tap(card, "Roll: Porter", 90, 90, 5, 90)
    gone = play.env.create_guild("The Ruin")
    # simcord announces a server as one that is back from an outage. An invitation has no word of that.
    invitation = guild_create_payload(play.env.backend, play.env.backend.guilds[gone.id])
    play.env.backend.emit("GUILD_CREATE", {key: each for key, each in invitation.items() if key != "unavailable"})
    await play.env.settle()
    play.env.backend.remove_guild(gone.id)
    await play.env.settle()
    return gone.id


async def wfrp_sheets(play):
    gm, anna = play.gm, play.anna
    await gm("/campaign create name:Old Wrold system:wfrp2e")
    await gm("/campaign settings name:Old World physical_dice:true")
    await gm("/session start title:The Bridge: part one")
    await play.dirk("/test 45 mod:5", 50)
    await play.dirk("/roll d6")
    for player, sheet in ((anna, KURT), (play.ben, HILDA), (play.cora, RURIK), (play.dirk, MAGDA)):
        await player.brings(sheet)
    for remove in (False, True):
        await gm("/campaign gm who:@cora", remove=remove)
        await gm("/campaign gm", who=play.role, remove=remove)
        await gm("/campaign bind place:#lobby", remove=remove)
    await gm("/campaign gm", who=play.role)
    await anna("/char edit what:name value:Kurt the Bold")
    await anna("/char edit what:name value:Kurt")
    await anna("/char edit what:WS value:40")
    await anna("/char edit what:AP Body value:1")
    await anna("/char edit what:weapons value:Hand Weapon (Sword), Shield, Runefang (SB+2), Dagger")
    await anna("/char edit what:weapons value:Hand Weapon (Sword), Shield, Runefang (SB+2)")
    details = {"race": "Halfling", "career": "Sergeant", "armour": "Leather jack", "trappings": "yes"}
    details |= {"notes": "Skill Gossip: trained → 10", "portrait": "https://example.com/kurt.png"}
    for what, value in details.items():
        await anna("/char edit", what=what, value=value)
    await anna("/char edit what:notes value:Owes money in Bögenhafen")
    await anna("/char skill Goose Herding stat:fel level:10")
    await anna("/char skill Goose Herding stat:ag level:20")
    await anna("/char skill Talent in Art stat:int")
    await anna("/char skill Swim")
    await anna("/char skill Swim level:10")
    await anna("/char skill Swim remove:true")
    for talent in ("Luck", "Born in a Barn"):
        await anna("/char talent", name=talent)
        await anna("/char talent", name=talent, remove=True)
    await gm("/npc add Troll WS 45 BS 30 S 51 T 44 Ag 22 Int 18 WP 27 Fel 10 W 300 Dodge Blow")
    await gm("/char edit what:AP Body value:2 as:Troll")
    await gm("/char defence order:take as:Troll")
    await gm("/npc add Watchman WS 31 S 31 T 31 Ag 30 Int 30 WP 30 Mag 1 W 11 Perception Dodge Blow")
    await gm("/npc add Goblin WS 25 S 30 T 30 Ag 25 W 4")
    await gm("/npc add Unseen Spy Ag 50 Int 40")

    # A sheet that loses things while two calls wait for it.
    more = {"skill_characteristics": {"Trade (Juggler)": "Ag"}, "notes": "Nervous", "race": "Human"}
    await gm.brings(wfrp("Clerk", {"Trade (Juggler)": 0}, more=more), "/npc import")
    calls = []
    for skill in ("Fellowship", "Trade (Juggler)"):
        await gm("/gm call who:Clerk", skill=skill)
        calls.append(latest(gm))
    await gm.brings(wfrp("Clerk", {"Trade (Juggler)": 0}) | {"profile": {"WS": 20, "Ag": 30}}, "/npc import")
    for call in calls:
        await gm.tap(call, "GM: roll the rest")
    await gm.brings(wfrp("Ulrike"), "/npc import")
    await gm("/char give player:@ben name:Ulrike")
    await play.ben("/char give player:@anna name:Ulrike")


async def wfrp_tests(play):
    gm, anna, ben, cora = play.gm, play.anna, play.ben, play.cora
    for _ in range(11):
        await cora("/test gossip note:a rumour")
    await anna("/test charm diff:challenging mod:5 talent:etiquette", 5)
    await anna("/test haggle diff:-13 note:The GM set Hard −20: no, he did not", 100)
    await anna("/test talent in art note:Corrected by the GM.", 20)
    await anna("/test goose herding stat:int note:Parry", 20)
    await anna("/test weapon skill note:Ulric's Fury", 20)
    await anna("/test gossip rolled:17")
    await anna("/test fear", 10)
    await cora("/test fear")
    await cora("/test terror", 10)
    await gm("/test perception as:Watchman mod:-10", 40)
    await gm("/test gossip as:Kurt diff:automatic")
    for step in ("very easy", "routine", "average", "very hard"):
        await ben("/test perception", diff=step)
    await anna.tap(await anna("/test goose herding note:honking loudly", 90), "Fortune", 11)
    await correct(gm, await ben("/test perception mod:5", 60), diff="easy", mod="10", reason="a lamp: a bright one")
    await correct(gm, await ben("/test silent move talent:alley cat", 60), diff="-5")
    await gm("/gm difficulty hard", reason="sleet: it is everywhere")
    await anna("/test gossip diff:easy", 20)
    await gm("/gm difficulty -15 lasts:next who:Kurt skill:gossip")
    await anna("/test gossip diff:-7", 20)
    await gm("/gm difficulty automatic lasts:next")
    await anna("/test gossip")
    await gm("/gm difficulty easy who:Watchman")
    await gm("/gm difficulty none who:Watchman")
    await gm("/gm difficulty none")
    await gm("/campaign settings automatic_results:true")
    await ben("/test perception mod:90", 98)
    await gm("/campaign settings automatic_results:false")
    await anna("/test heal")
    await anna.tap(await anna("/test pick lock"), "Ask the GM")
    await gm.tap(latest(gm), "GM: allow untrained", 9)
    await anna("/roll 2d10+3 note:purse", 4, 5)
    await anna("/roll 2x 4d6kh3")
    await anna("/roll (d10!+d6r1)*2-d4/2", 10, 3, 1, 4, 3)
    await anna("/log note I hid the amulet")
    await anna("/log note Did not roll. secret:true")
    await gm("/log note The baron is a mutant secret:true")
    await gm("/gm xp 50 reason:the bridge")
    await gm("/gm xp 5 who:Watchman")
    await cora("/char adjust what:wounds amount:-3 note:Burnt to survive")
    await ben("/heal who:Rurik", 5, 2)

    await gm.tap(await gm("/gm call perception who:Kurt, Hilda visibility:blind", 77, 12), "Reveal")
    await anna("/roll d100 secret:true note:revealed later", 42)
    await gm.tap(await gm.pick(await gm("/gm secrets"), "Kurt rolled"), "Reveal")
    call = await gm("/gm call heal note:the ford")
    await gm.tap(call, "GM: allow untrained")
    await correct(gm, call, seat=["0"], diff="easy", reason="bandages")
    await ben.tap(call, "Roll", 10)
    await gm.tap(call, "GM: close")
    await gm.tap(await gm("/gm call 40 who:Kurt, Rurik"), "GM: roll the rest")
    await gm.tap(await gm("/gm call read/write who:Kurt"), "GM: allow untrained")
    await gm.tap(latest(gm), "GM: close")
    call = await gm("/gm call swim who:Kurt successes:2")
    await anna.tap(call, "Roll", 3)
    await anna.tap(call, "Roll", 90)
    await anna.tap(call, "Fortune", 4)
    call = await gm("/gm call terror who:Hilda")
    await ben.tap(call, "Roll", 90)
    await gm.tap(call, "GM: +1")
    await ben.tap(call, "Fortune", 2)
    call = await gm("/gm call gossip who:Hilda")
    await ben.tap(call, "Roll", 90)
    await gm.tap(call, "GM: close")

    async def contest(*faces):
        card = await anna("/oppose haggle against:Hilda note:over a goose")
        await anna.tap(card, "Roll: Kurt")
        return await ben.tap(card, "Roll: Hilda", *faces)

    await ben.tap(await contest(5, 80), "Fortune", 70)
    await gm.tap(await contest(90, 90), "Re-roll", 90, 90, 90, 2)
    card = await gm.tap(await contest(90, 90), "Stalemate")
    await anna.tap(card, "Roll again: Kurt")
    await ben.tap(card, "Roll: Hilda", 5, 90)
    await anna.tap(await cora("/oppose gossip against:Kurt"), "Decline")
    await cora.tap(await cora("/oppose gossip against:Kurt"), "Withdraw")
    for against in ("Toll Keeper 30", "35"):
        await gm("/oppose skill:haggle as:Kurt their_diff:easy", against=against)
        card = latest(gm)
        await anna.tap(card, "Roll: Kurt")
        await gm.tap(card, "Roll:", 5, 80)

    await gm("/gm call swim who:Kurt, Hilda due:2h overdue:skip")
    await gm("/gm call row who:Kurt, Rurik due:1h")
    await play.env.advance_time(3 * HOUR)
    await gm("/session end")
    await gm("/gm advance to:day")
    await gm("/session start")


async def wfrp_fight(play):
    gm, anna, ben, cora, dirk = play.gm, play.anna, play.ben, play.cora, play.dirk
    await gm("/fight start")
    await gm("/fight add Goblin count:2")
    await gm("/fight add Troll")
    await gm("/fight next")
    await anna.tap(await anna("/attack target:Troll action:Charge mod:5", 16, 10, 5, 10, 3), "Attack again", 90)
    await anna("/attack weapon:Unarmed action:All-out situation:Outnumbering 2 to 1, Off hand", 16, 10, 99)
    await anna("/attack weapon:Best Rapier action:Guarded situation:Outnumbering 3 to 1, Target ran", 16, 4)
    await anna("/attack weapon:Runefang action:Swift situation:Called shot", 95)
    await anna("/attack weapon:Runefang", 19, 2)
    await ben("/attack target:Troll weapon:Longbow action:Aimed situation:Target unaware, Long range", 16, 5)
    await ben("/attack weapon:Poor Main Gauche action:After a feint situation:Off hand", 90)
    await ben("/attack weapon:Blunderbuss situation:Into melee", 50, 4)
    await ben("/attack weapon:Pistol", 97)
    await ben("/attack weapon:Repeater Pistol", 100)
    await ben("/attack weapon:Net", 3)
    await ben("/attack target:Kurt weapon:Bow", 90)
    for condition in ("Stunned", "Prone", "Grappled", "Defensive stance", "Afraid", "Fleeing"):
        await gm("/gm condition who:Troll", condition=condition)
    await gm("/gm condition Frenzied who:Rurik")
    await cora("/attack target:Troll situation:Greenskin target", 21, 7, 2)
    await cora("/test strength", 20)
    await gm("/gm condition Helpless who:Goblin 1")
    await cora("/attack target:Goblin 1 weapon:Foil", 9, 6, 6, 40)
    await gm("/gm condition Frenzied who:Rurik remove:true")
    await gm("/gm condition none who:Troll")
    await gm("/gm condition Prone who:Unseen Spy")
    await gm("/gm condition All-out who:Kurt remove:true")
    await gm("/attack target:Kurt as:Goblin 2 weapon:Spear", 4, 5)
    await anna.tap(latest(gm), "Parry", 10)
    await gm("/attack target:Kurt as:Troll weapon:Great Weapon", 5, 3, 2)
    await anna.tap(latest(gm), "Fortune: extra parry", 10)
    await gm("/attack target:Kurt as:Troll weapon:Claws (SB+1)", 9, 1)
    card = await anna.tap(latest(gm), "Dodge", 95)
    await anna.tap(card, "Fortune: reroll", 5)
    await gm("/attack target:Kurt as:Troll", 9, 1)
    await anna.tap(latest(gm), "Fortune: extra dodge", 5)
    await ben("/char defence order:dodge")
    await cora("/char defence order:parry")
    await gm("/attack target:Hilda as:Goblin 2", 3, 5, 5)
    await gm("/char adjust what:wounds amount:=1 as:Rurik")
    await gm("/attack target:Rurik as:Troll", 8, 9, 99, 55)
    await cora.tap(latest(gm), "Burn a Fate Point")
    await ben("/heal who:Rurik", 5)
    await gm.tap(await anna("/attack target:Goblin 2 weapon:Sword", 12, 1), "Take it")
    await gm.tap(await anna("/attack target:Goblin 2", 12, 1), "GM: close")
    await anna("/attack target:Goblin 2", 12, 1)

    await dirk("/cast 8 dice:2 spell:Glowing Light channel:true ingredient:2", 5, 4, 4, 37)
    await dirk("/cast 8 dice:3", 5, 5, 5, 60)
    await dirk("/cast 30", 6, 6, 6, 6, 100)
    await dirk("/cast 8 dice:2 divine:true", 7, 7, 8)
    await dirk("/cast 8 dice:2 dark:true", 9, 2, 6)
    await dirk("/cast 8 dice:1", 1)
    await dirk.tap(latest(dirk), "Roll", 90)
    await dirk("/cast 6 dice:2 spell:Magic Dart target:Troll damage:3", 8, 7, 16, 5)
    await dirk("/cast 6 dice:2 target:Troll damage:3", 8, 7, 44, 5)
    await gm("/cast 4 as:Watchman spell:Sleep", 6)
    await gm("/fight remove Goblin 1")
    await gm("/gm advance to:round")
    await gm("/fight start order:Hilda, A runaway cart, Kurt")
    await gm("/fight end")
    await gm("/gm advance to:scene")


async def wfrp_undos(play):
    gm, anna, ben, cora, dirk = play.gm, play.anna, play.ben, play.cora, play.dirk

    async def undo(times=1):
        for _ in range(times):
            await gm("/gm undo")

    for who, line in (
        (anna, "/test gossip"),
        (anna, "/test 50"),
        (anna, "/test gossip secret:true"),
        (anna, "/roll d6"),
        (dirk, "/cast 5 dice:1"),
        (anna, "/log note Never mind"),
        (gm, "/log note Nor this secret:true"),
        (gm, "/gm difficulty hard"),
        (gm, "/gm advance to:scene"),
        (gm, "/gm condition Prone who:Kurt"),
        (gm, "/npc add Nobody WS 10"),
        (anna, "/char edit what:BS value:31"),
        (anna, "/char give player:@ben name:Ulrike"),
        (anna, "/char adjust what:insanity amount:+2"),
        (gm, "/gm xp 5 who:Kurt"),
        (anna, "/attack target:Troll"),
    ):
        await who(line)
        await undo()
    await anna.tap(await anna.tap(await anna("/char delete name:Ulrike"), "Delete"), "Undo")
    await correct(gm, await ben.tap(await ben("/test perception", 90), "Fortune", 80), mod="10")
    await undo(3)
    call = await gm("/gm call heal who:Kurt")
    await gm.tap(call, "GM: allow untrained")
    await correct(gm, call, mod="-10")
    await gm.tap(call, "GM: close")
    await undo(4)
    card = await cora("/oppose gossip against:Kurt")
    await anna.tap(card, "Decline")
    await undo()
    await cora.tap(card, "Roll: Rurik")
    await anna.tap(card, "Roll: Kurt", 90, 90)
    await gm.tap(card, "Stalemate")
    await undo(3)
    await dirk("/cast 6 dice:2 target:Rurik damage:5", 8, 7, 44, 9, 50)
    await cora.tap(latest(cora), "Burn a Fate Point")
    await undo(2)
    await gm("/fight start order:Kurt, Hilda")
    await gm("/fight next")
    await undo(2)


async def chaos_play(play):
    gm, anna, ben, cora = (person(play, name, "dig") for name in ("gm", "anna", "ben", "cora"))
    await gm("/campaign create name:The Dig system:wfrp2e")
    await anna("/test 45 note:before the game changed", 30)
    await gm("/campaign settings system:chaos extended_talent:3 undecided:stalemate physical_dice:true")
    await gm("/campaign settings physical_dice:false")
    await gm("/session start title:Under the Sand")
    await anna("/test 6", 4)
    await anna.brings(JOE)
    await ben.brings(MARA)
    await gm.tap(await gm("/char import", file=file([TAM, chaos("Spare", {"Stealth": 1}, Agility=4)])), "Save")
    grabs = await cora.pick(latest(gm), "Tam")
    await gm("/npc add Guard Agility 6 Perception 5 Stealth 4 Tracking 3")
    await gm("/npc add Jackal Agility 9 Stealth 5")
    diggers = [chaos(f"Digger {letter}", {}, {}, Strength=5) for letter in "ABCDEFGHIJKLMNOPQRSTUVW"]
    await gm.brings(diggers, "/npc import")
    await cora("/char skill Driving level:12 limit_break:true")
    await cora("/char skill Medicine level:4")
    await cora("/char talent Trucks skill:Driving")
    await cora("/char talent Trucks skill:Driving rank:extended")
    await cora("/char talent Stitches in Time skill:Medicine rank:extended")
    await cora("/char talent Stitches in Time remove:true")
    await cora("/char talent Splints skill:Medicine")
    await cora("/char skill Medicine remove:true")
    await cora("/char edit what:Ki Bonus value:1")
    await cora("/char edit what:Resist Poison value:25")
    await anna("/char skill Talent in Art level:5")
    await anna("/char talent Clay skill:Talent in Art")

    await anna("/test ancient languages stat:intelligence talent:cuneiform ki:1 diff:-3", 4)
    await anna("/test Talent in Art stat:agility talent:Painting in Oils ki:0 mod:1", 4)
    await anna("/test Dancing with Wolves with:Stealth stat:agility ki:0", 9)
    await anna("/test Ancient Languages with:Dancing with Wolves stat:agility ki:0", 2)
    await anna("/test intelligence ki:2", 6)
    await anna("/test strength")
    await anna("/test resist stun ki:1", 1)
    await anna("/test resist stun ki:0", 100)
    for diff in ("ordinary", "demanding", "professional", "masterly", "-20"):
        await ben("/test stealth stat:agility ki:0", diff=diff)
    await gm("/test stealth as:Mara stat:agility diff:trivial")
    await ben("/test cooking stat:perception")
    card = await ben("/test driving stat:agility ki:0")
    await gm.tap(card, "GM: allow untrained", 3)
    await gm("/oppose skill:stealth as:Mara against:Guard their_skill:stealth stat:agility")
    card = latest(gm)
    await ben.tap(card, "Roll: Mara with 1 Ki")
    await gm.tap(card, "Roll: Guard", 2, 9)
    card = await gm("/oppose skill:stealth as:Joe against:Tam their_skill:stealth stat:agility")
    await anna.tap(card, "Roll: Joe")
    await cora.tap(card, "Roll: Tam", 10, 10)

    await gm("/gm condition Distracted who:Joe, Mara, Guard")
    await gm("/gm condition Awkward who:Joe")
    await gm("/gm condition Threatened who:Mara")
    await anna("/test stealth stat:agility ki:0", 90)
    await ben("/test stealth stat:agility ki:0", 5, 3)
    await cora("/test resist primal nature ki:0", 95)
    await gm("/gm call stealth who:Joe, Mara, Tam, Guard stat:agility")
    await gm.tap(latest(gm), "GM: roll the rest")
    await gm("/gm advance to:round")
    await gm("/gm condition Interrupted who:Mara")
    await ben.tap(latest(gm), "Roll", 5)
    await gm("/gm advance to:scene")
    await gm("/gm condition Primal Nature who:Tam")
    await gm("/gm undo")
    await anna("/test Dancing with Wolves with:Stealth stat:agility ki:1", 2)
    await gm("/gm undo")
    await gm("/fight start order:Mara, Joe")
    await gm("/fight add Jackal count:2")
    await gm("/fight end")
    await gm("/gm advance to:day")
    await ben.brings(chaos("Yusuf", {"Haggling": 4}, Charisma=7))
    await ben("/char use Mara")
    await ben("/char give player:@cora name:Yusuf")
    return grabs


async def erasure(play):
    """Erik is a player and a GM in one campaign and a player in the other. Then he leaves."""
    gm, anna, erik = play.gm, play.anna, play.erik
    more = {"skill_characteristics": {"Eel Tickling": "Ag"}, "weapons": ["Widowmaker (SB+1, Defensive)"]}
    await erik("/test 30 note:warming up", 20)
    await erik.brings(wfrp("Egon", {"Eel Tickling": 0}, more=more))
    await erik("/char edit what:notes value:Wanted in Altdorf")
    await erik.tap(await erik("/test eel tickling note:in the millpond", 90), "Fortune", 5)
    await erik("/test heal")
    await erik("/test gossip secret:true", 30)
    await erik("/roll 2d6 note:his purse")
    await erik("/log note I buried the ring")
    await erik("/attack target:Troll", 12, 4)
    await erik.tap(await anna("/attack target:Egon weapon:Sword", 12, 4), "Parry", 5)
    await erik("/test eel tickling", 50)
    await gm("/gm undo")
    await anna("/log note Egon owes me a crown, says erik")
    await gm("/char edit what:notes value:Hunts Egon as:Watchman")
    await gm("/campaign gm who:@erik")
    await erik("/gm difficulty challenging lasts:next reason:thick fog")
    await correct(erik, await anna("/test perception", 30), diff="easy", reason="a lantern")
    await gm("/gm call swim who:Egon, Rurik note:Egon goes first")
    await anna("/oppose gossip against:Egon")
    digging = person(play, "erik", "dig")
    await digging.brings(chaos("Edda", {"Bone Reading": {"level": 5, "talents": {"Knuckles": "basic"}}}, Wisdom=8))
    await digging("/test bone reading with:bone reading stat:wisdom talent:knuckles ki:0", 3)
    await digging("/test bone reading stat:wisdom")
    await erase(erik)


async def left_open(play, grabs):
    """Gives the taps to try, each as a name, a person, a message, a label and perhaps dice or a form."""
    gm, anna, ben, cora, dirk = play.gm, play.anna, play.ben, play.cora, play.dirk
    taps = []

    def keep(name, who, shown, label, *dice, form=None):
        taps.append((name, who, shown, label, dice, form))

    await gm("/campaign settings automatic_results:true")
    await gm("/gm difficulty forbidden skill:torture lasts:cleared reason:not at this table")
    await gm("/gm difficulty easy skill:haggle who:Kurt lasts:cleared reason:market day")
    await gm("/gm difficulty hard skill:ride lasts:next")
    await gm("/gm difficulty routine skill:scale sheer surface")
    card = await dirk("/char import", file=file(UNTIDY_BLOCK, "greta.txt"))
    keep("save a preview with warnings", dirk, card, "Save")
    keep("cancel a preview", dirk, card, "Cancel")
    keep("save NPC rows", gm, await gm("/npc import", file=file(UNTIDY_ROWS, "rows.csv")), "Save")
    await gm("/npc import", file=file(wfrp("Babbler", {f"Xq{a}{b}": 0 for a in "abcdefgh" for b in "stuvwxyz"})))
    await gm("/npc import", file=file(wfrp("Oddity", more={"shoes": 2}, Luck=3)))
    keep("save a rolled character", ben, await ben("/char create race:Halfling name:Pip"), "Save")
    await ben("/char create race:Elf name:Lirael")
    text = "Hilda Braun\nWS 36 BS 30 S 34 T 36 Ag 41 Int 28 WP 30 Fel 33 W 12\nSkills: Heal +10"
    keep("save an edited sheet", ben, await ben.submit(await ben("/char edit"), {"text": text}), "Save")
    card = await ben.submit(await ben("/char edit"), {"text": "Hilda\nWS 10/13"})
    keep("reopen an unread form", ben, card, "Fix it")
    keep("send an unread form again", ben, card, "Fix it", form={"text": text})
    await anna.submit(await anna("/char import"), {"text": "unreadable scribbles"})
    card = await cora("/char import", file=file(RURIK | {"name": "Rurik's Twin"}))
    keep("turn a preview", cora, card, "Next")
    keep("turn a sheet", cora, await cora("/char show"), "Next")
    card = await cora("/log show character:Rurik skill:gossip session:1 kind:test text:rumour")
    keep("turn a search", cora, card, "Older")
    keep("turn the log", anna, await anna("/log show"), "Older")
    keep("confirm a deletion", gm, await gm("/npc delete Clerk"), "Delete")

    tracker = await gm("/fight start", 9, 5, 1, 2)
    await gm("/fight add Watchman count:2", 1, 2)
    await gm("/fight add Troll", 1)
    await gm("/gm advance to:round")
    keep("attack again", anna, await anna("/attack target:Watchman 1 action:Guarded", 90), "Attack again", 12, 4)
    turn = await gm("/fight next")
    keep("next turn, from the tracker", gm, tracker, "Next")
    keep("attack from the turn card", anna, turn, "Watchman 2", 12, 4)
    await gm("/gm call terror who:Kurt, Hilda visibility:blind", 95, 3)
    await gm.tap(blind := gm.sees()[-1], "GM: +1")
    keep("reveal a blind call", gm, blind, "Reveal")
    keep("give Insanity", gm, await gm("/gm call terror who:Hilda visibility:blind", 95), "GM: +1")
    await anna.tap(await anna("/test gossip secret:true note:about the baron", 90), "Fortune", 20)
    await anna("/char adjust what:fortune amount:-1")
    await anna("/roll d20 secret:true", 13)
    secrets = await gm("/gm secrets")
    keep("view secret dice", gm, secrets, "Kurt rolled")
    keep("reveal secret dice", gm, await gm.pick(secrets, "Kurt rolled"), "Reveal")
    keep("ask the GM", anna, await anna("/test hypnotism"), "Ask the GM")
    await cora.tap(await cora("/test pick lock"), "Ask the GM")
    keep("allow the untrained", gm, latest(gm), "GM: allow untrained", 7)
    card = await gm("/gm call perception diff:challenging due:30 days note:the far bank")
    await anna.tap(card, "Roll", 10)
    keep("answer a call", ben, card, "Roll", 33)
    keep("claim a talent", ben, card, "Acute Hearing")
    keep("roll the rest", gm, card, "GM: roll the rest")
    keep("close a call", gm, card, "GM: close")
    keep("correct a waiting seat", gm, card, "GM: correct", form={"seat": ["1"], "diff": "easy", "reason": "dawn"})
    card = await gm("/gm call scale sheer surface who:Kurt, Hilda successes:4")
    await gm.tap(card, "GM: roll the rest", 5, 90)
    await anna.tap(card, "Roll", 6)
    keep("answer an extended call", ben, card, "Roll", 8)
    await ben.pick(await gm("/gm call silent move who:Hilda"), "Alley Cat")
    await gm("/gm call search who:Kurt, Hilda visibility:hidden diff:-13")
    await anna.tap(card := latest(gm), "Roll", 6)
    keep("answer a hidden call", ben, card, "Roll", 8)
    keep("view a hidden call", gm, card, "GM: view")
    card = await anna("/oppose haggle against:Hilda")
    await anna.tap(card, "Roll: Kurt")
    keep("finish a contest", ben, card, "Roll: Hilda", 20, 7)
    keep("decline a contest", ben, card, "Decline")
    card = await cora("/oppose gossip against:Kurt")
    await cora.tap(card, "Roll: Rurik")
    await anna.tap(card, "Roll: Kurt", 90, 90)
    keep("rule a stalemate", gm, card, "Stalemate")
    keep("rule a re-roll", gm, card, "Re-roll", 5, 90)
    keep("Fortune in a contest", anna, card, "Fortune", 5)
    await gm("/attack target:Kurt as:Watchman 1", 5, 6)
    keep("parry", anna, card := latest(gm), "Parry", 10)
    keep("fail to dodge", anna, card, "Dodge", 90)
    keep("take a blow", anna, card, "Take it")
    await gm("/char adjust what:wounds amount:=1 as:Magda")
    await gm("/attack target:Magda as:Troll", 8, 9)
    await dirk.tap(card := latest(gm), "Take it", 55)
    keep("burn Fate", dirk, card, "Burn a Fate Point")
    keep("Fortune on a heal", ben, await ben("/heal who:Rurik", 90), "Fortune", 5)
    card = await dirk("/test charm diff:challenging mod:5", 80)
    keep("Fortune on a test with no stored request", dirk, card, "Fortune", 4)
    keep("open a correction", gm, card, "GM: correct")
    keep("correct a test with no stored request", gm, card, "GM: correct", form={"diff": "very easy", "mod": "0"})
    await anna("/char skill Haggle level:10")
    await gm("/gm xp 25 who:Kurt, Hilda")
    keep("undo a deletion", anna, await anna.tap(await anna("/char delete name:Ulrike"), "Delete"), "Undo")
    keep("post a card again", gm, await gm("/gm pending"), "Perception call")

    gm, anna, ben, cora, dirk = (person(play, name, "dig") for name in ("gm", "anna", "ben", "cora", "dirk"))
    keep("take a free character", dirk, grabs, "Spare")
    keep("save a Chaos preview", dirk, await dirk("/char import", file=file(UNTIDY_CHAOS, "ines.txt")), "Save")
    await gm("/npc add Scarab Speed 4")
    for _ in range(PENDING_PER_PAGE - 1):
        await gm("/gm call agility who:Spare")
    await anna.pick(await anna("/test Talent in Art stat:intelligence"), "Painting in Oils")
    keep("turn the NPC list", gm, await gm("/npc list"), "Next")
    keep("delete a campaign", gm, await gm("/campaign delete"), "Delete")
    card = await ben("/test acrobatics stat:agility")
    await gm("/gm difficulty tricky skill:acrobatics reason:loose sand")
    await ben.tap(card, "Roll")
    keep("roll after the target changed", ben, card, "Roll", 4)
    card = await anna("/test ancient languages")
    keep("pick a stat", anna, card, "Intelligence")
    keep("pick a Chaos talent", anna, card, "Cuneiform")
    card = await anna("/test Dancing with Wolves with:Talent in Art stat:agility")
    keep("roll a combined test with Ki", anna, card, "Roll with 2 Ki", 6)
    await gm("/gm call stealth who:Joe, Mara")
    keep("pick a stat for a call", gm, latest(gm), "Agility")
    card = await gm("/oppose skill:stealth as:Joe against:Mara their_skill:stealth stat:agility")
    await anna.tap(card, "Roll: Joe with 1 Ki")
    keep("finish a contest with Ki committed", ben, card, "Roll: Mara", 2, 9)
    await cora("/test resist primal nature ki:1 secret:true", 95)
    await cora("/char skill Driving level:13")
    await ben("/char adjust what:ki amount:-2")
    await gm("/fight start order:Tam, A sandstorm")
    await gm("/fight add Jackal count:2")
    keep("next turn in Chaos", gm, await gm("/fight next"), "Next")
    keep("turn the pending list", gm, await gm("/gm pending"), "Next")
    return [as_posted(*each) for each in taps]


def as_posted(name, who, shown, label, dice, form):
    found = [(each["label"], each["custom_id"], []) for each in shown.controls if "label" in each]
    found += [
        (option["label"], each["custom_id"], [option["value"]])
        for each in shown.controls
        for option in each.get("options", ())
    ]
    matching = [each for each in found if each[0] == label] or [each for each in found if each[0].startswith(label)]
    assert matching, f"{label!r} is not on {shown}"
    label, custom_id, values = matching[0]
    return {
        "name": name,
        "label": label,
        "custom_id": custom_id,
        "values": values,
        "form": form,
        "who": who.actor.user.name,
        "channel": who.channel.name,
        "private": shown.private,
        "dice": list(dice),
    }


async def played(path):
    ticks, facts, save_fact = itertools.count(1), {}, Store.save_fact

    async def noting(store, name, value):
        facts[name] = value
        await save_fact(store, name, value)

    async with Scene(path) as play:
        clock = SimpleNamespace(time_ns=lambda: int(play.env.now().timestamp()) * 10**9 + next(ticks) * 1009)
        with patch("bot.table.acts.time", clock), patch.object(Store, "save_fact", noting):
            gone = await side_tables(play)
            for part in (wfrp_sheets, wfrp_tests, wfrp_fight, wfrp_undos):
                await part(play)
            grabs = await chaos_play(play)
            await erasure(play)
            await play.env.advance_time(HOUR)
            taps = await left_open(play, grabs)
            archives = {
                name: await attached(await person(play, "gm", CAMPAIGNS[name])("/campaign export"))
                for name in ("wfrp2e", "chaos")
            }
        known = {"ids": ids(play) | {"departed_server": gone}, "elapsed": int(play.env.backend.clock.elapsed) + 60}
    return known | {"passing_facts": facts, "taps": taps}, archives


def ids(play):
    return {
        "server": play.guild.id,
        "role": play.role.id,
        "channels": {name: each.id for name, each in play.guild.channels.items()},
        "users": {name: each.id for name, each in play.people.items()},
    }


# What the released bot shows


def query(path, sql, *values):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        return database.execute(sql, values).fetchall()


def drawn(card):
    parts = [card.author, card.title, card.text, *(f"{name}\n{value}" for name, value in card.fields), card.footer]
    controls = [control for row in card.rows for control in row]
    return {
        "text": plain("\n".join(filter(None, parts))),
        "buttons": [each["label"] for each in controls if "label" in each],
        "menus": [[option["label"] for option in each["options"]] for each in controls if "options" in each],
    }


async def table_of(gm):
    return (await gm.play.bot.tables.visit(Caller(gm.id, "gm", gm.play.guild.id, (gm.channel.id,), 0))).table


async def sheets(gm):
    return {
        each.name: {
            "show": (await gm("/char show", name=each.name)).text,
            "export": json.loads(await attached(await gm("/char export", name=each.name))),
        }
        for each in (await table_of(gm)).all(Character).values()
    }


async def campaign(play, channel):
    gm = person(play, "gm", channel)
    table, cards = await table_of(gm), []
    stored = "SELECT kind, data FROM records WHERE campaign = ? AND kind IN ('request', 'fight') ORDER BY id"
    for kind, data in query(OUT / "1.db", stored, table.id):
        record = rows.read_record(data)
        public = drawn(showing.public_card(table, record))
        private = drawn(request_cards.draw(table, record, gm=True)) if isinstance(record, Request) else public
        cards.append({"id": record.id, "kind": getattr(record, "form", kind), "public": public, "gm": private})
    return {
        "id": table.id,
        "channel": channel,
        "show": (await gm("/campaign show")).text,
        "pending": seen(await gm("/gm pending")),
        "secrets": seen(await gm("/gm secrets")),
        "log": {name: await person(play, name, channel).export() for name in ("gm", "anna")},
        "characters": await sheets(gm),
        "cards": cards,
    }


async def observe(known, folder):
    copies = itertools.count()

    def fresh():
        return Scene(shutil.copy(OUT / "1.db", folder / f"copy{next(copies)}.db"), known["elapsed"])

    async with fresh() as play:
        assert ids(play).items() <= known["ids"].items()
        known["campaigns"] = {name: await campaign(play, channel) for name, channel in CAMPAIGNS.items()}
    for tap in known["taps"]:
        async with fresh() as play:
            tap |= await replay(play, tap)
            assert not play.dice.faces, f"dice were left over by {tap}"
            tap["dice"] = play.dice.shown
    known["undos"] = {}
    for name in ("wfrp2e", "chaos"):
        async with fresh() as play:
            gm = person(play, "gm", CAMPAIGNS[name])
            answers = [(await gm("/gm undo")).text for _ in range(10)]
            known["undos"][name] = {"answers": answers, "characters": await sheets(gm)}


# What the database covers


def stored_values(path):
    for sql, read in (
        ("SELECT data FROM servers", rows.read_server),
        ("SELECT data FROM records", rows.read_record),
        ("SELECT changes FROM actions WHERE changes IS NOT NULL", rows.read_changes),
        ("SELECT content FROM entries", msgspec.json.Decoder(Content).decode),
    ):
        yield from (read(text) for (text,) in query(path, sql))


def structs_in(value):
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from structs_in(each)


def types_in(type_):
    """A type and all that it is made of, short of the fields of a struct."""
    yield type_
    parts = [*getattr(type_, "types", ()), *getattr(type_, "item_types", ())]
    for part in filter(None, [*parts, getattr(type_, "item_type", None), getattr(type_, "value_type", None)]):
        yield from types_in(part)


def gaps(known):
    path, found = OUT / "1.db", defaultdict(list)
    for struct in structs_in(tuple(stored_values(path))):
        found[type(struct)].append(struct)
    pending, walked = list(inspect.multi_type_info([Server, AnyRecord, Change, Content])), {}
    while pending:
        for each in types_in(pending.pop()):
            if isinstance(each, inspect.StructType) and each.cls not in walked:
                walked[each.cls] = each.fields
                pending += [field.type for field in each.fields]
    print(f"Walked {sum(map(len, walked.values()))} fields of {len(walked)} structs.")
    for cls, fields in walked.items():
        for field in fields:
            values = [getattr(each, field.name) for each in found[cls]]
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            if not any(value if field.required else value != default for value in values):
                yield f"{cls.__name__}.{field.name}"
            for literal in (each for each in types_in(field.type) if isinstance(each, inspect.LiteralType)):
                yield from (f"{cls.__name__}.{field.name} = {each!r}" for each in literal.values if each not in values)
    events = {
        key for each in found[Event] for key in (f"{each.kind} {each.subject}", each.kind + " with" * bool(each.about))
    }
    events |= {each.kind for each in found[Event] if f"{each.kind} with" not in wording._EVENTS}
    yield from (f"event {key}" for key in sorted({*wording._EVENTS, *get_args(EventKind)} - events))
    yield from (f"undo of {noun}" for noun in wording._NOUNS.values() if f"undo {noun}" not in events)
    conditions = ["undone", "revealed", "confidant", "opponent", *(f"audience = {each:d}" for each in Audience)]
    yield from (f"entries: {each}" for each in conditions if not query(path, f"SELECT 1 FROM entries WHERE {each}"))
    tapped = {Tap.read(each["custom_id"]).verb for each in known["taps"]}
    sent = {Verb.CORRECT: Verb.CORRECTED, Verb.RETYPE: Verb.TYPED}
    tapped |= {sent[Tap.read(each["custom_id"]).verb] for each in known["taps"] if each["form"]}
    yield from (f"verb {each}" for each in Verb if each not in tapped)


def laid_out(value, depth=0):
    """JSON with a line for each log entry, card, character and tap."""
    flat = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if not isinstance(value, dict | list) or len(flat) < 120:
        return flat
    if isinstance(value, list):
        lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in value)
        return "[\n" + ",\n".join(lines) + "\n]"
    if depth > 3:
        return flat
    lines = (f"{json.dumps(key, ensure_ascii=False)}:{laid_out(each, depth + 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def main():
    leave = Reply.__aexit__

    async def watching(reply, kind, error, traceback):
        if error:
            REFUSALS.append(f"{reply.interaction.data}: {error!r}")
        return await leave(reply, kind, error, traceback)

    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory() as name, patch.object(Reply, "__aexit__", watching):
        folder = Path(name)
        try:
            known, archives = asyncio.run(played(folder / "played.db"))
            with closing(sqlite3.connect(folder / "played.db")) as database:
                # With the usual 4 kB pages, much of the file would be the unused ends of overflow pages.
                database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM;")
                database.executescript("PRAGMA journal_mode = WAL; PRAGMA wal_checkpoint(TRUNCATE);")
            shutil.copy(folder / "played.db", OUT / "1.db")
            asyncio.run(observe(known, folder))
        finally:
            print(*REFUSALS, sep="\n", end="\n" * bool(REFUSALS))
    assert not REFUSALS
    for name, data in archives.items():
        (OUT / f"1-{name}.jsonl.gz").write_bytes(data)
    known["rows"] = {name: query(OUT / "1.db", f"SELECT count(*) FROM {name}")[0][0] for name in metadata.tables}
    known["records"] = dict(query(OUT / "1.db", "SELECT kind, count(*) FROM records GROUP BY kind"))
    order = ("ids", "elapsed", "rows", "records", "passing_facts", "campaigns", "taps", "undos")
    (OUT / "1.json").write_text(laid_out({key: known[key] for key in order}) + "\n", encoding="utf-8")
    print("Not covered:", *list(gaps(known)), sep="\n  ")


if __name__ == "__main__":
    main()
