"""Every command and button label that the machine uses. When the controls change, only this module should."""

import copy
import re
from dataclasses import dataclass

from bot.ui.core.controls import Tap
from tests.table.facts import Facts
from tests.table.play import Shown
from tests.table.sheets import chaos, wfrp

NPC = "Mutant"
_ARMED = {"weapons": ["Hand Weapon", "Shield"]}
_TRAINED = {"Perception": 0, "Dodge Blow": 0, "Heal": 10, "Channelling": 10}
_SHEETS = {
    "wfrp2e": [
        wfrp(
            "Kurt",
            _TRAINED,
            ["Strike to Stun", "Disarm"],
            more=_ARMED,
            WS=48,
            A=2,
            Int=40,
            Mag=2,
            FP=3,
            **{"AP Body": 3, "AP Arms": 1},
        ),
        wfrp("Hilda", _TRAINED, more=_ARMED, Ag=41, Int=45, W=8, Mag=2),
        wfrp(NPC, _TRAINED, more=_ARMED, WS=45, S=45, Mag=2, FP=0),
    ],
    "chaos": [
        chaos("Joe", {"Stealth": 3}, Agility=4, Fortitude=5),
        chaos("Mara", {"Stealth": 6}, Agility=8, Fortitude=3),
        chaos(NPC, {"Stealth": 4}, Agility=6, Fortitude=3),
    ],
}
_LABELS = {
    "roll": r"Roll(?: again)?(?:: (?P<who>.+?))?(?: with (?P<ki>\d) Ki)?",
    "rest": "GM: roll the rest",
    "fortune": "Fortune: reroll",
    "parry": "Parry|Fortune: extra parry",
    "dodge": "Dodge|Fortune: extra dodge",
    "take": "Take it",
    "burn": "Burn a Fate Point",
    "burn it": "Burn it",
    "again": "Attack again",
    "strike": "Attack .+|Reload",
    "keep": "(☑ )?Keep the turn",
    "take out": "Take .+ out",
    "next": "Next",
    "rule": "Stalemate|Re-roll",
    "consequence": r"GM: \+\d+ \w+",
    "close": "GM: close|Withdraw|Decline",
    "correct": "GM: correct",
}
_THE_GMS = ("rest", "next", "strike", "keep", "take out", "rule", "consequence", "close", "correct")


class Glimpse(Facts):
    """A card as somebody saw it at one moment. Its buttons can be tapped after the card has changed."""

    def __init__(self, card):
        self.card, self.text, self.rows = card, card.text, copy.deepcopy(card.stored.components)
        self.offered = [
            Button(self, does, each["label"], each["custom_id"], found.groupdict().get("who"), _ki(found))
            for each in card.controls
            for does, pattern in _LABELS.items()
            if (found := re.fullmatch(pattern, each.get("label", "")))
            and (does, each["label"]) != ("strike", "Attack again")
        ]

    async def tapped_by(self, person, label, *faces):
        """A client that has not yet drawn an edit sends the old button's id."""
        stored = self.card.stored
        present, stored.components = stored.components, self.rows
        try:
            return await person.tap(self.card, label, *faces)
        finally:
            if stored.components is self.rows:
                stored.components = present

    def __repr__(self):
        return repr(self.text)


def is_there(card):
    """A turn card is deleted when a newer one is posted."""
    return card.id in card.play.env.backend.messages[card.channel.id]


def _is_turn_card(card):
    return "⚔️ Round " in card.text


def _ki(found):
    return int(found.groupdict().get("ki") or 0)


@dataclass
class Button:
    seen: Glimpse
    does: str
    label: str
    custom_id: str
    who: str | None
    ki: int

    @property
    def record(self):
        """The id of the request or the fight that it belongs to."""
        return Tap.read(self.custom_id).row


