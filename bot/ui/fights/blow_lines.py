"""One blow as markdown: its outcome first, and then its dice."""

from bot.records.assaults import Assault
from bot.records.characters import Character
from bot.table.core.snapshot import Table
from bot.table.random_tables.finding import looked_up
from bot.ui.core.cards import Colour
from bot.ui.core.markdown import bold, escape, quotation
from bot.ui.rolls import seat_lines
from bot.words import event_words, roll_words, sheet_words
from rules.combat import Combat, Critical, Damage
from rules.games import GAMES, phrase
from rules.language import Message, Name, Value, all_of, labelled, say, say_plural, term

_DEFENDED = {"parry": Message("🛡️ {victim} parries {attacker}"), "dodge": Message("🛡️ {victim} dodges {attacker}")}
_PASSED = {"parry": Message("Parry: {die}"), "dodge": Message("Dodge: {die}")}
_FAILED = {"parry": Message("Parry failed: {die}"), "dodge": Message("Dodge failed: {die}")}


def combat_of(table: Table, assault: Assault) -> Combat:
    """The combat rules of the game that an attack was rolled in, which the campaign may since have changed."""
    roll = assault.seats[0].roll
    games = [GAMES[roll.game] if roll else table.game, *GAMES.values()]
    return next(game.combat for game in games if game.combat)


def roughly(left: int, most: int) -> Message:
    """How hurt an NPC is, which players are shown in place of its numbers."""
    if left >= most:
        return Message("unhurt")
    return Message("hurt") if 2 * left > most else Message("badly hurt") if left else Message("reeling")


def reloading(half_actions: int) -> str:
    """How long reloading takes, as a sentence."""
    if half_actions % 2:
        return say_plural("Reloading takes {count} half action.", "Reloading takes {count} half actions.", half_actions)
    return say_plural(
        "Reloading takes {count} full action.", "Reloading takes {count} full actions.", half_actions // 2
    )


