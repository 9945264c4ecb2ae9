"""The bytes of a user's file as text, however it was saved."""

import codecs
import os
import re
from typing import NamedTuple

from parlour.common.errors import ParlourError, UsageError

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 1 << 16
# Escape is missing on purpose: a text file may hold one, and it is shown harmlessly.
_CONTROL = r"[\x00-\x08\x0e-\x1a\x1c\x1d\x7f]"


class Decoded(NamedTuple):
    """A file's text. When `guessed` is set, tell the user which encoding was taken."""

    text: str
    encoding: str
    guessed: bool = False


def decode(
    data: bytes,
    encoding: str | None = None,
    *,
    file: str | os.PathLike[str] | None = None,
    language: str | None = None,
) -> Decoded:
    """Text without its byte-order mark, with its line ends untouched.

    A byte-order mark outranks `encoding`, which outranks detection. `language`, such as "pl",
    steers the guess among legacy code pages. Binary data, bytes that do not fit the encoding and
    an unknown encoding raise ParlourError, naming `file`.
    """
    if encoding is not None:
        encoding = _known(encoding, file)
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if settled := marked or encoding or _unmarked_utf16(data):
        text = _strictly(data, settled, file).removeprefix("\ufeff")
        return Decoded(_text_only(text, file), settled)
    data = _text_only(data.decode("latin-1"), file).encode("latin-1")
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        from parlour.common.code_pages import guess

        return Decoded(*guess(data, language), guessed=True)


def _known(encoding: str, file: str | os.PathLike[str] | None) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        cause = f"unknown encoding {encoding!r}"
        raise UsageError(cause, "use a name such as utf-8 or cp1252", file=file) from None
    return codecs.lookup(encoding).name


def _strictly(data: bytes, encoding: str, file: str | os.PathLike[str] | None) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode("latin-1").count("\n") + 1
    except ValueError:
        line = None
    raise ParlourError(f"not valid {encoding}", "save it as UTF-8", file=file, line=line)


def _unmarked_utf16(data: bytes) -> str | None:
    """UTF-16 shows in its ASCII characters, line ends at least, which are half zero."""
    sample = data[:_SAMPLE]
    if len(data) % 2 or b"\0" not in sample.removesuffix(b"\0\0"):
        return None
    if sample.count(0) < len(sample) // 8 and _is_utf8_text(sample.replace(b"\0", b"")):
        return None  # Only a few stray zeros.
    best, most = None, 0
    for encoding in ("utf-16-le", "utf-16-be"):
        try:
            text = codecs.getincrementaldecoder(encoding)().decode(sample)
        except UnicodeDecodeError:
            continue
        plain = len(text.encode("ascii", "ignore"))
        if plain > max(most, len(text) // 50) and not re.search(_CONTROL, text):
            best, most = encoding, plain
    return best


def _is_utf8_text(sample: bytes) -> bool:
    text = sample.decode(errors="replace")
    return "\ufffd" not in text[:-1] and not re.search(_CONTROL, text)


def _text_only(text: str, file: str | os.PathLike[str] | None) -> str:
    trimmed = text.removesuffix("\x1a")  # DOS ends a file with ^Z.
    controls = len(re.findall(_CONTROL, sample := trimmed[:_SAMPLE]))
    if "\0" in trimmed or controls > max(2, len(sample) // 20):
        raise ParlourError("a binary file, not text", "save it as plain text", file=file)
    return trimmed
