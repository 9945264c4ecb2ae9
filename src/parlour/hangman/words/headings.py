"""The words that people put over a list or a column."""

import re

_WORD = """
    word words term terms answer answers front entry vocabulary vocab phrase headword lemma solution
    wort wörter begriff vokabel lösung mot mots terme réponse palabra palabras término respuesta
    parola parole palavra palavras woord woorden ord słowo słowa hasło slovo kelime sözcük sana szó
    слово слова λέξη 単語 단어 词语"""
_CLUE = """
    clue clues hint hints definition definitions meaning description back question translation gloss
    explanation hinweis tipp bedeutung erklärung übersetzung frage indice définition traduction
    pista definición significado traducción indizio definizione significato dica definição betekenis
    omschrijving ledtråd podpowiedź definicja znaczenie ipucu anlam подсказка значение перевод
    определение ορισμός 意味 뜻"""
_OTHER = """
    # id no nr number index category topic theme level difficulty tags notes example week unit
    lesson date type name english french german spanish italian portuguese dutch polish russian
    turkish greek latin japanese chinese korean deutsch englisch französisch français anglais
    español inglés italiano"""
_ROLES = {
    name: role
    for role, names in (("word", _WORD), ("clue", _CLUE), ("other", _OTHER))
    for name in names.split()
}
_TITLE_WORDS = {"words", "list", "wordlist", "spelling", "spellings", "vocabulary", "week", "unit"}


def role(heading: str) -> str | None:
    """Whether a column's heading names the "word", the "clue" or some "other" thing."""
    names = re.findall(r"[^\W\d_]+|#", heading[:60].lower())
    if len(names) == 1:
        return _ROLES.get(names[0])
    if len(names) == 2:  # As in "Spelling word" and "Clue text", but not "a word" or "Word count".
        first, second = names
        if second in ("text", "s"):
            return _ROLES.get(first)
        if len(first) > 3 and _ROLES.get(second) in ("word", "clue"):
            return _ROLES[second]
    return None


def sounds_like_title(text: str) -> bool:
    words = re.findall(r"\w+", text.lower())
    return text.endswith(":") or (len(words) > 1 and not _TITLE_WORDS.isdisjoint(words))
