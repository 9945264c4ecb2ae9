import math
import random

import pytest

from parlour.gomoku.arena.elo import Sprt, estimate

SCORES = (0, 0.25, 0.5, 0.75, 1)


def moments(pairs):
    mean = sum(n * score for n, score in zip(pairs, SCORES, strict=True)) / sum(pairs)
    spread = sum(n * (score - mean) ** 2 for n, score in zip(pairs, SCORES, strict=True))
    return mean, spread / sum(pairs)


def elo(score):
    return -400 * math.log10(1 / score - 1)


def sample(rng, chances, count):
    drawn = rng.choices(range(5), chances, k=count)
    return [drawn.count(outcome) for outcome in range(5)]


def test_three_points_in_four_are_191_elo():
    assert estimate([0, 0, 10, 0, 10]).elo == pytest.approx(190.85, abs=0.01)


def test_a_large_sample_agrees_with_the_normal_approximation():
    pairs = [900, 300, 5000, 400, 1100]
    mean, variance = moments(pairs)
    error = 1.96 * math.sqrt(variance / sum(pairs))
    assert estimate(pairs)[1:] == pytest.approx((elo(mean - error), elo(mean + error)), abs=0.05)
    low, high = 0.5, 1 / (1 + 10 ** (-10 / 400))
    llr = sum(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance)
    assert Sprt(0, 10).llr(pairs) == pytest.approx(llr, rel=0.02)


def test_one_sided_samples_claim_no_certainty():
    sweep = estimate([0, 0, 0, 0, 20])
    assert sweep.elo == sweep.high == math.inf
    assert sweep.low == pytest.approx(elo(math.exp(-1.9207 / 20)), abs=0.5)
    assert estimate([20, 0, 0, 0, 0]).high == pytest.approx(-sweep.low, abs=0.01)
    assert estimate([0, 0, 20, 0, 0]).high > 20
    assert Sprt(0, 10).verdict([0, 0, 0, 0, 3]) is None
    assert Sprt(0, 10).verdict([0] * 5) is None


def test_the_interval_holds_the_truth_about_95_times_in_100():
    rng, chances = random.Random(1), (0.1, 0.05, 0.5, 0.05, 0.3)
    truth = elo(moments(chances)[0])
    intervals = [estimate(sample(rng, chances, 50)) for _ in range(200)]
    assert 180 <= sum(low < truth < high for _, low, high in intervals) < 200


def test_sprt_accepts_the_hypothesis_that_fits():
    assert Sprt(0, 20).bounds == pytest.approx((-2.944, 2.944), abs=0.001)
    assert Sprt(0, 20).verdict([100, 0, 500, 0, 160]) == "H1"
    assert Sprt(0, 20).verdict([130, 0, 500, 0, 130]) == "H0"
    assert Sprt(0, 20).verdict([13, 0, 50, 0, 14]) is None
