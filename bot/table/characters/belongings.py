"""Money and things: gaining, paying, dropping, handing over, putting on and stowing."""

import re

from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, LastAttack
from bot.records.entries import Audience, Entry
from bot.records.sheet_changes import changes
from bot.table.characters import finding
from bot.table.core.acts import Act, Visit
from bot.table.fights import defences
from rules import belongings
from rules.equipment import Slot
from rules.errors import Refusal
from rules.language import Message, Name, quoted
from rules.names import Names, is_word
from rules.sheet import Item, Sheet
from rules.sheet_reading import trappings
from rules.sheet_reading.text import checked_name, one_line
from rules.sheet_reading.vocabulary import LABELS, plain

_SIGNED = re.compile(r"(?P<sign>[-+=−–—]?) ?(?P<sum>.*)")


def _owner(visit: Visit, name: str) -> Character:
    return finding.in_play(visit, finding.own(visit, name))


def means_the_purse(visit: Visit, name: str, what: str) -> bool:
    """Whether /char adjust is asked for money, and not for a counter that happens to be called Cash."""
    is_money = LABELS.get(plain(what.strip())) == "money" or is_word(what, Name("Money"))
    return is_money and not Names.of(_owner(visit, name).sheet.counters).exact(what)


def adjust_purse(act: Act, name: str, amount: str, note: str) -> Entry:
    """Change a purse by a typed amount such as "+3gc 5s", "-8p" or "=12gc"."""
    character, (sign, total) = _owner(act, name), _signed_sum(act, amount)
    if total is None or not sign:
        raise Refusal(
            "{text} is not a change of money: +{example} adds, -{example} takes away and ={example} sets.",
            text=quoted(amount),
            example=act.game.layout.coinage.example(),
        )
    step = {"+": total, "=": total - character.sheet.money}.get(sign, -total)
    return _save(act, character, belongings.with_money(act.game, character.sheet, step), note)


def _signed_sum(visit: Visit, text: str) -> tuple[str, int | None]:
    found = _SIGNED.fullmatch(one_line(text))
    assert found
    return found["sign"], visit.game.layout.coinage.read(found["sum"])


def _money_in(visit: Visit, text: str, count: int) -> int | None:
    """The sum that an item's name and count come to, if they are money: "5 gc", or "gc" with a count of 5."""
    coinage, (sign, total) = visit.game.layout.coinage, _signed_sum(visit, text)
    if total is not None and sign != "=":
        return total * count if sign in ("", "+") else -total * abs(count)
    if not is_word(text, Name("Money")):  # Its other labels, such as Purse, are things too.
        return coinage.worth(text) * count if coinage.worth(text) and abs(count) > 1 else None
    if coinage.coins:
        raise Refusal("Give the sum itself as the name, such as {example}.", example=coinage.example())
    return count


def _item_in(visit: Visit, sheet: Sheet, text: str, count: int) -> Item:
    """What a name and a count ask for. The name may have a count of its own: "3 Torches"."""
    is_owned = trappings.same_name([each.name for each in belongings.owned(visit.game, sheet)], text)
    item = Item(text) if is_owned else trappings.read_item(trappings.as_name(text))
    if not is_owned:
        checked_name(item.name, belongings.UNNAMED_ITEM)
        if counter := trappings.same_name(list(sheet.counters), item.name):
            raise Refusal(
                "{name} is a counter already. Change how many there are with /char adjust.", name=quoted(counter)
            )
    return Item(item.name, item.count * abs(count))


def count_item(act: Act, name: str, text: str, count: int, note: str) -> Entry:
    """Add an item or a sum of money or, with a negative count, remove it."""
    character, text = _owner(act, name), one_line(text)
    game, sheet = act.game, character.sheet
    if (money := _money_in(act, text, count)) is not None:
        return _save(act, character, belongings.with_money(game, sheet, money), note)
    item = _item_in(act, sheet, text, count)
    if count >= 0:
        return _save(act, character, belongings.with_item(game, sheet, item), note)
    held = belongings.find(game, sheet, item.name)
    return _save(act, character, belongings.without_item(game, sheet, held, item.count), note)


