"""Review, analysis, puzzles and lessons. Each is an Activity, which either kind of screen shows."""
