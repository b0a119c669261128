"""Cards that read in one glance: the outcome first, each number once, and the working as a sum."""


async def test_an_ordinary_test_takes_at_most_five_lines(wfrp):
    assert (await wfrp.anna("/test gossip", 30)).text == "Kurt\n✅ Gossip: Success\n🎲 30 against 33 (Fellowship)"
    assert (await wfrp.anna("/test strength", 35)).text == "Kurt\n❌ Strength: Failure\n🎲 35 against 34"
    await wfrp.gm("/gm difficulty challenging reason:A sour merchant")
    assert (await wfrp.anna("/test haggle", 5)).text.splitlines() == [
        "Kurt",
        "✅ Haggle: Success",
        "🎲 05 against 7",
        "Fellowship 33, untrained: half 17 − Challenging 10",
        "The GM set Challenging: A sour merchant",
    ]


async def test_an_export_still_counts_no_degrees(wfrp):
    await wfrp.anna("/test gossip diff:easy", 50)
    assert "degree" not in await wfrp.anna("/log show")
    line = (await wfrp.anna.export())[-1]
    assert (line["degrees"], line["working"]) == (0, "Fellowship 33, Easy +20, target 53")
    assert line["text"] == "Kurt, Gossip: Success, 0 degrees (50 against 53)."


async def test_a_group_card_explains_only_the_targets_that_differ(wfrp):
    await wfrp.gm("/gm condition Drunk who:Rurik mod:-10")
    card = await wfrp.gm("/gm call gossip diff:easy")
    await wfrp.anna.tap(card, "Roll", 31)
    assert card.text.splitlines()[3:-2] == [
        "Easy +20",
        "",
        "✅ Kurt: Success, 2 degrees · 31 against 53",
        "⏳ Hilda: target 37",
        "↳ Fellowship 33, untrained: half",
        "⏳ Rurik: target 42",
        "↳ Drunk −10",
    ]


async def test_blind_results_come_best_first_and_stay_so(wfrp):
    card = await wfrp.gm("/gm call strength visibility:blind", 90, 40, 10)
    assert [each.who for each in card.rolls] == ["Rurik", "Hilda", "Kurt"]
    await wfrp.gm.tap(card, "Reveal")
    assert [each.who for each in wfrp.public()[-1].rolls] == ["Rurik", "Hilda", "Kurt"]


async def test_a_refused_advanced_skill_says_who_in_the_party_has_it(wfrp):
    await wfrp.gm("/npc add Scout Int 40 Follow Trail, Shadowing")
    assert "Hilda has it." in await wfrp.anna("/test follow trail")
    assert "Nobody in the party has it." in await wfrp.anna("/test shadowing")
    await wfrp.cora("/char skill Follow Trail")
    for line in ("/odds follow trail", "/oppose follow trail against:Hilda"):
        assert (await wfrp.anna(line)).refuses("advanced skill", "Hilda and Rurik have it.")
