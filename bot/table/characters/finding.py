"""Which character is meant."""

import re
from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from bot.records.base import Who
from bot.records.campaigns import MAIN_PARTY, Party
from bot.records.characters import Appearance, Character, Player
from bot.records.entries import Audience
from bot.records.fights import Fight
from bot.records.places import ELSEWHERE
from bot.table.core.acts import Act, Visit
from bot.table.core.snapshot import Table
from rules.errors import Refusal
from rules.language import Message, Name, any_of, known, quoted
from rules.names import Ambiguous, fold, is_word

_MENTION = re.compile(r"<@!?(\d{1,20})>")
_THE_PARTY = (Name(known("party")), Message("The party"))
EVERYONE = (Name(known("all")), Name(known("everyone")))


def called(table: Table, name: str) -> Character | None:
    """The character with just this name. No two in a campaign share one."""
    return table.index.by_name.get(fold(name))


def owned_by(table: Table, user: int) -> list[Character]:
    return table.index.by_owner.get(user, [])


def played_by(table: Table, user: int) -> Character | None:
    """The character that a user chose, or their only one. None if they have several and chose none.

    Where they have one in the party that plays here, those in other parties do not count.
    """
    player, owned = table.get(Player, user), owned_by(table, user)
    here = [each for each in owned if table.party_of(each.id) == table.party] if len(owned) > 1 else owned
    # Outside any party's place, a choice holds wherever that character plays.
    among = here if here and table.party else owned
    chosen = next((each for each in among if player and each.id == player.character), None)
    return chosen or (here[0] if len(here) == 1 else None)


def party(table: Table) -> list[Character]:
    """Of the party that plays here, whom each player is playing and those that nobody has yet."""
    owners = table.index.by_owner
    played = [*filter(None, (played_by(table, user) for user in owners if user)), *owners.get(0, [])]
    return sorted((each for each in played if table.party_of(each.id) == table.party), key=lambda each: each.id)


def all_parties(table: Table) -> list[Character]:
    """Like `party`, for the whole campaign."""
    every = (each for id_ in (MAIN_PARTY, *table.all(Party)) for each in party(table.seen_by(id_)))
    return sorted(every, key=lambda each: each.id)


def stranded(visit: Visit) -> list[Character]:
    """For the main party's places, those in a party whose own channel or thread has been deleted."""
    if visit.table.party != MAIN_PARTY:
        return []
    homeless = (each for each in visit.table.all(Party).values() if each.channel in visit.caller.gone - {ELSEWHERE})
    return [character for each in homeless for character in party(visit.table.seen_by(each.id))]


def at_the_table(visit: Visit) -> list[Character]:
    """Whom "the party" means in a command: this place's, and the `stranded`."""
    return sorted([*party(visit.table), *stranded(visit)], key=lambda each: each.id)


def living(table: Table, characters: list[Character]) -> list[Character]:
    """These characters without the dead."""
    return [each for each in characters if not table.is_dead(each.id)]


def is_known(visit: Visit, character: Character) -> bool:
    """Whether the caller may be told that this character exists."""
    return not character.npc or visit.gm or has_appeared(visit.table, character, visit.can_see)


def has_appeared(table: Table, npc: Character, is_seen: Callable[[int], bool]) -> bool:
    """Whether an NPC has been on a public card in one of the places that are seen."""
    seen = table.get(Appearance, npc.id)
    return seen is not None and (not seen.places or any(map(is_seen, seen.places)))


def appear(act: Act, who: Who) -> None:
    if is_npc(act.table, who) and who.character:
        seen = act.table.get(Appearance, who.character)
        if not seen:
            act.put(Appearance(who.character, (act.place,)))
        elif seen.places and not any(act.sight.reaches(place, act.place) for place in seen.places):
            act.put(Appearance(who.character, (*seen.places, act.place)))


def is_npc(table: Table, who: Who) -> bool:
    character = table.get(Character, who.character)
    return character.npc if character else not who.user


def audience_for(character: Character) -> Audience:
    """Who may know of a change to this character's numbers."""
    return Audience.GMS if character.npc else Audience.PUBLIC


def suggestions(visit: Visit, text: str, wanted: Callable[[Character], bool], limit: int) -> list[Character]:
    """Those whose names hold the text, player characters first."""
    typed = fold(text)
    found = (each for name, each in visit.table.index.by_name.items() if typed in name or text in each.name)
    return list(islice((each for each in found if wanted(each) and is_known(visit, each)), limit))


def lookup(visit: Visit, text: str) -> Character | None:
    """By name, part of a name or @mention. A player needs the whole name of an NPC that has not appeared."""
    table = visit.table
    if mention := _MENTION.fullmatch(text):
        if character := played_by(table, int(mention[1])):
            return character
        raise Refusal("That player is not playing a character in this campaign. They can start with /char create.")
    if character := called(table, text):
        return character
    by_name, names = table.index.by_name, table.index.names
    # A number is never a typo: Watchman 4 is neither Watchman 1 nor Watchman.
    numbers = {word for word in fold(text).split() if word.isdecimal()}
    found = [by_name[name] for name in names.match(text) if numbers <= set(name.split())]
    found = [each for each in found if is_known(visit, each)]
    found = [each for each in found if not any(each.original == other.id for other in found)]
    if len(found) > 1:
        raise Ambiguous(text, [character.name for character in found])
    return found[0] if found else None


