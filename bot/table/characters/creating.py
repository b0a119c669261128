"""Rolling a new character. Their choices are made on a draft, which becomes a character on Save."""

from msgspec.structs import replace

from bot.records.characters import Draft, RolledCharacters
from bot.table.characters import imports, keeping
from bot.table.characters.imports import Planned
from bot.table.core.acts import Act, Visit
from rules.advances import Careers, Recruit
from rules.errors import Refusal
from rules.language import Message
from rules.layout import Reading
from rules.ruleset import Ruleset


def careers_of(game: Ruleset) -> Careers | None:
    """The game's careers, if it has any."""
    return game.advancement.careers if game.advancement else None


def require_careers(game: Ruleset) -> Careers:
    """The game's careers. Refuses a game that has none."""
    if careers := careers_of(game):
        return careers
    raise Refusal("This game has no tables for rolling a character. Leave out the race to fill in a form.")


def is_outside_the_book(careers: Careers, recruit: Recruit) -> bool:
    """Whether the career is one that the race cannot start in, and no GM has allowed it yet."""
    details = recruit.rolled.details
    return not recruit.allowed and details["career"] not in careers.first_careers(details["race"])


def needs_leave(game: Ruleset, draft: Draft) -> bool:
    """Whether Save has to wait for a GM. An NPC may have any career."""
    return not draft.npc and draft.recruit is not None and is_outside_the_book(require_careers(game), draft.recruit)


def roll(act: Act, name: str, race: str, career: str, *, npc: bool = False) -> Draft:
    """Roll a character, and keep them for a preview."""
    imports.check_may_draft(act, npc=npc, player=0)
    careers = require_careers(act.game)
    if not race:
        raise Refusal("Give a race as well, to roll a character of that career.")
    recruit = careers.roll(name, race, career, act.dice, act.caller.language)
    if act.gm and not npc and is_outside_the_book(careers, recruit):
        recruit = replace(recruit, allowed=True)
    if not npc:
        act.put(RolledCharacters(act.caller.user, keeping.rolled_by(act.table, act.caller.user) + 1))
    return _keep(act, imports.draft(act, [Reading(careers.sheet(recruit))], npc=npc, new=True), recruit)


async def find(visit: Visit, id_: int) -> tuple[Draft, Recruit]:
    """The caller's own draft, if it can still be saved."""
    draft = await imports.find(visit, id_)
    imports.plan(visit, draft)
    assert draft.recruit
    return draft, draft.recruit


def _keep(act: Act, draft: Draft, recruit: Recruit) -> Draft:
    return act.put(replace(draft, sheets=(require_careers(act.game).sheet(recruit),), recruit=recruit))


async def choose(act: Act, id_: int, number: int, option: str) -> Draft:
    """Answer one question. A pick that is no longer on offer changes nothing."""
    draft, recruit = await find(act, id_)
    questions = require_careers(act.game).questions(recruit)
    if not any(each.number == number and option in each.options for each in questions):
        return draft
    return _keep(act, draft, replace(recruit, answers=recruit.answers | {number: option}))


async def leave_to_the_dice(act: Act, id_: int) -> Draft:
    """Answer every open question by a die."""
    draft, recruit = await find(act, id_)
    while questions := require_careers(act.game).questions(recruit):
        number, options = questions[0].number, questions[0].options
        option = options[act.dice.roll(len(options)) - 1] if len(options) > 1 else options[0]
        recruit = replace(recruit, answers=recruit.answers | {number: option})
    return _keep(act, draft, recruit)


async def choose_again(act: Act, id_: int) -> Draft:
    """Open every question again. What was rolled stays."""
    draft, recruit = await find(act, id_)
    return _keep(act, draft, replace(recruit, answers={}))


async def allow(act: Act, id_: int) -> Draft:
    """Let a player start in a career that the book does not give their race."""
    act.require_gm(Message("Only a GM can allow that."))
    draft = await act.fetch(Draft, id_)
    if not draft or not draft.recruit or not needs_leave(act.game, draft):
        raise Refusal("That has been answered or withdrawn already.")
    return _keep(act, draft, replace(draft.recruit, allowed=True))


async def decline(act: Act, id_: int) -> None:
    """A GM may turn down a first career, and so may whoever asked for it."""
    draft = await act.fetch(Draft, id_)
    if not draft or draft.user != act.caller.user:
        act.require_gm(Message("Only a GM can decline that."))
    if draft and not needs_leave(act.game, draft):
        raise Refusal("That has been answered or withdrawn already.")
    if draft and draft.recruit and draft.user != act.caller.user:
        _keep(act, draft, replace(draft.recruit, declined=True))


async def save(act: Act, id_: int) -> tuple[Draft, list[Planned]]:
    """Make the character. The dice answer whatever is still open."""
    draft, recruit = await find(act, id_)
    if needs_leave(act.game, draft):
        if recruit.declined:
            raise Refusal("A GM has declined that career. Roll another character with /char create.")
        raise Refusal("The book does not give that race this career. Tap Ask the GM, and save once they allow it.")
    await leave_to_the_dice(act, id_)
    return await imports.save(act, id_)
