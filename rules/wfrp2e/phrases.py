"""The words for WFRP's own kinds of term, reasons for not rolling, mishaps and tables. Only their keys are stored."""

from rules.language import Message

PHRASES = {
    # Terms
    "half": Message("{name} {base}, untrained: half"),
    "unfamiliar": Message("{name} {base}, not a {other} specialist: half"),
    "mastery": Message("Mastery"),
    "target stunned": Message("Target: stunned"),
    "target grappled": Message("Target: grappled"),
    "target prone": Message("Target: prone"),
    "target defensive": Message("Target: defensive stance"),
    "target's shield": Message("Target's shield"),
    "best weapon": Message("Best weapon"),
    "poor weapon": Message("Poor weapon"),
    "fast weapon": Message("Fast weapon"),
    "slow weapon": Message("Slow weapon"),
    "defensive weapon": Message("{name}, Defensive"),
    "weapon": Message("Weapon"),
    "spell": Message("Spell"),
    "armour": Message("Armour"),
    "doubled armour": Message("Armour, doubled"),
    "ingredient": Message("Ingredient"),
    # Reasons for not rolling
    "advanced": Message(
        "{name} is an advanced skill and {who} is not trained in it, so it cannot be attempted unless the GM allows it."
    ),
    "no characteristic": Message("{name} has no set characteristic. Name one with stat:, or save it with /char skill."),
    # A blow
    "jams": Message("The weapon jams"),
    "explodes": Message("The weapon explodes"),
    "ulrics fury": Message("Ulric's Fury"),
    "second test passed": Message("Ulric's Fury!"),
    "second test failed": Message("No Ulric's Fury."),
    "dropped die": Message("Impact dropped a {face}"),
    "disorder": Message("{who} gains a disorder: Table 9-1, Insanities, page 201."),
    "no damage": Message("It does no damage, but snares a target who fails an Agility test."),
    "feinted": Message("the feint works"),
    "not feinted": Message("the feint fails"),
    "stunned": Message("stunned"),
    "not stunned": Message("not stunned"),
    "disarmed": Message("disarmed"),
    "not disarmed": Message("not disarmed"),
    "grappled": Message("grappled"),
    "not grappled": Message("no hold"),
    # A spell
    "wrath": Message("Wrath of the Gods"),
    "minor curse": Message("Tzeentch's Curse, minor"),
    "major curse": Message("Tzeentch's Curse, major"),
    "catastrophic curse": Message("Tzeentch's Curse, catastrophic"),
}
