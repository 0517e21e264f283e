"""Tagged documents in each of their formats."""

import json
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import pairwise
from typing import Any, TextIO

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..pipeline.compound import Compound
from ..running.finding import lexicon_of, spans_key_of
from ..running.tagging import Tagged
from ..words.patterns import TOKEN
from ..words.sentences import SentenceReader
from ..words.spelling import on_one_line
from .escaping import without_controls

_PAGE_START = """<!doctype html>
<html lang="id">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Compound nouns</title>
<style>
body { font: 17px/1.8 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: .8rem; color: #59636e; margin: 1.5rem 0 0 }
p { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 }
mark { background: #cfe5ff; padding: .1em .2em; border-radius: .25em }
.NOUN_VERB { background: #ffe2b8 }
.NOUN_ADJ { background: #d1f0d6 }
</style>
<p lang="en"><mark>noun + noun</mark> <mark class="NOUN_VERB">noun + verb</mark> \
<mark class="NOUN_ADJ">noun + adjective</mark></p>
"""


def _marked_up(
    document: Tagged, plain: Callable[[str], str], marked: Callable[[Compound], str]
) -> Iterator[str]:
    position = 0
    for mark in document.compounds:
        yield plain(document.text[position : mark.start])
        yield marked(mark)
        position = mark.end
    yield plain(document.text[position:].rstrip("\r\n"))


def _write_text(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    """Brackets around each compound, and colour in a terminal."""
    template = "\x1b[1;36m[{}]\x1b[0m" if stream.isatty() else "[{}]"
    for document in documents:
        stream.writelines(
            _marked_up(
                document, without_controls, lambda m: template.format(without_controls(m.text))
            )
        )
        stream.write("\n")


def _write_jsonl(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    """Prodigy's layout. Its spans must start and end with tokens, and name those too."""
    for source, text, compounds in documents:
        tokens: list[dict[str, Any]] = []
        spans = []
        edges = [0, *(edge for compound in compounds for edge in compound[:2]), len(text)]
        for index, stretch in enumerate(pairwise(edges)):
            first = len(tokens)
            for number, match in enumerate(TOKEN.finditer(text, *stretch), first):
                start, end = match.span()
                has_space = text[end : end + 1].isspace()
                tokens.append(
                    {"text": match[0], "start": start, "end": end, "id": number, "ws": has_space}
                )
            if index % 2:
                of_tokens = {"token_start": first, "token_end": len(tokens) - 1}
                spans.append(compounds[index // 2]._asdict() | of_tokens)
        record = {"text": text, "spans": spans, "meta": {"source": source}, "tokens": tokens}
        stream.write(json.dumps(record) + "\n")


def _write_bio(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    reader = SentenceReader(lexicon_of(nlp))
    for document in documents:
        read = reader.read_texts([document.text])
        tags = ["O"] * len(read.words)
        starts = read.offsets[:, 0].copy()
        for mark in document.compounds:
            first, stop = starts.searchsorted([mark.start, mark.end])
            tags[first:stop] = [f"{'I' if i else 'B'}-{mark.label}" for i in range(stop - first)]
        last_words = set((read.lengths.cumsum() - 1).tolist())
        for index, (word, tag) in enumerate(zip(read.words, tags, strict=True)):
            end = "\n\n" if index in last_words else "\n"
            stream.write(f"{without_controls(on_one_line(word, read.lexicon))}\t{tag}{end}")


def _as_html(mark: Compound) -> str:
    title = f"{mark.canonical} ({mark.label}, confidence {mark.confidence})"
    return f'<mark class="{escape(mark.label)}" title="{escape(title)}">{escape(mark.text)}</mark>'


def _write_page(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    stream.write(_PAGE_START)
    for document in documents:
        stream.write(f"<h2>{escape(document.source)}</h2>\n<p>")
        stream.writelines(_marked_up(document, escape, _as_html))
        stream.write("</p>\n")


def _as_doc(nlp: Language, document: Tagged) -> Doc:
    doc = nlp.tokenizer(document.text)
    doc.user_data["source"] = document.source
    spans = (
        doc.char_span(m.start, m.end, m.label, alignment_mode="expand") for m in document.compounds
    )
    doc.spans[spans_key_of(nlp)] = [span for span in spans if span is not None]
    confidences = [mark.confidence for mark in document.compounds]
    doc.spans[spans_key_of(nlp)].attrs["scores"] = np.array(confidences, dtype=np.float32)
    return doc


def _write_docbin(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    docs = (_as_doc(nlp, document) for document in documents)
    stream.buffer.write(DocBin(docs=docs, store_user_data=True).to_bytes())


TAGGED_FORMATS: dict[str, Callable[[Language, Iterable[Tagged], TextIO], None]] = {
    "text": _write_text,
    "jsonl": _write_jsonl,
    "bio": _write_bio,
    "html": _write_page,
    "docbin": _write_docbin,
}
