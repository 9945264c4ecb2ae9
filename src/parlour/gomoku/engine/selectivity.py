"""Where the search spends its depth, by the network's risks and the policy's surprise.

A position's *fall* and *rise* are how far a short search may lower or raise its score.
"""

import cython

if not cython.compiled:
    from parlour.gomoku.engine.constants import (
        BREADTH_COST,
        DECIDED,
        DEFENCE_EXTENSION,
        DEFENCE_REDUCTION,
        DEFICIT_REDUCTION,
        FALL_EXTENSION,
        FOUR_EXTENSION,
        FUTILITY_BASE,
        FUTILITY_MARGIN,
        FUTILITY_THREAT,
        LATE_REDUCTION,
        LEAST_COST,
        LEAST_RISK,
        MAKES_FOUR,
        MAKES_THREE,
        MOST_EXTENSION,
        MOST_REDUCTION,
        NAT,
        PLY,
        PRINCIPAL_EXTENSION,
        PRINCIPAL_RISK,
        PRUNE_BELOW,
        PRUNE_SURPRISE,
        PRUNE_SURPRISE_SLOPE,
        PRUNE_THREAT,
        RISE_EXTENSION,
        ROOT_EASING,
        SURPRISE_ALLOWED,
        SURPRISE_REDUCTION,
        TEMPERING,
        THREE_COST,
        USUAL_BREADTH,
        USUAL_RISK,
    )


def futility_margin(depth: int, threatened: bool, fall: int) -> int:
    """How far above beta a node must stand to go unsearched."""
    margin = FUTILITY_BASE + FUTILITY_MARGIN * max(0, depth) // PLY
    return margin * max(LEAST_RISK, fall) // USUAL_RISK + FUTILITY_THREAT * threatened


def extension(lead: int, fall: int, rise: int) -> int:
    """The depth to add to a node that stands so far above beta: more, if that may not last."""
    if lead >= 0:
        change = (fall - USUAL_RISK) * FALL_EXTENSION // 100
    else:
        change = (rise - USUAL_RISK) * RISE_EXTENSION // 100
        change += min(0, lead + rise) * DEFICIT_REDUCTION // 100
    return max(-MOST_REDUCTION, min(MOST_EXTENSION, change))


def principal_extension(fall: int, rise: int) -> int:
    """The depth to add to a node on the best line, whose score matters whichever way it moves."""
    return (max(fall, rise) - PRINCIPAL_RISK) * PRINCIPAL_EXTENSION // 100


def move_cost(threat: int, threatened: bool, breadth: int) -> int:
    """The depth that a move uses. `breadth` is the surprise of the position's likeliest move."""
    cost = PLY + (breadth - USUAL_BREADTH) * BREADTH_COST // NAT
    if threat >= MAKES_FOUR:
        cost -= FOUR_EXTENSION
    else:
        cost += THREE_COST * (threat == MAKES_THREE) - DEFENCE_EXTENSION * threatened
    return max(LEAST_COST, cost)


def late_reduction(surprise: int, lateness: int, threatened: bool, root: bool) -> int:
    """How much shallower to try a later move. `lateness` is log(depth) log(moves), in 256ths."""
    reduction = (surprise - SURPRISE_ALLOWED) * SURPRISE_REDUCTION // NAT
    reduction += lateness * LATE_REDUCTION // 256 + DEFENCE_REDUCTION * threatened
    return max(0, reduction - ROOT_EASING * root)


def is_unlikely(surprise: int, depth: int, reduced: int, threatened: bool) -> bool:
    """Whether to skip a later move, in a position that is not lost."""
    most = PRUNE_SURPRISE + PRUNE_SURPRISE_SLOPE * depth // PLY + PRUNE_THREAT * threatened
    return surprise > most or reduced < -PRUNE_BELOW


def tempered(score: int, beta: int, depth: int) -> int:
    """A shallow search overrates the move that it picks, so a cut-off claims less than it found."""
    if -DECIDED < beta < score < DECIDED:
        return score - (score - beta) * TEMPERING // (depth + 2 * PLY)
    return score
