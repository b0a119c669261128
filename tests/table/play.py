"""A table in simcord, judged by what each person sees."""

import json
import re

import discord
import simcord

from bot.client import Rollwright
from bot.config import Settings
from bot.storage import store
from tests.dice import ScriptedDice
from tests.table.facts import Facts

STRING, INTEGER, BOOLEAN, USER, CHANNEL, MENTIONABLE = 3, 4, 5, 6, 7, 9
GM_BUTTON = "GM…"
GM_CONTROLS = ("GM: correct", "GM: roll the rest", "GM: close", "GM: undo this", "GM: view", "Reveal")

store.RECEIPTS_WAIT = 0  # simcord would sit out the wait after every step.


def plain(markdown):
    """Markdown as a reader sees it."""
    return re.sub(r"\\(.)|\*+|~~|`", lambda found: found[1] or "", markdown).replace("\u00a0", " ")


def boxes(form, part):
    """The "value" or the "placeholder" of each box of a form, by the box's id."""
    return {label["component"]["custom_id"]: label["component"][part] for label in form.modal["components"]}


class Shown(Facts):
    """A message. It always reads as it stands now."""

    def __init__(self, play, channel, id_):
        self.play, self.channel, self.id = play, channel, id_

    @property
    def stored(self):
        return self.play.env.backend.get_message(self.channel.id, self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self.play.env, self.stored)

    @property
    def private(self):
        return self.handle.ephemeral

    @property
    def embed(self):
        return self.handle.embeds[0]

    @property
    def colour(self):
        return self.embed.colour.value

    @property
    def pings(self):
        return [int(id_) for id_ in re.findall(r"<@(\d+)>", self.handle.content or "")]

    @property
    def alt_text(self):
        return self.stored.attachments[0]["description"]

    @property
    def markdown(self):
        parts = [self.handle.content]
        for embed in self.handle.embeds:
            parts += [embed.author.name, embed.title, embed.description]
            parts += [f"{field.name}\n{field.value}" for field in embed.fields] + [embed.footer.text]
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        return plain(self.markdown)

    @property
    def controls(self):
        return [control for row in self.handle.components for control in row["components"]]

    @property
    def buttons(self):
        return [control["label"] for control in self.controls if "label" in control]

    @property
    def enabled(self):
        """The buttons that can be tapped."""
        buttons = [control for control in self.controls if "label" in control]
        return [label for label, button in zip(self.buttons, buttons, strict=True) if not button["disabled"]]

    @property
    def menus(self):
        return [[option["label"] for option in control["options"]] for control in self.controls if "options" in control]

    async def files(self):
        return {attachment.filename: await attachment.read() for attachment in self.handle.attachments}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Person:
    """Call one with a command line, as it would be pasted into Discord."""

    def __init__(self, play, actor, channel):
        self.play, self.actor, self.channel, self.id = play, actor, channel, actor.id

    def at(self, channel):
        return Person(self.play, self.actor, channel)

    async def __call__(self, line, /, *faces, **options):
        name, pasted = self.play.parse(line)
        return await self._doing(self.actor.slash(self.channel, name, **pasted, **options), faces, tapping=False)

    async def suggest(self, name, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, name, option, typed, **filled)
        assert len(choices) <= 25
        assert all(0 < len(each["name"]) <= 100 and len(each["value"]) <= 100 for each in choices)
        return {each["name"]: each["value"] for each in choices}

    async def tap(self, shown, label, *faces):
        """Tap the one button that starts with this. A private control of the GM's is reached through `GM…`."""
        labels = [label] if label in shown.buttons else [each for each in shown.buttons if each.startswith(label)]
        if not labels and label.startswith(GM_CONTROLS) and GM_BUTTON in shown.buttons:
            opened = await self.tap(shown, GM_BUTTON)
            # Opening it is the view, and a player gets only a refusal.
            return opened if label == "GM: view" or not opened.buttons else await self.tap(opened, label, *faces)
        assert len(labels) == 1, f"{label!r} is not one button of {shown}"
        button = next(each for each in shown.controls if each.get("label") == labels[0])
        return await self._doing(self.actor.click(shown.handle, custom_id=button["custom_id"]), faces)

    async def pick(self, shown, label, *faces):
        """Choose the one option, in any of the card's menus, that starts with this."""
        options = [(menu, each) for menu in shown.controls for each in menu.get("options", ())]
        [(menu, option)] = [(menu, each) for menu, each in options if each["label"].startswith(label)]
        return await self._doing(self.actor.select(shown.handle, [option["value"]], custom_id=menu["custom_id"]), faces)

    async def submit(self, form, values, *faces):
        return await self._doing(self.actor.submit_modal(form, values), faces)

    async def _doing(self, action, faces, tapping=True):
        """Gives the answer, or the form that was opened. Any dice given must all be rolled."""
        if faces:
            self.play.dice.show(*faces)
        result = await action
        assert result.acknowledged
        if result.modal:
            return result
        # After a tap, what follows the redrawing of its card is the answer.
        answer = result.followups[-1] if result.followups and (tapping or not result.response) else result.response
        shown = Shown(self.play, self.channel, answer.id)
        assert not (faces and self.play.dice.faces), f"fewer dice were rolled than expected for {shown}"
        return shown

    async def brings(self, sheet, command="/char import"):
        preview = await self(command, file=("sheet.json", json.dumps(sheet).encode()))
        saved = await self.tap(preview, "Save")
        assert "Saved" in saved
        return saved

    async def pool(self, pool, name=None):
        """A pool as this person sees it on their own sheet, or on that character's."""
        return (await self("/char show", **{"name": name} if name else {})).pools[pool]

    async def in_a_dm(self, name, *faces, **options):
        """Gives the answer to a command sent to the bot outside any server."""
        self.play.dice.show(*faces)
        answer = (await self.actor.user.slash(name, **options)).response
        return Shown(self.play, answer.message.channel, answer.id)

    def sees(self):
        return [Shown(self.play, self.channel, each.id) for each in self.channel.history(viewer=self.actor)]

    async def export(self):
        [data] = (await (await self("/log export format:jsonl")).files()).values()
        return [json.loads(line) for line in data.splitlines()]


