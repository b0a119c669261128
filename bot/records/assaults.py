"""Attacks and spells. Each stores its choices, its terms and its dice, and all the rest is worked out from those."""

from typing import Literal, Self

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.requests import Effect, Faces, Request, Seat
from rules.combat import Attack, Casting, Critical, Damage, Force, Manoeuvre, Technique
from rules.dice import Throw
from rules.roles import Count, GameName, Id, Stored
from rules.targets import Result, Term


class Outcome(Stored, frozen=True):
    """What a blow did. It is worked out afresh whenever anything about the blow changes."""

    location: GameName = ""
    """Known as soon as it hits. The rest follows once it has landed."""
    damage: Damage | None = None
    throw: Throw | None = None
    """The GM's own dice, where the damage came from those."""
    second_test: Result | None = None
    """One that the damage called for."""
    protection: tuple[Term, ...] = ()
    wounds: tuple[Count, Count] | None = None
    """The defender's health before and after."""
    critical: Critical | None = None
    manoeuvre: Manoeuvre | None = None
    effects: tuple[Effect, ...] = ()
    conditions: tuple[GameName, ...] = ()
    """These two are what it has brought the defender, besides the loss of health."""

    @property
    def harm(self) -> int:
        """The damage that got through."""
        return max(0, self.damage.total + sum(term.value for term in self.protection)) if self.damage else 0

    @property
    def is_harmless(self) -> bool:
        """Whether its damage has been rolled, and none got through."""
        return self.damage is not None and bool(self.damage.dice) and not self.harm


class Blow(Stored, frozen=True):
    """One attack on one defender."""

    id: Id
    attack: Attack
    force: Force
    defence: Literal["", "parry", "dodge", "take"] = ""
    bought: bool = False
    """Whether the defender chose to pay for a defence that they had used up."""
    fate_burnt: bool = False
    """Whether the defender chose to burn a point, should there be a critical."""
    dice: Faces = {}
    outcome: Outcome = Outcome()
    round_began: Id = 0
    met_in: tuple[GameName, ...] = ()
    """The round and the defender's conditions when it was struck. They bind however late it is answered."""
    met_with: dict[GameName, Count] = {}
    """The defender's protecting numbers when it first missed, was stopped or landed. A correction meets the same."""
    at_hand: bool = False
    """Whether the weapon was one of the attacker's own, and not one that was only named for the occasion."""
    reloading: Count = 0
    """The half actions that its weapon then takes to reload."""
    took_out: bool = False
    """Whether the GM has taken its victim out of the fight because of it."""

    @property
    def is_survived(self) -> bool:
        """Whether its defender has burnt a point to survive its critical."""
        return self.fate_burnt and self.outcome.critical is not None


class Assault(Request, frozen=True, kw_only=True, tag="attack"):
    """A card of blows. Each has two seats in turn, the attacker's and then the defender's."""

    blows: tuple[Blow, ...]
    repeated: bool = False
    """Whether its Attack again or Cast again has been used, or is left to a fight's turn card."""

    def attacker(self, blow: int) -> Seat:
        """The seat that strikes the blow with this index."""
        return self.seats[2 * blow]

    def defender(self, blow: int) -> Seat:
        """The seat that meets the blow with this index."""
        return self.seats[2 * blow + 1]

    def with_blow(self, index: int, blow: Blow, defender: Seat | None = None) -> Self:
        """The same card with one blow replaced, and perhaps its defender's seat."""
        changed = replace(self, blows=(*self.blows[:index], blow, *self.blows[index + 1 :]))
        return changed.with_seat(2 * index + 1, defender) if defender else changed


class Hazard(Assault, frozen=True, kw_only=True, tag="hazard"):
    """Damage that a GM deals, such as a fall. Each victim takes a blow from nobody, which cannot miss or be met."""

    throws: tuple[Throw, ...]
    """The damage of each blow."""

    def damage(self, blow: int) -> Damage:
        """What the blow with this index deals."""
        return Damage((max(0, self.throws[blow].total),), ())


class Spellcasting(Assault, frozen=True, kw_only=True, tag="spell"):
    """A spell, with a blow for each missile. The last seat is the caster's, for the test that may come first."""

    casting: Casting
    """With the bonus of that test, if it passed."""
    bonus: Term | None = None
    """What that test adds."""
    technique: Technique | None = None
    """What Cast again repeats. A spell from format 1 has none."""

    @property
    def caster(self) -> Who:
        """Who casts it."""
        return self.seats[-1].who
