"""Each event of the log as a sentence."""

from collections.abc import Callable

from bot.records import events
from bot.records.characters import Duration
from bot.records.events import AnyEvent, SettingChange
from bot.records.sheet_changes import SheetChange
from bot.words import advance_words, dice_words, random_table_words, roll_words, sheet_words
from rules.games import GAMES, HOUSE_RULES, phrase
from rules.language import Message, Name, Value, all_of, clauses, language_name, say, say_plural, term
from rules.numbers import signed
from rules.parts import HouseRule

People = Callable[[int, bool], str]
"""Names a user, or a role if its flag is set."""

LASTS = {
    "next": Message("for the next roll"),
    "scene": Message("for this scene"),
    "cleared": Message("until it is cleared"),
}
_DIFFICULTY_SET = {
    "next": Message("The GM set {difficulty} for the next roll{scope}."),
    "scene": Message("The GM set {difficulty} for this scene{scope}."),
    "cleared": Message("The GM set {difficulty} until it is cleared{scope}."),
}
_DIFFICULTY_ENDED = {
    "next": Message("{difficulty}, set for the next roll{scope}, has ended."),
    "scene": Message("{difficulty}, set for the scene{scope}, has ended."),
    "cleared": Message("{difficulty}, set until cleared{scope}, has ended."),
}
_ABOUT_SOMEONE = {
    events.Declined: Message("{names} declined the challenge."),
    events.AllowedUntrained: Message("The GM let {names} try untrained."),
    events.TargetCorrected: Message("The GM changed the target for {names}."),
    events.Closed: Message("A card was closed without a roll from {names}."),
    events.HandedBack: Message("{names} is free to take again."),
    events.Deleted: Message("{names} was deleted."),
    events.BlowTaken: Message("{names} took the blow."),
    events.Revealed: Message("The GM revealed a secret of {names}."),
    events.Erased: Message("A member's data was erased at their request."),
}
_TIME = {
    "round": Message("A new round began."),
    "scene": Message("A new scene began."),
    "day": Message("A new day began, and daily pools were refilled."),
}
_FIGHT = {
    "start": Message("A fight began."),
    "order": Message("The order of the fight was changed."),
    "add": Message("{names} joined the fight."),
    "remove": Message("{names} left the fight."),
    "end": Message("The fight ended."),
}
_CAMPAIGN = {
    "create": Message("The campaign was created."),
    "import": Message("The campaign was imported from an archive."),
    "bind": Message("The campaign was bound to a channel."),
    "unbind": Message("The campaign was unbound from a channel."),
}
_SETTINGS = {
    "name": Message("name"),
    "system": Message("system"),
    "physical_dice": Message("physical dice"),
    "undecided": Message("undecided"),
    "language": Message("language"),
}
_UNDECIDED = {"ask": Message("the GM chooses"), "stalemate": Message("Stalemate"), "reroll": Message("Re-roll")}
_NOUNS = {
    "contest": Message("an opposed test"),
    "dice": Message("a roll of plain dice"),
    "saved": Message("a change to a saved roll"),
    "table": Message("a roll on a table"),
    "tables": Message("a change to a table"),
    "spell": Message("a spell"),
    "attack": Message("an attack"),
    "damage": Message("damage"),
    "note": Message("a note"),
    "call": Message("a call"),
    "challenge": Message("a challenge"),
    "decline": Message("declining a challenge"),
    "allow": Message("leave to try untrained"),
    "correct": Message("a correction"),
    "close": Message("closing a card"),
    "difficulty": Message("a change of difficulty"),
    "advance": Message("the passing of time"),
    "condition": Message("a change of condition"),
    "create": Message("joining the campaign"),
    "edit": Message("an edit"),
    "improve": Message("an advance"),
    "give": Message("a change of player"),
    "delete": Message("a deletion"),
    "xp": Message("an award of experience"),
    "spend": Message("spending a point"),
    "defend": Message("taking a blow"),
    "fight": Message("a change to the fight"),
    "turn": Message("a turn"),
    "session": Message("the start or end of a session"),
    "campaign": Message("a change to the campaign"),
    "gm": Message("a change of GM"),
    "reveal": Message("a reveal"),
    "erase": Message("the erasure of a member's data"),
}
_TESTS = {
    "test": Message("the {subject} test"),
    "reroll": Message("the {subject} reroll"),
    "correction": Message("the {subject} correction"),
}


def noun(undone: events.Undone) -> Message:
    """What kind of thing an undo is about, with no character's name and no number in it."""
    if undone.what == "contest" and undone.subject:
        return Message("the opposed {subject} test", subject=Name(undone.subject))
    if undone.what not in _TESTS:
        return _NOUNS.get(undone.what) or Message("a change")
    subject = (
        roll_words.tested(undone.subject, undone.second, 0) if undone.subject else say("d{sides}", sides=undone.sides)
    )
    return _TESTS[undone.what].of(subject=subject)


