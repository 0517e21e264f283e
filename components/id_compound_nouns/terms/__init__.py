"""From documents to a ranked list of their terms."""

from collections.abc import Iterable
from functools import partial
from tempfile import TemporaryFile

from spacy.language import Language

from ..readers.parts import Documents, as_parts
from ..readers.reading import read_documents
from ..readers.textfile import logger
from ..running.finding import lexicon_of
from .entry import Entry, Example, Term
from .equivalents import add_equivalents, checked_pairs
from .glossary import SpooledCorpus, build_glossary
from .uses import count_uses

__all__ = ["Entry", "Example", "Term", "find_entries", "find_terms", "read_documents"]


def find_entries(
    nlp: Language,
    documents: Documents,
    *,
    known: Iterable[str] = (),
    reference: Documents | None = None,
    min_count: int = 1,
    processes: int = 1,
    scope: str | None = None,
    rank: str = "field",
    single_words: bool = False,
    include: Iterable[str] = (),
    equivalents: bool = True,
    language: str | None = None,
    progress: bool = False,
) -> list[Entry]:
    """Rank the terms of texts, of (source, text) pairs, or of `read_documents(...)`.

    Terms rank by how typical they are against general text or a `reference` corpus, or with
    rank="set" by how fixed. `known` terms are left out, and those to `include` are added. Documents
    that have translations also give equivalents, in `language` if they have several.
    """
    lexicon, parts = lexicon_of(nlp), as_parts(documents)
    parts = checked_pairs(parts, language) if equivalents else parts
    other = (
        None
        if reference is None
        else partial(count_uses, parts=as_parts(reference), processes=processes)
    )
    with TemporaryFile() as spool:
        corpus = SpooledCorpus(nlp, scope, parts, spool, processes, progress)
        entries, left_out = build_glossary(
            corpus, lexicon, known=known, include=include, reference=other, min_count=min_count,
            rank=rank, single_words=single_words,
        )  # fmt: skip
        if known:
            logger.info(f"Left out {left_out} known terms.")
        if equivalents and corpus.is_translated:
            add_equivalents(entries, corpus.parts("Pairing"), lexicon, progress)
    return entries


def find_terms(
    nlp: Language,
    documents: Documents,
    *,
    known: Iterable[str] = (),
    reference: Documents | None = None,
    min_count: int = 1,
    processes: int = 1,
    scope: str | None = None,
    rank: str = "field",
    single_words: bool = False,
    include: Iterable[str] = (),
) -> list[Term]:
    """As `find_entries`, with each entry's first seven fields as a tuple."""
    entries = find_entries(
        nlp, documents, known=known, reference=reference, min_count=min_count, processes=processes,
        scope=scope, rank=rank, single_words=single_words, include=include, equivalents=False,
    )  # fmt: skip
    return [entry.as_term() for entry in entries]
