"""What the card of /session end offers."""

import pytest

from tests.table.campaigns.test_archives import another_server, exported, load


@pytest.fixture
async def ended(wfrp):
    await wfrp.gm("/session start")
    await wfrp.gm("/log note text:The baron is a mutant secret:true")
    return await wfrp.gm("/session end")


async def test_the_award_is_given_once_unless_it_is_undone(wfrp, ended):
    assert ended.buttons == ["Export the log", "GM…"]
    assert "Only a GM" in await wfrp.anna.tap(ended, "GM…")
    forms = [await wfrp.gm.tap(await wfrp.gm.tap(ended, "GM…"), "Award XP") for _ in range(4)]
    assert "from 1 to 9999" in await wfrp.gm.submit(forms[0], {"amount": "-5"})
    await wfrp.gm.submit(forms[1], {"amount": "100"})
    assert "Rurik was awarded experience: XP 0 → 100." in wfrp.public()[-1]
    assert "awarded already" in await wfrp.gm.submit(forms[2], {"amount": "100"})
    assert "Award XP" not in (await wfrp.gm.tap(ended, "GM…")).buttons
    await wfrp.gm("/gm undo")
    await wfrp.gm.submit(forms[3], {"amount": "150"})
    assert "XP awarded: Hilda 150, Kurt 150, Rurik 150" in await wfrp.gm("/session start")
    _, host = another_server(wfrp)
    assert "Imported" in await load(host, await exported(wfrp.gm))


async def test_exports_follow_the_tappers_own_rights(wfrp, ended):
    async def has_the_secret(person, card, label):
        sent = await person.tap(card, label)
        assert sent.private
        [data] = (await sent.files()).values()
        return b"baron" in data

    controls = await wfrp.gm.tap(ended, "GM…")
    assert not await has_the_secret(wfrp.anna, ended, "Export the log")
    assert await has_the_secret(wfrp.gm, ended, "Export the log")
    assert not await has_the_secret(wfrp.gm, controls, "Export the log for players")
    assert list(await (await wfrp.gm.tap(controls, "Export the campaign")).files()) == ["campaign.jsonl.gz"]
