"""The first pass: the tagger's spans, and the words around them that might belong to a term."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from spacy.language import Language

from ..readers.parts import Part
from ..running.finding import find_in_texts, lexicon_of
from ..running.workers import map_batches
from ..words.lexicon import Lexicon
from .definitions import announced_terms
from .keys import Run, headword, run_of
from .tables import Tables
from .vocabulary import LINKS, is_common_noun, is_content, trimmed

_WORD = r"[^\W\d_][\w-]*+"
# What stands around di is two phrases, however often a sentence is repeated.
_BINDING = LINKS - {"di"}
_LINK = rf"(?i:{'|'.join(sorted(_BINDING))})"
_SPACE = r"(?: +|[ \r]*\n *)"
_AFTER = re.compile(rf"(?:(?:{_SPACE}|/){_WORD}){{1,3}}")
# Documents capitalise terms of their own. A sentence's first word does not show that.
_CAPITALISED = re.compile(r"[A-Z](?<=[a-z,] .)[\w-]++(?: [A-Z][\w-]++)+")
_BEFORE = re.compile(rf"({_WORD}){_SPACE}({_LINK}){_SPACE}$")
_ONLY_LINK = re.compile(rf"{_SPACE}{_LINK}{_SPACE}")
_JOINING_NOUNS = {"dan", "atas", "bagi", "milik"}
_LOOK_BACK = 40  # characters


@dataclass
class Survey(Tables):
    words: Counter[str] = field(default_factory=Counter)  # headwords
    spans: Counter[tuple[Run, str]] = field(default_factory=Counter)  # with their label
    longer: Counter[Run] = field(default_factory=Counter)  # runs that go on past a span's edge
    capitalised: Counter[Run] = field(default_factory=Counter)
    announced: Counter[Run] = field(default_factory=Counter)  # in a list of definitions


def survey_corpus(
    nlp: Language, scope: str | None, parts: Iterable[Part], processes: int = 1
) -> Survey:
    total = Survey()
    for _, survey in map_batches(partial(_survey_batch, nlp, scope), parts, processes):
        total.merge(survey)
    return total


def _survey_batch(nlp: Language, scope: str | None, batch: list[Part]) -> Survey:
    survey, lexicon = Survey(), lexicon_of(nlp)
    texts = [part.text for part in batch]
    all_words: list[str] = []
    for text, (words, spans) in zip(texts, find_in_texts(nlp, texts, scope), strict=True):
        all_words += [*words, "."]
        previous: Run = ()
        previous_end = 0
        for start, end, label, _ in spans:
            whole = run_of(text[start:end], lexicon)
            if len(run := trimmed(whole)) > 1 or len(whole) == 1:
                survey.spans[run, label] += 1
                survey.longer.update(_around(text, start, end, whole, lexicon))
                if previous and (gap := _ONLY_LINK.fullmatch(text, previous_end, start)):
                    survey.longer[(*previous, gap[0].strip().lower(), *run)] += 1
            previous, previous_end = run, end
        survey.capitalised.update(run_of(run, lexicon) for run in _CAPITALISED.findall(text))
        survey.announced.update(run_of(term, lexicon) for term in announced_terms(text))
    for word, count in Counter(all_words).items():
        survey.words[headword(word, lexicon)] += count
    for index in [i for i, word in enumerate(all_words[1:-1]) if word in _JOINING_NOUNS]:
        first, link, second = (headword(word, lexicon) for word in all_words[index : index + 3])
        if first != second and all(map(is_common_noun, (first, second))):
            survey.longer[first, link, second] += 1
    return survey


def _around(text: str, start: int, end: int, span: Run, lexicon: Lexicon) -> Iterator[Run]:
    before = _BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
    if before and is_common_noun(word := headword(before[1], lexicon)):
        yield (word, before[2].lower(), *span)
    after = _AFTER.match(text, end)
    run = trimmed(span)
    for written in after[0].replace("/", " / ").split() if after else ():
        word = headword(written, lexicon)
        is_participle = run[-1] == "yang" and word.startswith("di")  # pajak yang dibayar
        run = (*run, word)
        if is_content(word) or is_participle:
            yield run
        elif word not in _BINDING or run[-2] in _BINDING:
            return
