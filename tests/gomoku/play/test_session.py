import json
import os
from pathlib import Path

import pytest
from support import run

from parlour.common.errors import ParlourError
from parlour.common.folders import data_folder
from parlour.common.settings import Settings
from parlour.common.store import Store
from parlour.gomoku.play import autosave, results
from parlour.gomoku.play.computer import Computer, Effort, Turn
from parlour.gomoku.play.controller import PEOPLE, Clock, Setup
from parlour.gomoku.play.saved import to_fields
from parlour.gomoku.play.session import Session
from parlour.gomoku.play.state import Act, Phase
from parlour.gomoku.rules import Game, Point, Position, Rule
from parlour.gomoku.rules.points import parse_pos

FIVE = "h8 a1 i8 a2 j8 a3 k8 a4 l8"


@pytest.fixture
def sit():
    """Makes sessions, each as another process would."""
    sessions = []

    def make(moves="", **setup):
        computer = Computer(Effort(None, nodes=500, hash_mib=1, seed=1))
        setup = Setup(**{"level": 3, "size": 15, **setup})
        sessions.append(Session(setup, computer, Settings(), Store()))
        return play(sessions[-1], moves)

    yield make
    for session in sessions:
        session.close()


def play(session, moves):
    for move in parse_pos(moves):
        session.controller.act(move)
    return session


def resumed(sit):
    session = sit()
    session.resume()
    return session


def test_a_game_comes_back_with_its_setup_and_what_was_undone(sit):
    first = sit("h8 h9 i8 i9", level=7, rule=Rule.RENJU, clock=Clock(300, 3))
    first.controller.undo()
    first.close()
    second = resumed(sit).controller
    assert second.setup == first.controller.setup
    second.redo()
    assert second.moves == parse_pos("h8 h9 i8 i9")


def test_leaving_does_not_give_back_the_time_spent(sit):
    first = sit("h8 h9", clock=Clock(300))
    first.controller.start_turn(100)
    first.close()
    assert resumed(sit).controller.time_left(0) <= 200


def test_two_games_at_once_both_come_back_and_neither_is_opened_twice(sit):
    one, two = sit("a1 a2"), sit("b1 b2")
    play(one, "a3")
    with pytest.raises(ParlourError, match="no unfinished game"):
        resumed(sit)
    one.close()
    two.close()
    assert resumed(sit).controller.moves == parse_pos("a1 a2 a3")
    assert resumed(sit).controller.moves == parse_pos("b1 b2")


def test_a_finished_game_goes_to_the_store_and_undo_withdraws_it(sit):
    session = sit(FIVE)
    assert (len(results.past_games(Store())), autosave.unfinished()) == (1, [])
    assert session.next_level == 4
    session.controller.undo()
    assert (results.past_games(Store()), len(autosave.unfinished())) == ([], 1)
    assert not session.controller.state.over


def test_a_kill_between_the_autosave_and_the_store_counts_the_game_once(sit):
    session = sit(FIVE)
    (stored,) = results.past_games(Store())
    session.close()
    for name, count in ((stored.name, 1), ("never-stored", 2)):
        fields = to_fields(session.controller, name)
        data_folder("gomoku", f"{name}.json").write_text(json.dumps(fields))
        assert resumed(sit).controller.state.over
        assert (len(results.past_games(Store())), autosave.unfinished()) == (count, [])


def test_a_past_game_can_be_stepped_through_and_played_on_without_losing_its_result(sit):
    sit(FIVE).close()
    session = sit()
    session.reopen(session.games()[0])
    session.controller.undo()
    session.controller.redo()
    assert (len(session.games()), autosave.unfinished()) == (1, [])
    session.controller.undo()
    play(session, "g8")
    assert [game.helped for game in results.past_games(Store())] == [True, False]


def test_damaged_and_newer_autosaves_are_kept_and_an_older_game_resumes(sit, capsys):
    sit("h8").close()
    (good,) = autosave.unfinished()
    later = {**good.fields, "time": good.time + 9}
    files = {
        "cut": '{"version": 1, "lev',
        "illegal": json.dumps({**later, "steps": [[0, "h8", 0], [1, "h8", 0]]}),
        "newer": json.dumps({**later, "version": 2}),
    }
    for name, text in files.items():
        data_folder("gomoku", f"{name}.json").write_text(text)
    assert resumed(sit).controller.moves == parse_pos("h8")
    for name, kept in (("cut", "damaged"), ("illegal", "damaged"), ("newer", "json")):
        assert data_folder("gomoku", f"{name}.{kept}").read_text() == files[name]
    said = capsys.readouterr().err
    assert said.count("set aside") == 2
    assert "newer Parlour" in said


def test_play_goes_on_with_one_notice_where_nothing_can_be_saved(sit, monkeypatch, capsys):
    monkeypatch.setenv("XDG_DATA_HOME", os.devnull)
    assert len(sit("h8 h9 h10").controller.moves) == 3
    assert capsys.readouterr().err.count("not being saved") == 1


def test_the_report_gives_results_by_level(sit):
    assert results.report(Store()) == ["Gomoku: no finished games yet."]
    sit(FIVE)
    sit(FIVE, computers=(True, False))
    sit(FIVE, computers=PEOPLE)
    hinted = sit("h8 a1")
    hinted.hint_turn()
    play(hinted, FIVE[6:])
    assert [line.split() for line in results.report(Store())[2:]] == [
        ["3", "Casual", "2", "0", "1", "1"],
        ["Between", "two", "people:", "1"],
        ["Next", "to", "beat:", "gomoku", "--level", "4"],
    ]


def test_the_choices_for_a_new_game_are_remembered(sit):
    setup = Setup(8, (True, False), 13, Rule.CARO, True, Clock(90, 1))
    sit().choose(setup)
    assert sit(level=8).last_choices() == setup


def test_marks_show_threats_on_request_and_fouls_by_default(sit):
    session = sit("g8 a1 h7 a2 h9 a3 i8 a4", rule=Rule.RENJU)
    assert session.marks() == {Point.from_pos("h8"): "x"}
    session.toggle("threats")
    assert session.marks()[Point.from_pos("a5")] == "!"


@pytest.mark.parametrize("person", [0, 1])
def test_the_computer_gets_through_swap2_from_either_seat(sit, person):
    session = sit(swap2=True, computers=(person == 1, person == 0), level=10)
    controller = session.controller
    while controller.state.phase is not Phase.PLAY:
        if controller.computer_to_act:
            controller.act(*session.computer.decide(Turn.of(controller)))
        elif controller.state.choices:
            session.act(controller.state.choices[-1])
        else:
            session.act(next(controller.position.empty_points()))
    assert len(controller.moves) in (3, 5)
    assert controller.steps[-1].action in (Act.TAKE_BLACK, Act.TAKE_WHITE)


def test_looking_at_a_file_leaves_no_autosave(sit):
    session = sit()
    session.start_from(Game(Position(9), parse_pos("a1 b2")))
    session.controller.undo()
    assert autosave.unfinished() == []


def test_kill_9_at_random_moments_loses_no_acknowledged_move():
    done = run("python", Path(__file__).parents[3] / "scripts/kill_check.py", "--kills", 4)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("4 kills")
