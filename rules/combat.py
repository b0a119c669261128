"""The part of a ruleset that plays out blows, and the values that a blow or a spell is stored as."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, KeptDice
from rules.language import Message, Name, Value
from rules.roles import Count, GameName, Keyword, Number, Stored
from rules.sheet import Sheet
from rules.targets import Attempt, Result, Roller, Target, Term

Defence = Literal["parry", "dodge"]
IGNORES_ARMOUR, IGNORES_TOUGHNESS = "ignores armour", "ignores toughness"
"""The features of a `Force` that a GM can give to damage in any game."""


class Weapon(Stored, frozen=True):
    name: GameName = ""
    damage: Number | None = None
    strength: bool = True
    """Whether the attacker's strength adds to the damage."""
    missile: bool = False
    unarmed: bool = False
    magic: bool = False
    """Whether it is a spell, which hits without a test."""
    group: GameName = ""
    qualities: tuple[GameName, ...] = ()


class Attack(Stored, frozen=True):
    """What an attacker has declared."""

    weapon: Weapon
    action: GameName = ""
    """Empty for an ordinary attack."""
    situations: tuple[GameName, ...] = ()
    location: GameName = ""
    """Where it lands if it hits. Empty leaves that to the die."""


class Force(Stored, frozen=True):
    """All that an attacker brings to a blow's harm. It is fixed with the attack, for any later correction."""

    terms: tuple[Term, ...] = ()
    """What is added to the damage dice."""
    features: tuple[Keyword, ...] = ()
    """The talents, qualities and circumstances that change the dice, the armour or the critical."""
    test: Target | None = None
    """What the attacker rolls against in a manoeuvre."""


class SideTest(Stored, frozen=True):
    """A test that a manoeuvre calls for."""

    result: Result
    by_defender: bool = False


class Manoeuvre(Stored, frozen=True):
    """What an attack has tried besides harm, such as a feint, and how that went."""

    verdict: Keyword
    """It names a phrase."""
    tests: tuple[SideTest, ...]
    won: bool = False
    condition: GameName = ""
    rounds: Count = 0
    """These two are what it leaves the defender in, and for how long if that is known."""


class Stance(Struct, frozen=True):
    """Something that a fighter does instead of attacking, or before it."""

    gains: str = ""
    ends: str = ""
    """The condition that it gives, or the one that it is offered for and ends."""
    takes_the_turn: bool = False


class Damage(Stored, frozen=True):
    dice: tuple[Count, ...]
    """Every die that counts."""
    terms: tuple[Term, ...]
    dropped: Count = 0
    """A die that was rolled and did not count."""

    @property
    def total(self) -> int:
        return max(0, sum(self.dice) + sum(term.value for term in self.terms))


class Critical(Stored, frozen=True):
    """What a blow does beyond taking all of its victim's health."""

    value: Count
    face: Count
    effect: Count
    bonuses: tuple[GameName, ...] = ()


class Lookup(Struct, frozen=True):
    """One of a game's tables whose text a GM may give, so that cards show it."""

    name: str
    """What the GM calls a table to make it this one."""
    highest: int
    """It is looked up by a number from 1 to this."""
    also_called: tuple[str, ...] = ()


class Circumstances(Struct, frozen=True):
    """What the table knows of a blow that the two sheets do not."""

    by_a_player: bool
    round: int
    """Counted from 1, which is also that of a blow outside any fight."""


class Strike(Struct, frozen=True):
    """What is rolled for a hit."""

    damage: Damage
    second_test: Result | None = None
    """A further test that the damage called for."""


class KnownSpell(Struct, frozen=True):
    """A spell with its numbers."""

    name: str
    number: int
    """What the casting roll has to reach."""
    ingredient: int = 0
    """What its ingredient would add."""
    damage: int | None = None

    @property
    def is_missile(self) -> bool:
        """Whether it does damage, and so needs a target."""
        return self.damage is not None


class Technique(Stored, frozen=True):
    """How a caster has chosen to go about a spell."""

    dice: Count | None = None
    """None for all that they have."""
    channel: bool = False
    ingredient: Count = 0
    divine: bool | None = None
    """None leaves it to their talents."""
    dark: bool = False


class Backlash(Stored, frozen=True):
    """A roll on one of the book's tables for a spell gone wrong, for the GM to look up."""

    table: Keyword
    """It names a phrase."""
    face: Count


class Casting(Stored, frozen=True):
    """The dice of a spell."""

    number: Number
    dice: tuple[Count, ...]
    terms: tuple[Term, ...] = ()
    backlash: tuple[Backlash, ...] = ()
    uncounted: Count = 0
    """An extra die that counts only towards the backlash."""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(term.value for term in self.terms)

    @property
    def all_ones(self) -> bool:
        return set(self.dice) == {1}

    @property
    def success(self) -> bool:
        return self.total >= self.number and not self.all_ones