def sentence(event: AnyEvent, people: People) -> str:
    """An event without its note."""
    about = [who.name for who in event.about]
    names = all_of(about, limit=30)
    match event:
        case events.Created():
            told = [say("{names} joined the campaign.", names=names)]
            told += [say("Characters rolled by this player: {count}.", count=event.rolled)] * bool(event.rolled)
            return " ".join(told + [say("The career was chosen, not rolled.")] * event.chose_career)
        case events.Called(subject=""):
            return say("A test was called for {names}.", names=names)
        case events.Called():
            return say("{subject} was called for {names}.", subject=Name(event.subject), names=names)
        case events.Challenged():
            subject = roll_words.tested(event.subject, event.second, 0) if event.subject else say("A test")
            return say("{first} challenged {second} with {subject}.", first=about[0], second=about[-1], subject=subject)
        case events.Afflicted():
            return str(phrase(event.affliction).of(who=names))
        case events.Closed(about=()):
            return say("A card was closed.")
        case events.Closed() if event.subject:
            return say("{subject} was not rolled by {names}.", subject=Name(event.subject), names=names)
        case events.RandomTableChanged() | events.SavedRollChanged():
            return random_table_words.change(event)
        case events.DifficultySet():
            set_to = roll_words.difficulty(event.difficulty)
            return str(_DIFFICULTY_SET[event.lasts].of(difficulty=set_to, scope=_scope(about, event.subject)))
        case events.DifficultyCleared():
            return say("The GM cleared the difficulty{scope}.", scope=_scope(about, event.subject))
        case events.DifficultyEnded():
            ended = roll_words.difficulty(event.difficulty)
            return str(_DIFFICULTY_ENDED[event.lasts].of(difficulty=ended, scope=_scope(about, event.subject)))
        case events.LocationChosen():
            return say(
                "The GM moved the blow at {names} to the {location}.", names=names, location=Name(event.location)
            )
        case events.TimePassed(days=days) if days > 1:
            return say_plural(
                "{count} day passed, and daily pools were refilled.",
                "{count} days passed, and daily pools were refilled.",
                days,
            )
        case events.TimePassed():
            return str(_TIME[event.span])
        case events.ConditionChanged(condition=""):
            return say("{names} lost all conditions.", names=names)
        case events.ConditionChanged(gained=True):
            gained = condition(event.condition, event.modifier, event.lasts, event.count)
            return say("{names} gained the condition {condition}.", names=names, condition=gained)
        case events.ConditionChanged():
            return say("{names} lost the condition {condition}.", names=names, condition=Name(event.condition))
        case events.BelongingsChanged():
            return _belongings(names, event.changes)
        case events.HandedOver():
            what = sheet_words.item(event.item) if event.item else sheet_words.money(event.game, event.money)
            return say("{giver} handed {what} to {taker}.", giver=about[0], what=what, taker=about[-1])
        case events.Edited():
            return say(
                "{names} was edited: {changes}.", names=names, changes=clauses(map(sheet_words.change, event.changes))
            )
        case events.Advanced():
            return advance_words.sentence(event)
        case events.Given():
            return say("{names} is now played by {person}.", names=names, person=_user(event.to, people))
        case events.PoolChange():
            change = sheet_words.difference(term(event.pool), str(event.before), str(event.after))
            if isinstance(event, events.Awarded):
                return say("{names} was awarded experience: {change}.", names=names, change=change)
            return say("{names}: {change}.", names=names, change=change)
        case events.PointSpent():
            return say("{names} spent a {pool} Point.", names=names, pool=Name(event.pool))
        case events.Hit():
            return say(
                "{attacker} hit {victim} in the {location} with {weapon}, for {damage} damage.",
                attacker=about[0],
                victim=about[-1],
                location=Name(event.location),
                weapon=Name(event.weapon),
                damage=event.damage,
            )
        case events.Harmed():
            return _harmed(event, names)
        case events.Manoeuvred():
            result = manoeuvre(event.verdict, event.rounds)
            return say("{attacker} against {victim}: {result}.", attacker=about[0], victim=about[-1], result=result)
        case events.Reloaded(done=True):
            return say("{names} reloaded: {weapon}.", names=names, weapon=Name(event.weapon))
        case events.Reloaded():
            return say("{names} went on reloading: {weapon}.", names=names, weapon=Name(event.weapon))
        case events.CriticalSuffered():
            return say(
                "{names} suffered a +{value} critical to the {location}, effect {effect}.",
                names=names,
                value=event.value,
                location=Name(event.location),
                effect=event.effect,
            )
        case events.FightChanged():
            return str(_FIGHT[event.how].of(names=names))
        case events.TurnBegan():
            return say("Round {round}: it is the turn of {names}.", round=event.round, names=names)
        case events.SessionBegan():
            return say("Session {number} began.", number=event.number)
        case events.SessionEnded():
            return say("Session {number} ended.", number=event.number)
        case events.CampaignChanged():
            return str(_CAMPAIGN[event.how])
        case events.SettingsChanged():
            return say("The campaign's settings changed: {changes}.", changes=clauses(map(_setting, event.changes)))
        case events.GmChanged():
            return _gm(event, people)
        case events.Undone():
            things = [_belongings(names, event.belongings)] * bool(event.belongings)
            return " ".join([_undone(event, about), *things, *map(_restored, event.restored)])
    return str(_ABOUT_SOMEONE[type(event)].of(names=names))


