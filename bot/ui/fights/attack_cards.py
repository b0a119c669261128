"""The card of an attack: hit, location, damage, defence, Wounds."""

from bot.records.characters import Character
from bot.records.requests import Blow, Request, Seat
from bot.table.characters import finding
from bot.table.core.snapshot import Table
from bot.table.fights import blows
from bot.table.fights.blows import ATTACKER, DEFENDER
from bot.ui.core.cards import Card, Colour
from bot.ui.core.controls import Button, Control, Style, Tap, Verb
from bot.ui.core.markdown import bold, escape, lines
from bot.ui.fights.fight_cards import roughly
from bot.ui.rolls import seat_lines
from bot.words import wording
from rules.wfrp2e import attacks
from rules.wfrp2e.damage import Damage
from rules.wfrp2e.ruleset import FATE, FORTUNE


def body(table: Table, request: Request, gm: bool) -> Card:
    blow, (attacker, defender) = blows.blow_of(request), request.seats
    veiled, weapon = attacker.veiled and not gm, blow.attack.weapon
    misfire = attacks.misfire(weapon, attacker.result.face)
    hit = attacker.result.success and not misfire
    how = [weapon.name, *(each for each in weapon.qualities if each not in weapon.name)]
    how += [each for each in (blow.attack.action, *blow.attack.situations) if each != attacks.STANDARD]
    die = wording.die(attacker.result, veiled, bold) + seat_lines.marks(table.game, attacker, veiled)
    die = f"Rolled {die}" if attacker.result.face is not None else "Hits without a roll."
    fields = [("Attack", lines(die, *seat_lines.working(attacker, veiled or not attacker.target.rolled)))]
    if hit and blow.damage:
        fields.append(("Damage", _damage(blow, blow.damage, veiled)))
        fields.append((blow.defence.title() if defender.roll else "Defence", _defence(table, request, defender, gm)))
        fields.append(("Wounds", lines(*_wounds(table, blow, defender, gm))))

    if not hit:
        title, colour = f"💥 The weapon {misfire}" if misfire else "❌ Miss", Colour.FAILURE
    elif defender.result.success:
        title, colour = f"🛡️ {'Parried' if blow.defence == 'parry' else 'Dodged'}", Colour.PLAIN
    else:
        title = f"{'💀 Critical hit' if blow.critical else '✅ Hit'} to the {blow.location}"
        colour = Colour.WAITING if request.waiting else Colour.SUCCESS
    author = f"{attacker.who.name} attacks {defender.who.name}"
    return Card(title, escape(", ".join(how)), colour, author, fields=[field for field in fields if field[1]])


def _damage(blow: Blow, damage: Damage, veiled: bool) -> str:
    if not damage.dice:
        return "It does no damage, but snares a target who fails an Agility test."
    dice = " + ".join(map(str, damage.dice)) + f" (Impact dropped a {damage.dropped})" * bool(damage.dropped)
    sums = ", ".join(filter(None, [f"{'dice' if len(damage.dice) > 1 else 'die'} {dice}", wording.terms(damage.terms)]))
    fury = ""
    if blow.fury:
        outcome = bold("Ulric's Fury!") if blow.fury.success else "No Ulric's Fury."
        fury = f"{outcome} Second test: {wording.die(blow.fury, veiled, bold)}"
    return lines(bold(str(damage.total)) + ("" if veiled else f": {sums}"), fury)


def _defence(table: Table, request: Request, seat: Seat, gm: bool) -> str:
    veiled = seat.veiled and not gm
    if request.waiting:
        return f"{seat_lines.WAITING} {seat_lines.name(seat)}, how do you meet it?"
    if not seat.roll:
        return "Closed before the blow was answered." * (not blows.blow_of(request).defence)
    # Degrees count for nothing in a parry or a dodge.
    die = wording.die(seat.result, veiled, bold) + seat_lines.marks(table.game, seat, veiled)
    return lines(f"{die} · {wording.verdict(table.game, seat.result, veiled=True)}", *seat_lines.working(seat, veiled))


def _wounds(table: Table, blow: Blow, seat: Seat, gm: bool) -> list[str]:
    if not blow.wounds:
        return []
    (before, after), critical, name = blow.wounds, blow.critical, seat_lines.name(seat)
    if seat.veiled and not gm:
        victim = table.get(Character, seat.who.character)
        state = roughly(after, victim.sheet.numbers.get("W", 0) if victim else before)
        effect = (
            f"Critical effect {bold(str(critical.effect))} on the {blow.location}, for the GM to look up."
            if critical
            else ""
        )
        return [f"{name} is {state}." if before != after or critical else f"{name} shrugs it off.", effect]
    harm = max(0, (blow.damage.total if blow.damage else 0) + sum(term.value for term in blow.protection))
    found = [f"{name} takes {bold(str(harm))} ({wording.terms(blow.protection)}): {before} → {bold(str(after))}"]
    if critical:
        raised = f" (with {' and '.join(critical.bonuses)})" if critical.bonuses else ""
        found.append(
            f"Critical Value {bold(f'+{critical.value}')}{raised}, d100 {critical.face:02}: "
            f"effect {bold(str(critical.effect))} on the {blow.location}, for the GM to look up."
        )
        found.append("" if finding.is_npc(table, seat.who) else "The critical brings 1 Insanity Point.")
    return [*found, f"{name} burns a Fate Point, and lives." * blow.fate_burnt]


def buttons(table: Table, request: Request) -> list[Control]:
    def tap(verb: Verb, *details: str | int) -> Tap:
        return Tap(verb, table.id, request.id, details)

    blow = blows.blow_of(request)
    found: list[Control] = []
    if request.waiting:
        for defence, costly in blows.defences(table, request).items():
            label = f"{FORTUNE}: extra {defence}" if costly else defence.title()
            found.append(Button(label, tap(Verb.DEFEND, defence, int(costly)), Style.GOOD if costly else Style.MAIN))
        return [*found, Button("Take it", tap(Verb.DEFEND, "take", 0))]
    victim = table.get(Character, request.seats[DEFENDER].who.character)
    if blow.critical and not blow.fate_burnt and victim and not victim.npc and table.pools(victim)[FATE]:
        found.append(Button("Burn a Fate Point", tap(Verb.FATE), Style.DANGER))
    if (
        victim
        and not blow.repeated
        and not blow.attack.weapon.magic
        and table.get(Character, request.seats[ATTACKER].who.character)
    ):
        found.append(Button("Attack again", tap(Verb.AGAIN), Style.MAIN))
    return found
