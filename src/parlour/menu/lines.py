"""The menu in line mode."""

from parlour.common.lines import ask, say
from parlour.common.profile import Profile
from parlour.menu.entries import ENTRIES, FILE_QUESTION, GAMES, Entry, course_line


def offer(seed: int | None) -> None:
    """Start what the player chooses, again and again, until they quit."""
    _list_entries()
    while (answer := ask("Choose a letter, or ? for the menu: ")) is not None:
        match answer.lower():
            case "q" | "quit":
                return
            case "s":
                from parlour import stats

                say(*stats.report(stats.gather(Profile()), "type m"))
            case "?" | "help" | "":
                _list_entries()
            case key if key in ENTRIES:
                if entry := _completed(ENTRIES[key]):
                    entry.start(plain=True, seed=seed)
                say("", "Back at the menu.", course_line("Type"))
            case _:
                say("That is not on the menu.")


def _completed(entry: Entry) -> Entry | None:
    if entry.needs == "FILE":
        return entry.with_file(name) if (name := ask(FILE_QUESTION)) else None
    if entry.needs:
        choices = {str(number): each for number, each in enumerate(entry.choices(), 1)}
        say(*(f"  {number:>2}  {each.title}" for number, each in choices.items()))
        while (number := ask("Which number? ")) and number not in choices:
            say(f"Choose from 1 to {len(choices)}, or press Return to go back.")
        return choices.get(number or "")
    return entry


def _list_entries() -> None:
    for game, entries in GAMES.items():
        say(game, *(f"  {entry.key}  {entry.title}. {entry.about}" for entry in entries))
    say("  s  Your results.", "  q  Quit.", course_line("Type"))
