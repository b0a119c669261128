"""The book's tables that a GM may give the text of. Their keys are stored."""

from rules.combat import Lookup
from rules.language import known

LOOKUPS = {
    "head critical": Lookup(known("Critical Head"), 10, ("Head Criticals",)),
    "arm critical": Lookup(known("Critical Arm"), 10, ("Critical Arms", "Arm Criticals")),
    "body critical": Lookup(known("Critical Body"), 10, ("Body Criticals",)),
    "leg critical": Lookup(known("Critical Leg"), 10, ("Critical Legs", "Leg Criticals")),
    "minor curse": Lookup(known("Minor Curse"), 100, ("Tzeentch's Curse, minor", "Minor Chaos Manifestation")),
    "major curse": Lookup(known("Major Curse"), 100, ("Tzeentch's Curse, major", "Major Chaos Manifestation")),
    "catastrophic curse": Lookup(
        known("Catastrophic Curse"), 100, ("Tzeentch's Curse, catastrophic", "Catastrophic Chaos Manifestation")
    ),
    "wrath": Lookup(known("Wrath of the Gods"), 100, ("Wrath", "The Wrath of the Gods")),
}
