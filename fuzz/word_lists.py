"""Fuzzes the word-list readers: make fuzz-word_lists

Any bytes must give a list or a ParlourError. A list must hold nothing that a terminal would obey,
keep to its limits, and offer only words that can be won.
"""

import io
import sys
import zipfile

import atheris

with atheris.instrument_imports(include=["parlour"]):
    from parlour.common.errors import ParlourError
    from parlour.common.terminal import harmless
    from parlour.hangman.rules import Alphabet, Round
    from parlour.hangman.words import anki, hunspell, kvtml, xlsx  # noqa: F401
    from parlour.hangman.words.pool import Pool
    from parlour.hangman.words.reader import parse_list
    from parlour.hangman.words.wordlist import LONGEST_ENTRY, Reading

READINGS = (
    Reading(),
    Reading(header=True, column="2"),
    Reading(header=False, column="all", separator=" "),
    Reading(card_separator=";", clue_column="none", language="ru"),
    Reading(encoding="utf-16", sheet="1"),
)
WORKBOOK = {
    "xl/workbook.xml": b'<w><sheets><sheet name="S" r:id="1"/></sheets></w>',
    "xl/_rels/workbook.xml.rels": b'<Relationships><Relationship Id="1" Type="" Target="s.xml"/>'
    b'<Relationship Id="2" Type="/sharedStrings" Target="t.xml"/></Relationships>',
    "xl/t.xml": b"<sst><si><t>word</t></si><si><r><t>a_x000D_b</t></r></si></sst>",
    "xl/s.xml": b'<sheetData><row r="1"><c r="B1" t="s"><v>0</v></c></row>'
    b'<row><c t="inlineStr"><is><t>cat</t></is></c><c t="s"><v>1</v></c></row></sheetData>',
}


def workbook(changes: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, content in (WORKBOOK | changes).items():
            archive.writestr(zipfile.ZipInfo(part), content)
    return packed.getvalue()


# Blind changes seldom hit on a format, so each input is also spliced into one of these.
SAMPLES = (
    ("list.txt", "Week 3:\n\n1. café\n- ice cream # cold\n한글\n".encode()),
    ("list.csv", b'sep=;\nid;word;clue\n1;cat;"a ""pet""\nat home"\n2;dog;barks\n'),
    ("list.txt", b"#separator:tab\n#guid column:1\nx\t<b>{{c1::cat::pet}}</b>&amp;\tb\n"),
    ("list.dic", b"2\ncat/S!\nand\\/or\tpo:x\n"),
    (
        "list.kvtml",
        b'<kvtml><identifiers><identifier id="0"><locale>fr</locale></identifier></identifiers>'
        b'<entries><entry><translation id="0"><text>chat</text></translation></entry></entries>'
        b"</kvtml>",
    ),
    ("list.xlsx", workbook({})),
    *WORKBOOK.items(),
)


def check(data: bytes, name: str, reading: Reading) -> None:
    try:
        words = parse_list(data, name, reading)
    except ParlourError:
        return
    for word, clue in words.clues.items():
        assert harmless(word + clue) == word + clue
        assert 0 < len(word) <= LONGEST_ENTRY
    alphabet = Alphabet(words.language or "en")
    for word in Pool(words, alphabet).words[:5]:
        game = Round(word, alphabet)
        for letter in dict.fromkeys(alphabet.letters(word)):
            game.guess(alphabet.letters(letter))
        assert game.tried and game.won


def one_input(data: bytes) -> None:
    if len(data) < 5:
        return
    reading = READINGS[data[0] % len(READINGS)]
    name, sample = SAMPLES[data[1] % len(SAMPLES)]
    start = int.from_bytes(data[2:4]) % len(sample)
    spliced = sample[:start] + data[5:] + sample[start + data[4] % 16 :]
    check(workbook({name: spliced}) if name in WORKBOOK else spliced, name, reading)
    check(data[5:], name, reading)


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
