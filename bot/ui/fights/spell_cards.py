"""The card of a spell, and the menus that cast one."""

from collections.abc import Sequence

from bot.records.assaults import Spellcasting
from bot.records.characters import Character
from bot.table.core.snapshot import Table
from bot.table.fights import blows, spell_actions
from bot.table.random_tables.finding import looked_up
from bot.ui.core.cards import Card, Colour, notice
from bot.ui.core.controls import PER_MENU, Button, Choice, Control, Style, Tap, Verb, cancel_button, menu
from bot.ui.core.markdown import bold, escape, lines, quotation
from bot.ui.fights.blow_lines import BlowLines, combat_of
from bot.ui.rolls import seat_lines
from bot.words import roll_words
from rules.combat import Casting, KnownSpell
from rules.language import Name, all_of, say, term
from rules.numbers import plain

ON_A_SHEET = "spell"


def body(table: Table, spell: Spellcasting, gm: bool) -> Card:
    """The card without its controls. With `gm`, it has an NPC's numbers."""
    caster, casting = spell.seats[-1], spell.casting
    veiled = caster.veiled and not gm
    outcome, *backlash = roll_words.casting(casting, veiled=True)
    own_texts = [quotation(looked_up(table, each.table, each.face)) for each in casting.backlash]
    hits = [each for index in range(len(spell.blows)) if (each := BlowLines(table, spell, index, gm=gm)).hits]
    rows = [
        "" if veiled else _roll(casting),
        *(lines(bold(each), own) for each, own in zip(backlash, own_texts, strict=True)),
        *_channelling(table, spell, veiled),
        *(row for each in hits for row in (bold(each.headline), *each.details(with_weapon=False))),
    ]
    pages = dict.fromkeys(str(combat_of(table, spell).backlash_table(each.table)) for each in casting.backlash)
    return Card(
        f"{'✨' if casting.success else '❌'} {outcome}",
        lines(*rows),
        Colour.GM if backlash else hits[0].colour if hits else seat_lines.COLOURS[casting.success],
        _heading(spell),
        footer=" · ".join(filter(None, pages)),
    )


def _heading(spell: Spellcasting) -> str:
    """Who casts what. Missiles that hit name their own targets."""
    who = spell.caster.name
    if spell.blows and not spell.casting.success:
        targets = all_of(list(dict.fromkeys(spell.defender(at).who.name for at in range(len(spell.blows)))), limit=4)
        name = Name(spell.blows[0].attack.weapon.name)
        return say("{who} casts {spell} at {targets}", who=who, spell=name, targets=targets)
    if spell.note:
        return say("{who} casts {spell}", who=who, spell=Name(spell.note.text))
    return say("{who} casts a spell", who=who)


def _roll(casting: Casting) -> str:
    """Such as "🎲 7 + 5 + Ingredient 2 = **14** against **12**"."""
    total = bold(plain(casting.total))
    if len(casting.dice) + len(casting.terms) > 1:
        total = f"{escape(roll_words.sum_of(casting.terms, ' + '.join(map(str, casting.dice))))} = {total}"
    told = say("{die} against {target}", die=total, target=bold(str(casting.number)))
    if casting.uncounted:
        told = say("{roll} (extra die {face}, not counted)", roll=told, face=casting.uncounted)
    return f"🎲 {told}"


def _channelling(table: Table, spell: Spellcasting, veiled: bool) -> list[str]:
    """The test that came first, if any, and what else there is to say of the caster's roll."""
    caster = spell.seats[-1]
    if not caster.roll:
        return [*seat_lines.remarks(caster, veiled), *(f"*{each}*" for each in roll_words.rolled_by(caster.rolled_by))]
    outcome = seat_lines.rolled(table.game, caster, veiled)
    return [say("Channelling: {outcome}", outcome=outcome), *seat_lines.remarks(caster, veiled)]


def buttons(table: Table, spell: Spellcasting) -> list[Control]:
    """Cast again, while that can be done."""
    if not spell_actions.can_be_repeated(table, spell):
        return []
    return [Button(say("Cast again"), Tap(Verb.CAST_AGAIN, table.id, spell.id), Style.MAIN)]


def figures(spell: KnownSpell) -> str:
    """Such as "casting number 6, damage 3"."""
    if spell.damage is None:
        return say("casting number {number}", number=spell.number)
    return say("casting number {number}, damage {damage}", number=spell.number, damage=spell.damage)


def _menu(tap: Tap, spells: Sequence[KnownSpell], foe: Character | None = None) -> list[Control]:
    def label(spell: KnownSpell) -> str:
        if foe and spell.is_missile:
            return say("{spell} at {foe}", spell=Name(spell.name), foe=foe.name)
        return term(spell.name)

    placeholder = say("Cast…") if len(spells) <= PER_MENU else say("Cast… (/cast has the rest)")
    return menu(placeholder, tap, [Choice(label(each), spell_actions.key(each), figures(each)) for each in spells])


def turn_menu(table: Table, caster: Character, foe: Character | None, tap: Tap) -> list[Control]:
    """The turn card's row of spells. Missiles go at `foe`, and are left out if there is none."""
    return _menu(tap, [each for each in spell_actions.held_by(table, caster) if foe or not each.is_missile], foe)


def spell_menu(table: Table, character: Character, page: int) -> list[Control]:
    """A sheet's row of spells, which is empty if it has none. An NPC's is for a GM's private card only."""
    tap = Tap(Verb.CAST_AT, table.id, character.id, (ON_A_SHEET, page, 0))
    return _menu(tap, spell_actions.held_by(table, character))


def ask_at_whom(table: Table, caster: Character, spell: KnownSpell, targets: Sequence[Character]) -> Card:
    """The question before a missile is cast from a sheet."""
    tap = Tap(Verb.CAST_AT, table.id, caster.id, (spell_actions.key(spell),))
    return notice(
        say("At whom does {who} cast {spell}?", who=caster.name, spell=Name(spell.name)),
        menu(say("One target or several…"), tap, [Choice(each.name, each.id) for each in targets], most=blows.MOST),
        [cancel_button(table.id)],
    )


def answered(spell: Spellcasting) -> Card:
    """What that question becomes, so that it cannot be answered twice."""
    return notice(_heading(spell))
