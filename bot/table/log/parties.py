"""Setting who plays in a channel or thread, apart from the rest of the campaign."""

from msgspec.structs import replace

from bot.records.campaigns import MAIN_PARTY, Party, Scene
from bot.records.characters import Character, Status
from bot.table.characters import finding, marks
from bot.table.core.acts import Act
from bot.table.fights import turn_order
from bot.table.log import sessions
from rules.errors import Refusal
from rules.language import Message, all_of
from rules.names import is_word

MOST = 50


def set_party(act: Act, who: str) -> None:
    """Make these characters this place's party. Each leaves their former one. "everyone" ends all parties."""
    act.require_gm(Message("Only a GM can start a session."))
    if is_word(who, *finding.EVERYONE) and not finding.called(act.table, who):
        for each in list(act.table.all(Party).values()):
            if each.channel in act.caller.gone:
                _end_all_play(act, each)
            _disband(act, each)
    else:
        _gather(act, finding.find_many(act, who, dead_too=True))
    act.take_up(act.card, act.place)


def _members(act: Act, party: Party) -> set[int]:
    return {each for each in party.members if act.table.get(Character, each)}


def _gather(act: Act, characters: list[Character]) -> None:
    table, channel, ids = act.table, act.caller.channel, {each.id for each in characters}
    if npcs := [each.name for each in characters if each.npc]:
        raise Refusal("A party holds players' characters, so leave out {names}.", names=all_of(npcs))
    here = next((each for each in table.all(Party).values() if each.channel == channel), None)
    if not here and table.session and table.session.channel == channel:
        # It could never be ended here once the place is another party's.
        raise Refusal("Session {number} is still running. End it first with /session end.", number=table.session.number)
    whole = next((each for each in table.all(Party).values() if _members(act, each) == ids), None)
    if whole and whole != here:
        # A whole party that plays on in a new place takes its time and its fight along.
        if here:
            _disband(act, here)
        _end_session(act, whole.id)
        act.put(replace(whole, channel=channel))
        return
    if not here and len(table.all(Party)) >= MOST:
        raise Refusal("A campaign holds {most} parties. End them all with /session start who:everyone.", most=MOST)
    if not here and table.fight and table.fight.channel == channel:
        raise Refusal("A fight is under way here. Finish it with /fight end before you set a party.")
    party = here or Party(act.new_id(), channel, ())
    if not here:
        act.put(replace(table.scene_of(table.party_of(characters[0].id)), id=party.id))
    leaving, joining = _members(act, party) - ids, ids - _members(act, party)
    for id_ in leaving | joining:
        if act.table.fight_of(id_):
            raise Refusal("{who} is in a fight. Take them out of it first.", who=finding.by_id(table, id_).name)
        after = party.id if id_ in joining else MAIN_PARTY
        marks.change_time(act, id_, act.table.scene_of(table.party_of(id_)), act.table.scene_of(after))
    act.put(replace(party, members=tuple(each.id for each in characters)))
    for other in [each for each in table.all(Party).values() if each.id != party.id and ids & _members(act, each)]:
        other = act.put(replace(other, members=tuple(sorted(_members(act, other) - ids))))
        if not other.members:
            _disband(act, other)


def _require_quiet(act: Act, party: Party) -> None:
    """Refuse if a party is in a fight, or in a session that still has someone to play it."""
    theirs, members = act.table.seen_by(party.id), sorted(_members(act, party))
    names = all_of([finding.by_id(act.table, each).name for each in members] or ["…"], limit=4)
    way_out = Message("If that is gone, move the party to a new one with /session start who:.")
    if theirs.fight:
        raise Refusal(
            "The party of {names} is in a fight. End that first, in its own channel. {way_out}",
            names=names,
            way_out=way_out,
        )
    if theirs.session and members:
        raise Refusal(
            "The party of {names} is in a session. End that first, in its own channel. {way_out}",
            names=names,
            way_out=way_out,
        )


def _end_session(act: Act, party: int) -> None:
    """End the session of a party that has left its place."""
    with act.on(act.card, act.table.all(Party)[party].channel):
        if act.table.session:
            sessions.end(act)


def _end_all_play(act: Act, party: Party) -> None:
    """End the fight and the session of a party that has no place left in which to end them."""
    if fight := act.table.seen_by(party.id).fight:
        with act.on(fight.id, fight.channel):
            turn_order.end(act)
    _end_session(act, party.id)


def _disband(act: Act, party: Party) -> None:
    """Its members, and whatever ran by its time, go back to the main party."""
    _require_quiet(act, party)
    _end_session(act, party.id)
    for id_ in list(act.table.all(Status)):
        if any(mark.party == party.id for mark in act.table.status(id_).marks):
            marks.change_time(act, id_, act.table.scene_of(party.id), act.table.scene_of(MAIN_PARTY))
    if scene := act.table.get(Scene, party.id):
        act.drop(scene)
    act.drop(party)
