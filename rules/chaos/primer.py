"""What /help teaches only in Chaos Fantasy."""

from rules.language import Message
from rules.parts import Primer

PRIMER = Primer(
    hero="Joe",
    friend="Mara",
    foe="Gangster",
    target=6,
    award=6,
    lessons={
        "play": (Message("Spend Ki with the buttons, before the die."),),
        "rolls": (
            Message("`/oppose stealth against:Guard their_skill:tracking` starts an opposed test."),
            Message("`/test archaeology secret:true` shows the result only to you and the GMs."),
            Message("`/test stealth with:archaeology` combines two skills."),
        ),
        "resists": (
            Message("`/test archaeology` shows the target first. Pick a stat, then roll with or without Ki."),
            Message("`/test archaeology stat:intelligence ki:1` rolls at once."),
            Message(
                "While you are Distracted, Threatened or Fighting, Resist Concentration Loss is rolled before a "
                "skill. Its result holds for the round, and a failure blocks your skills."
            ),
            Message("`/test resist concentration loss ki:1` rolls it beforehand, with Ki."),
            Message("`/test strength` is a stat check, for the GM to judge."),
        ),
        "fight": (
            Message("When the turn card pings you, pick a skill from its menu, then a stat. The Resist comes first."),
            Message("An attack or a defence is no skill roll: `/roll d20+3` makes one, for the GM to judge."),
            Message("`/char adjust what:hitpoints amount:-3` takes a hit."),
        ),
        "sheet": (
            Message("`/char advance what:Stealth cost:10` spends XP, at the price that you give."),
            Message("`/char adjust what:ki amount:-1` changes Ki, or any other pool."),
            Message(
                "`/char skill Tracking level:2` and `/char talent Revolvers skill:Handgun` add to the sheet without XP."
            ),
            Message("`/char edit what:Agility value:7` changes one number."),
        ),
        "things": (
            Message("`/char adjust what:money amount:-15` pays. With a plus, you are paid."),
            Message(
                "`/char item Helmet` gains one. `/char equip Helmet kind:armour` lists it as worn, and the GM rules "
                "what it stops."
            ),
        ),
        "calls": (
            Message("`/gm difficulty -3 reason:Rain` binds every test here but Resists, for the scene."),
            Message("`/gm call resist stun who:Joe, Mara` asks those two for a Resist."),
        ),
        "npcs": (
            Message("`/npc add Robot: Perception 6 Stamina 8 Concentration Loss 70 Tracking 4` adds one in a line."),
            Message("`/test tracking as:Robot` acts as an NPC. Players do not see its numbers."),
        ),
        "turns": (
            Message(
                "`/fight start order:Joe, Guard, Mara` sets the order. Everyone in it is Fighting, so a Resist comes "
                "before their skills."
            ),
        ),
        "harm": (
            Message(
                "`/gm condition distracted who:Joe` puts a Resist before Joe's skills. A condition of your own works "
                "too, without the Resist."
            ),
            Message("`/gm advance round` ends a lost concentration. In a fight, the turns do that."),
            Message("`/gm damage 1d10 who:Joe` takes Hitpoints off."),
        ),
    },
)
