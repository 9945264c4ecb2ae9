"""What was written against release 2fa5715 still runs, and what it stored still opens whole.

The folder beside this file came from that release, and is never edited.
"""

import doctest
import inspect
import json
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import command_line, run

RELEASE = Path(__file__).with_name("2fa5715")
SURFACE = json.loads((RELEASE / "surface.json").read_text("utf-8"))
MID_SWAP2, UNDONE, CLOCKED = "747347ac1410a19d", "bf5ce72309f8cf09", "fb52e2508324e051"


@pytest.fixture
def stored(home):
    """Puts the release's settings, results and unfinished games in the player's folders."""
    for folder in ("config", "data"):
        shutil.copytree(RELEASE / folder, home / folder)
    yield home
    assert not list(home.rglob("*damaged*"))


def gomoku(*arguments, typed):
    done = run("gomoku", "--plain", *arguments, input="".join(f"{line}\n" for line in typed))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def resume(home, name, *typed):
    for other in {MID_SWAP2, UNDONE, CLOCKED} - {name}:
        (home / f"data/parlour/gomoku/{other}.json").unlink()
    return gomoku("--resume", typed=typed)


def in_order(text, *phrases):
    return re.search(".*".join(map(re.escape, phrases)), text, re.DOTALL)


@pytest.mark.parametrize("command", SURFACE["options"])
def test_every_option_is_still_offered(command):
    offered = re.findall(r"(?<![\w-])--?[a-zA-Z][\w-]*", run(*command.split(), "--help").stdout)
    assert set(SURFACE["options"][command]) <= set(offered)


def test_every_public_name_is_there_and_takes_its_parameters_as_before():
    for name, before in SURFACE["api"].items():
        named = pkgutil.resolve_name(name)
        if not before:
            continue
        now = [it for it in inspect.signature(named).parameters.values() if it.name != "self"]
        by_place = [it.name for it in now if it.kind is not it.KEYWORD_ONLY]
        kept = [it for it in by_place if it in before]
        assert set(before) <= {it.name for it in now}, name
        assert by_place[: len(kept)] == before[: len(kept)], name
        assert all(it.default is not it.empty for it in now if it.name not in before), name


def test_its_api_page_still_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = RELEASE / "api.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, page.read_text("utf-8").count("\n>>> "))


def test_its_settings_are_obeyed(stored):
    assert "level 5" in gomoku("--colour", "black", typed=[])


def test_its_results_are_all_counted(stored):
    done = run("parlour", "stats")
    assert done.stderr == ""
    assert in_order(
        " ".join(done.stdout.split()),
        "2 finished games",
        "5 Steady 0 0 1 0",
        "Between two people: 1",
        "Puzzle rating 842: 0 solved of 1 tried",
        "won 1 of 2 (50%), 4.0 misses a word",
        "0 now, 1 at best",
        "banana",
    )


@pytest.mark.parametrize(
    ("number", "story"),
    [
        (4, ["level 5", "Black plays K10", "White plays K11", "Black resigns"]),
        (5, ["15x15 freestyle", "Black plays H8", "White plays A4", "Black plays L8"]),
    ],
)
def test_its_finished_games_open(stored, number, story):
    shown = gomoku("--past", typed=[number, "moves"])
    assert shown.count("unfinished") == 3
    assert in_order(shown.partition("\n5. ")[2], *story)


def test_a_game_in_the_middle_of_swap2_goes_on(stored):
    shown = resume(stored, MID_SWAP2, "k12", "white")
    assert in_order(shown, "15x15 standard", "Black has H8, J10", "White has H9, K11")
    assert in_order(shown, "stone 5 of 5", "K12", "takes White", "White to move")


def test_a_game_keeps_its_level_and_its_undone_moves(stored):
    shown = resume(stored, UNDONE, "redo")
    assert in_order(shown, "19x19 freestyle", "level 2", "Black has K10", "White has J9")
    assert in_order(shown, "Black plays L11", "White plays H10", "Black to move")


def test_a_game_keeps_its_clocks(stored):
    shown = resume(stored, CLOCKED, "black")
    assert in_order(shown, "15x15 renju", "Black has H8, I10", "White has H9", "takes Black")
    assert "10 min 15 s" in shown


def test_a_match_goes_on_after_its_recorded_games(tmp_path):
    (brain,) = command_line("pbrain-parlour")
    recorded = (RELEASE / "match.jsonl").read_text("utf-8")
    journal = tmp_path / "match.jsonl"
    journal.write_text(recorded.replace('"BIN/pbrain-parlour"', json.dumps(brain)), "utf-8")
    engines = [f"{shlex.quote(brain)} name={name}" for name in "ab"]
    terms = ["--size", 15, "--nodes", 500, "--seed", 1, "--games", 6, "--json"]
    done = run("parlour", "match", *engines, *terms, "--resume", journal)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["games"] == 6
    before = [json.loads(line) for line in recorded.splitlines()[1:]]
    after = [json.loads(line) for line in journal.read_text("utf-8").splitlines()[1:]]
    assert len(after) == 6
    assert all(old.items() <= new.items() for old, new in zip(before, after, strict=False))
