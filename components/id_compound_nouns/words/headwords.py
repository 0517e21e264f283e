"""From a compound as it is written to the form that a dictionary would list."""

import re
from functools import lru_cache

from .layout import mend
from .lexicon import Case, Lexicon
from .patterns import find_words
from .spelling import CLITICS, analyse, is_plain

_ENDS_IN_TWO = re.compile(r"([A-Za-z]{3,})-?2(?=-?(?:nya|ku|mu)$|$)")
_LONGEST_ACRONYM_OF_A_WORD = 3  # API is one, and MAKAN is emphasis
_STRAY_USES = 10


def headword(word: str, lexicon: Lexicon) -> str:
    """Return a word's base, in lower case. Unlike rumah2, the code ACE2 is no plural."""
    if is_plain(lower := word.lower(), lexicon):
        return lower
    if code := _ENDS_IN_TWO.match(word):
        letters, whole = code[1].lower(), code[0].lower()
        is_capitals = not code[1][1:].islower() and letters not in lexicon.informal
        is_word = lexicon.is_common(letters) and len(letters) > _LONGEST_ACRONYM_OF_A_WORD
        is_code = (
            lexicon.count_of(whole) > _STRAY_USES
            if len(letters) == 3
            else lexicon.case_of(whole) == Case.ACRONYM
        )
        if (is_code or (is_capitals and not is_word)) and not _is_seen_doubled(letters, lexicon):
            return whole
    return analyse(word, lexicon).base


def _is_seen_doubled(letters: str, lexicon: Lexicon) -> bool:
    standard = lexicon.informal.get(letters, letters)
    return bool(lexicon.count_of(f"{standard}-{standard}"))


@lru_cache(maxsize=1 << 16)
def canonical_form(text: str, lexicon: Lexicon) -> str:
    """Return the dictionary form of a compound."""
    words, _ = find_words(mend(text, lexicon))
    if len(words) > 2 and words[-1].lower() in CLITICS:  # "rumah sakit nya"
        words.pop()
    bases = [headword(word, lexicon) for word in words]
    listed = _with_listed_doubling(words, bases, lexicon)
    return " ".join(
        lexicon.abbreviations.get(base) or _with_case(word, base, text.isupper(), lexicon)
        for word, base in zip(words, listed, strict=True)
    )


def _with_listed_doubling(words: list[str], bases: list[str], lexicon: Lexicon) -> list[str]:
    """Keep a doubled word where a dictionary has the compound only so."""
    for index, (word, base) in enumerate(zip(words, bases, strict=True)):
        if not word.isalpha() and analyse(word, lexicon).plural:
            doubled = [*bases[:index], f"{base}-{base}", *bases[index + 1 :]]
            if index and lexicon.has_compound(doubled) and not lexicon.has_compound(bases):
                return doubled
    return bases


def _with_case(word: str, base: str, is_shouted: bool, lexicon: Lexicon) -> str:
    """Acronyms, codes and lone letters keep their capitals."""
    written = word[: len(base)]
    if written.lower() != base:
        return base
    if is_shouted:
        is_code = len(base) == 1 or any(map(str.isdigit, base))
        return written if is_code or lexicon.case_of(base) == Case.ACRONYM else base
    if written.isupper():
        is_short = len(base) <= _LONGEST_ACRONYM_OF_A_WORD
        is_acronym = is_short or not lexicon.knows(base) or lexicon.case_of(base) == Case.ACRONYM
        return written if is_acronym else base
    has_inner_capital = any(
        not part[1:].islower() and part[1:].isalpha() for part in written.split("-")
    )
    return written if has_inner_capital and not lexicon.knows(base) else base  # mRNA, SARS-CoV-2
