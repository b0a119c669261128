"""Advances and careers in words."""

from collections.abc import Mapping

from bot.records import events
from rules.advances import Advance
from rules.language import Name, all_of, any_of, say, term
from rules.progress import Career, Progress


def gain(advance: Advance | events.Advanced) -> str:
    """What an advance changes, such as "WS 35 → 40" or "Gossip +10"."""
    name = term(advance.name)
    if advance.before is not None:
        return f"{name} {advance.before} → {advance.after}"
    return f"{name} {advance.after}" if advance.after else name


def sentence(event: events.Advanced) -> str:
    """An advance as the log tells it."""
    who, what, cost, left = event.about[0].name, gain(event), event.cost, event.left
    if event.what == "career":
        told = say(
            "{who} entered the {what} career for {cost} XP, with {left} left.", who=who, what=what, cost=cost, left=left
        )
    else:
        told = say("{who} advanced for {cost} XP, with {left} left: {what}.", who=who, what=what, cost=cost, left=left)
    return say("{advance} A GM allowed it outside the book.", advance=told) if event.allowed else told


def _rises(advances: Mapping[str, int]) -> str:
    return ", ".join(f"{term(key)} +{rise}" for key, rise in advances.items())


def scheme(career: Career) -> list[str]:
    """A career as it was understood, a line for each part."""
    skills, talents = (
        tuple(
            say("{count} of {options}", count=line.pick, options=any_of([*map(Name, line.of)], 30))
            if line.pick > 1
            else any_of([*map(Name, line.of)], 30)
            for line in lines
        )
        for lines in (career.skills, career.talents)
    )
    return [
        _rises(career.advances),
        *([say("Skills: {names}", names=skills)] if skills else []),
        *([say("Talents: {names}", names=talents)] if talents else []),
        *([say("Exits: {names}", names=tuple(map(Name, career.exits)))] if career.exits else []),
    ]


def history(progress: Progress) -> list[str]:
    """The earlier careers, and the mark on whatever a GM has allowed."""
    former, allowed = tuple(map(Name, progress.former)), all_of([*map(Name, progress.allowed)], 30)
    return [
        *([say("Earlier careers: {names}", names=former)] if former else []),
        *([say("Allowed by a GM outside the book: {names}", names=allowed)] if progress.allowed else []),
    ]


def summary(progress: Progress) -> str:
    """All of a sheet's progress on one line. Empty if there is none."""
    parts = [
        say("no advances") if progress.taken == {} else _rises(progress.taken or {}),
        say("{spent} XP spent", spent=progress.spent) if progress.spent else "",
        say("Gained in this career: {names}", names=tuple(map(Name, progress.learnt))) if progress.learnt else "",
        *history(progress),
        *(scheme(progress.homebrew) if progress.homebrew else ()),
    ]
    return " · ".join(filter(None, parts))
