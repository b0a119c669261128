"""Options that mean the same in every command: their descriptions and their suggestions."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.records.characters import Character
from bot.storage.errors import Unavailable
from bot.table.characters import finding
from bot.table.core.acts import Visit
from bot.table.options import suggestions
from bot.table.options.suggestions import Suggestions
from bot.table.options.typed_options import LONGEST_NOTE, option_name
from bot.ui.core.markdown import shorten
from bot.ui.delivery.callers import caller_of, speak_to
from rules.errors import Refusal
from rules.games import BOOST, HOUSE_RULES
from rules.language import term
from rules.numbers import LARGEST

F = TypeVar("F", bound=Callable[..., Any])
Interaction = discord.Interaction[Any]
Filled = dict[str, Any]
Suggest = Callable[[Visit, str, Filled], Suggestions | Awaitable[Suggestions]]
LONGEST_CHOICE = 100
Modifier = app_commands.Range[int, -LARGEST, LARGEST]
Note = app_commands.Range[str, 0, LONGEST_NOTE]


class Option(NamedTuple):
    description: str
    suggest: Suggest | None = None

    def saying(self, description: str) -> "Option":
        return Option(description, self.suggest)


class _Place(app_commands.Transformer[Any]):
    """discord.py's own forum option also lists media channels, which Discord's API description does not allow."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.forum, kinds.category]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> Any:
        return value.resolve() or value


Place = app_commands.Transform[discord.abc.GuildChannel, _Place]


def options(**own: Option | str) -> Callable[[F], F]:
    """Describe a command's options: with those given here, and otherwise with the common ones."""

    def decorate(command: F) -> F:
        names = list(inspect.signature(command).parameters)[2:]
        chosen = {name: own.get(name) or COMMON[name] for name in names}
        described = {name: Option(each) if isinstance(each, str) else each for name, each in chosen.items()}
        app_commands.describe(**{name: each.description for name, each in described.items()})(command)
        app_commands.rename(**{name: option_name(name) for name in names if option_name(name) != name})(command)
        app_commands.autocomplete(
            **{name: _completer(each.suggest) for name, each in described.items() if each.suggest}
        )(command)
        return command

    return decorate


def with_house_rules(command: Callable[..., Any]) -> Any:
    """Give a command that ends in `**house_rules` an option for each house rule of every game."""
    signature = inspect.signature(command)
    *own, _ = signature.parameters.values()
    for name, rule in HOUSE_RULES.items():
        kind: Any = bool if isinstance(rule.default, bool) else app_commands.Range[int, 0, rule.most]
        own.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind | None))
    command.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
    return command


def _completer(suggest: Suggest) -> Any:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        try:
            visit = await interaction.client.tables.visit(caller_of(interaction))
            speak_to(visit)
            found = suggest(visit, text, vars(interaction.namespace))
            offered = await found if inspect.isawaitable(found) else found
        except (Refusal, Unavailable):
            return []  # Sending the command will say what is wrong.
        return [
            app_commands.Choice(name=shorten(label, LONGEST_CHOICE), value=value)
            for label, value in offered[: suggestions.MOST]
            if 0 < len(value) <= LONGEST_CHOICE
        ]

    return complete


def named(filled: Filled, option: str) -> str:
    return str(filled.get(option) or "")


def acting(visit: Visit, filled: Filled) -> Character | None:
    return finding.acting(visit, named(filled, "as"))


def characters(which: str) -> Suggest:
    return lambda visit, text, _: suggestions.characters(visit, text, which)


def among(names: Callable[[Visit], Iterable[str]], shown: Callable[[str], str] = term) -> Suggest:
    return lambda visit, text, _: suggestions.among(names(visit), text, shown)


def _difficulties(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.difficulties(visit, text, named(filled, "skill"))


def _several(visit: Visit, text: str, filled: Filled) -> Suggestions:
    return suggestions.several(text, lambda last: suggestions.characters(visit, last))


ANY_SKILL = Option("A skill", lambda visit, text, _: suggestions.skills(visit, text, None))
ANYONE = Option("A character", characters("any"))
WHO = Option("Names or @mentions with commas between; the whole party if left out", _several)
STAT = Option(
    "The characteristic or stat to use",
    lambda visit, text, _: [
        (term(name), name) for name in visit.game.subjects.stats.suggest(text, visit.caller.language)
    ],
)
COMMON: dict[str, Option | str] = {
    "skill": Option(
        "A skill, a characteristic or a number to roll under",
        lambda visit, text, filled: suggestions.skills(visit, text, acting(visit, filled)),
    ),
    "diff": Option("The difficulty, by name or as a number such as -15", _difficulties),
    "mod": "Any further modifier, which the card shows as yours",
    "stat": STAT,
    "boost": BOOST.description,
    **{name: rule.description for name, rule in HOUSE_RULES.items()},
    "talent": Option(
        "A talent that applies this time",
        lambda visit, text, filled: suggestions.talents(visit, text, named(filled, "skill"), acting(visit, filled)),
    ),
    "as_": Option("Another of your characters or, for a GM, anyone", characters("controlled")),
    "who": WHO,
    "against": ANYONE.saying("A character, an NPC or an @player; a GM can make one up: Watchman 30"),
    "their_skill": ANY_SKILL.saying("What the other side rolls, if not the usual opponent"),
    "their_diff": Option("The other side's difficulty (GMs only)", _difficulties),
    "secret": "Only you and the GMs see the result",
    "note": "A few words for the card and the log",
    "reason": "Why, in a few words for the card and the log",
}
