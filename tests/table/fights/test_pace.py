"""A fight at the speed of the table."""

import pytest

from tests.table.pace import fight


@pytest.mark.parametrize("seed", range(3))
async def test_three_against_five_for_three_rounds_takes_few_taps_and_messages(play, seed):
    cost = await fight(play, seed)
    assert cost.blows >= 20
    assert cost.gm_taps <= 10
    assert cost.player_taps <= 18
    assert cost.messages <= 20
