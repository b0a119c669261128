"""/log show and /log note."""


async def test_a_roll_is_shown_and_exported(wfrp):
    await wfrp.anna("/test haggle", 5)
    assert "Kurt, Haggle: Success, 1 degree (05 against 17)." in await wfrp.dirk("/log show")
    last = (await wfrp.dirk.export())[-1]
    assert (last["kind"], last["target"], last["roll"]) == ("test", 17, 5)
