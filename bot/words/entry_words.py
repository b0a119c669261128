"""An entry of the log as a sentence, for cards, the log and exports alike."""

from bot.records import events
from bot.records.entries import Content, Decision, Entry, PlainDice, Roll, Spell, TableRoll, Viewer
from bot.words import dice_words, event_words, random_table_words, roll_words
from bot.words.event_words import People
from rules.games import GAMES, phrase
from rules.language import Message, Value, all_of, clauses, say
from rules.ruleset import Ruleset

_SPENT_ON = {
    "parry": Message("An extra parry"),
    "dodge": Message("An extra dodge"),
    "survival": Message("Burnt to survive"),
}


def sentence(entry: Entry, game: Ruleset, viewer: Viewer, people: People, *, in_full: bool = False) -> str:
    """One entry for a viewer who may see it. An export has it `in_full`, which counts even no degrees."""
    content, veiled = entry.content, entry.is_veiled_from(viewer)
    match content:
        case Roll():
            told = _roll(GAMES.get(content.game, game), content, veiled, in_full)
        case Decision():
            told = _decision(content)
        case PlainDice(who=who, throws=throws):
            told = say("{who} rolled {results}.", who=who.name, results=dice_words.results(throws))
        case TableRoll(who=who, draw=draw):
            die, result = random_table_words.die(draw), random_table_words.result(draw)
            told = say("{who} rolled on {table_and_die}. “{text}”", who=who.name, table_and_die=die, text=result)
        case Spell():
            parts = [say("{who} cast a spell.", who=content.who.name)]
            told = " ".join([*parts, *(f"{each}." for each in roll_words.casting(content.casting, veiled))])
            marks = [say("corrected")] * content.corrected + roll_words.rolled_by(content.rolled_by)
            told += f" ({'; '.join(marks)})" * bool(marks)
        case events.Noted():
            return note(content)
        case _:
            told = event_words.sentence(content, people)
    return f"{told} {say('“{text}”', text=said)}" if (said := note(content)) else told


def note(content: Content) -> str:
    """What was written with an entry or, for one that the rules called for, what it was for."""
    if isinstance(content, events.PointSpent):
        return str(_SPENT_ON[content.on])
    if isinstance(content, Roll) and content.purpose:
        return str(phrase(content.purpose))
    return content.note.text if content.note else ""


def undoing(entry: Entry) -> events.Undone:
    """The event that would say that this entry was taken back."""
    content = entry.content
    if isinstance(content, Spell) and content.corrected:
        return events.Undone(entry.action, "correct", about=entry.about)
    if not isinstance(content, Roll):
        return events.Undone(entry.action, entry.kind, about=entry.about)
    target = content.result.target
    what = content.cause or ("attack" if content.foe else entry.kind)
    return events.Undone(entry.action, what, target.subject, target.second, target.sides, about=entry.about)


def described(entry: Entry) -> Value:
    """What kind of thing an entry is and whom it concerns, to stand within a sentence."""
    what, names = event_words.noun(undoing(entry)), [who.name for who in entry.about]
    return Message("{what} ({names})", what=what, names=all_of(names, limit=4)) if names else what


def _roll(game: Ruleset, roll: Roll, veiled: bool, in_full: bool) -> str:
    marks = roll_words.marks(game, roll, veiled) + ([say("attacking {foe}", foe=roll.foe.name)] if roll.foe else [])
    return say(
        "{who}, {subject}: {verdict} ({die}).",
        who=roll.who.name,
        subject=roll_words.subject(roll.result.target),
        verdict=roll_words.verdict(game, roll.result, veiled, in_full=in_full),
        die=clauses([roll_words.die(roll.result, veiled), *marks]),
    )


def _decision(decision: Decision) -> str:
    first, second = (who.name for who in decision.about)
    if decision.winner is not None:
        winner, loser = (second, first) if decision.winner else (first, second)
        return say("{winner} won against {loser}.", winner=winner, loser=loser)
    if decision.stalemate:
        return say("{first} and {second} reached a stalemate.", first=first, second=second)
    return say("Neither {first} nor {second} won.", first=first, second=second)
