"""The key of each action in study. Line mode takes a key in place of its word too."""

from parlour.gomoku.study.content import (
    AnalysisContent,
    LessonContent,
    PuzzleContent,
    RetryContent,
    ReviewContent,
)

_ALL = {"follow": "f", "play": "p", "save": "S", "back": "escape", "point": ":"}
_STEPS = {"previous": ",", "next": ".", "start": "<", "end": ">"}
_TRIAL = {"again": "enter", "next": "enter", "hint": "i", "answer": "v", "skip": "s"}
# fmt: off
KEYS: dict[type, dict[str, str]] = {
    ReviewContent: {
        **_ALL, **_STEPS, "retry": "r", "turn": "]", "lastturn": "[", "go": "g", "best": "v",
        "analyse": "a", "stop": "escape", "continue": "c",
    },
    AnalysisContent: {
        **_ALL, **_STEPS, "other": "]", "lastother": "[", "best": "g", "line": "v", "engine": "e",
        "numbers": "m", "comment": "c", "main": "M", "delete": "D", "review": "r",
    },
    RetryContent: {**_ALL, **_TRIAL},
    PuzzleContent: {**_ALL, **_TRIAL, "repeat": "r", "analyse": "a"},
    LessonContent: {**_ALL, **_TRIAL, "play": "enter", "skip": "]", "previous": "["},
}
# fmt: on