class Play:
    """One server with a channel, a GM who has Manage Server, and the players `anna`, `ben`, `cora` and `dirk`."""

    def __init__(self, database_url, dice=None, **settings):
        self.dice = dice or ScriptedDice()
        self.settings = Settings(database_url=database_url, shard_count=1, shard_ids=[0], **settings)
        self.bot = Rollwright(self.settings, self.dice)
        self.env = simcord.Env(self.bot, settle_timeout=30)

    async def __aenter__(self):
        await self.env.start()
        self.people, self.threads = {}, []
        self.guild = self.env.create_guild("The Inn")
        self.channel = self.guild.create_text_channel("table")
        self.gm = self.join("gm", manages=True)
        self.anna, self.ben, self.cora, self.dirk = map(self.join, ("anna", "ben", "cora", "dirk"))
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        try:
            await self.bot.close_store()
        finally:
            await self.env.shutdown()
        self.env.raise_errors()

    def join(self, name, *, manages=False, guild=None, channel=None, roles=()):
        guild = guild or self.guild
        if manages:
            roles = [*roles, guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))]
        user = self.people[name].actor.user if name in self.people else self.env.create_user(name)
        person = Person(self, guild.add_member(user, roles=roles), channel or self.channel)
        self.people.setdefault(name, person)
        return person

    def thread(self, name="thread", parent=None):
        made = self.env.backend.create_thread((parent or self.channel).id, name, self.gm.id)
        self.threads.append(simcord.ChannelHandle(self.env, self.guild, made))
        return self.threads[-1]

    async def restart(self, after=0):
        """Stop the bot, let `after` seconds pass, and start a new one."""
        await self.bot.close_store()
        if after:
            await self.env.advance_time(after)
        self.bot = Rollwright(self.settings, self.dice)
        await self.env.restart_bot(self.bot)

    def public(self, channel=None):
        """What anyone in the channel sees."""
        channel = channel or self.channel
        return [each for each in (Shown(self, channel, each.id) for each in channel.history()) if not each.private]

    @property
    def turn_card(self):
        """The fight's one control, which has to be the channel's newest message."""
        *older, newest = self.public()
        assert newest.text.count("⚔️ Round "), f"{newest} is not a turn card"
        assert [each for each in older if "Next" in each.buttons] == []
        return newest

    def parse(self, line):
        """Discord's reading of a pasted line: known keys part it, and the text before them is the first option."""
        words = line.removeprefix("/").split(" ")
        command = self.bot.tree.get_command(words[0])
        if isinstance(command, discord.app_commands.Group):
            command = command.get_command(words[1])
        rest = " ".join(words[len(command.qualified_name.split()) :])
        parameters = {each.display_name: each for each in command.parameters}
        head, *pairs = re.split(rf"(?:^|\s)({'|'.join(parameters) or '(?!)'}):", rest)
        texts = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if head:
            [first, *_] = [name for name, each in parameters.items() if each.required or len(parameters) == 1]
            texts[first] = head
        return command.qualified_name, {
            name: self._value(parameters[name], text.strip()) for name, text in texts.items()
        }

    def _value(self, parameter, text):
        kind = parameter.type.value
        if kind in (USER, MENTIONABLE):
            return self.people[text.removeprefix("@").lower()].actor
        if kind == CHANNEL:
            return self.guild.channels[text.removeprefix("#")]
        if kind == STRING:
            return re.sub(r"@(\w+)", lambda at: f"<@{self.people[at[1]].id}>" if at[1] in self.people else at[0], text)
        return int(text) if kind == INTEGER else {"true": True, "false": False}[text.lower()]
