"""The words for the kinds of term and the reasons for not rolling that all games share. Only their keys are stored."""

from rules.language import Message
from rules.targets import BASE, BOOST, DIFFICULTY, GM_MODIFIER, LASTING, NAMED, OWN_MODIFIER

LACKS_NUMBER, FORBIDDEN_BY_GM, UNTRAINED, GATE_FAILED = "lacks number", "forbidden", "untrained", "gate failed"
DECLINED, DID_NOT_ROLL, LEFT, REFUSED = "declined", "did not roll", "left", "refused"
NO_LONGER_DUE = "no longer due"

PHRASES = {
    **dict.fromkeys((NAMED, DIFFICULTY, BOOST, LASTING), Message("{name}")),
    BASE: Message("Base"),
    GM_MODIFIER: Message("GM's modifier"),
    OWN_MODIFIER: Message("Player's own modifier"),
    LACKS_NUMBER: Message("{who}'s sheet has no {name}. Add it with /char edit."),
    FORBIDDEN_BY_GM: Message("The GM has ruled that this cannot be attempted. Try another way."),
    UNTRAINED: Message("Untrained, so cannot try."),
    GATE_FAILED: Message("Cannot try for now."),
    DECLINED: Message("Declined."),
    DID_NOT_ROLL: Message("Did not roll."),
    NO_LONGER_DUE: Message("No longer has to roll."),
    LEFT: Message("Has left the campaign."),
    REFUSED: Message("Cannot try as things stand."),
    "parry": Message("Parry"),
    "manoeuvre": Message("Part of an attack"),
}
