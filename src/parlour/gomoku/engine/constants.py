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
MAX_SIDES = 256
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

# Scores. A win at ply n scores WIN - n if proven, and LIKELY - n if defences were skipped.
SCORE_SCALE = 200  # An undecided score is this many times the log-odds of winning.
MAX_EVALUATION = 2500
DECIDED = 3000
LIKELY = 4000
PROVEN = 29000
WIN = 30000
INFINITE = 31000

# What a stored score says about the true one.
UPPER = 1
LOWER = 2
EXACT = 3

PLY = 16  # Depth is counted in sixteenths of a ply.
NAT = 64  # A move's rating is this many times its log-probability, plus a constant.

# The network's shape.
CHANNELS = 64  # Half see the board as Black does, half as White.
HIDDEN = 32
NEARBY = 6  # Distances from an earlier move that the policy tells apart.

# Search tuning. Depths are in sixteenths of a ply, margins in score for each ply.
CHAIN_EFFORT = 40
ASPIRATION = 30
FUTILITY_BASE = 20
FUTILITY_MARGIN = 60
RAZOR_BASE = 100
RAZOR_MARGIN = 90
DEFENCE_COST = 10
FOUR_COST = 16
NO_HINT_REDUCTION = 8
SINGULAR_DEPTH = 80
SINGULAR_MARGIN = 6
SINGULAR_EXTENSION = 16
SURPRISE_ALLOWED = 64
SURPRISE_REDUCTION = 10
LATE_REDUCTION = 6
CUT_REDUCTION = 12
PV_RELIEF = 12
MAX_REDUCTION = 192
PRUNE_BELOW = 20
LOSING_PRUNE_BELOW = 48
KILLER_BONUS = 64
HISTORY_WEIGHT = 64

# The proof-number search: the longest chain of fours, and the moves first tried for each side.
SIEGE_FOURS = 6
SIEGE_ATTACKS = 40
SIEGE_DEFENCES = 8
SIEGE_TOLL = 2
SIEGE_SURPRISE = 4
