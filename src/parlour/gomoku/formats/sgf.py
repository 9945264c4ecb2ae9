"""SGF, the one format that holds all of a Game."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, zip_longest
from string import ascii_lowercase

from parlour.common.errors import ParlourError
from parlour.gomoku.formats.sgf_syntax import escape, split_games, tokens, unescape
from parlour.gomoku.formats.transcript import (
    DEFAULT_SIZE,
    Pending,
    Transcript,
    check_depth,
    check_moves,
    quoted,
    result_of,
)
from parlour.gomoku.rules import Colour, Game, Node, Point, Rule
from parlour.gomoku.rules.points import by_colour

_COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE, "1": Colour.BLACK, "2": Colour.WHITE}
_SETUP = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}
_ABOUT_THE_FILE = {"GM", "FF", "CA", "AP", "ST", "SZ", "FG", "PM", "VW"}
_MARKUP = {"LB", "TR", "CR", "SQ", "MA", "SL", "AR", "LN", "DD"}
_NOT_TAGS = {*_ABOUT_THE_FILE, *_MARKUP, *_SETUP, "B", "W", "C", "N", "PL", "PB", "PW", "RE", "RU"}
_RULE_NUMBERS = {"0": Rule.FREESTYLE, "1": Rule.STANDARD, "4": Rule.RENJU, "8": Rule.CARO}
_RULE_WORDS = {
    Rule.FREESTYLE: "free",
    Rule.CARO: "caro",
    Rule.RENJU: r"renju|\brif\b|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|[连連]珠",
    Rule.STANDARD: "standard|exact",
}
_MOVES_A_LINE = 12


def read(text: str, size: int | None) -> Iterator[Pending]:
    return (partial(_parse, game, size, line) for game, line in split_games(text))


def _parse(text: str, size: int | None, first_line: int) -> Transcript:
    check_moves(max(text.count(";"), text.count("B[") + text.count("W[")))
    stream = tokens(text, first_line)
    head = [next(stream)]
    # The size is needed first, and may stand anywhere in the first node.
    for token in stream:
        head.append(token)
        if token[0] in "()" or (token[0] == ";" and len(head) > 2):
            break
    sizes = [(_size(values[0], line), line) for name, values, line in head if name == "SZ"]
    reader = _Reader(Transcript(*sizes[0]) if sizes else Transcript(size or DEFAULT_SIZE))
    for token in chain(head, stream):
        reader.take(*token)
    return reader.finish()


def _size(value: str, line: int) -> int:
    if square := re.fullmatch(r"\s*([0-9]{1,3})(?:\s*:\s*\1)?\s*", value):
        return int(square[1])
    cause = f"{quoted(value)} is not the size of a square board"
    raise ParlourError(cause, "write it like SZ[15]", line=line)


def _rule(text: str) -> Rule | None:
    named = (rule for rule, words in _RULE_WORDS.items() if re.search(words, text.lower()))
    return _RULE_NUMBERS.get(text) or next(named, None)


class _Reader:
    """Builds a transcript from the tokens of one game."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.points = {
            _spelling(Point(x, y), transcript.size): Point(x, y)
            for x in range(transcript.size)
            for y in range(transcript.size)
        }
        self.node = transcript.game.root
        self.depth = 0
        self.forks: list[tuple[Node, int]] = []
        self.first: Colour | None = None
        self.begun = False
        """Whether a move or a variation has come, after which the set-up is fixed."""
        self.added: tuple[list[Point], list[Point]] = [], []
        self.early_comments: list[str] = []
        self.comments: dict[Node, list[str]] = {}
        self.nodes = 0
        self.line = 0

    def take(self, name: str, values: list[str], line: int) -> None:
        if not values:
            self._end_node()
        self.line = line
        if name == "(":
            self.begun = bool(self.forks)
            self.forks.append((self.node, self.depth))
        elif name == ";":
            self.nodes += 1
        elif name == ")":
            self.node, self.depth = self.forks.pop()
        elif name in ("B", "W"):
            self._move(_COLOURS[name], values)
        elif name in ("C", "N"):
            self.early_comments += map(unescape, values)
        elif name in _SETUP:
            self._set_up(_SETUP[name], values)
        else:
            self._describe(name, values)

    def finish(self) -> Transcript:
        transcript = self.transcript
        if self.first is None:
            white = sum(transcript.setup.values())
            self.first = Colour.WHITE if len(transcript.setup) > 2 * white else Colour.BLACK
        transcript.to_move = self.first
        for node, texts in self.comments.items():
            node.comment = "\n".join(filter(None, texts))
        return transcript

    def _end_node(self) -> None:
        """Properties come in any order, so a comment waits for its node's move."""
        self._play_added()
        self._attach_comments()

    def _attach_comments(self) -> None:
        if self.early_comments:
            self.comments.setdefault(self.node, []).extend(self.early_comments)
            self.early_comments.clear()

    def _move(self, colour: Colour, values: list[str]) -> None:
        if len(values) > 1:
            raise ParlourError("a move names several points", "keep one", line=self.line)
        if self.nodes <= 1:
            # Some servers put every move in the first node, whose comment is about the game.
            self._attach_comments()
        self._play_added()
        value = values[0].strip().lower()
        passes = value in ("", "pass") or (value == "tt" and value not in self.points)
        self._play(colour, None if passes else self._point(value))

    def _play(self, colour: Colour, move: Point | None) -> None:
        self.begun = True
        if self.first is None:
            self.first = colour
        if colour != (self.first + self.depth) % 2:
            self.transcript.notices.append("a side moves twice in a row, so a pass is put between")
            self._descend(None)
        self._descend(move)

    def _descend(self, move: Point | None) -> None:
        self.node = self.node.add(move)
        self.depth += 1
        check_depth(self.depth, self.line)
        self.transcript.lines.setdefault(self.node, self.line)

    def _set_up(self, colour: Colour | None, values: list[str]) -> None:
        for point in chain.from_iterable(map(self._rectangle, dict.fromkeys(values))):
            if self.begun and colour is None:
                cause = "AE takes stones off the board during play"
                raise ParlourError(cause, "save that position as its own game", line=self.line)
            if colour is None:
                self.transcript.setup.pop(point, None)
            elif self.begun:
                self.added[colour].append(point)
                check_depth(len(self.added[colour]), self.line)
            elif self.transcript.setup.setdefault(point, colour) is not colour:
                cause = f"{point.pos} is set up in both colours"
                raise ParlourError(cause, "keep one", line=self.line)

    def _play_added(self) -> None:
        """A Game has set-up stones only at its start. Later ones become moves."""
        if not any(self.added):
            return
        self.transcript.notices.append("stones set up during play are read as moves")
        if self.first is None:
            self.first = Colour.BLACK
        mover = Colour((self.first + self.depth) % 2)
        moves = [*chain.from_iterable(zip_longest(self.added[mover], self.added[mover.other]))]
        for move in moves[:-1] if moves[-1] is None else moves:
            self._descend(move)
        self.added = [], []

    def _rectangle(self, value: str) -> list[Point]:
        if not value.strip():
            return []
        corners = [self._point(corner.strip().lower()) for corner in value.split(":", 1)]
        xs, ys = zip(*corners, strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        return [Point(x, y) for x in columns for y in rows]

    def _point(self, value: str) -> Point:
        if point := self.points.get(value):
            return point
        if re.fullmatch("[a-z]{2}", value):
            size = self.transcript.size
            cause, remedy = f"[{value}] is off the {size}x{size} board", "correct it, or set SZ"
        else:
            cause, remedy = f"{quoted(value)} is not a point", "write two letters, such as hh"
        raise ParlourError(cause, remedy, line=self.line)

    def _describe(self, name: str, values: list[str]) -> None:
        game, text = self.transcript.game, unescape(values[0])
        if name in _MARKUP:
            self.transcript.dropped.append("labels and marks")
        elif name == "PL":
            if not self.begun:
                self.first = _COLOURS.get(text[:1].upper())
        elif name == "PB":
            game.black = text.replace("\n", " ")
        elif name == "PW":
            game.white = text.replace("\n", " ")
        elif name == "RE":
            drawn = text.lower() in ("draw", "jigo", "d")
            game.result = "0" if drawn else text[:1].upper() + text[1:].replace("\n", " ")
        elif name == "RU":
            self._take_rule(text)
        elif name in _ABOUT_THE_FILE or not text:
            return
        elif self.depth == 0 and len(values) == 1 and _is_tag(name):
            game.tags[name] = text
        else:
            self.transcript.dropped.append("other SGF properties")

    def _take_rule(self, text: str) -> None:
        if rule := _rule(text):
            self.transcript.rules = (rule,)
        elif text:
            self.transcript.notices.append(f"the rule {quoted(text)} is unknown; --rule sets one")
        if text and text.lower() != rule and text not in _RULE_NUMBERS:
            self.transcript.game.tags["RU"] = text


def _is_tag(name: str) -> bool:
    return name not in _NOT_TAGS and re.fullmatch("[A-Z]+", name) is not None


def _spelling(point: Point | None, size: int) -> str:
    return "" if point is None else ascii_lowercase[point.x] + ascii_lowercase[size - 1 - point.y]


def write(game: Game) -> tuple[str, list[str]]:
    size, start = game.size, game.start
    stated = game.tags.get("RU", "")
    facts = {
        "RU": stated if _rule(stated) is game.rule else game.rule.title(),
        "PB": game.black,
        "PW": game.white,
        "RE": game.result or result_of(game.position().outcome),
        **{name: value for name, value in game.tags.items() if _is_tag(name)},
        "C": game.root.comment,
    }
    parts = [f"(;GM[4]FF[4]CA[UTF-8]SZ[{size}]"]
    parts += [f"{name}[{escape(value)}]" for name, value in facts.items() if value]
    for colour, stones in zip(Colour, by_colour(start.stones), strict=True):
        if stones:
            parts += [f"A{colour.name[0]}", *(f"[{_spelling(point, size)}]" for point in stones)]
    if start.stones or start.to_move is Colour.WHITE:
        parts.append(f"PL[{start.to_move.name[0]}]")
    parts += _tree(game)
    lost = [name for name, value in game.tags.items() if value and facts.get(name) != value]
    return "".join(parts) + ")\n", [f"game details ({' '.join(lost)})"] if lost else []


def _tree(game: Game) -> Iterator[str]:
    stack: list[tuple[Node, int] | str] = [(game.root, 0)]
    while stack:
        if isinstance(item := stack.pop(), str):
            yield item
            continue
        node, depth = item
        if node.parent is not None:
            if depth % _MOVES_A_LINE == 1 and len(node.parent.children) == 1:
                yield "\n"
            yield f";{'WB'[(game.start.to_move + depth) % 2]}[{_spelling(node.move, game.size)}]"
            if node.comment:
                yield f"C[{escape(node.comment)}]"
        if len(node.children) == 1:
            stack.append((node.children[0], depth + 1))
        else:
            for child in reversed(node.children):
                stack += [")", (child, depth + 1), "\n("]
