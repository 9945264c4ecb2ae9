"""Finished games of gomoku in the store, and what `parlour stats` says of them."""

from collections import Counter

from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.coach.levels import MAX_LEVEL, level_name
from parlour.gomoku.play.saved import SavedGame

KIND = "gomoku.game"


def past_games(profile: Profile) -> list[SavedGame]:
    """The finished games, newest first."""
    games, store = [], profile.store
    for record in reversed(store.records(KIND)):
        try:
            games.append(SavedGame.from_fields(record.fields))
        except ParlourError as error:
            profile.notices.add(f"{store.path}: a game is left out: {error}")
    return games


def report(profile: Profile) -> list[str]:
    """Results by level."""
    games = past_games(profile)
    if not games:
        return ["Gomoku: no finished games yet."]
    lines = [f"Gomoku: {len(games)} finished game{'s' * (len(games) != 1)}"]
    levels: dict[int, Counter[str]] = {}
    for game in games:
        if game.setup.person is not None:
            tally = levels.setdefault(game.setup.level, Counter())
            won = game.winner == game.setup.person
            tally["Won" if won else "Drawn" if game.winner is None else "Lost"] += 1
            tally["Won unaided"] += won and not game.helped
    columns = ("Won", "Drawn", "Lost", "Won unaided")
    if levels:
        lines.append(f"  {'Level':<18}" + "  ".join(columns))
    for level, tally in sorted(levels.items()):
        counts = "  ".join(f"{tally[column]:>{len(column)}}" for column in columns)
        lines.append(f"  {level:>2} {level_name(level):<15}{counts}")
    if friendly := sum(game.setup.person is None for game in games):
        lines.append(f"  Between two people: {friendly}")
    beaten = max((level for level, tally in levels.items() if tally["Won"]), default=0)
    if 0 < beaten < MAX_LEVEL:
        lines.append(f"  Next to beat: gomoku --level {beaten + 1}")
    return lines
