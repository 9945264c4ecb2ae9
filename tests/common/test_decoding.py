import random

import pytest

from parlour.common.decoding import decode
from parlour.common.errors import ParlourError

RUSSIAN = "привет\nсобака\nмолоко\nкошка\nдерево\nсолнце\nулица\nкнига\n"


@pytest.mark.parametrize("text", ["banana\r\nGröße\r\n", RUSSIAN, "K10", "한글\n猫\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_without_guessing(text, mark, encoding):
    assert decode((mark + text).encode(encoding)) == (text, encoding, False)


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("café\nbanana\n", "cp1252", None),
        ("Größe;Maß\nÄpfel;Obst\n", "cp1252", None),
        ("niño,¿qué?\ncœur,l’été\n", "cp1252", None),
        ("café\nélève\nGröße\n", "mac-roman", None),
        ("żółw\nksiążka\nmałpa\n", "cp1250", None),
        ("řeka\nčaj\n", "cp1250", "cs"),
        ("ışık\nağaç\n", "cp1254", "tr"),
        (RUSSIAN, "cp1251", None),
        (RUSSIAN, "cp1251", "ru"),
        ("θάλασσα\nσκύλος\nγάτα\nνερό\nβιβλίο\n", "cp1253", None),
    ],
)
def test_a_code_page_is_guessed_and_said_to_be(text, encoding, language):
    decoded = decode(text.encode(encoding), language=language)
    assert (decoded.text, decoded.guessed) == (text, True)


def test_a_stray_byte_does_not_spoil_utf8():
    assert decode("Größe\n".encode() + b"caf\xe9\n") == ("Größe\ncafé\n", "utf-8", True)


def test_a_named_encoding_is_obeyed():
    assert decode(RUSSIAN.encode("koi8-r"), "KOI8-R") == (RUSSIAN, "koi8-r", False)
    with pytest.raises(ParlourError, match="list:2: not valid utf-8"):
        decode(b"tea\ncaf\xe9\n", "utf8", file="list")


@pytest.mark.parametrize("name", ["klingon", "hex", "", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(ParlourError, match="unknown encoding"):
        decode(b"tea", name)


@pytest.mark.parametrize(
    "data",
    [
        b"\x7fELF\2\1\1" + bytes(57),
        bytes(10),
        b"banana\tfruit\0\norange\tcolour\n",
        random.Random(1).randbytes(4096),
    ],
)
def test_binary_data_is_refused(data):
    with pytest.raises(ParlourError, match="binary"):
        decode(data)
