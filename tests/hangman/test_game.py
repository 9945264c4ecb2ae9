from random import Random

import pytest

from parlour.common.errors import ParlourError
from parlour.common.store import Store
from parlour.hangman import cli
from parlour.hangman.play import results
from parlour.hangman.play.evil_game import EvilGame
from parlour.hangman.play.game import Game
from parlour.hangman.play.reverse import ReverseGame
from parlour.hangman.words import choice
from parlour.hangman.words.packs import load_pack, packs


def chosen(*arguments):
    return choice.hangman_pool(cli.parser().parse_args(arguments))


def guess(game, letters):
    for letter in letters:
        if not game.round.over:
            game.guess(letter)


MIXED = "banana\nLondon\ncat\nice cream\nisn’t\nпривет\nकिताब\nextraordinary\n"


def test_each_command_has_its_own_filter_and_accounts_for_it(listed):
    path = listed(MIXED)
    assert chosen("-d", path).words == ["banana", "привет", "extraordinary"]
    assert chosen("-d", path).account() == (
        "Playing 3 words; left out 1 with capitals, 2 with spaces or signs,"
        " 2 shorter than 6 letters."
    )
    assert {"cat", "किताब"} < set(chosen("-d", path, "-m", "3").words)
    assert chosen("-d", path, "--all").words == MIXED.splitlines()
    pool = chosen("-d", path, "--all")
    pool.keep_for_uhm()
    assert pool.words == ["banana", "London", "cat", "привет", "किताब"]


def test_a_list_in_capitals_is_played_with_a_notice(listed):
    pool = chosen("-d", listed("BANANA\nOrange\nFIG\n"))
    assert pool.words == ["BANANA", "Orange"]
    assert "whatever their case" in str(pool.notices[0])


def test_the_default_list_is_the_systems_less_offensive_words(listed, monkeypatch):
    monkeypatch.setattr(choice, "SYSTEM_LIST", listed("banana\nretarded\nRetarded\n"))
    assert chosen("--all").words == ["banana"]


def test_the_built_in_list_serves_where_the_system_has_none(tmp_path, monkeypatch):
    monkeypatch.setattr(choice, "SYSTEM_LIST", str(tmp_path / "absent"))
    pool = chosen()
    assert len(pool.words) > 1000 and min(map(len, pool.words)) == 6
    assert not any("retarded" in word + pool.clue(word) for word in pool.words)


def test_the_language_is_the_options_then_the_packs_then_the_locales(listed, monkeypatch):
    monkeypatch.setenv("LANG", "sv_SE.UTF-8")
    path = listed("banana\n")
    assert chosen("-d", path, "--lang", "es-MX").alphabet.language == "es"
    assert chosen("-d", path).alphabet.language == "sv"
    assert chosen("--pack", "common", "--lang", "en").alphabet.language == "en"


@pytest.mark.parametrize("pack", packs(), ids=lambda pack: f"{pack.language}-{pack.name}")
def test_a_pack_is_played_whole_with_every_letter_on_the_screen(pack):
    game = Game(chosen("--pack", pack.name, "--lang", pack.language), Random(1))
    assert len(game.pool.words) == len(load_pack(pack.name, pack.language))
    assert set(game.alphabet.letters(" ".join(game.pool.words))) <= set(game.keys())


def test_a_huge_alphabet_is_cut_down_but_still_wins(pool):
    game = Game(pool(" ".join(chr(0x4E00 + n) * 2 for n in range(300)), "zh"), Random(1))
    for _ in range(5):
        keys = game.keys()
        assert len(keys) == 48 and game.round.word[0] in keys
        game.next_word()


def test_free_mistakes_get_a_remark(pool):
    game = Game(pool("banana"), Random(1))
    remarks = [game.guess(typed) for typed in ("x", "X", "1", "", "ab")]
    assert remarks[1:3] == ["Already guessed 'x'", "Not a valid guess: '1'"]
    assert all(remarks) and game.round.turns_left == 6


