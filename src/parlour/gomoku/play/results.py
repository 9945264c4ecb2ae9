"""Finished games of gomoku in the store, and what `parlour stats` says of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from parlour.common.errors import ParlourError
from parlour.common.profile import Profile
from parlour.gomoku.coach.levels import MAX_LEVEL, level_name
from parlour.gomoku.play.players import COMPUTER
from parlour.gomoku.play.saved import NewerVersionError, SavedGame, seating

if TYPE_CHECKING:
    from parlour.common.store import Expected, StoredRow

KIND = "gomoku.game"
_PAGE = 200
_TALLIED: "Expected" = {
    "version": int,
    "level": int,
    "winner": int | None,
    "helped": bool,
    "players": list | None,
    "computers": list | None,
}
_COLUMNS = ["Won", "Drawn", "Lost", "Won unaided"]


def past_games(profile: Profile) -> Iterator[SavedGame]:
    """The finished games, newest first. They are read only as they are asked for."""
    for offset in range(0, profile.store.count(KIND), _PAGE):
        rows = profile.store.newest(KIND, _PAGE, offset)
        yield from filter(None, (_game(profile, row) for row in rows))


def past_game(profile: Profile, name: str) -> SavedGame | None:
    row = profile.store.find(KIND, "name", name)
    return _game(profile, row) if row else None


def report(profile: Profile) -> list[str]:
    """Results by opponent. SQLite does the counting."""
    levels: defaultdict[int, Counter[str]] = defaultdict(Counter)
    engines: defaultdict[str, Counter[str]] = defaultdict(Counter)
    games = friendly = 0
    for fields, count in profile.store.tally(KIND, _TALLIED):
        try:
            setup = seating(fields)
        except ParlourError as error:
            _leave_out(profile, error)
            continue
        games += count
        if (person := setup.person) is None:
            friendly += count
            continue
        opponent, won = setup.players[1 - person], fields["winner"] == person
        tally = levels[setup.level] if opponent == COMPUTER else engines[opponent.name]
        tally["Won" if won else "Drawn" if fields["winner"] is None else "Lost"] += count
        tally["Won unaided"] += count * (won and not fields["helped"])
    if not games:
        return ["Gomoku: no finished games yet."]
    lines = [f"Gomoku: {games} finished game{'s' * (games != 1)}"]
    lines += _table("Level", {f"{n:>2} {level_name(n)}": levels[n] for n in sorted(levels)})
    lines += _table("Engine", dict(sorted(engines.items())))
    if friendly:
        lines.append(f"  Between two people: {friendly}")
    beaten = max((level for level, tally in levels.items() if tally["Won"]), default=0)
    if 0 < beaten < MAX_LEVEL:
        lines.append(f"  Next to beat: gomoku --level {beaten + 1}")
    return lines


def _table(heading: str, rows: dict[str, Counter[str]]) -> list[str]:
    cells = [(heading, _COLUMNS)] if rows else []
    cells += [(title, [str(tally[name]) for name in _COLUMNS]) for title, tally in rows.items()]
    widths = [max(map(len, column)) for column in zip(*(row for _, row in cells), strict=True)]
    return [f"  {title:<18.17}" + "  ".join(map(str.rjust, row, widths)) for title, row in cells]


def _game(profile: Profile, row: "StoredRow") -> SavedGame | None:
    try:
        return SavedGame.from_fields(row.fields)
    except ParlourError as error:
        _leave_out(profile, error, row.id)
        return None


def _leave_out(profile: Profile, error: ParlourError, row: int | None = None) -> None:
    if isinstance(error, NewerVersionError):
        profile.notices.add(f"{profile.store.path}: a game is left out: {error}")
    else:
        profile.store.skipped(KIND, row)
