"""Every number of the compiled core. The build turns these names into C constants."""

# The board is 32 cells wide, walls included, so that a row is one machine word of bits.
STRIDE = 32
MARGIN = 5
CELLS = STRIDE * STRIDE
EMPTY = 2
WALL = 3
MAX_PLY = 224
PLIES = 256  # Room above MAX_PLY for chains of fours and for testing fouls.
SIEGE_PLIES = 64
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

# Search tuning. Depths are in sixteenths of a ply, and surprise in 64ths of a nat.
CHAIN_EFFORT = 44  # Moves that a chain of fours may try at one leaf.
ASPIRATION = 13  # Half the first window round the last depth's score.
FUTILITY_BASE = 22  # A node this far above beta is not searched...
FUTILITY_MARGIN = 77  # ...plus this for each ply left...
FUTILITY_THREAT = 85  # ...plus this when it faces an open three.
SURPRISE_ALLOWED = 70  # A later move is reduced for its surprise beyond this...
SURPRISE_REDUCTION = 17  # ...by so much a nat...
LATE_REDUCTION = 9  # ...and by this times log(depth) times log(moves tried).
PRUNE_SURPRISE = 185  # A move more surprising than this is skipped...
PRUNE_SURPRISE_SLOPE = 42  # ...plus this for each ply left.
PRUNE_BELOW = 24  # So is one reduced this far past the horizon...
LOSING_PRUNE_BELOW = 52  # ...or this far, while every move so far loses.
KILLER_BONUS = 90  # Added to the rating of the move that refuted a sibling.
HISTORY_WEIGHT = 144  # The most that a move's history adds or takes.

# The siege. Work is counted in quarters of a nat.
SIEGE_FOURS = 10  # A chain of up to so many moves makes a threat.
SIEGE_DEFENCES = 8  # Tried before all the rest.
SIEGE_TOLL = 4  # For each attacking move, beside its surprise.
SIEGE_GLOOM = 8  # For a move from a level position, against none from a winning one.
SIEGE_WON = 3  # Up to so many earlier wins on a cell cheapen it.
SIEGE_SLACK = 8
