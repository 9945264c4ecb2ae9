import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from support import run

from parlour.gomoku.formats import diagram, read
from parlour.gomoku.formats.diagram import png

GAME = b"(;SZ[5]PB[Ann <b>]PW[Bo & Co]RE[W+T];B[cc];W[db]LB[aa:A];B[];W[bb]TR[cc]SQ[ee])"
SVG = "{http://www.w3.org/2000/svg}"


def drawn(format, **options):
    return diagram.draw(read(GAME).game, format, **options).data


def test_text():
    assert drawn("txt").decode().splitlines() == [
        " 5 .   .   .   .   .",
        " 4 .   O4  .   O2  .",
        " 3 .   .   X1^ .   .",
        " 2 .   .   .   .   .",
        " 1 .   .   .   .   #",
        "   A   B   C   D   E",
        "",
        "Ann <b> (Black) – Bo & Co (White)",
        "White won on time",
        "Passed at 3",
        "X is Black and O White. ^ is a triangle.",
        "# is a square.",
    ]


def test_a_range_numbers_only_its_moves_and_shows_the_labels_of_its_last():
    lines = drawn("txt", first=2, last=2).decode().splitlines()
    assert lines[:3] == [" 5 A  .  .  .  .", " 4 .  .  .  O2 .", " 3 .  .  X  .  ."]
    assert "White won on time" not in lines


def test_a_variation_can_be_drawn():
    game = read(b"(;SZ[5];B[cc](;W[aa])(;W[ee]))").game
    text = diagram.draw(game, "txt", node=game.root.children[0].children[1], first=None).data
    assert b" 1 . . . . O\n" in text and b"The last move is E1." in b" ".join(text.split())


def test_svg_has_the_stones_in_place_and_keeps_names_as_text():
    root = ElementTree.fromstring(drawn("svg"))
    texts = {it.text: it for it in root.iter(f"{SVG}text")}
    assert "Ann <b> (Black) – Bo & Co (White)" in root.find(f"{SVG}title").text
    stones = [it for it in root.iter(f"{SVG}circle") if it.get("r") == "18.4"]
    assert [(it.get("cx"), it.get("fill")) for it in stones] == [
        (texts["B"].get("x"), "#fbfaf6"),
        (texts["C"].get("x"), "#1c1c20"),
        (texts["D"].get("x"), "#fbfaf6"),
    ]
    assert b"#d9382c" in drawn("svg") and b"#d9382c" not in drawn("svg", monochrome=True)


@pytest.mark.parametrize("fonts", [png._FONTS, ()])
def test_png_with_and_without_the_systems_fonts(monkeypatch, fonts):
    monkeypatch.setattr(png, "_FONTS", fonts)
    monkeypatch.setattr(png, "_font", png._font.__wrapped__)
    monkeypatch.setattr(png, "_LARGE", 0)
    image = Image.open(io.BytesIO(drawn("png", first=None, caption="", width=615)))
    spots = {(335, 280): "1c1c20", (435, 180): "fbfaf6", (235, 180): "d9382c", (180, 130): "e9c78b"}
    assert (image.size, {xy: bytes(image.getpixel(xy)).hex() for xy in spots}) == (
        (615, 615),
        spots,
    )
    assert Image.open(io.BytesIO(drawn("png", monochrome=True, width=200))).mode == "L"
    writing = diagram.draw(read(GAME).game, "png", caption="a\U000f0000", width=200)
    assert "no font here has \U000f0000" in writing.notices[0]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o a.jpg", 1, "use .svg, .png or .txt"),
        ("-o game.txt", 1, "would destroy the game"),
        ("-o a.png --to svg", 2, "no name for svg"),
        ("--moves 3-2", 2, "not a range"),
        ("--moves 9-", 1, "no move 9; the game has 4"),
    ],
)
def test_the_command_refuses_bad_input(tmp_path, arguments, status, message):
    (tmp_path / "game.txt").write_bytes(GAME)
    done = run("parlour", "diagram", "game.txt", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [GAME]


def test_the_command_replaces_its_own_diagrams(tmp_path):
    for moves in ("1", "2-"):
        arguments = "--pos", "h8i9", "--moves", moves, "-o", tmp_path / "a.txt"
        assert run("parlour", "diagram", *arguments).returncode == 0
    assert "O2" in (tmp_path / "a.txt").read_text()
