"""From documents to a ranked list of their compounds."""

from collections.abc import Iterable

from spacy.language import Language

from ..documents.parts import Part, as_parts
from ..documents.reading import read_documents
from .counting import Example, count_corpus
from .ranking import Term, rank

__all__ = ["Example", "Term", "find_terms", "read_documents"]


def find_terms(
    nlp: Language,
    documents: Iterable[str | tuple[str, str] | Part],
    *,
    known: Iterable[str] = (),
    reference: Iterable[str | tuple[str, str] | Part] | None = None,
    min_count: int = 1,
    processes: int = 1,
) -> list[Term]:
    """Rank the compounds of texts, of (source, text) pairs, or of `read_documents(...)`.

    `known` terms are left out. With a `reference` corpus, terms rank by how typical they are
    of this corpus against that one.
    """
    counts = count_corpus(nlp, as_parts(documents), processes)
    other = None if reference is None else count_corpus(nlp, as_parts(reference), processes)
    return rank(counts, known=known, reference=other, min_count=min_count)
