"""The menu in line mode."""

from parlour import stats
from parlour.common.lines import ask, say
from parlour.menu.entries import ENTRIES, GAMES


def offer(seed: int | None) -> None:
    """Start what the player chooses, again and again, until they quit."""
    _list_entries()
    while (answer := ask("Choose a letter, or ? for the menu: ")) is not None:
        match answer.lower():
            case "q" | "quit":
                return
            case "s":
                say(*stats.report())
            case "?" | "help" | "":
                _list_entries()
            case key if key in ENTRIES:
                ENTRIES[key].start(plain=True, seed=seed)
                say("", "Back at the menu.")
            case _:
                say("That is not on the menu.")


def _list_entries() -> None:
    for game, entries in GAMES.items():
        say(game, *(f"  {entry.key}  {entry.title}. {entry.about}" for entry in entries))
    say("Parlour", "  s  Your results.", "  q  Quit.")
