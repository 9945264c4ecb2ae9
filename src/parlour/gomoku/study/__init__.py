"""The flows of review, retry, analysis, puzzles and lessons."""
