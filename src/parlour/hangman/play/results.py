"""Hangman's results in the store, and their part of `parlour stats`."""

import textwrap
from collections import Counter
from typing import Any

from parlour.common.store import Store

_KIND = "hangman.round"
_MODES = {"classic": "Words", "evil": "Evil words", "reverse": "Your words"}
_TO_PRACTISE = 8


def record(store: Store, mode: str, word: str, won: bool, turns_used: int, language: str) -> None:
    """Keep a finished round. `won` is from the player's side, also when the computer guessed."""
    fields = {"mode": mode, "word": word, "won": won, "turns_used": turns_used}
    store.add(_KIND, fields | {"language": language})


def report(store: Store) -> list[str]:
    rounds = [it.fields for it in store.records(_KIND) if _sound(it.fields)]
    if not rounds:
        return ["Hangman", "  No words played yet."]
    lines = ["Hangman"]
    for mode, label in _MODES.items():
        if played := [it for it in rounds if it["mode"] == mode]:
            won = sum(it["won"] for it in played)
            used = sum(it["turns_used"] for it in played) / len(played)
            lines.append(
                f"  {label:<11} won {won} of {len(played)} ({won / len(played):.0%}), "
                f"{used:.1f} misses a word"
            )
    guessed = [it for it in rounds if it["mode"] != "reverse"]
    if guessed:
        streaks = "".join("w" if it["won"] else " " for it in guessed).split(" ")
        lines.append(f"  {'Streak':<11} {len(streaks[-1])} now, {max(map(len, streaks))} at best")
    if words := _to_practise(guessed):
        label = f"  {'To practise':<11} "
        lines += textwrap.wrap(
            ", ".join(words), 72, initial_indent=label, subsequent_indent=" " * len(label)
        )
    return lines


def _sound(fields: dict[str, Any]) -> bool:
    kinds = {"mode": str, "word": str, "won": bool, "turns_used": int}
    return all(type(fields.get(it)) is kinds[it] for it in kinds)


def _to_practise(rounds: list[dict[str, Any]]) -> list[str]:
    """Words lost and not won since: the most often lost first, then the latest."""
    lost: Counter[str] = Counter()
    for it in rounds:
        times = lost.pop(it["word"], 0)
        if not it["won"]:
            lost[it["word"]] = times + 1
    return sorted(lost, key=lost.__getitem__)[::-1][:_TO_PRACTISE]