def find(visit: Visit, text: str) -> Character:
    if character := lookup(visit, text):
        return character
    raise Refusal("Nobody in this campaign is called {text}. Pick a name from the suggestions.", text=quoted(text))


def meant_by(visit: Visit, character: Character) -> list[Character]:
    """Whom a character's name means in play. An NPC's stands for its copies while they fight in its place."""
    return (_standing_in(visit.table, character, visit.fight) if visit.fight else []) or [character]


def stand_ins(table: Table, character: Character) -> list[Character]:
    """The copies that fight in an NPC's place, against any party."""
    return [each for fight in table.all(Fight).values() for each in _standing_in(table, character, fight)]


def followed_by(table: Table, character: Character) -> Character:
    """The NPC whose edits this copy takes on, which it does until its sheet differs. For anyone else, themselves."""
    original = table.get(Character, character.original)
    return original if original and replace(character.sheet, name=original.name) == original.sheet else character


def _standing_in(table: Table, character: Character, fight: Fight) -> list[Character]:
    if not character.npc or fight.place_of(character.id):
        return []
    fighting = (table.get(Character, each.who.character) for each in fight.fighters)
    return [each for each in fighting if each and each.original == character.id]


def in_play(visit: Visit, character: Character) -> Character:
    """The one character that `meant_by` gives. If there are several, ask which."""
    first, *others = meant = meant_by(visit, character)
    if others:
        raise Ambiguous(character.name, [each.name for each in sorted(meant, key=lambda each: each.id)])
    return first


def possible_foes(visit: Visit, attacker: Character) -> list[Character]:
    """Whom the caller knows of for an attack: those in the fight first, and the other side before their own."""
    fight = visit.fight
    known = (each for each in visit.table.all(Character).values() if each.id != attacker.id and is_known(visit, each))
    return sorted(
        (each for each in known if meant_by(visit, each) == [each]),
        key=lambda each: (not (fight and fight.place_of(each.id)), each.npc == attacker.npc, each.id),
    )


def find_many(visit: Visit, text: str, *, dead_too: bool = False) -> list[Character]:
    """Find characters in play from names or @mentions separated by commas. Empty text means the whole party.

    The dead have to be named, unless `dead_too`.
    """
    if character := called(visit.table, text):
        return meant_by(visit, character)
    found: list[Character] = []
    groups: list[Character] = []
    for name in _MENTION.sub(r",\g<0>,", text).split(",") if text else [""]:
        if is_word(name, *EVERYONE) and not called(visit.table, name):
            groups += (group := all_parties(visit.table))
        elif (not fold(name) or is_word(name, *_THE_PARTY)) and not called(visit.table, name):
            groups += (group := at_the_table(visit) if name.strip() or not text else [])
        else:
            found += meant_by(visit, find(visit, name.strip()))
            continue
        found += group if dead_too else living(visit.table, group)
    if not found and groups:
        raise Refusal("Everyone in the party is dead. Name them with who:, or lift that with /gm condition.")
    if not found and all_parties(visit.table):
        raise Refusal("Everyone is in a party that plays elsewhere. Name them with who:, or say who:everyone.")
    if not found:
        raise Refusal("This campaign has no player characters yet. Players can join with /char create or /char import.")
    return list({character.id: character for character in found}.values())


def acting(visit: Visit, name: str = "") -> Character | None:
    """The character named, if it is the caller's to use, or else the one that they are playing."""
    if not name:
        return played_by(visit.table, visit.caller.user)
    character = find(visit, name)
    if not visit.controls(character.who):
        raise Refusal("{who} is not your character. /char list shows yours.", who=character.name)
    return character


def own(visit: Visit, name: str = "") -> Character:
    if character := acting(visit, name):
        return character
    raise no_character(visit)


def actor(visit: Visit, name: str = "") -> Character:
    """Who attacks, casts or heals. Unless they name someone, a GM acts as the NPC whose turn it is."""
    band = sorted(
        visit.fight.up if visit.fight else [],
        key=lambda each: (not visit.table.is_able(each.who.character), each.acted > (each.turn or 0)),
    )
    up = visit.table.get(Character, band[0].who.character) if band else None
    return up if up and not name and visit.owns(up.who) else in_play(visit, own(visit, name))


def no_character(visit: Visit) -> Refusal:
    if not visit.caller.server:
        return Refusal("Characters live in a server's campaigns. Here you can roll under a number, as in /test 45.")
    if owned := owned_by(visit.table, visit.caller.user):
        return Refusal(
            "Choose whom you are playing with /char use: {names}.", names=any_of([each.name for each in owned])
        )
    return Refusal(
        "You have no character in {campaign} yet. "
        "Make one with /char create or /char import, or roll under a number, as in /test {number}.",
        campaign=visit.table.campaign.name,
        number=visit.game.primer.target,
    )


def by_id(table: Table, id_: int) -> Character:
    if character := table.get(Character, id_):
        return character
    raise Refusal("That character has been deleted. /char list shows who is in the campaign.")


def still_there(table: Table, who: Who) -> Character:
    if character := table.get(Character, who.character):
        return character
    raise Refusal("{who} is no longer in this campaign.", who=who.name)


def require_free(table: Table, name: str, for_character: int = 0) -> None:
    if (other := called(table, name)) and other.id != for_character:
        raise Refusal(
            "The name {text} is taken in this campaign. Choose another, or rename that character.", text=quoted(name)
        )
