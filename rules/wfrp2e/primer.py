"""What /help teaches only in WFRP."""

from rules.language import Message
from rules.parts import Primer

PRIMER = Primer(
    hero="Kurt",
    friend="Hilda",
    foe="Mutant",
    lessons={
        "play": (Message("After a failure, tap **Fortune** for a second die."),),
        "rolls": (
            Message("`/oppose sneak against:Watchman` starts an opposed test."),
            Message("`/test gossip secret:true` shows the result only to you and the GMs."),
            Message("`/test agility mod:10` rolls a characteristic, with a modifier."),
        ),
        "fight": (
            Message("When the turn card pings you, tap **Attack** or pick from its menus."),
            Message("`/attack target:Watchman action:charge` does the same, in or out of a fight."),
            Message("When you are hit, tap **Parry**, **Dodge** or **Take it**."),
            Message("`/char defence order:parry` answers for you, so that nobody waits."),
            Message("`/heal who:Kurt` tests Heal, and gives Wounds back."),
        ),
        "spells": (
            Message("`/cast spell:Sleep` casts one of your spells. A lore among your talents gives all of its spells."),
            Message(
                "`/cast spell:Fire Ball target:Watchman, Mutant` sends a magic missile at each, and rolls its damage."
            ),
            Message(
                "`/cast spell:Sleep dice:1 channel:true ingredient:1` risks fewer dice, with Channelling and an "
                "ingredient."
            ),
            Message("`/char edit what:spells value:+Spark (6, damage 3)` adds a missile of your own."),
            Message("In a fight, pick from **Cast…** on the turn card."),
        ),
        "sheet": (
            Message(
                "`/char advance` spends XP from menus of what your career allows, and leads on to the next career."
            ),
            Message("`/char adjust what:wounds amount:-3` changes Wounds, or any other pool."),
            Message("`/char skill Haggle level:10` and `/char talent Dealmaker` add to the sheet without XP."),
            Message("`/char edit what:WS value:40` changes one number."),
        ),
        "things": (
            Message("`/char adjust what:money amount:-1gc 5s` pays, and makes change. With a plus, you are paid."),
            Message(
                "`/char item Helmet` gains one. `/char equip Helmet` puts it on, and its armour points then come off "
                "each hit there."
            ),
        ),
        "characters": (Message("`/char create race:dwarf name:Borri` rolls a new character, career and all."),),
        "calls": (
            Message("`/gm difficulty hard reason:Rain` binds every test here, for the scene."),
            Message("`/gm call fear who:Kurt, Hilda` tests the nerve of those two."),
        ),
        "npcs": (
            Message(
                "`/npc add Troll WS 37 S 51 T 47 Ag 22 W 30 AP 1, Club` adds one in a line, with armour and a weapon."
            ),
            Message("`/npc create race:human name:Otto career:Knight` rolls one."),
            Message(
                "`/test perception as:Watchman` and `/attack target:Kurt as:Troll` act as an NPC. Players do not see "
                "its numbers."
            ),
        ),
        "turns": (Message("`/fight start` rolls the party's initiative."),),
        "harm": (
            Message("`/gm condition Bleeding who:Kurt lasts:3 rounds mod:-10` sets any condition."),
            Message("`/gm damage 1d10 who:Kurt armour:false` deals a fall or a fire, which armour does not stop."),
        ),
        "tables": (
            Message("`/table add Critical Head` takes your own words for those criticals, which cards then show."),
        ),
    },
)
