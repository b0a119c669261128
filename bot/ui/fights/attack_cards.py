"""The card of an attack: hit, location, damage, defence, Wounds."""

from bot.records.characters import Character
from bot.records.requests import Blow, Seat
from bot.table.characters import finding, pools
from bot.table.core.snapshot import Table
from bot.table.fights import blows
from bot.table.fights.blows import ATTACKER
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Control, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.fights.fight_cards import roughly
from bot.ui.rolls import seat_lines
from bot.words import roll_words
from rules.combat import Combat, Critical, Damage
from rules.games import GAMES, phrase
from rules.language import Message, Name, all_of, say, say_plural, term

_DEFENCES = {"parry": Message("Parry"), "dodge": Message("Dodge")}
_EXTRA_DEFENCES = {"parry": Message("{pool}: extra parry"), "dodge": Message("{pool}: extra dodge")}
_STATES = {
    "unhurt": Message("{who} is unhurt."),
    "hurt": Message("{who} is hurt."),
    "badly hurt": Message("{who} is badly hurt."),
    "reeling": Message("{who} is reeling."),
}


def _combat(table: Table, blow: Blow) -> Combat:
    """The combat rules of the game that the attack was rolled in, which the campaign may since have changed."""
    roll = blow.seats[ATTACKER].roll
    combat = (GAMES[roll.game] if roll else table.game).combat
    assert combat
    return combat


def body(table: Table, blow: Blow, gm: bool) -> Card:
    """The card without its controls. With `gm`, it has an NPC's numbers."""
    (attacker, defender), attack = blow.seats, blow.attack
    veiled, weapon = attacker.veiled and not gm, attack.weapon
    mishap = _combat(table, blow).mishap(attack, attacker.result)
    hit = attacker.result.success and not mishap
    how = [
        weapon.name,
        *(each for each in weapon.qualities if each not in weapon.name),
        attack.action,
        *attack.situations,
    ]
    die = roll_words.die(attacker.result, veiled, bold) + seat_lines.marks(table.game, attacker, veiled)
    die = say("Rolled {die}", die=die) if attacker.result.face is not None else say("Hits without a roll.")
    fields = [(say("Attack"), lines(die, *seat_lines.working(attacker, veiled or not attacker.target.rolled)))]
    if hit and blow.damage:
        defence = str(_DEFENCES[blow.defence]) if defender.roll and blow.defence in _DEFENCES else say("Defence")
        fields.append((say("Damage"), _damage(blow, blow.damage, veiled)))
        fields.append((defence, _defence(table, blow, defender, gm)))
        fields.append((term(_combat(table, blow).health), lines(*_wounds(table, blow, defender, gm))))
    if not hit:
        title, colour = f"💥 {phrase(mishap)}" if mishap else f"❌ {say('Miss')}", Colour.FAILURE
    elif defender.result.success:
        title, colour = f"🛡️ {say('Parried') if blow.defence == 'parry' else say('Dodged')}", Colour.PLAIN
    else:
        where, colour = Name(blow.location), Colour.WAITING if blow.waiting else Colour.SUCCESS
        title = (
            say("💀 Critical hit to the {location}", location=where)
            if blow.critical
            else say("✅ Hit to the {location}", location=where)
        )
    author = say("{attacker} attacks {victim}", attacker=attacker.who.name, victim=defender.who.name)
    text = escape(", ".join(map(term, filter(None, how))))
    return Card(title, text, colour, author, fields=[field for field in fields if field[1]])


def _damage(blow: Blow, damage: Damage, veiled: bool) -> str:
    if not damage.dice:
        return str(phrase("no damage"))
    dice = say_plural("die {faces}", "dice {faces}", len(damage.dice), faces=" + ".join(map(str, damage.dice)))
    dice += f" ({phrase('dropped die').of(face=damage.dropped)})" if damage.dropped else ""
    sums = ", ".join(filter(None, [dice, roll_words.terms(damage.terms)]))
    total = bold(str(damage.total))
    told = [total if veiled else say("{what}: {value}", what=total, value=sums)]
    if test := blow.second_test:
        outcome = bold(str(phrase("second test passed"))) if test.success else str(phrase("second test failed"))
        told.append(say("{outcome} Second test: {die}", outcome=outcome, die=roll_words.die(test, veiled, bold)))
    return lines(*told)


