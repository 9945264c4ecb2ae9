"""Tune the search's constants by SPSA, or try a change to them in a match.

It needs an engine built with PARLOUR_TUNE=1, in which those constants are variables.
"""

import argparse
import ctypes
import random
import sys

from parlour.gomoku.engine import Engine, constants, deepening, picker, search
from training.match import play_pair, summary
from training.selfplay import choose_board

NAMES = [name for name in vars(constants) if name.isupper()]
TUNED = NAMES[NAMES.index("CHAIN_EFFORT") : NAMES.index("SOLVER_CHAIN_EFFORT")]
DEFAULTS = {name: getattr(constants, name) for name in TUNED}
LIBRARIES = [ctypes.CDLL(module.__file__) for module in (search, picker)]
PERTURBATION = 0.4  # Of each constant's value.
STEP = 0.02  # Of the perturbation, for a pair of games both won.


class Variant(Engine):
    def __init__(self, values):
        super().__init__(hash_mib=2, seed=None)
        self.values = {name: round(value) for name, value in values.items()}

    def analyse(self, *arguments):
        for library in LIBRARIES:
            for name, value in self.values.items():
                ctypes.c_int.in_dll(library, name).value = value
        deepening.ASPIRATION = max(1, self.values["ASPIRATION"])
        return super().analyse(*arguments)


def pair(first, second, rng, nodes):
    return play_pair([Variant(first), Variant(second)], rng, choose_board(rng), nodes)


def spsa(rng, pairs, nodes):
    """Nudge every constant at once, each way, and lean towards the side that wins."""
    values = dict(DEFAULTS)
    for number in range(1, pairs + 1):
        nudge = {name: rng.choice((-1, 1)) * PERTURBATION * DEFAULTS[name] for name in TUNED}
        sides = [{name: values[name] + sign * nudge[name] for name in TUNED} for sign in (1, -1)]
        lead = 2 * pair(*sides, rng, nodes) - 1
        values = {name: values[name] + STEP * lead * nudge[name] for name in TUNED}
        if number % 50 == 0 or number == pairs:
            print(number, *(f"{name}={value:.0f}" for name, value in values.items()), flush=True)


def main():
    parser = argparse.ArgumentParser("python -m training.tune", description=__doc__)
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="none: run SPSA")
    parser.add_argument("--pairs", type=int, default=150)
    parser.add_argument("--nodes", type=int, default=5000)
    options, rng = parser.parse_args(), random.Random()
    if not hasattr(LIBRARIES[0], TUNED[0]):
        sys.exit("First build with: PARLOUR_TUNE=1 python setup.py build_ext --inplace")
    if not options.changes:
        spsa(rng, options.pairs, options.nodes)
        return
    changes = {name: int(value) for name, value in (text.split("=") for text in options.changes)}
    shares = [pair(DEFAULTS | changes, DEFAULTS, rng, options.nodes) for _ in range(options.pairs)]
    print("The change scores", summary(shares))


if __name__ == "__main__":
    main()
