"""The words that people put over a list or a column."""

import re

_WORD = """
    word words term terms answer answers front entry vocabulary vocab phrase headword lemma solution
    expression lexeme wort wörter begriff vokabel vokabeln stichwort lösung mot mots terme réponse
    palabra palabras término respuesta parola parole palavra palavras woord woorden ord słowo słowa
    hasło slovo kelime sözcük sana szó слово слова λέξη 単語 語彙 단어 어휘 词语 单词 生词"""
_CLUE = """
    clue clues hint hints definition definitions meaning meanings description back question
    translation gloss explanation hinweis tipp bedeutung erklärung übersetzung uebersetzung frage
    indice définition traduction pista definición significado traducción indizio definizione
    significato traduzione dica definição tradução betekenis vertaling omschrijving ledtråd
    översättning podpowiedź definicja znaczenie tłumaczenie překlad ipucu anlam подсказка значение
    перевод определение ορισμός 意味 뜻 意思 释义"""
_EXTRA = """
    example examples sentence sentences usage context note notes comment comments synonym synonyms
    antonym antonyms plural forms reading pronunciation phonetic phonetics ipa pinyin romaji kana
    furigana transcription transliteration beispiel beispielsatz notiz aussprache exemple ejemplo
    esempio exemplo пример 例文 例句 拼音 音标"""
_LABEL = """
    # id guid no nr number index rank frequency freq count category topic theme level difficulty tag
    tags week unit lesson chapter page set deck group grade date type class pos article gender cefr
    audio sound image picture source kategorie thema niveau lektion kapitel seite wortart artikel
    genus catégorie thème unité leçon genre categoría tema nivel unidad lección artículo género
    품사 品詞 词性"""
_LANGUAGES = {
    "en": "english englisch anglais inglés inglese inglês angielski английский 英語",
    "fr": "french französisch français francais francés francese",
    "de": "german deutsch allemand alemán tedesco niemiecki немецкий",
    "es": "spanish spanisch espagnol español espanol spagnolo",
    "it": "italian italienisch italien italiano",
    "pt": "portuguese portugiesisch português",
    "nl": "dutch niederländisch nederlands",
    "sv": "swedish schwedisch svenska",
    "da": "danish dänisch dansk",
    "pl": "polish polnisch polski",
    "cs": "czech tschechisch česky",
    "ru": "russian russisch русский",
    "tr": "turkish türkisch türkçe",
    "el": "greek griechisch ελληνικά",
    "la": "latin latein",
    "ar": "arabic arabisch",
    "ja": "japanese japanisch 日本語",
    "zh": "chinese chinesisch hanzi 中文",
    "ko": "korean koreanisch 한국어",
}
_CODES = {name: code for code, names in _LANGUAGES.items() for name in names.split()}
_KINDS = {"word": _WORD, "clue": _CLUE, "extra": _EXTRA, "label": _LABEL, "other": "name"}
_ROLES = {name: role for role, names in _KINDS.items() for name in names.split()}
_ROLES |= dict.fromkeys(_CODES, "language")
_TITLE_WORDS = {"words", "list", "wordlist", "spelling", "spellings", "vocabulary", "week", "unit"}
_SECTION = re.compile(r"(?:unit\w*|unidad|week|le[ksç]\w+|lecci.n|[ck]h?apit\w+|chapter) ?\d", re.I)


def role(heading: str) -> str | None:
    """What a heading names: "word", "clue", "language", an "extra", a "label" or some "other"."""
    names = [] if names_a_section(heading) else _names(heading)
    if names[:3] in (["part", "of", "speech"], ["parts", "of", "speech"]):
        return "label"
    if len(names) == 1:
        return _ROLES.get(names[0])
    if len(names) == 2:  # As in "Spelling word", "Word class" and "Clue text", but not "a word".
        first, second = map(_ROLES.get, names)
        if names[1] in ("text", "s") or names[1] in _LANGUAGES or (first and second == "language"):
            return first
        if first == "extra" and second:
            return first
        if (first and second) or (len(names[0]) > 3 and second in ("word", "clue")):
            return second
    return None


def language_of(heading: str) -> str | None:
    """The code of the language that a heading names."""
    return next(filter(None, map(_CODES.get, _names(heading))), None)


def _names(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|#", heading[:60].lower())


def sounds_like_title(text: str) -> bool:
    words = re.findall(r"\w+", text.lower())
    titled = len(words) > 1 and not _TITLE_WORDS.isdisjoint(words)
    return titled or text.endswith(":") or names_a_section(text)


def names_a_section(text: str) -> bool:
    return bool(_SECTION.match(text))
