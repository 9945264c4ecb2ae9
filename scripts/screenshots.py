"""Make the pictures in docs/pictures, by playing the real commands in a terminal."""

import os
import tempfile
from pathlib import Path

from picture import Terminal, follow, save

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
GAME = "K10 H12 K9 K11 J9 L11 M11 L10 M9 L9 L8 M7 F10 K7 J7 J8 L12 L6 H9 G9"
# The name of a picture, its command, the size of its window, and steps as picture.py takes them.
PICTURES = [
    ("menu", "parlour", (80, 24), ["@$ gomoku"]),
    ("gomoku", "gomoku game.txt --level 4 --seed 1", (124, 44), ["@Black to move"]),
    ("gomoku-small", "gomoku game.txt --level 4 --seed 1", (80, 24), ["@Black to move"]),
    ("hangman", "hangman -d words.txt", (100, 30), ["@Turns left", *"eaosntumr"]),
    ("puzzle", "parlour puzzle --hard --seed 1", (104, 36), ["@to play", "i"]),
]


def main():
    FOLDER.mkdir(exist_ok=True)
    for name, command, size, steps in PICTURES:
        with tempfile.TemporaryDirectory() as home:
            Path(home, "game.txt").write_text("\n".join(GAME.split()))
            Path(home, "words.txt").write_text("lighthouse\n")
            env = dict.fromkeys(os.environ) | {
                "HOME": home,
                "LANG": "C.UTF-8",
                "TERM": "xterm-256color",
                "COLORTERM": "truecolor",
            }
            with Terminal(*command.split(), size=size, env=env, cwd=home) as terminal:
                follow(terminal, steps)
                save(terminal, FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