def hand_over(act: Act, name: str, text: str, count: int, to: str, note: str) -> list[Entry]:
    """Give an item or a sum to another character. Gives the entries to show, which leave out what an NPC now has."""
    giver, taker, text = _owner(act, name), finding.in_play(act, finding.find(act, to)), one_line(text)
    game, money = act.game, _money_in(act, text, count)
    if giver.id == taker.id:
        raise Refusal("{who} cannot hand something to themselves. Name someone else.", who=giver.name)
    if (count if money is None else money) <= 0:
        raise Refusal("Hand over more than nothing. To take something, ask its owner's player or a GM to hand it over.")
    if money is None:
        wanted = _item_in(act, giver.sheet, text, count)
        held = belongings.find(game, giver.sheet, wanted.name)
        event = events.HandedOver(Item(held.name, wanted.count))
        left = belongings.without_item(game, giver.sheet, held, wanted.count)
    else:
        event = events.HandedOver(money=money, game=game.key)
        left = belongings.with_money(game, giver.sheet, -money)
    received = _receiving(act, taker, event)

    audience = Audience.GMS if giver.npc and taker.npc else Audience.PUBLIC
    entries = [act.log(replace(event, about=(giver.who, taker.who), note=act.note(note)), audience)]
    entries += [_save(act, giver, left), _save(act, taker, received)]
    if audience == Audience.PUBLIC:
        finding.appear(act, giver.who)
        finding.appear(act, taker.who)
    return [each for each in entries if each.audience == audience]


def _receiving(visit: Visit, taker: Character, given: events.HandedOver) -> Sheet:
    try:
        if given.item:
            return belongings.with_item(visit.game, taker.sheet, given.item)
        return belongings.with_money(visit.game, taker.sheet, given.money)
    except Refusal:  # Its cause would tell what an NPC has.
        raise Refusal("{who}'s sheet has no room for that.", who=taker.name) from None


def equip(act: Act, name: str, text: str, slot: Slot | None) -> tuple[Entry, list[Message]]:
    """Put on armour or take up a weapon. Also gives a warning if the rules will not act on it."""
    character, layout = _owner(act, name), act.game.layout
    sheet, known = (
        belongings.equip(act.game, character.sheet, one_line(text), slot),
        layout.without_effect(character.sheet),
    )
    return _save(act, character, sheet), [each for each in layout.without_effect(sheet) if each not in known]


def stow(act: Act, name: str, text: str) -> Entry:
    """Take off armour or put away a weapon."""
    character = _owner(act, name)
    return _save(act, character, belongings.stow(act.game, character.sheet, one_line(text)))


def _save(act: Act, character: Character, sheet: Sheet, note: str = "") -> Entry:
    """Unlike an edit, this leaves the pools alone, so that a purchase does not keep an earlier wound from an undo."""
    if not (changed := changes(character.sheet, sheet)):
        raise Refusal("{who}'s sheet says that already.", who=character.name)
    act.put(replace(character, sheet=sheet))
    _follow_the_weapons(act, character, sheet)
    event = events.BelongingsChanged(changed, about=(character.who,), note=act.note(note))
    return act.log(event, finding.audience_for(character))


def _follow_the_weapons(act: Act, character: Character, sheet: Sheet) -> None:
    """Forget the weapon that was last used if it has gone, or if another has been taken up in its place."""
    had, has, habits = character.sheet.weapons, sheet.weapons, defences.habits(act.table, character.id)
    usual = habits.weapon or next(iter(had), "")
    is_replaced = any(has.count(first) > had.count(first) for first in has[:1])
    if not is_replaced and not (usual in had and usual not in has):
        return
    if habits.weapon or habits.plan.action:
        act.put(replace(habits, weapon="", plan=replace(habits.plan, action="")))
    if last := act.table.get(LastAttack, character.id):
        act.put(replace(last, attack=None, modifiers=()))
