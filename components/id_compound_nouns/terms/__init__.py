"""From documents to a ranked list of their compounds."""

from collections.abc import Iterable

from spacy.language import Language

from ..readers.parts import Documents, as_parts
from ..readers.reading import read_documents
from ..running.finding import lexicon_of
from .counting import count_corpus
from .entry import Example, Term
from .ranking import rank

__all__ = ["Example", "Term", "find_terms", "read_documents"]


def find_terms(
    nlp: Language,
    documents: Documents,
    *,
    known: Iterable[str] = (),
    reference: Documents | None = None,
    min_count: int = 1,
    processes: int = 1,
) -> list[Term]:
    """Rank the compounds of texts, of (source, text) pairs, or of `read_documents(...)`.

    `known` terms are left out. With a `reference` corpus, terms rank by how typical they are
    of this corpus against that one.
    """
    counts = count_corpus(nlp, as_parts(documents), processes)
    other = None if reference is None else count_corpus(nlp, as_parts(reference), processes)
    entries = rank(counts, lexicon_of(nlp), known=known, reference=other, min_count=min_count)
    return [entry.as_term() for entry in entries]
