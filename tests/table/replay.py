"""Records a story as it is played, so that it can be played again at a table whose cards read differently."""

import simcord

from tests.dice import ScriptedDice
from tests.table.play import Person, Play, Shown


def channels(play):
    return [play.channel, *play.threads]


def everything_shown(play):
    """Every message, whoever may see it, as it stands now."""
    return [
        Shown(play, channel, id_)
        for channel in channels(play)
        for id_ in sorted({each.id for person in play.people.values() for each in channel.history(viewer=person.actor)})
    ]


def _values(control):
    return [each["value"] for each in control.get("options", ())]


class Recording:
    """Each step is a function of a table and the previous answer, and comes with the dice that it rolled."""

    def __init__(self, play, patch):
        self.steps = []
        self._play, self._patch, self._within = play, patch, False
        self._note(Person, "__call__", self._command)
        self._note(simcord.MemberActor, "click", self._control)
        self._note(simcord.MemberActor, "select", self._control)
        self._note(Person, "submit", self._form)
        self._note(Play, "restart", lambda _, after=0: lambda play, _: play.restart(after))
        self._note(simcord.Env, "advance_time", lambda _, seconds: lambda play, _: play.env.advance_time(seconds))
        roll = ScriptedDice.roll

        def noted(dice, sides):
            self.steps[-1][1].append(face := roll(dice, sides))
            return face

        patch.setattr(ScriptedDice, "roll", noted)

    def _note(self, owner, name, describe):
        original = getattr(owner, name)

        async def noted(*arguments, **options):
            if self._within:
                return await original(*arguments, **options)
            self.steps.append((describe(*arguments, **options), []))
            self._within = True
            try:
                return await original(*arguments, **options)
            finally:
                self._within = False

        self._patch.setattr(owner, name, noted)

    def _name(self, actor):
        return next(name for name, each in self._play.people.items() if each.id == actor.id)

    def _command(self, person, line, /, *_, **options):
        name, place = self._name(person), channels(self._play).index(person.channel)

        def step(play, _):
            while len(channels(play)) <= place:
                play.thread(self._play.threads[len(play.threads)].name)
            return play.people[name].at(channels(play)[place])(line, **options)

        return step

    def _control(self, actor, message, values=None, *, custom_id):
        name, shown = self._name(actor), everything_shown(self._play)
        # Counted from the newest, so that a replay may show a card of its own at the start.
        card = [each.id for each in shown].index(message.id) - len(shown)
        position = [each["custom_id"] for each in shown[card].controls].index(custom_id)

        offered = _values(shown[card].controls[position])

        def step(play, _):
            actor, same = play.people[name].actor, everything_shown(play)[card]
            control = same.controls[position]["custom_id"]
            if values is None:
                return actor.click(same.handle, custom_id=control)
            # A value that holds a row's id differs between tables, so it is found by its position.
            now = _values(same.controls[position])
            chosen = [each if each in now else now[offered.index(each)] for each in values]
            return actor.select(same.handle, chosen, custom_id=control)

        return step

    def _form(self, person, _, values, *__):
        name = self._name(person)
        return lambda play, form: play.people[name].submit(form, values)

    async def replay(self, play):
        """Play the steps at another table, giving each one's answer. Each has to roll exactly the same dice."""
        answer = None
        for number, (step, faces) in enumerate(self.steps):
            play.dice.show(*faces)
            answer = await step(play, answer)
            assert not play.dice.faces, f"step {number} rolled fewer dice: {answer}"
            yield answer