def _defence(table: Table, blow: Blow, seat: Seat, gm: bool) -> str:
    veiled = seat.veiled and not gm
    if blow.waiting:
        return f"{seat_lines.WAITING} {say('{who}, how do you meet it?', who=seat_lines.name(seat))}"
    if not seat.roll:
        return "" if blow.defence else say("Closed before the blow was answered.")
    # Degrees count for nothing in a parry or a dodge.
    die = roll_words.die(seat.result, veiled, bold) + seat_lines.marks(table.game, seat, veiled)
    return lines(
        f"{die} · {roll_words.verdict(table.game, seat.result, veiled=True)}", *seat_lines.working(seat, veiled)
    )


def _wounds(table: Table, blow: Blow, seat: Seat, gm: bool) -> list[str]:
    if not blow.wounds:
        return []
    (before, after), critical, who, combat = blow.wounds, blow.critical, seat_lines.name(seat), _combat(table, blow)
    if seat.veiled and not gm:
        victim = table.get(Character, seat.who.character)
        state = roughly(after, table.pool_rules(victim)[combat.health].start if victim else before)
        told = [
            str(_STATES[state].of(who=who)) if before != after or critical else say("{who} shrugs it off.", who=who)
        ]
        if critical:
            effect, where = bold(str(critical.effect)), Name(blow.location)
            told.append(
                say("Critical effect {effect} on the {location}, for the GM to look up.", effect=effect, location=where)
            )
        return told
    harm = max(0, (blow.damage.total if blow.damage else 0) + sum(each.value for each in blow.protection))
    taken = f"{bold(str(harm))} ({roll_words.terms(blow.protection)})" if blow.protection else bold(str(harm))
    told = [say("{who} takes {harm}: {before} → {after}", who=who, harm=taken, before=before, after=bold(str(after)))]
    if critical:
        told.append(_critical(critical, blow.location))
        if combat.critical_cost and not finding.is_npc(table, seat.who):
            pool, points = combat.critical_cost
            told.append(
                say_plural(
                    "The critical brings {count} {pool} Point.",
                    "The critical brings {count} {pool} Points.",
                    points,
                    pool=Name(pool),
                )
            )
    if blow.fate_burnt:
        told.append(say("{who} burns a {pool} Point, and lives.", who=who, pool=Name(combat.saving)))
    return told


def _critical(critical: Critical, location: str) -> str:
    value = bold(f"+{critical.value}")
    if critical.bonuses:
        value = say("{value} (with {bonuses})", value=value, bonuses=all_of(list(map(Name, critical.bonuses))))
    return say(
        "Critical Value {value}, d100 {die}: effect {effect} on the {location}, for the GM to look up.",
        value=value,
        die=f"{critical.face:02}",
        effect=bold(str(critical.effect)),
        location=Name(location),
    )


def buttons(table: Table, blow: Blow) -> list[Control]:
    """The defender's choices while the blow waits for them, and afterwards what may follow from it."""

    def tap(verb: Verb, *details: str | int) -> Tap:
        return Tap(verb, table.id, blow.id, details)

    combat = _combat(table, blow)
    found: list[Control] = []
    if blow.waiting:
        for defence, costly in blows.defences(table, blow).items():
            label = _EXTRA_DEFENCES[defence].of(pool=Name(combat.extra_defence)) if costly else _DEFENCES[defence]
            found.append(
                Button(str(label), tap(Verb.DEFEND, defence, int(costly)), Style.GOOD if costly else Style.MAIN)
            )
        return [*found, Button(say("Take it"), tap(Verb.DEFEND, "take", 0))]
    attacker, victim = (table.get(Character, seat.who.character) for seat in blow.seats)
    if (
        blow.critical
        and not blow.fate_burnt
        and victim
        and not victim.npc
        and pools.left(table, victim.id, combat.saving)
    ):
        found.append(Button(say("Burn a {pool} Point", pool=Name(combat.saving)), tap(Verb.FATE), Style.DANGER))
    if attacker and victim and not blow.repeated and not blow.attack.weapon.magic:
        found.append(Button(say("Attack again"), tap(Verb.AGAIN), Style.MAIN))
    return found
