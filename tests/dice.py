"""Dice for tests."""

import random
from collections import deque


class ScriptedDice:
    """Shows the faces it is given, in order, and fails a test that rolls more or other dice than it expects."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.others = None

    def then_anything(self, seed):
        """From now on, dice that were not scripted are seeded ones."""
        self.others = SeededDice(seed)

    def show(self, *faces):
        self.faces.extend(faces)

    def roll(self, sides):
        if self.others and not self.faces:
            return self.others.roll(sides)
        assert self.faces, f"an unexpected d{sides} was rolled"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)
