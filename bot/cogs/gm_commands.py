"""/gm."""

import re
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs.core.options import ANY_SKILL, ANYONE, WHO, Interaction, Modifier, Note, Option, among, named, options
from bot.cogs.log import undoing
from bot.cogs.rolls import lost_cards, requesting
from bot.records.events import Span
from bot.table.characters import awards, conditions, game_time
from bot.table.fights import hazards
from bot.table.fights.game import combat_of
from bot.table.options import suggestions
from bot.table.options.typed_options import Ask
from bot.table.rolls import difficulty
from bot.ui.delivery import lost_parties, misplaced, showing
from bot.ui.delivery.reply import Reply
from bot.ui.log import entry_cards
from rules.errors import Refusal
from rules.language import known


class Gm(commands.GroupCog, group_name="gm", group_description="Run the game"):
    @app_commands.command(description="Set the difficulty for this channel or thread")
    @options(
        diff=Option(
            "A name or a number; none clears it, and all clears every one here",
            lambda visit, text, filled: suggestions.difficulties(visit, text, named(filled, "skill"), clearing=True),
        ),
        skill=ANY_SKILL.saying("Only for this skill"),
        who=ANYONE.saying("Only for this character"),
        lasts="The next roll, this scene (if left out), or until cleared",
    )
    async def difficulty(
        self,
        interaction: Interaction,
        diff: str,
        skill: str | None = None,
        who: str | None = None,
        lasts: Literal["next", "scene", "cleared"] | None = None,
        reason: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(diff=diff, skill=skill, who=who, lasts=lasts, reason=reason)
            async with reply.act() as act:
                difficulty.set_difficulty(act, ask)
            await showing.entries(reply, act, act.entries)
            if advice := await misplaced.difficulty_backstage(act):
                await reply.private(advice)

    @app_commands.command(description="Call for a test, which each player answers with one tap")
    @options(
        skill=ANY_SKILL.saying("What to test"),
        visibility="hidden conceals the targets; blind rolls at once, and only GMs know",
        successes="Makes it an extended test that needs this many successes",
        due="Such as 12h, friday, fri 18:00 or 5 March; a day ends at 23:59, in UTC unless you add a zone",
        overdue="What happens to whoever is missing when it is due; roll if left out",
    )
    async def call(
        self,
        interaction: Interaction,
        skill: str,
        who: str | None = None,
        diff: str | None = None,
        stat: str | None = None,
        visibility: Literal["public", "hidden", "blind"] | None = None,
        successes: int | None = None,
        due: str | None = None,
        overdue: Literal["roll", "skip"] | None = None,
        note: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            timing = {"successes": successes, "due": due, "overdue": overdue}
            ask = Ask.read(skill=skill, who=who, diff=diff, stat=stat, visibility=visibility, note=note, **timing)
            await lost_parties.look_for(reply)
            await requesting.request(reply, "call", ask)

    @app_commands.command(description="Move game time on, which ends what lasted until then")
    @options(
        to="A new day is also a new scene, refills Fortune and Ki, and heals Wounds",
        days="How many days pass; one if left out",
    )
    async def advance(self, interaction: Interaction, to: Span, days: app_commands.Range[int, 1, 3650] = 1) -> None:
        async with Reply(interaction) as reply:
            await lost_parties.look_for(reply)
            async with reply.act() as act:
                game_time.advance(act, to, days)
            told = [each for each in act.entries if each.is_open and act.may_tell_of(each.channel)]
            await showing.entries(reply, act, [each for each in told if each.kind != "turn"])
            if unseen := [each for each in act.entries if each.kind in ("difficulty", "adjust") and each not in told]:
                await reply.private(entry_cards.draw(act.table, unseen, act.viewer))
            if to == "day":
                await lost_parties.point_out(reply, act)

    @app_commands.command(description="Deal damage that has no attacker, such as a fall or a fire")
    @options(
        amount="A number, or dice such as 1d10+3, which are rolled for each victim",
        who=WHO.saying("Names or @mentions with commas between, or party"),
        armour="Whether armour comes off the damage; it does if left out (WFRP)",
        toughness="Whether the Toughness Bonus comes off the damage; it does if left out (WFRP)",
        location=Option("Where it lands; rolled if left out (WFRP)", among(lambda it: combat_of(it.table).locations)),
    )
    async def damage(
        self,
        interaction: Interaction,
        amount: str,
        who: str,
        armour: bool = True,
        toughness: bool = True,
        location: str = "",
        reason: Note = "",
    ) -> None:
        async with Reply(interaction) as reply:
            await lost_parties.look_for(reply)
            async with reply.act() as act:
                hazard = hazards.deal(act, hazards.Harm(amount, who, armour, toughness, location, reason))
            if hazard:
                await showing.new_request(reply, act, hazard)
                return
            await showing.entries(reply, act, [each for each in act.entries if each.is_open])
            if unseen := [each for each in act.entries if not each.is_open]:
                await reply.private(entry_cards.draw(act.table, unseen, act.viewer))

    @app_commands.command(description="Set or lift a condition, such as Stunned or one of your own")
    @options(
        condition=Option(
            "The condition; none lifts them all",
            among(lambda visit: [*conditions.in_use(visit), known("none")]),
        ),
        who=WHO.saying("Names or @mentions with commas between, or party"),
        lasts="Such as 3 rounds, 2 days or scene; one of your own lasts until lifted if left out",
        mod="What it adds to each of their tests, such as -10",
        remove="Lift the condition instead",
    )
    async def condition(
        self,
        interaction: Interaction,
        condition: str,
        who: str | None = None,
        lasts: str | None = None,
        mod: Modifier | None = None,
        remove: bool | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            ask = Ask.read(condition=condition, who=who, lasts=lasts, mod=mod, remove=remove)
            await lost_parties.look_for(reply)
            async with reply.act() as act:
                entries, call = conditions.set_condition(act, ask)
            await showing.entries(reply, act, entries)
            if call:
                await showing.follow_with(reply, act, call)

    @app_commands.command(description="Award experience")
    @options(amount="How much each of them gets")
    async def xp(
        self,
        interaction: Interaction,
        amount: app_commands.Range[int, 1, 9999],
        who: str = "",
        reason: Note = "",
    ) -> None:
        async with Reply(interaction) as reply:
            await lost_parties.look_for(reply)
            async with reply.act() as act:
                await awards.award(act, amount, who, reason)
            await showing.entries_where_they_belong(reply, act)

    @app_commands.command(description="List what waits on whom, and post a lost card again")
    async def pending(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(await lost_cards.pending_page(await reply.visit(), 0))

    @app_commands.command(description="Read the secret, hidden and blind rolls, and reveal them")
    async def secrets(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.private(await lost_cards.secrets_page(await reply.visit(), 0))

    @app_commands.command(description="Take back an action, with all that it spent and changed")
    @options(action=Option("Which one; the latest if left out", undoing.recent_actions))
    async def undo(self, interaction: Interaction, action: str = "") -> None:
        async with Reply(interaction) as reply:
            if action and not re.fullmatch("[0-7]?[0-9a-f]{15}", action):
                raise Refusal("Pick the action from the suggestions, or leave it out to undo the latest.")
            await undoing.undo_action(reply, 0, int(action or "0", 16))
