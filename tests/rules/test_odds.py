"""Exact odds, against the rules written out afresh and counted by brute force."""

from fractions import Fraction
from itertools import product

import icepool
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games import GAMES
from rules.odds import contest_odds, odds
from rules.targets import Target, Term

WFRP, CHAOS = GAMES["wfrp2e"], GAMES["chaos"]


def under(value, sides):
    return Target("", (Term("Base", value),), sides)


@given(st.integers(-30, 130))
def test_each_degree_and_fortune(value):
    made = odds(WFRP, under(value, 100))
    outcomes = icepool.d100.map(lambda face: (face <= value, abs(value - face) // 10))
    assert {(result.success, result.degrees): chance for result, chance in made.outcomes} == {
        outcome: outcomes.probability(outcome) for outcome in outcomes.outcomes()
    }
    assert made.with_reroll == (icepool.lowest(icepool.d100, icepool.d100) <= value).probability(True)


def wfrp_winner(ours, our_die, theirs, their_die):
    if (our_die <= ours) != (their_die <= theirs):
        return 0 if our_die <= ours else 1
    if our_die > ours:
        return None
    if (ours - our_die) // 10 != (theirs - their_die) // 10:
        return 0 if (ours - our_die) // 10 > (theirs - their_die) // 10 else 1
    return None if our_die == their_die else 0 if our_die < their_die else 1


def chaos_winner(ours, our_die, theirs, their_die):
    margins = [max(-1, ours - our_die), max(-1, theirs - their_die)]
    return None if margins[0] == margins[1] else margins.index(max(margins))


def check(game, winner, ours, theirs):
    faces = range(1, game.sides + 1)
    winners = [winner(ours, a, theirs, b) for a, b in product(faces, faces)]
    made = contest_odds(game, under(ours, game.sides), under(theirs, game.sides))
    assert (made.win, made.lose, made.undecided) == tuple(
        Fraction(winners.count(each), len(winners)) for each in (0, 1, None)
    )


@settings(max_examples=25)
@given(st.integers(-10, 120), st.integers(-10, 120))
def test_wfrp_contests(ours, theirs):
    check(WFRP, wfrp_winner, ours, theirs)


@given(st.integers(-2, 16), st.integers(-2, 16))
def test_chaos_contests(ours, theirs):
    check(CHAOS, chaos_winner, ours, theirs)
