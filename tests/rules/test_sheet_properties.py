"""Whatever is on a sheet survives export, and whatever is pasted is read or refused."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chaos.layout import ChaosLayout
from rules.errors import Refusal
from rules.sheet import DETAILS, Sheet
from rules.wfrp2e.layout import WfrpLayout
from rules.wfrp2e.profile import MAIN, SECONDARY
from rules.wfrp2e.skills import SKILLS, SPECIALISED

WFRP, CHAOS = WfrpLayout(), ChaosLayout()
# Words and marks that mean something to the reader.
PIECES = [
    *["WS", "BS", "S", "T", "Ag", "Int", "WP", "Fel", "A", "W", "SB", "Strength", "Agility", "Magic", "Stun"],
    *["Gossip", "Trade", "Stealth", "Luck", "or", "none", "extended", "basic", "LB"],
    *[
        "Name:",
        "Skills:",
        "Talents:",
        "Notes:",
        "Counters:",
        "Mana:",
        "Armour Points:",
        "Main Profile",
        "Current",
        "Head",
        "Kurt",
        "Żyw",
    ],
    *[
        "0",
        "4",
        "10",
        "37",
        "+10",
        "20%",
        "**",
        "@everyone",
        "🎲",
        "\n\n",
        "```",
        "(Ag)",
        "(Smith)",
        "(a, b)",
    ],
    *"()[],;:-—|\"'’\\\n\t.#•",
]
pieces = st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", ""])).map("".join)
texts = st.lists(pieces, min_size=1, max_size=6).map("".join) | st.text(min_size=1, max_size=20)
skills = texts | st.sampled_from([*SKILLS, *SPECIALISED])


@st.composite
def sheets(draw, layout):
    """Any sheet that edits can lead to."""
    sheet = Sheet(layout.draft.system, "Kurt")
    wfrp = layout is WFRP
    edits = [
        (layout.edit, st.sampled_from(["name", "weapons", *DETAILS]), texts, st.just("en")),
        (layout.edit, st.just("counters"), texts.map(lambda name: f"+{name} 3/7"), st.just("en")),
        (layout.edit, st.sampled_from(layout.editable()), st.integers(-5, 100).map(str), st.just("en")),
        (
            layout.edit_skill,
            skills,
            st.sampled_from([0, 10, 20]) if wfrp else st.integers(1, 15),
            st.sampled_from(["", "Ag", "Fel"] if wfrp else [""]),
            st.none() if wfrp else st.booleans(),
            st.just("en"),
        ),
    ]
    for edit, *arguments in draw(st.lists(st.sampled_from(edits), max_size=8)):
        with suppress(Refusal):
            sheet = edit(sheet, *map(draw, arguments)).sheet
    for talent in draw(st.lists(texts, max_size=3)):
        skill = "" if wfrp else draw(st.sampled_from([*sheet.skills] or [""]))
        with suppress(Refusal):
            sheet = layout.edit_talent(
                sheet, talent, skill, skill and draw(st.sampled_from(["basic", "extended"]))
            ).sheet
    return sheet


def check_round_trips(layout, sheet):
    assert layout.load(json.loads(json.dumps(layout.dump(sheet)))).sheet == sheet
    block = layout.write(sheet)
    assert [reading.sheet for reading in layout.read(f"{block}\n\n{block}")] == [sheet, sheet]


@pytest.mark.parametrize("layout", [WFRP, CHAOS], ids=["wfrp", "chaos"])
@settings(max_examples=150)
@given(data=st.data())
def test_a_sheet_survives_json_and_a_stat_block(layout, data):
    check_round_trips(layout, data.draw(sheets(layout)))


@pytest.mark.parametrize("layout", [WFRP, CHAOS], ids=["wfrp", "chaos"])
@settings(max_examples=150)
@given(start=st.sampled_from(["", "Kurt\nStrength 9 Agility 8\nSkills: "]), text=st.lists(pieces).map("".join))
def test_any_text_is_refused_or_gives_valid_sheets(layout, start, text):
    found = []
    with suppress(Refusal):
        found += layout.read(start + text)
    with suppress(Refusal):
        found.append(layout.read_line(f"Kurt Agility 8 {text}"))
    for reading in found:
        check_round_trips(layout, reading.sheet)


@settings(max_examples=200)
@given(
    main=st.lists(st.integers(10, 99), min_size=8, max_size=8),
    wounds=st.integers(1, 40),
    gaps=st.lists(st.sampled_from([" ", " ", "\n", "\t", " | "]), min_size=32, max_size=32),
    lost=st.none() | st.integers(0, 31),
)
def test_a_wrapped_or_damaged_table_is_never_misread(main, wounds, gaps, lost):
    secondary = [1, wounds, main[2] // 10, main[3] // 10, 4, 0, 3, 2]
    cells = [f"{cell}{gap}" for cell, gap in zip([*MAIN, *main, *SECONDARY, *secondary], gaps, strict=True)]
    text = "Greta\n" + "".join(cell for at, cell in enumerate(cells) if at != lost)
    if lost is None:
        expected = dict(zip(MAIN + SECONDARY, main + secondary, strict=True))
        del expected["SB"], expected["TB"]
        assert [reading.sheet.numbers for reading in WFRP.read(text)] == [expected]
    else:
        with pytest.raises(Refusal):
            WFRP.read(text)
