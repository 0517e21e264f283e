"""Tagged documents in each of their formats."""

import json
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import pairwise
from typing import TextIO

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..pipeline.compound import Compound
from ..running.finding import lexicon_of, spans_key_of
from ..running.tagging import Tagged, joined
from ..words.patterns import TOKEN
from ..words.sentences import SentenceReader
from ..words.spelling import on_one_line
from .escaping import without_controls
from .report import LABELS, page


def _marked_up(
    tagged: Tagged, plain: Callable[[str], str], marked: Callable[[Compound], str]
) -> Iterator[str]:
    text, position = tagged.part.written, 0
    for compound in tagged.compounds:
        yield plain(text[position : compound.start])
        yield marked(compound)
        position = compound.end
    yield plain(text[position:].rstrip("\r\n") if tagged.part.is_last else text[position:])


def _write_text(nlp: Language, parts: Iterable[Tagged], stream: TextIO) -> None:
    """Brackets around each compound, and colour in a terminal."""
    template = "\x1b[1;36m[{}]\x1b[0m" if stream.isatty() else "[{}]"
    for tagged in parts:
        stream.writelines(
            _marked_up(
                tagged, without_controls, lambda c: template.format(without_controls(c.text))
            )
        )
        stream.write("\n" * tagged.part.is_last)


def _write_jsonl(nlp: Language, parts: Iterable[Tagged], stream: TextIO) -> None:
    """Prodigy's layout. Its spans must start and end with tokens, and name those too."""
    for part, compounds in joined(parts):
        text = part.written
        edges = [0, *(edge for compound in compounds for edge in compound[:2]), len(text)]
        # Tokens are kept as JSON, since a dict for each would take gigabytes on a long file.
        stretches, counts = [], [0]
        for stretch in pairwise(edges):
            tokens = [
                {"text": m[0], "start": m.start(), "end": m.end(), "id": number}
                | {"ws": text[m.end() : m.end() + 1].isspace()}
                for number, m in enumerate(TOKEN.finditer(text, *stretch), counts[-1])
            ]
            stretches.append(json.dumps(tokens)[1:-1])
            counts.append(counts[-1] + len(tokens))
        spans = [
            compound._asdict() | {"token_start": first, "token_end": stop - 1}
            for compound, first, stop in zip(compounds, counts[1::2], counts[2::2], strict=False)
        ]
        record = json.dumps({"text": text, "spans": spans, "meta": {"source": part.source}})
        stream.writelines(
            [record[:-1], ', "tokens": [', ", ".join(filter(None, stretches)), "]}\n"]
        )


def _write_bio(nlp: Language, parts: Iterable[Tagged], stream: TextIO) -> None:
    reader = SentenceReader(lexicon_of(nlp))
    for part, compounds in parts:
        read = reader.read_texts([part.text])
        tags = ["O"] * len(read.words)
        starts = read.offsets[:, 0].copy()
        for compound in compounds:
            first, stop = starts.searchsorted(compound[:2])
            tags[first:stop] = [
                f"{'I' if i else 'B'}-{compound.label}" for i in range(stop - first)
            ]
        last_words = set((read.lengths.cumsum() - 1).tolist())
        for index, (word, tag) in enumerate(zip(read.words, tags, strict=True)):
            end = "\n\n" if index in last_words else "\n"
            stream.write(f"{without_controls(on_one_line(word, read.lexicon))}\t{tag}{end}")


def _as_html(compound: Compound) -> str:
    facts = {"fixedness": compound.fixedness, "confidence": compound.confidence}
    described = [
        compound.brackets or compound.canonical,
        LABELS.get(compound.label, compound.label),
    ]
    described += [f"{name} {value:.2f}" for name, value in facts.items() if value is not None]
    attributes = f'class="{escape(compound.label)}" title="{escape(", ".join(described))}"'
    return f'<mark {attributes} tabindex="0">{escape(compound.text)}</mark>'


def _write_page(nlp: Language, parts: Iterable[Tagged], stream: TextIO) -> None:
    stream.write(page("tagged.html"))
    for document in joined(parts):
        stream.write(f"<section>\n<h2>{escape(document.part.source)}</h2>\n<p>")
        stream.writelines(_marked_up(document, escape, _as_html))
        stream.write("</p>\n</section>\n")


def _as_doc(nlp: Language, document: Tagged) -> Doc:
    doc = nlp.tokenizer(document.part.written)
    doc.user_data["source"] = document.part.source
    spans = (
        doc.char_span(m.start, m.end, m.label, alignment_mode="expand") for m in document.compounds
    )
    doc.spans[spans_key_of(nlp)] = [span for span in spans if span is not None]
    confidences = [mark.confidence for mark in document.compounds]
    doc.spans[spans_key_of(nlp)].attrs["scores"] = np.array(confidences, dtype=np.float32)
    return doc


def _write_docbin(nlp: Language, documents: Iterable[Tagged], stream: TextIO) -> None:
    docs = (_as_doc(nlp, document) for document in joined(documents))
    stream.buffer.write(DocBin(docs=docs, store_user_data=True).to_bytes())


TAGGED_FORMATS: dict[str, Callable[[Language, Iterable[Tagged], TextIO], None]] = {
    "text": _write_text,
    "jsonl": _write_jsonl,
    "bio": _write_bio,
    "html": _write_page,
    "docbin": _write_docbin,
}
