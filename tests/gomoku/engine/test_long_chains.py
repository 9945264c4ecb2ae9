"""Crowded renju boards, drawn at random, on which no win by fours is shorter than eight moves."""

import pytest
from support.boards import set_up

from parlour.gomoku.engine import Engine, Limits
from parlour.gomoku.rules import Colour, Rule

CHAINS = {
    Colour.WHITE: (
        "a11b4c6c7c10c14d2d8e4e10f6f11g9g10g11h13i11i12j3k9l1l12l14n7n10n11n14n15o12o14",
        "a5b5b9b11b13c2c4d9d14e3e12f1f14f15g7g8h2h3h8j15k6k8k15l2m1m4n12o5o6o9",
    ),
    Colour.BLACK: (
        "a4a10b3b5b9c10d4d9d10d13d15f5f13f15g14h11i5j10k6l3l4l9m1m6m14m15n9o5",
        "a15b11b13b15c7c8c15d2e2e7f9f11f12h4h12i3i4j5k11k14m2m3m12o2o6o7o10o14",
    ),
}


@pytest.mark.parametrize("attacker", CHAINS)
def test_a_long_chain_of_fours_is_found_and_wins_by_the_rules(attacker):
    position = set_up(Rule.RENJU, *CHAINS[attacker], attacker)
    line = Engine().prove(position, Limits(nodes=1_000_000), threes=False)
    assert len(line.moves) >= 15
    assert position.play(*line.moves).outcome.winner is attacker
