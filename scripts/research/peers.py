"""The tools a user might pick instead, each as a function from texts to character spans."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import spacy
from spacy.lang.lex_attrs import word_shape
from spacy.tokens import Doc
from spacy.util import minibatch

from id_compound_nouns.pipeline.scorer import CharSpan, char_spans
from id_compound_nouns.running.finding import find_in_texts
from id_compound_nouns.training.treebank.docs import from_parsed_doc
from id_compound_nouns.training.treebank.rule import find_compounds, find_listed
from id_compound_nouns.words.lexicon import Lexicon
from id_compound_nouns.words.patterns import find_words
from scripts.common import SPANS_KEY

Finder = Callable[[Iterable[str]], Iterator[list[CharSpan]]]


def systems(default: Path, trained: Path, lexicon: Path, scope: str = "common") -> dict[str, Path]:
    """In the wide scope, the parser is followed by the wide rule, and CRFsuite is trained anew."""
    if scope == "wide":
        others = {"parser": trained / "parser/model-best", "crfsuite": trained / "crfsuite/wide"}
    else:
        others = {n: trained / n / "model-best" for n in ("parser", "crfsuite", "ner", "spancat")}
        others["dictionary"] = lexicon
    return {"default": default, **others}


def load(kind: str, path: Path, lexicon: Path, scope: str = "common") -> Finder:
    if kind == "crfsuite":
        return _load_crfsuite(path)
    if kind == "dictionary":
        return _load_dictionary(path)
    if kind == "parser":
        nlp, known_words = spacy.load(path), Lexicon.from_disk(lexicon)
        return lambda texts: (_by_rule(doc, known_words, scope) for doc in nlp.pipe(texts))
    if kind == "offsets":  # as the commands run the default, without Docs
        alone = spacy.load(path)
        return lambda texts: (
            [span[:3] for span in found.spans]
            for batch in minibatch(texts, 1000)
            for found in find_in_texts(alone, batch)
        )
    settings = {} if scope == "common" else {"components.compound_nouns.scope": scope}
    nlp = spacy.load(path, config=settings)
    read = {"ner": _entities, "spancat": best_without_overlap}.get(kind, _spans)
    return lambda texts: map(read, nlp.pipe(texts))


def _spans(doc: Doc) -> list[CharSpan]:
    return char_spans(doc, SPANS_KEY)


def _entities(doc: Doc) -> list[CharSpan]:
    return [(span.start_char, span.end_char, span.label_) for span in doc.ents]


def best_without_overlap(doc: Doc) -> list[CharSpan]:
    """Spancat may give overlapping spans, which the labels never have."""
    scored = zip(doc.spans[SPANS_KEY].attrs.get("scores", ()), _spans(doc), strict=True)
    kept: list[CharSpan] = []
    for _, span in sorted(scored, reverse=True):
        if all(span[1] <= other[0] or other[1] <= span[0] for other in kept):
            kept.append(span)
    return kept


def _by_rule(doc: Doc, lexicon: Lexicon, scope: str) -> list[CharSpan]:
    return [
        (doc[start].idx, doc[start:end].end_char, label)
        for start, end, label in find_compounds(from_parsed_doc(doc), lexicon, scope == "wide")
    ]


def _load_dictionary(path: Path) -> Finder:
    lexicon = Lexicon.from_disk(path)

    def find(text: str) -> list[CharSpan]:
        words, edges = find_words(text)
        return [
            (edges[2 * s], edges[2 * e - 1], label) for s, e, label in find_listed(words, lexicon)
        ]

    return lambda texts: map(find, texts)


@lru_cache(maxsize=200_000)
def _word_features(word: str) -> tuple[list[str], ...]:
    """What a word tells about itself, and its neighbours at -2, -1, +1 and +2."""
    lower = word.lower()
    near = [f"w={lower}", f"p2={lower[:2]}", f"s3={lower[-3:]}", f"shape={word_shape(word)}"]
    own = ["bias", *near, f"p3={lower[:3]}", f"s2={lower[-2:]}"]
    return (
        own,
        [f"-2{near[0]}"],
        [f"-1{feature}" for feature in near],
        [f"+1{feature}" for feature in near],
        [f"+2{near[0]}"],
    )


def crfsuite_features(words: list[str]) -> list[list[str]]:
    rows = [_word_features(word) for word in ("<s>", "<s>", *words, "</s>", "</s>")]
    return [
        [*here[0], *far_left[1], *left[2], *right[3], *far_right[4], left[2][0] + here[0][1]]
        for far_left, left, here, right, far_right in zip(
            rows, rows[1:], rows[2:], rows[3:], rows[4:], strict=False
        )
    ]


def _load_crfsuite(path: Path) -> Finder:
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))

    def find(text: str) -> list[CharSpan]:
        words, edges = find_words(text)
        tags = tagger.tag(crfsuite_features(words))
        spans = []
        for start in (index for index, tag in enumerate(tags) if tag[0] == "B"):
            end = start + 1
            while end < len(tags) and tags[end][0] == "I":
                end += 1
            if end - start > 1:
                spans.append((edges[2 * start], edges[2 * end - 1], tags[start][2:]))
        return spans

    return lambda texts: map(find, texts)
