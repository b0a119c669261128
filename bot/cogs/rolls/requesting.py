"""/test, /gm call, /oppose and /roll, from their options to their card. A word with two meanings is asked about."""

from collections.abc import Callable

from msgspec import json
from msgspec.structs import replace

from bot.cogs.core import taps
from bot.records.characters import Unread, expiry
from bot.records.entries import Entry
from bot.records.requests import Request
from bot.table.core.acts import Act
from bot.table.options import hiding_words
from bot.table.options.hiding_words import Command, Doubt
from bot.table.options.typed_options import Ask, one_of
from bot.table.rolls import calls, contests, plain_dice, saved_rolls, single_tests
from bot.ui.core.cards import Card, notice
from bot.ui.core.controls import Button, Style, Tap, Verb
from bot.ui.delivery import misplaced, showing
from bot.ui.delivery.reply import Reply
from rules.errors import Refusal
from rules.language import Message, dice_notation, quoted, say

_MAKERS: dict[Command, Callable[[Act, Ask], Request]] = {
    "test": single_tests.test,
    "call": calls.call,
    "oppose": contests.oppose,
}
_ROLL = "roll"
_OTHER, _AS_TYPED = "other", "typed"


async def request(reply: Reply, command: Command, ask: Ask) -> None:
    """Make a command's request and show it, unless its user has to be asked something first."""
    async with reply.act() as act:
        doubt = hiding_words.doubt(act, command, ask)
        asked = _question(act, command, ask, doubt) if doubt else _opponent_question(act, ask)
        made = asked or _make(reply, act, command, ask)
    if isinstance(made, Card):
        await reply.private(made)
        return
    await showing.new_request(reply, act, made)
    if advice := await misplaced.beside_the_mark(act, made):
        await reply.private(advice)


async def roll_dice(reply: Reply, ask: Ask) -> None:
    """Throw plain dice and show them, unless their note may be asking for a secret roll."""
    async with reply.act() as act:
        ask = saved_rolls.recalled(act, ask)
        doubt = plain_dice.doubt(ask)
        made = _dice_question(act, ask, doubt) if doubt else plain_dice.roll(act, ask)
    await (reply.private(made) if isinstance(made, Card) else _show_dice(reply, act, ask, made))


async def forget_roll(reply: Reply, ask: Ask) -> None:
    """Drop one of the caller's saved rolls."""
    if ask.save:
        raise Refusal("Give either save or forget, and not both.")
    async with reply.act(tidying=True) as act:
        gone = saved_rolls.forget(act, ask.dice)
    dice = dice_notation(gone.dice)
    await reply.private(notice(say("Forgotten: {name}, which was {dice}.", name=quoted(gone.name), dice=dice)))


async def _show_dice(reply: Reply, act: Act, ask: Ask, entry: Entry) -> None:
    await showing.entries(reply, act, [entry])
    if ask.save:
        await reply.private(notice(say("Saved. /roll now takes the name {name} from you.", name=quoted(ask.save))))


def _make(reply: Reply, act: Act, command: Command, ask: Ask) -> Request:
    if ask.due and act.gm and reply.obstacle:
        raise Refusal(
            "Nothing was called, because the reminder and the result could not be posted. {obstacle}",
            obstacle=reply.obstacle,
        )
    return _MAKERS[command](act, ask)


def _question(act: Act, command: Command, ask: Ask, doubt: Doubt) -> Card:
    text = say(
        "Nothing was rolled yet. Is {word} part of the skill's name in {text}?",
        word=quoted(doubt.word),
        text=quoted(doubt.text),
    )
    if not act.caller.server:
        raise Refusal(
            "Nothing was rolled, because of the word {word}. To hide a roll, add secret:true.", word=quoted(doubt.word)
        )
    tap = _keep(act, command, ask, doubt.hidden)
    buttons = [Button(say("Yes, the skill is {skill}", skill=doubt.text), tap(_AS_TYPED))]
    if hidden := doubt.hidden:
        buttons.insert(0, Button(_hiding_label(hidden), tap(_OTHER), Style.MAIN))
    elif command == "oppose":
        text = f"{text} {say('An opposed test is always posted in the channel.')}"
    return notice(text, buttons, [Button(say("Cancel"), Tap(Verb.CANCEL, act.table.id))])


def _dice_question(act: Act, ask: Ask, doubt: Doubt) -> Card:
    word, typed = quoted(doubt.word), quoted(doubt.text)
    if not act.caller.server:
        raise Refusal(
            "{text} was not rolled, because of the word {word}. "
            "To hide the roll, add secret:true. To show it, put those words in the note option.",
            text=typed,
            word=word,
        )
    tap = _keep(act, _ROLL, ask, doubt.hidden)
    return notice(
        say("Nothing was rolled yet. Does {word} in {text} ask for a secret roll?", word=word, text=typed),
        [Button(say("Roll in secret"), tap(_OTHER), Style.MAIN), Button(say("Roll in public"), tap(_AS_TYPED))],
        [Button(say("Cancel"), Tap(Verb.CANCEL, act.table.id))],
    )


def _opponent_question(act: Act, ask: Ask) -> Card | None:
    """The question whether "Bandit 2" is the NPC, or a made-up opponent with a target of 2."""
    if not (npc := contests.gone_copy(act, ask.against)):
        return None
    tap = _keep(act, "oppose", replace(ask, against=f"{ask.against}%"), replace(ask, against=npc.name))
    made_up = say("A made-up opponent with target {target}", target=ask.against.split()[-1])
    return notice(
        say("Nothing was rolled yet. Nobody is called {text} now. Whom do you mean?", text=quoted(ask.against)),
        [Button(say("The NPC {name}", name=npc.name), tap(_OTHER), Style.MAIN), Button(made_up, tap(_AS_TYPED))],
        [Button(say("Cancel"), Tap(Verb.CANCEL, act.table.id))],
    )


def _keep(act: Act, command: str, ask: Ask, other: Ask | None) -> Callable[[str], Tap]:
    """Store a command's readings until its question is answered. Gives the tap that chooses each."""
    readings = {_AS_TYPED: ask} | ({_OTHER: other} if other else {})
    answers = {key: json.encode(each).decode() for key, each in readings.items()}
    kept = act.put(Unread(act.id, act.caller.user, expiry(act.caller.now), answers))
    return lambda reading: Tap(Verb.MEANT, act.table.id, kept.id, (command, reading))


def _hiding_label(hidden: Ask) -> str:
    if hidden.secret:
        return say("No, roll {skill} in secret", skill=hidden.skill)
    if hidden.visibility == "hidden":
        return say("No, roll {skill} with hidden targets", skill=hidden.skill)
    return say("No, roll {skill} blind", skill=hidden.skill)


@taps.on(Verb.MEANT)
async def answered(reply: Reply, tap: Tap) -> None:
    command = one_of(str(tap.details[0]), (*_MAKERS, _ROLL), Message("The command"))
    async with reply.act(tap.campaign) as act:
        kept = await act.fetch(Unread, tap.row)
        if not kept:
            raise Refusal("That question has been answered already, or is too old. Type the command again.")
        act.drop(kept)
        ask = json.decode(kept.answers[str(tap.details[1])], type=Ask)
        made = plain_dice.roll(act, ask) if command == _ROLL else _make(reply, act, command, ask)
    await reply.update_on_the_side(notice(say("Understood.")))
    await (_show_dice(reply, act, ask, made) if isinstance(made, Entry) else showing.new_request(reply, act, made))
