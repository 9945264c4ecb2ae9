"""Guessing the legacy code page of text that is not UTF-8.

charset-normalizer judges prose well, but not a dozen words with two accents among them. So the
pages that the language or the odds favour are tried first, and it decides when none reads cleanly.
"""

import codecs
import re

_WESTERN = ("cp1252", "mac-roman", "cp850")
_BY_LANGUAGES = {
    "bs cs hr hu pl ro sk sl sq": ("cp1250", "iso8859-2"),
    "be bg mk ru sr uk": ("cp1251", "koi8-r", "cp866"),
    "el": ("cp1253", "iso8859-7"),
    "az tr": ("cp1254",),
    "he yi": ("cp1255",),
    "ar fa ur": ("cp1256",),
    "et lt lv": ("cp1257",),
    "th": ("cp874",),
    "ja": ("cp932", "euc_jp"),
    "ko": ("cp949",),
    "zh": ("gb18030", "big5"),
}
_SAMPLE = 1 << 14
_ACCENTED = "[À-ÖØ-öø-ɏ]"
# What the wrong page makes of words: signs and capitals inside them, or nothing but accents.
_MISREAD = (
    rf"[\x80-\x9f]|[^\W\d_][¡-©«¬®-±³µ¶¸¹¼-¿×÷ƒˆ˜†‡‰‚„‹›─-▓]+[^\W\d_]|[³¹¾ˆ˜‡][a-z]|[a-z][¿¹¾‡]"
    rf"|[a-zß-ÿа-я][À-ÖØ-ÞŒŠŽŸА-Я]|[А-Я]{{2}}[а-я]|{_ACCENTED}{{4}}|\b{_ACCENTED}{{3}}\b"
)


def guess(data: bytes, language: str | None) -> tuple[str, str]:
    """The likeliest text, and the name of its encoding."""
    if (text := _damaged_utf8(data)) is not None:
        return text, "utf-8"
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    favoured = [
        page
        for names, pages in _BY_LANGUAGES.items()
        if language in names.split()
        for page in pages
    ]
    page = (
        _first_clean(sample, [*favoured, "cp1252"])
        or _first_clean(sample, ["cp1250", "iso8859-2", *_WESTERN], latin=True)
        or _detected(sample)
    )
    return data.decode(page, "replace"), page


def _damaged_utf8(data: bytes) -> str | None:
    """UTF-8 with a few stray bytes, as when a line was added in another editor."""
    text = data.decode("utf-8", "surrogateescape")
    stray = len(text) - len(data.decode("utf-8", "ignore"))
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    if sound < 2 * stray:
        return None
    return re.sub("[\udc80-\udcff]", lambda byte: _western(ord(byte[0]) & 0xFF), text)


def _western(byte: int) -> str:
    return bytes([byte]).decode("cp1252", "replace")


def _first_clean(sample: bytes, pages: list[str], latin: bool = False) -> str | None:
    if latin and sum(byte > 127 for byte in sample) > len(sample) // 2:
        return None
    for page in pages:
        try:
            text = codecs.getincrementaldecoder(page)().decode(sample)
        except UnicodeDecodeError:
            continue
        if len(re.findall(_MISREAD, text)) <= text.count("\n") // 50:
            return page
    return None


def _detected(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    pages = [*_WESTERN, *(page for pages in _BY_LANGUAGES.values() for page in pages)]
    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
    match = from_bytes(whole_lines or sample, cp_isolation=pages).best()
    return match.encoding if match else "cp1252"