class BlowLines:
    """The words for one blow of an attack. With `gm`, they have the NPCs' numbers."""

    def __init__(self, table: Table, assault: Assault, index: int, *, gm: bool) -> None:
        self._table, self._combat = table, combat_of(table, assault)
        self._blow, self._outcome = assault.blows[index], assault.blows[index].outcome
        self._attacker, self._defender = assault.attacker(index), assault.defender(index)
        self._attacker_veiled, self._defender_veiled = (
            each.veiled and not gm for each in (self._attacker, self._defender)
        )
        self._waits = 2 * index + 1 in assault.waiting
        self._mishap = self._combat.mishap(self._blow.attack, self._attacker.result)
        self.hits = bool(self._attacker.result.success) and not self._mishap

    @property
    def colour(self) -> Colour:
        """Green or red, as the players would feel it."""
        if self._waits:
            return Colour.WAITING
        if self._outcome.wounds or (self._outcome.manoeuvre and self._outcome.manoeuvre.condition):
            return Colour.SUCCESS if self._defender.veiled else Colour.FAILURE
        return Colour.PLAIN if self.hits or self._attacker.veiled else Colour.FAILURE

    @property
    def headline(self) -> str:
        """The outcome, such as "🩸 Mutant hits Kurt: 6 Wounds"."""
        attacker, victim = escape(self._attacker.who.name), escape(self._defender.who.name)
        if self._mishap:
            return say(
                "💥 {attacker} misses {victim}: {mishap}", attacker=attacker, victim=victim, mishap=phrase(self._mishap)
            )
        if not self.hits:
            return say("❌ {attacker} misses {victim}", attacker=attacker, victim=victim)
        if self._defender.result.success:
            return str(_DEFENDED[self._blow.defence].of(attacker=attacker, victim=victim))
        if self._waits:
            return say("⏳ {attacker} hits, unless {victim} defends", attacker=attacker, victim=victim)
        if (manoeuvre := self._outcome.manoeuvre) and not self._outcome.wounds and not self._defender.stopped:
            result = event_words.manoeuvre(manoeuvre.verdict, manoeuvre.rounds)
            return f"🤼 {say('{attacker} hits {victim}: {harm}', attacker=attacker, victim=victim, harm=result)}"
        if not self._outcome.wounds:
            return say("➖ {attacker} attacks {victim}, unanswered", attacker=attacker, victim=victim)
        if self._outcome.critical:
            return say("💀 {attacker} hits {victim}: critical", attacker=attacker, victim=victim)
        told = say("{attacker} hits {victim}: {harm}", attacker=attacker, victim=victim, harm=self._harm())
        return f"{'⚔️' if self._defender.veiled else '🩸'} {told}"

    def _harm(self) -> Value:
        before, after = self._outcome.wounds or (0, 0)
        if not self._outcome.harm:
            return Message("no harm")
        if not self._defender_veiled:
            return self._combat.harm(self._outcome.harm)
        victim = self._table.get(Character, self._defender.who.character)
        return roughly(after, self._table.pool_rules(victim)[self._combat.health].start if victim else before)

    def details(self, *, with_weapon: bool = True, with_sum: bool = True) -> list[str]:
        """The die and its target, the defence, the damage and any critical."""
        facts = [self.die, term(self._outcome.location)]
        return [
            " · ".join(filter(None, [*facts, self.how if with_weapon else ""])),
            *(self.working if with_sum else []),
            *self._defence(),
            *self._manoeuvre(),
            *self._damage(),
            *self._aftermath(),
        ]

    @property
    def working(self) -> list[str]:
        """The sum behind the attack's target, and what the GM had to say about it."""
        seat, veiled = self._attacker, self._attacker_veiled
        return [seat_lines.sum_of(seat.result.target, veiled), *seat_lines.remarks(seat, veiled)]

    @property
    def die(self) -> str:
        """The attack's die with its marks."""
        seat, veiled = self._attacker, self._attacker_veiled
        die = seat_lines.die(seat.result, veiled) if seat.result.face is not None else say("no roll")
        return f"🎲 {die}{seat_lines.marks(self._table.game, seat, veiled)}"

    def _manoeuvre(self) -> list[str]:
        if not (manoeuvre := self._outcome.manoeuvre):
            return []
        told = []
        for test in manoeuvre.tests:
            seat, veiled = (
                (self._defender, self._defender_veiled) if test.by_defender else (self._attacker, self._attacker_veiled)
            )
            who, subject = escape(seat.who.name), term(test.result.target.subject)
            told.append(
                labelled(f"{seat_lines.icon(test.result)} {who}, {subject}", roll_words.die(test.result, veiled, bold))
            )
        in_the_headline = not (self._outcome.wounds or self._waits or self._defender.result.success)
        return [" · ".join(told if in_the_headline else [*told, str(phrase(manoeuvre.verdict))])]

    @property
    def how(self) -> str:
        """The weapon, and whatever else was declared that the sum does not show."""
        attack = self._blow.attack
        in_the_sum = set() if self._attacker_veiled else {each.name for each in self._attacker.result.target.terms}
        declared = [each for each in (attack.action, *attack.situations) if each and each not in in_the_sum]
        return escape(", ".join(map(term, [attack.weapon.name, *declared])))

    def _defence(self) -> list[str]:
        seat, veiled = self._defender, self._defender_veiled
        if not seat.roll or not self.hits:
            return []
        die = roll_words.die(seat.result, veiled, bold) + seat_lines.marks(self._table.game, seat, veiled)
        told = str((_PASSED if seat.result.success else _FAILED)[self._blow.defence].of(die=die))
        said_above = seat_lines.remarks(self._attacker, self._attacker_veiled)
        remarks = [each for each in seat_lines.remarks(seat, veiled) if each not in said_above]
        return [" · ".join(filter(None, [told, seat_lines.sum_of(seat.result.target, veiled)])), *remarks]

    def _damage(self) -> list[str]:
        damage, wounds = self._outcome.damage, self._outcome.wounds
        if not damage or not wounds:
            return []
        if not damage.dice:
            return [str(phrase("no damage"))]
        dealt = self._dealt(damage)
        if not self._defender_veiled:
            change = sheet_words.difference(term(self._combat.health), str(wounds[0]), bold(str(wounds[1])))
            dealt = f"{roll_words.sum_of(self._outcome.protection, dealt)} · {change}"
        elif not self._attacker_veiled and len(damage.dice) + len(damage.terms) > 1:
            dealt = f"{dealt} = {bold(str(damage.total))}"
        if not (test := self._outcome.second_test):
            return [say("Damage {sum}", sum=dealt)]
        verdict = bold(str(phrase("second test passed"))) if test.success else str(phrase("second test failed"))
        die = roll_words.die(test, True, bold)
        return [say("Damage {sum}", sum=dealt), say("{outcome} Second test: {die}", outcome=verdict, die=die)]

    def _dealt(self, damage: Damage) -> str:
        if self._attacker_veiled:
            return str(damage.total)
        dropped = f" ({phrase('dropped die').of(face=damage.dropped)})" if damage.dropped else ""
        return roll_words.sum_of(damage.terms, " + ".join(map(str, damage.dice)) + dropped)

    def _aftermath(self) -> list[str]:
        told, who = [], escape(self._defender.who.name)
        if critical := self._outcome.critical:
            told.append(self._critical(critical))
            if own := looked_up(self._table, self._combat.critical_lookup(self._outcome.location), critical.effect):
                told.append(quotation(own))
        for effect in [] if self._defender_veiled else self._outcome.effects:
            if effect.spent_on == "survival":
                told.append(say("{who} burns a {pool} Point, and lives.", who=who, pool=Name(effect.pool)))
            elif effect.spent_on:
                told.append(say("{who} spent a {pool} Point to defend again.", who=who, pool=Name(effect.pool)))
            elif effect.amount:
                told.append(
                    sheet_words.difference(term(effect.pool), str(effect.after - effect.amount), str(effect.after))
                )
        if self._table.game.conditions.dead in self._outcome.conditions:
            told.append(bold(say("That kills {who}.", who=who)))
        return told + [say("{who} is out of the fight.", who=who)] * self._blow.took_out

    def _critical(self, critical: Critical) -> str:
        effect, table = bold(str(critical.effect)), self._combat.critical_table(self._outcome.location)
        if self._defender_veiled:
            return say("Critical effect {effect}: {table}", effect=effect, table=table)
        value = f"+{critical.value}"
        if critical.bonuses:
            value = say("{value} with {bonuses}", value=value, bonuses=all_of(list(map(Name, critical.bonuses))))
        die = f"{critical.face:02}"
        return say(
            "Critical effect {effect} ({value}, d100 {die}): {table}", effect=effect, value=value, die=die, table=table
        )
