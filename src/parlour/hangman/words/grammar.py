"""What vocabulary lists write beside a word, and nobody should have to guess."""

import re
import unicodedata

_LONGEST = 300
BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|（[^（）]*）|【[^【】]*】")
# As in `-s`, `¨-`, `-"e`, `=er` or a bare dash.
_ENDING = r"""(?:["¨⸚]?[ ]?\u0308?[-–—~=]|[¨⸚])["¨.\u0308]{0,2}[^\W\d_]{0,7}(?![^\W\d_])"""
ENDING = re.compile(rf", ?{_ENDING}(?=[ ,;/:(]|$)")
_NOTE = re.compile(
    rf"""
    [,;]\ ?{_ENDING}.*                                    # die Blume, -n
    | \ (?:[-–¨⸚]{{1,2}}[^\W\d_]{{1,3}}|¨-?|-¨)$          # die Blume -n
    | ,\ ?(?:pl|Pl|Sg|sg|pl[uü]r\w*)\b.*                  # child, pl. children
    | ,\ ?(?:der|die|das|[mfn])$                          # Tisch, der
    | (?:,?\ (?:[mfnv]|nt|n[mf]|pl|Pl|adj|adv)\.){{1,3}}$ # schola f.
    | (?<=\w{{3}})(?:/(?:as?|es?|in|um|[nlstv]e))+$       # bueno/a
    | (?<=\w)/-\w{{1,5}}$                                 # actif/-ive
    | \ /[^/\s][^/]*(?<!\s)/$                             # cat /kæt/
    | \ ?→.*                                              # a cross-reference
    """,
    re.VERBOSE,
)
_FORMS = re.compile(r"((?:(d(?:er|ie|as)|sich|to) )?(\w+)) ?[,/] ?([\w ,/]+)")
_BARE_ENDING = re.compile(r"e?[nrs]?|se|nen")
_MAY_HAVE_NOTES = re.compile(r"[([{（【,;/.¨⸚→]| [-–]")


def without_notes(entry: str) -> str:
    """A tidy entry less its brackets, plural ending, gender, pronunciation and other forms."""
    if len(entry) > _LONGEST or not _MAY_HAVE_NOTES.search(entry):
        return entry
    text = BRACKETED.sub("", BRACKETED.sub("", entry))  # Twice, for one inside another.
    text = " ".join(text.split()).replace(" ,", ",")
    text = _without_forms(_NOTE.sub("", text).strip(" ,;"))
    return text if any(map(str.isalpha, text)) else entry


def _without_forms(text: str) -> str:
    """`das Haus, die Häuser`, `sehen, sieht, hat gesehen` and `color/colour` are one word each."""
    if found := _FORMS.fullmatch(text):
        first, article, word, rest = found.groups()
        conjugated = re.search(r", (?:hat|ist|hat/ist) \w+$", rest)
        alike = len(word) > 2 and _folded(rest).startswith(_folded(word)[: max(3, len(word) // 2)])
        inflected = alike or conjugated or (article and gives_away(rest, word))
        if rest != word and inflected and (article or word.islower()):
            return first
        if article and _BARE_ENDING.fullmatch(rest):
            return first
    return text


def gives_away(text: str, entry: str) -> bool:
    """Whether a text holds the stem of an entry's longest word."""
    word = _folded(max(entry.split(), key=len, default=""))
    stem = word[: max(3, len(word) - 2)]
    return len(stem) >= (3 if stem.isascii() else 1) and stem in _folded(text)


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
