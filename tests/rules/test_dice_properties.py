"""What holds for any notation."""

import re

import msgspec
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from rules.dice import Handful, Throw, budget, split_note, throw
from rules.errors import Refusal
from tests.dice import SeededDice

struck = "~~{}~~".format


def joined(*strategies):
    return st.tuples(*strategies).map("".join)


def words(text):
    return st.sampled_from(text.split("|"))


pools = joined(
    words("|1|3|4|12"),
    words("d|D|k|w| d "),
    words("4|6|10|%|999999"),
    words("||r1|ro<3|rr>=4| r"),
    words("||!|e>3|!1"),
    words("||kh|k2|kl1|dl|dh1dl1"),
)
sums = st.recursive(
    pools | st.integers(0, 99).map(str),
    lambda inner: joined(inner, words("+|-|*|/| − | × "), inner) | joined(words("(|-("), inner, st.just(")")),
    max_leaves=6,
)
notations = joined(words("||2x|3#|x2 "), sums)
scraps = st.lists(words("d|k|w|h|l|r|o|e|x|#|f|;|axe|!|%|<|>|=|(|)|+|-|*|/| |0|1|2|6|4d6|999999")).map("".join)
seeds = st.integers(0, 999)


def thrown(notation, dice):
    try:
        return throw(notation, dice)
    except Refusal:
        reject()


@settings(max_examples=600)
@given(st.text() | scraps | joined(notations, scraps) | joined(scraps, notations), seeds)
@example("1+" * 149 + "1", 0)
@example("İ\x00\ud800", 0)
def test_any_text_is_thrown_or_refused_in_sentences(text, seed):
    try:
        outcome = throw(split_note(text)[0], SeededDice(seed))
    except Refusal as refusal:
        outcome = str(refusal)
    if isinstance(outcome, str):
        assert re.fullmatch(r".+\. .+\.", outcome)
    else:
        assert {type(each) for each in outcome} == {Throw}


@given(notations, words("| // axe +4|//axe"))
def test_no_part_of_the_dice_is_taken_for_a_note(notation, note):
    dice, _ = split_note(notation + note)
    assert dice.split() == notation.split()


@given(notations, seeds)
def test_the_tidy_spelling_throws_the_same(notation, seed):
    first, *_ = thrown(notation, SeededDice(seed))
    assert throw(first.notation, SeededDice(seed)) == (first,)


@given(notations, seeds)
def test_the_total_is_what_the_working_comes_to(notation, seed):
    as_python = str.maketrans({"[": "sum([", "]": "])", "!": "", "−": "-", "×": "*", "÷": "//"})
    for each in thrown(notation, SeededDice(seed)):
        assert eval(each.working(lambda die: "0").translate(as_python)) == each.total


@given(notations, seeds)
def test_every_die_is_recorded_as_it_fell(notation, seed):
    again = SeededDice(seed)
    dice = SeededDice(seed)
    for each in thrown(notation, dice):
        for part in each.parts:
            if isinstance(part, Handful):
                assert [die.face for die in part.dice] == [again.roll(part.sides) for _ in part.dice]
    assert again.random.getstate() == dice.random.getstate()


@given(notations, seeds)
def test_the_working_is_short_and_free_of_markdown(notation, seed):
    throws = thrown(notation, SeededDice(seed))
    assert sum(len(f"{t.notation} {t.working(struck)} = {t.total}\n") for t in throws) <= budget.SHOWN
    for each in throws:
        assert re.fullmatch(r"[0-9\[\](), !+−×÷]+", each.working(str))
        assert "](" not in each.working(str)


@given(notations, seeds)
def test_throws_survive_the_log(notation, seed):
    throws = thrown(notation, SeededDice(seed))
    assert msgspec.json.decode(msgspec.json.encode(throws), type=tuple[Throw, ...]) == throws
