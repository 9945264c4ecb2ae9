"""One HTML file that plays a list offline, and prints as a worksheet.

The page's script knows nothing of languages: cells, and the letters that reveal them, are
worked out here.
"""

import base64
import hashlib
import html
import json
import os
import unicodedata
from pathlib import Path
from string import Template

from parlour.common.errors import ParlourError
from parlour.hangman.play.dealer import Dealer
from parlour.hangman.play.options import Options
from parlour.hangman.play.session import masked
from parlour.hangman.rules import Alphabet, cells
from parlour.hangman.words.pool import Pool

MOST_WORDS = 10_000
VERSION = 1


def page(pool: Pool, options: Options, only: list[str] | None = None) -> bytes:
    """The page for a list, or for `only` some of it, with the options' level, turns and clues."""
    alphabet, dealer = pool.alphabet, Dealer(pool, only, options)
    if dealer.size > MOST_WORDS:
        cause = f"{dealer.size:,} words are too many for a page, which holds {MOST_WORDS:,}"
        raise ParlourError(cause, "choose a shorter list with -d or --pack", file=pool.source.name)
    chosen = dealer.some(dealer.size)
    clues = {word: masked(pool.clue(word), word) for word in chosen}
    keyboards: dict[tuple[str, ...], int] = {}
    words = [
        {
            "cells": [[cell, alphabet.letters(cell)] for cell in cells(word)],
            "clue": clue,
            "rtl": _runs_leftwards(word),
            "keys": keyboards.setdefault(tuple(dealer.keys(word)), len(keyboards)),
        }
        for word, clue in clues.items()
    ]
    data = {
        "version": VERSION,
        "id": _digest(json.dumps([chosen, options.turns])),
        "language": alphabet.language,
        "turns": options.turns,
        "clue": options.clue_is,
        "words": words,
        "keyboards": list(keyboards),
        "typed": _typed(set().union(*chosen, *keyboards), alphabet),
    }
    style, script = _part("page.css"), _part("page.js")
    text = Template(_part("page.html")).substitute(
        title=html.escape(_title(pool)),
        policy=f"style-src 'sha256-{_digest(style)}'; script-src 'sha256-{_digest(script)}'",
        style=style,
        script=script,
        # With no "<" in it, the data cannot end its element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
        questions="\n".join(_question(word, clue, alphabet) for word, clue in clues.items()),
    )
    return text.encode(errors="replace")


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _title(pool: Pool) -> str:
    """A file's name without its folder, which pupils need not know."""
    name = pool.source.name
    return os.path.splitext(os.path.basename(name))[0].replace("_", " ") if pool.own else name


def _runs_leftwards(word: str) -> bool:
    return unicodedata.bidirectional(next(filter(str.isalpha, word))) in ("R", "AL")


def _typed(characters: set[str], alphabet: Alphabet) -> dict[str, str]:
    """The letters that each key of a real keyboard guesses."""
    forms = {form for it in characters for form in (it, it.upper(), it.lower()) if len(form) == 1}
    forms.update("İ")  # Python knows it as no letter's capital.
    return {form: letters for form in sorted(forms) if (letters := alphabet.letters(form))}


def _question(word: str, clue: str, alphabet: Alphabet) -> str:
    """A line of the worksheet. A word with no clue shows every other letter instead."""
    parts: list[list[str]] = [[]]
    count = 0
    for cell in cells(word):
        if cell == " ":
            parts.append([])
        elif not alphabet.letters(cell):
            parts[-1].append(f'<span class="sign">{html.escape(cell)}</span>')
        else:
            given = not clue and count % 2 == 0 and cell != word
            parts[-1].append(f'<span class="box">{html.escape(cell) * given}</span>')
            count += 1
    boxes = "".join(f'<span class="part">{"".join(part)}</span>' for part in parts)
    direction, language = "rtl" if _runs_leftwards(word) else "ltr", html.escape(alphabet.language)
    return (
        f'<li><div class="question"><p dir="auto">{html.escape(clue)}</p>'
        f'<div class="boxes" dir="{direction}" lang="{language}">{boxes}</div></div></li>'
    )
