"""The menu on a full screen."""

import contextlib
import io
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from parlour.common.tui.app import ParlourApp
from parlour.common.tui.dialogs import Choose, Help, Prompt, Reader, key_line
from parlour.menu.entries import ENTRIES, FILE_QUESTION, GAMES, Entry

TITLE = """\
┏━┓ ┏━┓ ┏━┓ ╻   ┏━┓ ╻ ╻ ┏━┓
┣━┛ ┣━┫ ┣┳┛ ┃   ┃ ┃ ┃ ┃ ┣┳┛
╹   ╹ ╹ ╹┗╸ ┗━╸ ┗━┛ ┗━┛ ╹┗╸"""
PLAIN_TITLE = "P A R L O U R"
PICTURES = {
    "Gomoku": """\
· · · · ●
· ○ ○ ● ·
· · ● ○ ·
· ● ○ · ·
● · · · ·""",
    "Hangman": """\
 ┌───┐
 │   O
 │  /|\\
 │  /
─┴─""",
}
KEYS = [
    ("Return", "start"),
    ("s", "your results"),
    ("Ctrl+T", "theme"),
    ("?", "help"),
    ("Q", "quit"),
]
ABOUT = (
    "Every entry is also a command, shown under the menu. `parlour --help` lists more tools: "
    "to convert game files, referee engines and solve hangman."
)
HELP_KEYS = [
    ("Letter", "Start the entry that has it"),
    ("Arrows", "Move; so do j, k and Tab"),
    ("Return", "Start the chosen entry; so does a click"),
    ("s", "Show your results"),
    ("Q", "Quit"),
]


class Title(Static):
    def render(self) -> Content:
        assert isinstance(self.app, ParlourApp)
        # The Linux console's fonts have no heavy lines.
        plain = self.app.ascii or self.app.colours == 16 or self.size.height < 3
        return Content(PLAIN_TITLE if plain else TITLE)


class Menu(Screen[None]):
    DEFAULT_CSS = """
    Menu { align: center middle; }
    Menu > * { width: 100%; max-width: 80; text-align: center; }
    Title { height: 4; color: $primary; content-align: center middle; }
    Menu.-low Title { height: 2; }
    #games { height: 16; }
    .game {
        margin: 0 1; padding: 1 1; border: round $border-blurred;
        border-title-style: bold; border-title-color: $foreground;
    }
    .game:focus-within { border: round $primary; border-title-color: $primary; }
    .picture {
        width: 10; height: 100%; padding-left: 1; content-align: center middle; color: $text-muted;
    }
    Menu.-narrow .picture { display: none; }
    .game OptionList, .game OptionList:focus {
        width: 1fr; height: 100%; padding: 0; border: none;
        background: $background; background-tint: transparent;
    }
    .game OptionList:blur > .option-list--option-highlighted {
        background: $background; color: $foreground; text-style: none;
    }
    #about { height: 2; }
    #keys { dock: bottom; max-width: 100%; background: $panel; }
    """
    AUTO_FOCUS = ".current"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (23, "-tall")]  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, a letter is dealt with before the next is read, which may be for a dialog.
        *(Binding(key, f"choose('{key}')", priority=True) for key in ENTRIES),
        ("left,right", "app.focus_next"),
        ("j", "press('cursor_down')"),
        ("k", "press('cursor_up')"),
        ("space", "press('select')"),
        ("s", "results"),
        ("question_mark,f1", "help"),
        ("q,Q", "app.quit"),
    ]

    def __init__(self, current: Entry) -> None:
        super().__init__()
        self.current = current

    def compose(self) -> ComposeResult:
        yield Title()
        with Horizontal(id="games"):
            for game, entries in GAMES.items():
                with Horizontal(classes="game") as box:
                    box.border_title = game
                    options = OptionList(*map(_option, entries), id=game)
                    if self.current in entries:
                        options.highlighted = entries.index(self.current)
                        options.add_class("current")
                    yield options
                    yield Static(Content(PICTURES[game]), classes="picture")
        yield Static(id="about")
        yield Static(key_line(KEYS), id="keys")

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.action_choose(str(event.option_id))

    async def action_choose(self, key: str) -> None:
        entry = ENTRIES[key]

        def with_file(name: str | None) -> None:
            if name:
                self.app.exit(entry.with_file(name))

        def with_pack(index: int | None) -> None:
            if index is not None:
                self.app.exit(packs[index])

        if self.app.return_value:
            return  # An earlier key has chosen already.
        if entry.needs == "FILE":
            await self.app.push_screen(Prompt(FILE_QUESTION), with_file)
        elif entry.needs == "PACK":
            packs = entry.pack_choices()
            await self.app.push_screen(Choose(entry.title, [p.title for p in packs]), with_pack)
        else:
            self.app.exit(entry)

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def _describe(self) -> None:
        if isinstance(self.focused, OptionList) and (option := self.focused.highlighted_option):
            entry = ENTRIES[str(option.id)]
            about = Content.assemble(entry.describe(), (f"\n$ {entry.command}", "$text-muted"))
            self.query_one("#about", Static).update(about)

    async def action_press(self, action: str) -> None:
        if self.focused:
            await self.focused.run_action(action)

    def action_results(self) -> None:
        from parlour import stats

        self.app.push_screen(Reader("Your results", stats.report()))

    def action_help(self) -> None:
        self.app.push_screen(Help("Parlour", ABOUT, HELP_KEYS))


class MenuApp(ParlourApp[Entry]):
    """Ends with the entry that was chosen."""

    SMALLEST = (60, 21)

    def __init__(self, current: Entry, trouble: str = "") -> None:
        super().__init__()
        self.current = current
        self.trouble = trouble

    def get_default_screen(self) -> Screen[None]:
        return Menu(self.current)

    def on_mount(self) -> None:
        if self.trouble:
            self.tell(self.trouble)


def offer(seed: int | None) -> None:
    """Start what the player chooses, again and again, until they quit."""
    entry, trouble = next(iter(ENTRIES.values())), ""
    while not ParlourApp.interrupted and (chosen := MenuApp(entry, trouble).play()):
        entry = ENTRIES[chosen.key]
        # The menu would cover a command's last words, so it repeats them.
        with contextlib.redirect_stderr(io.StringIO()) as said:
            status = chosen.start(plain=False, seed=seed)
        trouble = said.getvalue().strip().rpartition("\n")[2] if status else ""


def _option(entry: Entry) -> Option:
    return Option(Content.assemble(" ", (entry.key, "bold"), f"  {entry.title}"), id=entry.key)