def test_help_costs_a_turn_and_neither_loses_nor_wins_the_word(pool):
    game = Game(pool({"banana": "Bananas are yellow"}), Random(1))
    game.buy_clue()
    assert (game.clue, game.round.turns_left) == ("...s are yellow", 6)
    for _ in range(5):
        game.buy_clue()
    assert (game.round.pattern, game.round.turns_left) == ("ba_a_a", 4)
    game.next_word()
    guess(game, "qwerty")
    assert "none to spare" in game.buy_clue() and game.round.turns_left == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_evil_host_stands_by_its_help(pool, seed):
    game = EvilGame(pool({"bat": "flies", "cat": "purrs", "dog": "barks"}), Random(seed))
    game.buy_clue()
    guess(game, "bcdatog")
    assert game.pool.clue(game.round.word) == game.clue
    game = EvilGame(pool("qzx wvy jkz"), Random(seed))
    game.buy_clue()
    assert (game.round.turns_left, game.round.pattern.count("_")) == (6, 2)


def test_the_evil_host_tells_its_dodges_and_repeats_no_word(pool):
    game, ended = EvilGame(pool("bat cat hat"), Random(1)), []
    game.guess(game.round.word[0])
    assert "so I dropped" in game.story()[1]
    for _ in range(6):
        guess(game, "bchat")
        ended.append(game.round.word)
        game.next_word()
    assert sorted(ended[:3]) == sorted(ended[3:]) == ["bat", "cat", "hat"]


def test_results_reach_the_report(pool):
    assert "No words" in results.report(Store())[1]
    game = Game(pool({"banana": "a fruit"}), Random(1))
    for letters in ("xban", "ban", "qwertyz"):
        guess(game, letters)
        game.next_word()
    Store().add("hangman.round", {"mode": "classic", "won": "damaged"})
    assert results.report(Store())[1:] == [
        "  Words       won 2 of 3 (67%), 2.7 misses a word",
        "  Streak      0 now, 2 at best",
        "  To practise banana",
    ]
    assert game.farewell() == ["Words you missed:", "  banana: a fruit"]
    guess(game, "ban")
    assert "banana" not in "".join(results.report(Store()))


def answer_truly(game, word, lie_about=""):
    while game.letter:
        game.answer([i for i, it in enumerate(word) if it == game.letter and it != lie_about])


def test_the_computer_finds_a_word_that_it_does_not_know(pool):
    game = ReverseGame(pool("banana bandana cabana"))
    game.start("3 3")
    answer_truly(game, "nab ban")
    assert game.claim().endswith('"nab ban". That one is new to me.')


@pytest.mark.parametrize(
    ("typed", "objection"),
    [
        ("2", "letter 2 is 'a'"),
        ("9", "has 6 letters"),
        ("ba_aaa", "left out letter 5"),
        ("bo_a_a", "letter 2 is 'a', not 'o'"),
        ("banana", "yet to guess"),
        ("ba_a_", "Give its places"),
    ],
)
def test_an_answer_that_contradicts_another_is_pointed_out(pool, typed, objection):
    game = ReverseGame(pool("banana"))
    game.start("6")
    game.answer_in_words("_ a _ a _ a")
    with pytest.raises(ParlourError, match=objection):
        game.answer_in_words(typed)
    assert (game.pattern, game.letter) == ("_a_a_a", "b")


def test_a_wrong_no_is_suspected_and_can_be_taken_back_or_is_found_out(pool):
    game = ReverseGame(pool("banana"))
    game.start("6")
    game.answer_in_words("no")
    assert "banana would but for your answer on 'a'" in game.thoughts()
    assert game.undo() and game.letter == "a" and not game.undo()
    answer_truly(game, "banana", lie_about="a")
    assert "there is no 'a', but it is letter 2" in game.concede("banana")[0]
    assert (game.wins, Store().records("hangman.round")) == (0, [])
