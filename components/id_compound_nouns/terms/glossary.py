"""The two passes, in order. The command, `find_terms` and Spark all go through here."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Protocol

from spacy.language import Language

from ..readers.parts import Part, batches
from ..running.finding import check_scope, pipe_of
from ..running.workers import character_bar
from ..words.lexicon import Lexicon
from .edges import propose, settle
from .entry import Entry
from .keys import key_of, run_of
from .matching import Matcher
from .measures import RANKINGS, keyness, own_uses
from .ranking import Described, describe, ranked
from .survey import Survey, survey_corpus
from .uses import Uses, count_uses


class Corpus(Protocol):
    def survey(self) -> Survey: ...

    def uses(self, matcher: Matcher) -> Uses: ...


class SpooledCorpus:
    """A stream can be read only once, so it is copied to a file. Bad input then shows at once."""

    def __init__(
        self, nlp: Language, scope: str | None, parts: Iterable[Part], spool: IO[bytes],
        processes: int = 1, progress: bool = False,
    ) -> None:  # fmt: skip
        self.nlp, self.scope, self.processes = nlp, scope_for_terms(nlp, scope), processes
        self._spool, self._progress = spool, progress
        self._size, self.is_translated = 0, False
        for batch in self._shown("Reading", batches(parts)):
            pickle.dump(batch, spool)
            self._size += sum(len(part.text) for part in batch)
            self.is_translated |= any(part.translations for part in batch)
        pickle.dump([], spool)

    def survey(self) -> Survey:
        return survey_corpus(self.nlp, self.scope, self.parts("Tagging"), self.processes)

    def uses(self, matcher: Matcher) -> Uses:
        return count_uses(matcher, self.parts("Counting"), self.processes)

    def parts(self, purpose: str) -> Iterator[Part]:
        self._spool.seek(0)
        return chain.from_iterable(
            self._shown(purpose, iter(partial(pickle.load, self._spool), []))
        )

    def _shown(self, purpose: str, stream: Iterable[list[Part]]) -> Iterator[list[Part]]:
        with character_bar(purpose, self._size or None, self._progress) as bar:
            for batch in stream:
                yield batch
                bar.update(sum(len(part.text) for part in batch))


def scope_for_terms(nlp: Language, scope: str | None) -> str | None:
    """Wide, unless another is asked for or the pipeline lacks it."""
    check_scope(nlp, scope)
    pipe = pipe_of(nlp)
    return scope or ("wide" if pipe and "wide" in pipe.scopes else None)


def describe_terms(
    corpus: Corpus, lexicon: Lexicon, include: Iterable[str] = (), single_words: bool = False
) -> tuple[list[Described], Matcher, int]:
    """Return the terms, what finds them, and the size of the corpus in words."""
    survey = corpus.survey()
    candidates = propose(survey, filter(None, (run_of(t, lexicon) for t in include)), single_words)
    matcher = Matcher((candidate.run for candidate in candidates.values()), lexicon)
    uses = corpus.uses(matcher)
    terms = settle(candidates, uses.totals(), survey.words)
    return describe(terms, uses, survey.words, lexicon), matcher, uses.sizes["words"]


def build_glossary(
    corpus: Corpus,
    lexicon: Lexicon,
    *,
    known: Iterable[str] = (),
    include: Iterable[str] = (),
    reference: Callable[[Matcher], Uses] | None = None,
    min_count: int = 1,
    rank: str = "field",
    single_words: bool = False,
) -> tuple[list[Entry], int]:
    """Return the entries, and how many were left out as known."""
    if rank not in RANKINGS:
        raise ValueError(f"`rank` must be one of {', '.join(RANKINGS)}, not {rank!r}.")
    if reference and rank != "field":
        raise ValueError(f"the ranking {rank!r} uses no reference corpus")
    if isinstance(known, str) or isinstance(include, str):
        raise TypeError("Give a list of terms, not one text.")
    include = list(include)
    described, matcher, size = describe_terms(corpus, lexicon, include, single_words)
    known_keys, included = (
        {key_of(run_of(t, lexicon)) for t in terms} for terms in (known, include)
    )
    frequent = [t for t in described if t.entry.count >= min_count or t.key in included]
    wanted = [term for term in frequent if term.key not in known_keys]
    if reference:
        measure = _against(reference(matcher), size)
    else:
        measure = lambda term: RANKINGS[rank](term.evidence)  # noqa: E731
    return ranked(wanted, measure), len(frequent) - len(wanted)


def _against(other: Uses, size: int) -> Callable[[Described], float]:
    totals, other_size = other.totals(), other.sizes["words"]
    if not other_size:
        raise ValueError("the reference corpus has no words")

    def measure(term: Described) -> float:
        score = keyness(term.entry.count, size, totals[term.key], other_size)
        return score * own_uses(term.evidence) / term.entry.count if score > 0 else score

    return measure