class Combat(ABC):
    """A game needs only the abstract methods for a fight. The rest add defences, criticals and healing."""

    health: str
    """The pool that blows take from."""
    actions: Sequence[str] = ()
    situations: Sequence[str] = ()
    locations: Sequence[str] = ()
    """What an attack's options of these names may be."""
    second_test = ""
    """The phrase for a test that damage can call for."""
    stances: ClassVar[Mapping[str, Stance]] = {}
    unloaded = ""
    """The condition of someone whose missile weapon has to be reloaded."""
    extra_defence = ""
    """The pool that buys a defence which has been used up."""
    used_up: ClassVar[Mapping[Defence, str]] = {}
    """The condition of someone who has had this round's defence."""
    saving = ""
    """The pool that is burnt to survive a critical."""
    critical_cost: tuple[str, int] | None = None
    """What a critical adds to one of a player character's pools."""
    lookups: ClassVar[Mapping[str, Lookup]] = {}
    """By key, which is a backlash's table or what `critical_lookup` gives."""
    protecting: ClassVar[tuple[str, ...]] = ()
    """The keys of the numbers on a sheet that `protection` goes by."""
    healing_skill = ""

    @abstractmethod
    def weapons(self, sheet: Sheet) -> Sequence[str]:
        """What this character could attack with, their own first."""

    @abstractmethod
    def declare(self, sheet: Sheet, weapon: str, usual: str, action: str, situations: Sequence[str]) -> Attack:
        """An attack from typed words. `usual` is the weapon that was used last, for when none is named."""

    @abstractmethod
    def target(self, attacker: Roller, defender: Roller, attack: Attack) -> Target:
        """The attack's target, before any difficulty or modifier."""

    @abstractmethod
    def strike(self, attack: Attack, force: Force, hit: Result, dice: KeptDice) -> Strike:
        """Roll how hard a hit is."""

    def force(self, attacker: Roller, defender: Roller, attack: Attack, when: Circumstances) -> Force:
        """What this attack would bring to its damage."""
        return Force()

    def carried(self, sheet: Sheet) -> Sequence[str]:
        """Those of the `weapons` that this character has with them."""
        return self.weapons(sheet)

    def actions_for(self, sheet: Sheet, weapon: str) -> Mapping[str, Value]:
        """The `actions` that this character could take with this weapon, each with a hint."""
        return {}

    def blows(self, sheet: Sheet, attack: Attack) -> int:
        """How many blows an attack is made of."""
        return 1

    def reloading(self, sheet: Sheet, attack: Attack) -> int:
        """The half actions that the weapon takes to reload afterwards."""
        return 0

    def opening(self, attack: Attack, force: Force, defender: Roller, dice: KeptDice) -> Manoeuvre | None:
        """What comes between a hit and its defence. If it is won, there is no defence."""
        return None

    def instead_of_damage(self, attack: Attack, force: Force, defender: Roller, dice: KeptDice) -> Manoeuvre | None:
        """What an attack that lands does, if that is not damage."""
        return None

    def is_grave(self, critical: Critical) -> bool:
        """Whether a critical could be worth burning a point to survive."""
        return True

    def is_fatal(self, critical: Critical) -> bool:
        """Whether a critical kills, unless a point is burnt to survive it."""
        return False

    def location(self, hit: Result, dice: KeptDice) -> str:
        """Where a hit lands. Empty in a game without locations."""
        return ""

    def aimed_at(self, attack: Attack, location: str) -> Attack:
        """The attack as one that is aimed at a location, at whatever that costs."""
        return replace(attack, location=location)

    def initiative(self, sheet: Sheet, dice: Dice) -> tuple[int, int] | None:
        """A fighter's initiative and its tie-break. None where the GM gives the order."""
        return None

    def check_victim(self, sheet: Sheet) -> None:  # noqa: B027
        """Refuse a sheet that lacks what is needed to be hit."""

    def disguised(self, attack: Attack) -> Attack:
        """An NPC's attack, with none of its numbers in its names."""
        return attack

    def repeated(self, attack: Attack) -> Attack:
        """The same attack made again, without what holds only the first time."""
        return attack

    def leaves(self, attack: Attack) -> str:
        """The condition that an attack leaves its attacker in, if any."""
        return ""

    def mishap(self, attack: Attack, result: Result) -> str:
        """The phrase for what went wrong with the weapon, if anything did. Then it does not hit."""
        return ""

    def defences(self, defender: Roller, attack: Attack) -> Mapping[Defence, Attempt]:
        """Each way of meeting this attack, with its test."""
        return {}

    def protection(self, defender: Sheet, attack: Attack, force: Force, location: str) -> tuple[Term, ...]:
        """What comes off the damage."""
        return ()

    def harm(self, amount: int) -> Value:
        """How to tell of this much health lost."""
        return Message("{amount} {pool}").of(amount=amount, pool=Name(self.health))

    def critical(self, force: Force, excess: int, dice: KeptDice) -> Critical | None:
        """Roll for damage beyond the victim's last health."""
        return None

    def spells(self, sheet: Sheet) -> Sequence[KnownSpell]:
        """The spells that this character can cast by name, the likeliest in a fight first."""
        return ()

    def backlash_table(self, table: str) -> Value:
        """Where the GM looks up a spell's backlash. Empty if that is not known."""
        return ""

    def critical_table(self, location: str) -> Value:
        """Where the GM looks up a critical to this location."""
        return Name(location)

    def days_to_heal(self, health_left: int) -> int:
        """How many days give one point of health back to someone with this much left. Zero if time heals nothing."""
        return 0

    def critical_lookup(self, location: str) -> str:
        """Which of the `lookups` has the criticals to this location. Empty if none has."""
        return ""

    def healed(self, healer: Sheet, health_left: int, dice: KeptDice) -> int:
        """How much health a passed test of the healing skill gives back."""
        return 0
