"""A tokenizer that cuts where written words end, and starts at once."""

import re
from collections.abc import Callable

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import registry

from .lexemes import quicken
from .patterns import TOKEN, TOKEN_OR_FOOTNOTE

_PLAIN_WORD = re.compile(r"[A-Za-z]++\Z")


@registry.tokenizers("id_compound_nouns.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], Tokenizer]:
    def build(nlp: Language) -> Tokenizer:
        # The matches tile a chunk, so as infixes they give its tokens in a single pass.
        return Tokenizer(nlp.vocab, rules={}, infix_finditer=TOKEN.finditer)

    return build


@registry.tokenizers("id_compound_nouns.Tokenizer.v2")
def create_tokenizer_v2() -> Callable[[Language], Tokenizer]:
    """Also cuts off what may be a footnote mark, so that a span can end before it."""

    def build(nlp: Language) -> Tokenizer:
        quicken(nlp.vocab.lex_attr_getters)  # type: ignore[attr-defined]
        infixes = TOKEN_OR_FOOTNOTE.finditer
        return Tokenizer(nlp.vocab, rules={}, infix_finditer=infixes, token_match=_PLAIN_WORD.match)

    return build
