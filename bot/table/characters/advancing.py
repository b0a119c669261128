"""Spending experience: by the book at once, and outside it once a GM allows it."""

import zlib
from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from bot.records import events
from bot.records.characters import Character, Terms, WaitingAdvance, expiry
from bot.records.entries import Entry
from bot.table.characters import creating, finding, keeping, pools
from bot.table.core.acts import Act, Visit
from rules.advances import Advance, Advances
from rules.errors import Refusal
from rules.language import Message, Name, quoted
from rules.numbers import number
from rules.ruleset import Ruleset
from rules.sheet import MOST_IN_A_POOL, Sheet


class Petition(Struct, frozen=True):
    """An advance that waits for a GM. What was typed is kept under `id`."""

    id: int
    character: Character
    advance: Advance


def advances_of(game: Ruleset) -> Advances:
    """What the game's experience buys. Refuses a game in which it buys nothing."""
    if game.advancement and game.advancement.advances:
        return game.advancement.advances
    raise Refusal("{game} has no advances to buy.", game=Name(game.title))


def _pool(game: Ruleset) -> str:
    assert game.advancement
    return game.advancement.pool


def experience(visit: Visit, character: Character) -> int:
    """What a character has left to spend."""
    return visit.table.pools(character)[_pool(visit.game)]


def lacks_history(game: Ruleset, sheet: Sheet) -> bool:
    """Whether the player has yet to say which advances the sheet's numbers hold."""
    return creating.careers_of(game) is not None and sheet.progress.taken is None


def edition(offers: Sequence[Advance]) -> int:
    """A number for a menu's id, which differs once what is on offer does."""
    return zlib.crc32(json.encode([_terms(each) for each in offers]))


def controlled(visit: Visit, id_: int) -> Character:
    """The character of a tapped card, if it is still there and the caller's."""
    return finding.own(visit, finding.by_id(visit.table, id_).name)


def ask_for(act: Act, character: Character, what: str, cost: int | None = None, scheme: str = "") -> Entry | Petition:
    """Buy what was typed, or keep it for a GM if the book objects. With a `scheme`, `what` is a homebrew career."""
    advance = _meant(act, character, what, cost, scheme, act.caller.language)
    if not advance.objection:
        return _buy(act, character, advance)
    _check(act, character, advance)
    caller = act.caller
    kept = WaitingAdvance(
        act.id, caller.user, expiry(caller.now), character.id, what, cost, scheme, caller.language, _terms(advance)
    )
    return Petition(act.put(kept).id, character, advance)


def _terms(advance: Advance) -> Terms:
    return Terms(advance.kind, advance.name, advance.before, advance.cost or 0)


def _meant(visit: Visit, character: Character, what: str, cost: int | None, scheme: str, language: str) -> Advance:
    if scheme:
        advance = creating.require_careers(visit.game).pasted(character.sheet, what, scheme)
    else:
        advance = advances_of(visit.game).find(character.sheet, what, language)
    if cost is None and advance.cost is None:
        raise Refusal("The prices of {game} are not known here. Give the cost as well.", game=Name(visit.game.title))
    if cost is None or cost == advance.cost:
        return advance
    if advance.cost is None or advance.objection:
        return replace(advance, cost=cost)
    return replace(advance, cost=cost, objection=Message("The book's price is {cost} XP.", cost=advance.cost))


def pick(act: Act, id_: int, shown: int, name: str) -> Entry | None:
    """Buy an offer from a menu. None, with nothing spent, if the offers are no longer the edition `shown`."""
    character = controlled(act, id_)
    offers = advances_of(act.game).offers(character.sheet)
    if edition(offers) != shown:
        return None
    return next((_buy(act, character, each) for each in offers if key(each) == name), None)


def key(advance: Advance) -> str:
    """What stands for an offer in a menu."""
    return f"{advance.kind} {advance.name}"


async def allow(act: Act, petition: int) -> Entry:
    """Make the advance that a GM's card shows."""
    act.require_gm(Message("Only a GM can allow that."))
    asked = await _take(act, petition)
    character = finding.by_id(act.table, asked.character)
    advance = _meant(act, character, asked.what, asked.cost, asked.scheme, asked.language)
    if _terms(advance) != asked.shown:
        raise Refusal("That has changed on {who}'s sheet since. Ask again with /char advance.", who=character.name)
    return _buy(act, character, advance)


async def decline(act: Act, petition: int) -> WaitingAdvance:
    """Drop a petition. A GM may, and so may whoever made it."""
    asked = await _take(act, petition)
    if asked.user != act.caller.user:
        act.require_gm(Message("Only a GM can decline that."))
    return asked


async def _take(act: Act, petition: int) -> WaitingAdvance:
    if not (kept := await act.fetch(WaitingAdvance, petition)):
        raise Refusal("That has been answered or withdrawn already.")
    act.drop(kept)
    return kept


def _check(act: Act, character: Character, advance: Advance) -> Sheet:
    """The sheet after an advance. Refuses one that the character cannot take or cannot pay for."""
    if lacks_history(act.game, character.sheet):
        raise Refusal("{who}'s advances so far are not known. Give them with /char advance.", who=character.name)
    sheet = advances_of(act.game).apply(keeping.sheet_today(act, character), advance)
    cost, left, progress = advance.cost or 0, experience(act, character), sheet.progress
    if cost > left:
        raise Refusal(
            "That costs {cost} XP, and {who} has {left}. A GM awards more with /gm xp.",
            cost=cost,
            who=character.name,
            left=left,
        )
    allowed = dict.fromkeys([*progress.allowed, advance.name]) if advance.objection else progress.allowed
    sheet = replace(sheet, progress=replace(progress, spent=progress.spent + cost, allowed=tuple(allowed)))
    act.game.layout.check(sheet)
    return sheet


def _buy(act: Act, character: Character, advance: Advance) -> Entry:
    sheet, cost = _check(act, character, advance), advance.cost or 0
    event = events.Advanced(
        advance.kind,
        advance.name,
        advance.before,
        advance.after,
        cost,
        experience(act, character) - cost,
        allowed=advance.objection is not None,
        about=(character.who,),
    )
    if not (entry := keeping.update(act, character, sheet, event)):
        raise Refusal("{who}'s sheet says that already.", who=character.name)
    # Paid from the pool and not on the sheet, so that an undo waits for any later award.
    pools.change(act, finding.by_id(act.table, character.id), _pool(act.game), -cost)
    return entry


def tell_history(act: Act, id_: int, career: str, taken: str, learnt: str, spent: str) -> Character:
    """Record what a veteran's sheet did not say."""
    character = controlled(act, id_)
    sheet = creating.require_careers(act.game).with_history(keeping.sheet_today(act, character), career, taken, learnt)
    amount = number(spent.strip() or "0")
    if amount is None or not 0 <= amount <= MOST_IN_A_POOL:
        raise Refusal("{text} is not an amount of XP. Give just the number.", text=quoted(spent))
    keeping.update(act, character, replace(sheet, progress=replace(sheet.progress, spent=amount)))
    return finding.by_id(act.table, id_)
