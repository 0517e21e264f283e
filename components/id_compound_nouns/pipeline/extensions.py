"""`span._.canonical` and `span._.analysis`. They follow from the text alone.

A span does not know its pipeline, so both use the installed package's word lists.
"""

from functools import lru_cache

from spacy.tokens import Span

from .. import released
from ..structure.analysis import Analysis, analyse_all, words_of
from ..structure.trees import MOST_WORDS
from ..words import headwords

_MOST_CHARACTERS = 2000


def canonical_form(text: str) -> str:
    """Return a compound's dictionary form: "Rumah-rumah sakitnya" gives "rumah sakit"."""
    return headwords.canonical_form(text, released.lexicon())


@lru_cache(maxsize=1 << 14)
def analyse(text: str) -> Analysis:
    """Return a compound's tree: "Transisi media sosial" gives [transisi [media sosial]]."""
    if len(text) > _MOST_CHARACTERS or len(words_of(canonical_form(text))) > MOST_WORDS:
        raise ValueError(
            f"A compound has at most {MOST_WORDS} words and {_MOST_CHARACTERS} characters. "
            "To find the compounds in a text, use the pipeline."
        )
    for analysis in analyse_all([canonical_form(text)], released.evidence()).values():
        return analysis
    raise ValueError(f"There is no word to analyse in {text!r}.")


def _canonical_of_span(span: Span) -> str:
    return canonical_form(span.text)


def _analysis_of_span(span: Span) -> Analysis:
    return analyse(span.text)


# An extension of either name that the user's program has set is theirs to keep.
def register_analysis() -> None:
    """Called when a pipe is built, since spaCy imports this module in every program."""
    if not Span.has_extension("analysis"):
        Span.set_extension("analysis", getter=_analysis_of_span)


if not Span.has_extension("canonical"):
    Span.set_extension("canonical", getter=_canonical_of_span)
