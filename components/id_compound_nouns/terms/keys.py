"""Terms are counted under a key without case, spaces, hyphens or clitics.

So kerja sama, kerjasama and Kerja-samanya meet.
"""

from collections.abc import Iterable
from functools import lru_cache

from ..words import headwords
from ..words.layout import mend
from ..words.lexicon import Lexicon
from ..words.patterns import find_words
from ..words.spelling import CLITICS

Run = tuple[str, ...]  # headwords

headword = lru_cache(maxsize=1 << 18)(headwords.headword)


@lru_cache(maxsize=1 << 16)
def run_of(text: str, lexicon: Lexicon) -> Run:
    words = text.split(" ")
    if not all(map(str.isalpha, words)) or len(set(words)) < len(words):
        words, _ = find_words(mend(text, lexicon))
    if len(words) > 2 and words[-1].lower() in CLITICS:  # "rumah sakit nya"
        words.pop()
    return tuple(headword(word, lexicon) for word in words)


def key_of(run: Iterable[str]) -> str:
    return "".join(run).replace("-", "")


def inner_runs(run: Run, shortest: int = 2) -> list[Run]:
    return [
        run[first : first + size]
        for size in range(shortest, len(run))
        for first in range(len(run) - size + 1)
    ]
