"""The colours of every full screen."""

import os

from textual.theme import Theme

from parlour.common.settings import Settings


def _theme(name: str, dark: bool, muted: str, **colours: str) -> Theme:
    accent, background = colours["primary"], colours["background"]
    variables = {
        "text": colours["foreground"],
        "text-muted": muted,
        "border": accent,
        "border-blurred": muted,
        "block-cursor-background": accent,
        "block-cursor-foreground": background,
        "block-cursor-text-style": "bold",
        "footer-background": colours["panel"],
        "footer-key-foreground": accent,
        "scrollbar": muted,
        "scrollbar-background": colours["panel"],
    }
    palette = {"accent": accent, **colours}
    return Theme(name, dark=dark, text_alpha=1, variables=variables, **palette)  # type: ignore[arg-type]


# fmt: off
THEMES = {theme.name: theme for theme in (
    _theme("dark", True, "#a39a8c", primary="#e8b05c", secondary="#7fb8c9", success="#8fce7a",
           warning="#f0c850", error="#f07868", foreground="#ece5d8", background="#1b1916",
           surface="#26231f", panel="#322d27"),
    _theme("light", False, "#6b6256", primary="#8a4a08", secondary="#1c6078", success="#256a1e",
           warning="#805c00", error="#b02418", foreground="#2a251e", background="#faf6ec",
           surface="#f1eadb", panel="#e6ddc9"),
    _theme("high-contrast", True, "#ffffff", primary="#ffff00", secondary="#00ffff",
           success="#00ff00", warning="#ffff00", error="#ff7070", foreground="#ffffff",
           background="#000000", surface="#000000", panel="#000000"),
)}
# fmt: on

_OWN = "ansi_default"
MONO = Theme(
    "mono",
    *[_OWN] * 11,  # type: ignore[arg-type]
    ansi=True,
    variables={
        "ansi-background": _OWN,
        "ansi-foreground": _OWN,
        "block-cursor-text-style": "reverse",
        "button-focus-text-style": "reverse",
        "input-cursor-text-style": "reverse",
    },
)
"""The terminal's own two colours, with reverse video for whatever is chosen."""


def colourless() -> bool:
    """Whether the user or the terminal rules out colour."""
    return bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM", "").startswith("vt")


def first_theme(settings: Settings) -> str:
    """The remembered theme, or else the one that suits the background that the terminal reports."""
    if colourless():
        return MONO.name
    light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    usual = "light" if light else "dark"
    name = settings.get("display", "theme", usual)
    return name if name in THEMES else usual
