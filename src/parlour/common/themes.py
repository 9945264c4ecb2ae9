"""The colours of every full screen."""

import os
from typing import Any

from textual.theme import Theme

from parlour.common.settings import Settings

_OWN = "ansi_default"
_NAMES = ("dark", "light", "high-contrast", "mono")
# fmt: off
_PALETTE = {
    "background": ("#1b1916", "#faf6ec", "#000000", _OWN),
    "surface":    ("#26231f", "#f1eadb", "#000000", _OWN),
    "panel":      ("#322d27", "#e6ddc9", "#000000", _OWN),
    "foreground": ("#ece5d8", "#2a251e", "#ffffff", _OWN),
    "muted":      ("#a39a8c", "#6b6256", "#ffffff", _OWN),
    "primary":    ("#e8b05c", "#8a4a08", "#ffff00", _OWN),
    "secondary":  ("#7fb8c9", "#1c6078", "#00ffff", _OWN),
    "success":    ("#8fce7a", "#256a1e", "#00ff00", _OWN),
    "warning":    ("#f0c850", "#805c00", "#ffff00", _OWN),
    "error":      ("#f07868", "#b02418", "#ff7070", _OWN),
}
# fmt: on


def _theme(name: str) -> Theme:
    colours: dict[str, Any] = {role: row[_NAMES.index(name)] for role, row in _PALETTE.items()}
    muted, accent = colours.pop("muted"), colours["primary"]
    variables = {
        "text": colours["foreground"],
        "text-muted": muted,
        "border": accent,
        "border-blurred": muted,
        "block-cursor-background": accent,
        "block-cursor-foreground": colours["background"],
        "block-cursor-text-style": "bold",
        "footer-background": colours["panel"],
        "footer-key-foreground": accent,
        "scrollbar": muted,
        "scrollbar-background": colours["panel"],
    }
    if name == "mono":
        variables |= dict.fromkeys(("ansi-background", "ansi-foreground"), _OWN)
        for chosen in ("block-cursor", "button-focus", "input-cursor"):
            variables[f"{chosen}-text-style"] = "reverse"
    dark, ansi = name != "light", name == "mono"
    return Theme(
        name, accent=accent, dark=dark, ansi=ansi, text_alpha=1, variables=variables, **colours
    )


THEMES = {name: _theme(name) for name in _NAMES[:-1]}
MONO = _theme("mono")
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
