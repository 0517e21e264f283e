"""Between a treebank's sentences and spaCy's Docs."""

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ...pipeline.gold import span_keys
from ...words.lexicon import Lexicon
from .icon import UNRELATED
from .rule import find_compounds
from .sentence import Sentence, Word


def to_doc(sentence: Sentence, vocab: Vocab, lexicon: Lexicon, spans_key: str) -> Doc:
    """Make a gold Doc: spans of both scopes, and the common ones' BIO tags as entity tags."""
    has_dependencies = sentence[0].relation != UNRELATED
    heads = [i if word.head is None else word.head for i, word in enumerate(sentence)]
    relations = ["ROOT" if word.head is None else word.relation for word in sentence]
    doc = Doc(
        vocab,
        words=[word.form for word in sentence],
        spaces=[word.space_after for word in sentence[:-1]] + [False],
        pos=[word.pos for word in sentence],
        heads=heads if has_dependencies else None,
        deps=relations if has_dependencies else None,
    )
    spans = [Span(doc, *compound) for compound in find_compounds(sentence, lexicon)]
    doc.spans[spans_key] = spans
    doc.set_ents(spans)
    wide = find_compounds(sentence, lexicon, wide=True)
    doc.spans[span_keys(spans_key, "common")[1]] = [Span(doc, *compound) for compound in wide]
    return doc


def from_parsed_doc(doc: Doc) -> Sentence:
    return [
        Word(
            token.text,
            bool(token.whitespace_),
            token.pos_,
            None if token.head.i == token.i else token.head.i,
            token.dep_,
        )
        for token in doc
    ]
