"""Try changes to the search's constants in games. It needs an engine built with PARLOUR_TUNE=1.

NAME=VALUE... plays those changes against the present constants, until a sequential test decides.
NAME=A,B... tests each B against its A so, all in the same games. With neither, SPSA tunes them all.
"""

import argparse
import ctypes
import itertools
import random
import sys
from collections.abc import Mapping
from typing import Any

from parlour.gomoku.arena.elo import Sprt
from parlour.gomoku.engine import (
    Analysis,
    Engine,
    Limits,
    constants,
    corrections,
    depth_loop,
    picker,
    search,
    selectivity,
)
from training.match import play_pair, summary, tally

Values = Mapping[str, float]

NAMES = [name for name in vars(constants) if name.isupper()]
TUNED = NAMES[NAMES.index("CHAIN_EFFORT") : NAMES.index("SOLVER_CHAIN_EFFORT")]
DEFAULTS = {name: getattr(constants, name) for name in TUNED}
LIBRARIES = [ctypes.CDLL(module.__file__) for module in (search, selectivity, picker, corrections)]
PERTURBATION = 0.4  # Of each constant's value.
STEP = 0.02  # Of the perturbation, for a pair of games both won.
TEST = Sprt(0, 20)
REPORT_EVERY = 50  # Pairs.


class Variant(Engine):
    def __init__(self, changes: Values) -> None:
        super().__init__(hash_mib=4, seed=None)
        self.values = {name: round(value) for name, value in {**DEFAULTS, **changes}.items()}

    def analyse(self, *arguments: Any) -> Analysis:
        for library, (name, value) in itertools.product(LIBRARIES, self.values.items()):
            ctypes.c_int.in_dll(library, name).value = value
        depth_loop.ASPIRATION = max(1, self.values["ASPIRATION"])
        return super().analyse(*arguments)


def pair(first: Values, second: Values, limits: Limits) -> float:
    return play_pair([Variant(first), Variant(second)], random.Random(), limits)


def test(changes: Values, pairs: int, limits: Limits) -> None:
    shares: list[float] = []
    while len(shares) < pairs and not (shares and TEST.verdict(tally(shares))):
        shares.append(pair(changes, {}, limits))
    print(report(shares))


def report(shares: list[float]) -> str:
    verdict = {"H1": "keep it", "H0": "drop it", None: "undecided"}[TEST.verdict(tally(shares))]
    return f"{2 * len(shares)} games, {summary(shares)}: {verdict}"


def screen(choices: Mapping[str, list[int]], pairs: int, limits: Limits) -> None:
    """Deal each constant's two values to the sides by lot, so that every game tests them all.

    Once a constant's test decides, both sides keep the better value.
    """
    undecided: dict[str, list[float]] = {name: [] for name in choices}
    decided: dict[str, int] = {}
    for number in range(1, pairs + 1):
        dealt = {name: random.sample(choices[name], 2) for name in undecided}
        sides = [{name: values[side] for name, values in dealt.items()} for side in (0, 1)]
        share = pair(decided | sides[0], decided | sides[1], limits)
        for name, shares in list(undecided.items()):
            old, new = choices[name]
            shares.append(share if sides[0][name] == new else 1 - share)
            if verdict := TEST.verdict(tally(shares)):
                decided[name] = new if verdict == "H1" else old
                del undecided[name]
            if verdict or number % REPORT_EVERY == 0 or number == pairs:
                print(f"{name}={new} against {old}: {report(shares)}", flush=True)
        if not undecided:
            break


def spsa(pairs: int, limits: Limits) -> None:
    """Nudge every constant at once, each way, and lean towards the side that wins."""
    values = dict(DEFAULTS)
    for number in range(1, pairs + 1):
        nudge = {name: random.choice((-1, 1)) * PERTURBATION * DEFAULTS[name] for name in TUNED}
        sides = [{name: values[name] + sign * nudge[name] for name in TUNED} for sign in (1, -1)]
        lead = 2 * pair(*sides, limits) - 1
        values = {name: values[name] + STEP * lead * nudge[name] for name in TUNED}
        if number % REPORT_EVERY == 0 or number == pairs:
            print(number, *(f"{name}={value:.0f}" for name, value in values.items()), flush=True)


def change(text: str) -> tuple[str, list[int]]:
    name, _, values = text.partition("=")
    if name not in TUNED:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(TUNED)}")
    return name, [int(value) for value in values.split(",")]


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.tune", description=__doc__)
    parser.add_argument("changes", nargs="*", type=change, metavar="NAME=VALUE")
    parser.add_argument("--pairs", type=int, default=1000, help="of games, at most")
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move")
    parser.add_argument("--time", type=float, help="seconds a move instead, if speed is at stake")
    options = parser.parse_args()
    if not hasattr(LIBRARIES[0], TUNED[0]):
        sys.exit("First build with: PARLOUR_TUNE=1 python setup.py build_ext --inplace")
    limits = Limits(time=options.time) if options.time else Limits(nodes=options.nodes)
    changes = dict(options.changes)
    if not changes:
        spsa(options.pairs, limits)
    elif all(len(values) == 1 for values in changes.values()):
        test({name: values[0] for name, values in changes.items()}, options.pairs, limits)
    elif all(len(values) == len(set(values)) == 2 for values in changes.values()):
        screen(changes, options.pairs, limits)
    else:
        parser.error("give every constant one value, or every constant two different ones")


if __name__ == "__main__":
    main()
