import asyncio
from random import Random

import pytest
from support import Terminal

from parlour.common.settings import Settings
from parlour.hangman.play.evil_game import EvilGame
from parlour.hangman.play.game import Game
from parlour.hangman.play.reverse import ReverseGame
from parlour.hangman.ui import PICTURES
from parlour.hangman.ui.answering import AnsweringApp
from parlour.hangman.ui.canvas import Canvas
from parlour.hangman.ui.guessing import GuessingApp
from parlour.hangman.ui.scenes import paint
from parlour.hangman.ui.sketches import sketch


def drive(app, script, size=(80, 24)):
    async def main():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(pilot)

    asyncio.run(main())


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def click(pilot, tiles, index):
    await pilot.click(tiles, offset=tiles.regions[index].offset)
    await pilot.pause()


def test_a_whole_game_on_a_terminal(listed):
    with Terminal("hangman", "-d", listed("word\tclue\nbanana\t[b]a fruit[/b]\n")) as terminal:
        terminal.wait_for("Overall Average: 0.000")
        for keys, expected in (
            ("A1", "Not a valid guess: '1'"),
            ("a", "Already guessed 'a'"),
            ("\t", "Clue: [b]a fruit[/b]"),
            ("bn", "You got it!"),
            ("x", "Another word? Please type y or n."),
            ("yqwertyz", 'Sorry, the word was "banana"'),
            ("", "Current Average: 5.000"),
            ("", "Guessed: eqrtwyz"),
        ):
            terminal.send(keys)
            terminal.wait_for(expected)
        terminal.send("n")
        assert terminal.wait() == 0
        terminal.assert_restored()
        assert b"Words you missed:\r\n  banana" in terminal.output


@pytest.mark.parametrize(
    ("word", "language", "size"),
    [("niño", "es", (80, 24)), ("한글", "ko", (60, 20)), ("ёж", "ru", (150, 45))],
)
def test_a_word_can_be_won_by_clicks_alone(pool, word, language, size):
    game = Game(pool(word, language), Random(1))
    app = GuessingApp(game)

    async def script(pilot):
        for letter in game.alphabet.letters(word):
            await click(pilot, app.keyboard, game.keys().index(letter))
        assert "You got it!" in shown(app) and game.round.turns_left == 7
        await pilot.click(app.key_bar, offset=(3, 0))
        await pilot.pause()
        assert "Word #: 2" in shown(app)

    drive(app, script, size)


def test_the_longest_entry_fits_and_can_run_from_the_right(pool):
    app = GuessingApp(Game(pool({"b" + "a" * 98 + "c": ""}), Random(1)), mirrored=True)

    async def script(pilot):
        assert shown(app).count("_") == 100
        assert app.word.regions[0].x > app.word.regions[1].x

    drive(app, script)


def test_pages_take_no_guesses_and_the_picture_is_remembered(pool):
    game = EvilGame(pool("bat cat"), Random(1))
    app = GuessingApp(game)

    async def script(pilot):
        await pilot.press("ctrl+o", "z")
        assert "Playing 2 words." in shown(app)
        await pilot.press("escape", "?", "z")
        assert "Next picture" in shown(app) and not game.round.tried
        await pilot.press("escape", "ctrl+p", game.round.word[0], *"bcat", "tab")
        assert "so I dropped" in shown(app)

    drive(app, script)
    assert Settings().get("hangman", "picture", "") == "balloons"


def test_the_computer_guesses_on_the_full_screen(pool):
    app = AnsweringApp(ReverseGame(pool("banana")))

    async def script(pilot):
        await pilot.press("6", "enter", "enter", "backspace", "2", "4")
        await click(pilot, app.word, 5)
        await click(pilot, app.keyboard, 0)
        await pilot.press("2")
        assert "But you said that letter 2 is 'a'." in shown(app)
        await pilot.press("space", "enter", "space", "right", "space", "enter")
        assert 'Your word is "banana"' in shown(app)
        await pilot.press("y", "2", *["enter"] * 8, "o", "x", "enter")
        assert 'You win! The word was "ox".' in shown(app)

    drive(app, script)


@pytest.mark.parametrize("picture", PICTURES)
def test_every_turn_changes_the_picture(picture):
    def painted(used, won=False):
        canvas = Canvas(42, 13)
        paint(canvas, picture, used, won)
        return str(canvas.pixels)

    assert len({*map(painted, range(8)), painted(0, won=True)}) == 9
    assert len({str(sketch(picture, used)) for used in range(8)}) == 8


def test_a_long_clue_can_be_read_to_its_end(pool):
    app = GuessingApp(Game(pool({"cat": "a very " * 60 + "furball"}), Random(1)))

    async def script(pilot):
        await pilot.press("tab")
        assert "furball" in shown(app)

    drive(app, script)
