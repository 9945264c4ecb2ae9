"""Every number of the compiled core. The build turns these names into C constants."""

# The board is 32 cells wide, walls included, so that a row is one machine word of bits.
STRIDE = 32
MARGIN = 5
CELLS = STRIDE * STRIDE
EMPTY = 2
WALL = 3
MAX_PLY = 224
PLIES = 256  # Room above MAX_PLY for chains of fours and for testing fouls.
MAX_MOVES = 512
CHANGES = 41  # A stone changes its own cell and at most five in each of eight directions.
MIXER = 0x5851F42D  # Multiplying by this scrambles a number's bits.
EDGE_SIGHT = 4  # An edge this far from a cell takes none of its fives away.
MAX_SIDES = 176  # With a power of two, the rows of a table of sides would collide in the cache.
MAX_SHAPES = 8192

# A line's class: what a stone at its centre would make along it.
DEAD = 0
ONE = 1
TWO = 2
OPEN_TWO = 3
THREE = 4
OPEN_THREE = 5
FOUR = 6
OPEN_FOUR = 7
LINE_FOUL = 8
FIVE = 9
CLASSES = 10
TALLIES = 5**6  # A tally counts a cell's four lines by class, from THREE up, in base five.

# A cell's threat: what a stone there would make along all four lines.
QUIET = 0
FOUL = 1
MAKES_THREE = 2
MAKES_DOUBLE_THREE = 3
MAKES_FOUR = 4
MAKES_FOUR_AND_MORE = 5  # Also a closed three, so another four can follow.
MAKES_FOUR_THREE = 6
MAKES_WIN = 7  # An open or double four, which no single stone stops.
MAKES_FIVE = 8
THREATS = 16
CENSUS_BITS = 9  # A census counts the cells of each threat from MAKES_THREE up, in so many bits.

# The situation of the side to move is what it faces plus what it holds. Each has its own head.
FACES_THREE = 3  # The opponent has a cell that MAKES_WIN.
FACES_FOUR_THREE = 6
HOLDS_FOUR = 1
HOLDS_FOUR_THREE = 2
SITUATIONS = 9

# Scores. A win at ply n scores WIN - n if proven, and LIKELY - n if defences were skipped.
SCORE_SCALE = 200  # An undecided score is this many times the log-odds of winning.
USUAL_RISK = 200  # How far a short search may move a typical score, either way.
LEAST_RISK = 40
RISK_STEP = 32  # The table rounds risks to this.
MAX_EVALUATION = 2500
DECIDED = 3000
LIKELY = 4000
PROVEN = 29000
WIN = 30000
INFINITE = 31000

# What a stored score says about the true one.
UNSEARCHED = 0  # There is no score yet, but only the network's verdict.
UPPER = 1
LOWER = 2
EXACT = 3

PLY = 16  # Depth is counted in sixteenths of a ply.
NAT = 64  # A move's rating is this many times its log-probability, plus a constant.

NEARBY = 6  # Distances from an earlier move that the policy tells apart.

# The stages of a node's moves.
HINT = 0
SHORTLIST = 1
URGENT = 2  # All that answer a threat.
NEAR = 3
REMOTE = 4
FINISHED = 5

SHORTLISTS = 1 << 15  # Positions whose best moves a thread remembers...
SHORTLIST_MOVES = 27  # ...and how many of them.
SHORTLIST_GAP = 352  # Unless all fit, a move rated this far below the best is left out...
SHORTLIST_STEP = 32  # ...and the gap narrows by this until the rest do.
GAP_STEP = 8  # Their ratings are rounded to this.

CONTEXTS = 4  # A position's corrections come from so many tables...
CONTEXT_SLOTS = 1 << 14  # ...of this size.

MOST_EXPONENT = 1400  # The solver's guesses lie within so many hundredths of a nat of 1.

