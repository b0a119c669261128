"""The characters of the rulebooks' examples, filled out."""

PROFILE = {"WS": 35, "BS": 30, "S": 34, "T": 36, "Ag": 31, "Int": 28, "WP": 30, "Fel": 33}
PROFILE |= {"A": 1, "W": 12, "M": 4, "Mag": 0, "IP": 0, "FP": 2}


def wfrp(name, skills=None, talents=(), more=None, **profile):
    sheet = {"format": 1, "system": "wfrp2e", "name": name, "profile": PROFILE | profile}
    return sheet | {"skills": skills or {}, "talents": list(talents), **(more or {})}


def chaos(name, skills, resists=None, **stats):
    skills = {name: skill if isinstance(skill, dict) else {"level": skill} for name, skill in skills.items()}
    resists = {"Concentration Loss": 40, "Primal Nature": 30} if resists is None else resists
    return {
        "format": 1,
        "system": "chaos",
        "name": name,
        "stats": stats,
        "skills": skills,
        "resists": resists,
    }


KURT = wfrp("Kurt", {"Gossip": 0, "Dodge Blow": 10, "Speak Language (Reikspiel)": 0})
HILDA = wfrp("Hilda", {"Follow Trail": 0, "Silent Move": 0, "Perception": 10}, ["Alley Cat"], Ag=41, Int=33)
RURIK = wfrp("Rurik", {"Gossip": 0}, Fel=32, FP=0)
JOE = chaos(
    "Joe",
    {"Ancient Languages": {"level": 6, "talents": {"Cuneiform": "basic"}}, "Stealth": 3},
    Intelligence=8,
    Fortitude=5,
    Agility=4,
)
MARA = chaos(
    "Mara",
    {"Stealth": 6, "Acrobatics": 5, "Tracking": 4},
    Agility=16,
    Fortitude=3,
    Intelligence=5,
    Perception=8,
)


async def seat_the_wfrp_party(play):
    await play.gm("/campaign create name:Old World system:wfrp2e")
    for player, sheet in ((play.anna, KURT), (play.ben, HILDA), (play.cora, RURIK)):
        await player.brings(sheet)