def _harmed(event: events.Harmed, names: Value) -> str:
    damage, dice = max(0, event.throw.total), event.throw.faces and dice_words.results([event.throw])
    if event.location:
        told = say(
            "{names} took {damage} damage to the {location}.", names=names, damage=damage, location=Name(event.location)
        )
    else:
        told = say("{names} took {damage} damage.", names=names, damage=damage)
    return f"{told} ({dice})" if dice else told


def _belongings(names: Value, changes: tuple[SheetChange, ...]) -> str:
    if equipped := sheet_words.equipping(names, changes):
        return equipped
    return say("{names}: {change}.", names=names, change=clauses(map(sheet_words.change, changes)))


def _undone(event: events.Undone, about: list[str]) -> str:
    if event.what == "attack" and len(about) > 1:
        attackers, victims = all_of(about[: event.attackers]), all_of(about[event.attackers :])
        return say("Undone: the attack by {attacker} on {victims}.", attacker=attackers, victims=victims)
    if about:
        return say("Undone for {names}: {what}.", names=all_of(about, limit=30), what=noun(event))
    return say("Undone: {what}.", what=noun(event))


def _restored(restored: events.Restored) -> str:
    if not restored.values:
        return say("{who}: {pool} put back.", who=restored.who.name, pool=Name(restored.pool))
    change = sheet_words.difference(term(restored.pool), *map(str, restored.values))
    return say("{names}: {change}.", names=restored.who.name, change=change)


def condition(name: str, modifier: int, lasts: Duration | None, count: int) -> str:
    """Such as "Bleeding (−10, 3 rounds)"."""
    times = {
        "rounds": say_plural("{count} round", "{count} rounds", count),
        "days": say_plural("{count} day", "{count} days", count),
        "scene": say("this scene"),
        "lifted": say("until lifted"),
    }
    details = ", ".join(filter(None, [signed(modifier) if modifier else "", times.get(lasts or "")]))
    return f"{term(name)} ({details})" if details else term(name)


def manoeuvre(verdict: str, rounds: int) -> str:
    """Such as "stunned for 3 rounds"."""
    if not rounds:
        return str(phrase(verdict))
    return say_plural("{result} for {count} round", "{result} for {count} rounds", rounds, result=phrase(verdict))


def house_rule(rule: HouseRule, value: object) -> str:
    """A house rule's value: a number, or on or off."""
    return (say("on") if value else say("off")) if isinstance(rule.default, bool) else str(value)


def _scope(names: list[str], subject: str) -> str:
    limits = [*names, *([term(subject)] if subject else [])]
    return f" ({', '.join(limits)})" if limits else ""


def _user(id_: int, people: People) -> str:
    return people(id_, False) if id_ else say("Erased user")


def _setting(change: SettingChange) -> str:
    if change.setting in _SETTINGS:
        before, after = (_setting_value(change.setting, each) for each in (change.before, change.after))
        return sheet_words.difference(str(_SETTINGS[change.setting]), before, after)
    rule = HOUSE_RULES[change.setting]
    return sheet_words.difference(str(rule.label), house_rule(rule, change.before), house_rule(rule, change.after))


def _setting_value(setting: str, value: str | int) -> str:
    match setting:
        case "system":
            return term(GAMES[str(value)].title)
        case "physical_dice":
            return say("on") if value else say("off")
        case "undecided":
            return str(_UNDECIDED[str(value)])
        case "language":
            return language_name(str(value))
    return str(value) or say("Default campaign")


def _gm(event: events.GmChanged, people: People) -> str:
    if event.role and event.appointed:
        return say("Everyone with the role {role} was made a GM.", role=people(event.role, True))
    if event.role:
        return say("The role {role} no longer makes anyone a GM.", role=people(event.role, True))
    person = _user(event.user, people)
    return (
        say("{person} was made a GM.", person=person)
        if event.appointed
        else say("{person} is no longer a GM.", person=person)
    )