# Search tuning. Depths are in sixteenths of a ply, and surprise in 64ths of a nat.
CHAIN_EFFORT = 28  # Moves that a chain of fours may try at one leaf.
ALONG_GAP = 420  # A move guessed to be this far below the best is dismissed.
SHORTLIST_DEPTH = 160  # A node with more depth than this looks beyond its shortlist.
ASPIRATION = 18  # Half the first window round the last depth's score.
FOUR_EXTENSION = 5  # A move costs a ply, but a four this much less...
DEFENCE_EXTENSION = 5  # ...and the answer to an open three this much less...
THREE_COST = 3  # ...and a single open three this much more...
BREADTH_COST = 5  # ...and any move this much more for each nat of the position's breadth...
USUAL_BREADTH = 41  # ...beyond this.
LEAST_COST = 5  # No move costs less, its node's extension included.
FALL_EXTENSION = 12  # A node above beta gains this for each 100 of fall beyond the usual.
RISE_EXTENSION = 10  # One below beta gains this for each 100 of rise...
DEFICIT_REDUCTION = 8  # ...and loses this for each 100 by which its rise falls short of beta.
PRINCIPAL_EXTENSION = 3  # One on the best line gains this for each 100 of its greater risk...
PRINCIPAL_RISK = 345  # ...beyond this.
HINTLESS_REDUCTION = 10  # A node loses this if the table has no move for it...
HINTLESS_DEPTH = 50  # ...and it has this much depth.
MOST_EXTENSION = 6
MOST_REDUCTION = 32
FUTILITY_BASE = 15  # With the usual fall, a node this far above beta is not searched...
FUTILITY_MARGIN = 56  # ...plus this for each ply left...
FUTILITY_CREDIT = 10  # ...less this much depth for each ply to which the table backs its score...
FUTILITY_THREAT = 118  # ...plus this when it faces an open three.
TEMPERING = 19  # A cut-off gives up this / (depth + 2 plies) of its lead over beta.
SURPRISE_ALLOWED = 83  # A later move is reduced for its surprise beyond this...
SURPRISE_REDUCTION = 18  # ...by so much a nat...
LATE_REDUCTION = 6  # ...by this times log(depth) times log(moves tried)...
DEFENCE_REDUCTION = 5  # ...and by this against an open three...
ROOT_EASING = 12  # ...but by this much less at the root.
PRUNE_SURPRISE = 205  # A move more surprising than this is skipped...
PRUNE_SURPRISE_SLOPE = 33  # ...plus this for each ply left...
PRUNE_THREAT = 35  # ...plus this against an open three.
PRUNE_BELOW = 32  # So is one reduced this far past the horizon...
LOSING_PRUNE_BELOW = 40  # ...or this far, while every move so far loses.
KILLER_BONUS = 56  # Added to the rating of the move that refuted a sibling.
HISTORY_STEP = 25  # What a cut-off adds to a history, out of 1024, for each ply left.
HISTORY_WEIGHT = 158  # The most that a move's history adds or takes.
CORRECTION_LAST = 137  # The most that the errors after the last move add to a value or take...
CORRECTION_LINES = 88  # ...and those after that move with the same lines through it...
CORRECTION_BOTH = 80  # ...and those after the last two moves...
CORRECTION_EARLIER = 56  # ...and those after the same player's move before.
CORRECTION_STEP = 21  # The 64ths of an error that are learnt, out of 4096, for each ply searched...
CORRECTION_DEPTH = 96  # ...up to this depth.
CORRECTION_CHAIN_DEPTH = 20  # A win by fours counts as a search of this depth.
CORRECTION_MOST_ERROR = 228
CORRECTION_LEAD = 800  # Nothing is learnt from a position with a greater lead.

# The solver. Most of these are hundredths of a nat, added to the logarithm of a proof number.
SOLVER_CHAIN_EFFORT = 40  # Fours that one search for a chain may try.
SOLVER_ALONG_GAP = 456  # As ALONG_GAP. A composed win often needs an unlikely move.
SOLVER_ATTACK_STEP = 7  # An attack stays dearer by this...
SOLVER_ATTACK_SCALE = 31  # ...by this for each nat of its surprise...
SOLVER_ATTACK_FOUR = 3  # ...and by this if it is a four.
SOLVER_ATTACK_GUESS = 44  # Until it is visited, also by this a nat...
SOLVER_QUIET_GUESS = 165  # ...and by this if it makes no three.
SOLVER_DEFENCE_SCALE = 50  # A defence is put off by this for each nat of its surprise...
SOLVER_DEFENCE_FOUR = 87  # ...and by this if it is a four.
SOLVER_DEFENCE_GUESS = 18  # Until it is visited, it is thought easier to beat by this a nat...
SOLVER_DEFENCE_FOUR_GUESS = 142  # ...and by this if it is a four.
SOLVER_REFUTATION = 28  # The disproof number of a defence not yet visited.
SOLVER_REFUTATION_GUESS = 40  # That of an attack is 1, less this a nat.
SOLVER_WINNING = 1919  # For each nat by which the attacker's score is below this...
SOLVER_GLOOM = 36  # ...unvisited moves are so much harder to prove.
SOLVER_MOST_SURPRISE = 6  # In whole nats.
SOLVER_WON_AGAINST = 18  # The percentage of its surprise left to a move that beat this defence...
SOLVER_WON_AFTER = 40  # ...or won after the same attack...
SOLVER_HAS_WON = 88  # ...or won anywhere.
SOLVER_SLACK = 157  # A visit lasts until the child costs this percentage of the runner-up...
SOLVER_PATIENCE = 922  # ...or for so many nodes, and half as many as it has had.
SOLVER_ATTACK_FATIGUE = 20  # A child is put off by the nodes that it has had, to this power in %.
SOLVER_DEFENCE_FATIGUE = 48