class Driver:
    """Anna, Ben and the GM. `watch` is told of each thing that one of them does."""

    def __init__(self, play, system, watch):
        self.play, self.system, self.watch = play, system, watch
        self.party = [sheet["name"] for sheet in _SHEETS[system][:2]]
        self._posted = []
        self.transcript = []

    @property
    def cards(self):
        """The messages that have had buttons and are still there, oldest first."""
        return [each for each in self._posted if is_there(each)]

    async def begin(self):
        await self.play.gm(f"/campaign create name:Evening system:{self.system}")
        *players, npc = _SHEETS[self.system]
        for sheet in players:
            await self.player(sheet["name"]).brings(sheet)
        await self.play.gm.brings(npc, "/npc import")
        await self.watch.begin()

    def player(self, name):
        return dict(zip(self.party, (self.play.anna, self.play.ben), strict=True)).get(name, self.play.gm)

    async def _do(self, told, person, action, button=None):
        """Gives the answer, or None for a refusal."""
        self.transcript.append(f"{person.actor.name}: {told}")
        self.play.dice.thrown.clear()
        answer = await action
        posted = self._newly_posted()
        self._posted += posted
        posted = [each for each in posted if not _is_turn_card(each)]
        refused = answer.refuses() and not posted and not answer.controls
        self.transcript[-1] += f" {self.play.dice.thrown or ''} {answer.text if refused else ''}".rstrip()
        await self.watch.check(button)
        # Beside an NPC's card, the GM is told its numbers in private.
        return None if refused else posted[0] if answer.private and posted else answer

    def _newly_posted(self):
        channel, latest = self.play.channel, self._posted[-1].id if self._posted else 0
        ids = list(self.play.env.backend.messages[channel.id])[-4:]
        shown = (Shown(self.play, channel, id_) for id_ in ids if id_ > latest)
        return [each for each in shown if each.controls and not each.private]

    async def _type(self, person, command, **options):
        given = (f"{name.rstrip('_')}:{value}" for name, value in options.items() if value not in (None, ""))
        line = " ".join([command, *given])
        return await self._do(line, person, person(line))

    def _subject(self, resist):
        """A skill, or else a test whose failure has a consequence."""
        if self.system == "wfrp2e":
            return {"skill": "terror" if resist else "perception"}
        return {"skill": "concentration loss"} if resist else {"skill": "stealth", "stat": "agility"}

    # Rolls

    async def test(self, who, mod=None, resist=False, secret=None):
        return await self._type(self.player(who), "/test", **self._subject(resist), as_=who, mod=mod, secret=secret)

    async def call(self, names, diff=None, resist=False, visibility=None, successes=None):
        options = {"who": ", ".join(names), "diff": diff, "visibility": visibility, "successes": successes}
        return await self._type(self.play.gm, "/gm call", **self._subject(resist), **options)

    async def oppose(self, who, foe, mod=None):
        subject = self._subject(resist=False)
        options = {"against": foe, "their_skill": subject["skill"], "as_": who, "mod": mod}
        return await self._type(self.play.gm, "/oppose", **subject, **options)

    async def attack(self, who, foe, mod=None, action=None):
        return await self._type(self.player(who), "/attack", target=foe, as_=who, mod=mod, action=action)

    async def heal(self, who, patient, mod=None):
        return await self._type(self.player(who), "/heal", who=patient, as_=who, mod=mod)

    async def cast(self, who, foe, number, channel=None):
        return await self._type(
            self.player(who), "/cast", number=number, target=foe, damage=4, channel=channel, as_=who
        )

    # The GM

    async def set_wounds(self, who, amount):
        return await self._type(self.play.gm, "/char adjust", what="wounds", amount=amount, as_=who)

    async def difficulty(self, diff, who=None, lasts=None):
        return await self._type(self.play.gm, "/gm difficulty", diff=diff, who=who, lasts=lasts)

    async def condition(self, name, who, remove=None):
        return await self._type(self.play.gm, "/gm condition", condition=name, who=who, remove=remove)

    async def advance(self, to):
        return await self._type(self.play.gm, "/gm advance", to=to)

    async def undo(self, action=None):
        """The latest action, or the one with this id."""
        if self.watch.now.actions[-1] not in self.watch.changes:
            return None  # Only the making of the characters is left.
        answer = await self._type(self.play.gm, "/gm undo", action=action and f"{action:x}")
        if answer and answer.private and answer.buttons:
            return await self._do("confirms", self.play.gm, self.play.gm.tap(answer, answer.buttons[0]))
        return answer

    async def correct(self, card, choose):
        """`choose` is given the form's boxes, each with its options' values, and gives what to fill in."""
        if not (button := self.button(card, "correct")):
            return None
        gm = self.play.gm
        form = await gm.tap(card, button.label)
        if not hasattr(form, "modal"):
            return None
        boxes = [each["component"] for each in form.modal["components"]]
        values = choose({box["custom_id"]: [each["value"] for each in box.get("options", ())] for box in boxes})
        return values and await self._do(f"corrects {self._place(card)} {values}", gm, gm.submit(form, values), button)

    async def restart(self):
        self.transcript.append("the bot restarts")
        await self.play.restart()
        await self.watch.check(None)

    # Fights

    async def arrange(self, order=()):
        """Start a fight, or reorder the one under way."""
        return await self._type(self.play.gm, "/fight start", order=", ".join(order))

    async def add(self, who, count=None):
        return await self._type(self.play.gm, "/fight add", who=who, count=count)

    async def remove(self, who):
        return await self._type(self.play.gm, "/fight remove", who=who)

    async def choose_action(self, action):
        """On the turn card or, for an NPC, on the GM's private one, if it is on offer there."""
        gm, card = self.play.gm, self.play.turn_card
        if card.controls and card.up not in self.party:
            card = await gm.tap(card, "GM…")
        if any(action in menu for menu in card.menus):
            await self._do(f"picks {action}", gm, gm.pick(card, action))

    async def attack_from_the_turn_card(self, foe=None):
        """Whoever is up attacks this foe, or their usual ones. Gives the card that the turn card has become."""
        gm, card = self.play.gm, self.play.turn_card
        if not (button := self.button(card, "strike")):
            return None
        if foe in card.menus[0]:
            return await self._do(f"picks {foe}", gm, gm.pick(card, foe), button) and card
        return await self.tap(button, None) and card

    async def next_turn(self):
        return await self._type(self.play.gm, "/fight next")

    async def end_fight(self):
        return await self._type(self.play.gm, "/fight end")

    # Buttons

    def button(self, card, does, who=None, ki=0):
        """The button that does this for that character, if the card has it now."""
        offered = Glimpse(card).offered if card and is_there(card) else ()
        return next((each for each in offered if (each.does, each.ki) == (does, ki) and each.who in (None, who)), None)

    async def answer(self, card, does, who, ki=0):
        """Tap a button as that character's player, if it is there."""
        if does == "roll" and who not in self.party and not self.button(card, does, who):
            does = "rest"
        button = self.button(card, does, who, ki)
        return button and await self.tap(button, who)

    async def tap(self, button, who):
        person = self.play.gm if button.does in _THE_GMS else self.player(button.who or who)
        if not is_there(card := button.seen.card):
            return None
        stale = " (stale)" * (card.text != button.seen.text)
        told = f"taps {button.label} on {self._place(card)}{stale}"
        answer = await self._do(told, person, button.seen.tapped_by(person, button.label), button)
        return await self.answer(answer, "burn it", who) if button.does == "burn" else answer

    def _place(self, card):
        return f"card {next((at for at, each in enumerate(self._posted) if each.id == card.id), 'in private')}"
