"""Opens a kept database in the simcord server that it was played in, and repeats the taps that were recorded."""

from tests.dice import ScriptedDice
from tests.table.play import Play, Shown

CAMPAIGNS = {"wfrp2e": "table", "chaos": "dig", "default": "lobby", "imported": "annex"}
"""The channel that each is played in."""


class Dice(ScriptedDice):
    """Scripted faces first, then seeded ones. It remembers all that it shows."""

    def __init__(self):
        super().__init__()
        self.then_anything(1)
        self.shown = []

    def roll(self, sides):
        self.shown.append(super().roll(sides))
        return self.shown[-1]


class Scene(Play):
    """Everything in it has the same id each time. `elapsed` is for opening a database that was played before."""

    def __init__(self, path, elapsed=0):
        super().__init__(f"sqlite:///{path}", Dice())
        self.elapsed = elapsed

    async def __aenter__(self):
        await self.env.start()
        # Ids count up within a millisecond, and syncing commands takes some. A new second starts the count afresh.
        await self.env.advance_time(1)
        self.people = {}
        self.guild = self.env.create_guild("The Inn")
        self.channel, *_ = [self.guild.create_text_channel(name) for name in CAMPAIGNS.values()]
        self.gm = self.join("gm", manages=True)
        self.anna, self.ben, self.cora, self.dirk, self.erik = map(self.join, ("anna", "ben", "cora", "dirk", "erik"))
        self.role = self.guild.create_role("storytellers")
        await self.env.settle()
        if self.elapsed:
            # A new interaction must not get the id of a stored one.
            await self.env.advance_time(self.elapsed)
            # The database says that the commands are synced, but this simcord has never seen them.
            await self.bot.tree.sync()
        return self


def person(play, name, channel):
    return play.people[name].at(play.guild.channels[channel])


async def replay(play, tap):
    """Post a message with just this control, and use it. Gives each message of the answer, or the form."""
    who = person(play, tap["who"], tap["channel"])
    control = {"type": 2, "style": 2, "label": "Tap"}
    if tap["values"]:
        control = {"type": 3, "options": [{"label": each, "value": each} for each in tap["values"]]}
    user = {"id": str(who.id), "username": tap["who"], "discriminator": "0", "avatar": None}
    posted = play.env.backend.create_message(
        who.channel.id,
        play.bot.user.id,
        "",
        components=[{"type": 1, "components": [control | {"custom_id": tap["custom_id"]}]}],
        flags=64 * tap["private"],
        interaction_metadata={"id": "1", "type": 2, "user": user} if tap["private"] else None,
        broadcast=False,
    )
    message = Shown(play, who.channel, posted.id).handle
    play.dice.show(*tap["dice"])
    if tap["values"]:
        result = await who.actor.select(message, tap["values"], custom_id=tap["custom_id"])
    else:
        result = await who.actor.click(message, custom_id=tap["custom_id"])
    if tap["form"]:
        result = await who.actor.submit_modal(result, tap["form"])
    if result.modal:
        return {"answer": [], "opens": result.modal}
    messages = filter(None, [result.response, *result.followups])
    return {"answer": [seen(Shown(play, who.channel, each.id)) for each in messages], "opens": None}


def seen(shown):
    return {"text": shown.text, "buttons": shown.buttons, "menus": shown.menus, "private": shown.private}
