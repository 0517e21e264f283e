"""Read corrected JSONL or BIO columns back as training Docs."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..pipeline.component import SPANS_KEY
from .textfile import InputError, read_jsonl, read_lines


def docs_from_jsonl(nlp: Language, path: Path, encoding: str) -> Iterator[Doc]:
    for place, record in read_jsonl(path, encoding, "text"):
        if record.get("answer", "accept") != "accept":  # Prodigy's reject and ignore
            continue
        # Prodigy leaves "spans" out of an accepted text that has none.
        entries = record.get("spans", [] if "answer" in record else None)
        if not isinstance(entries, list):
            raise InputError(f"{place}: expected a list under 'spans', empty for no compounds")
        doc = nlp.tokenizer(record["text"])
        spans = sorted((_span(doc, entry, place) for entry in entries), key=lambda s: s.start)
        for before, after in zip(spans, spans[1:], strict=False):
            if after.start < before.end:
                raise InputError(f"{place}: the spans {before.text!r} and {after.text!r} overlap")
        doc.spans[SPANS_KEY] = spans
        yield doc


def _span(doc: Doc, entry: Any, place: str) -> Span:
    match entry:
        case {"start": int(start), "end": int(end), "label": str(label)} if 0 <= start < end:
            span = doc.char_span(start, end, label)
            if span is None:
                raise InputError(
                    f"{place}: the span {start}-{end}, {doc.text[start:end]!r}, "
                    "does not start and end with a word"
                )
            return span
    raise InputError(f"{place}: a span needs a start, a later end and a label, unlike {entry}")


def docs_from_bio(nlp: Language, path: Path, encoding: str) -> Iterator[Doc]:
    for is_blank, lines in groupby(read_lines(path, encoding), lambda line: not line[1].strip()):
        if is_blank:
            continue
        words: list[str] = []
        spans: list[tuple[int, int, str]] = []
        for index, (place, line) in enumerate(lines):
            match line.split():
                case [word, tag] if tag == "O" or (tag[:2] in ("B-", "I-") and tag[2:]):
                    words.append(word)
                case _:
                    raise InputError(f"{place}: expected a word, then O, B-LABEL or I-LABEL")
            if tag[0] == "B":
                spans.append((index, index + 1, tag[2:]))
            elif tag[0] == "I":
                if not spans or spans[-1][1:] != (index, tag[2:]):
                    raise InputError(f"{place}: {tag} does not follow B-{tag[2:]} or {tag}")
                spans[-1] = (spans[-1][0], index + 1, tag[2:])
        doc = Doc(nlp.vocab, words=words)
        doc.spans[SPANS_KEY] = [Span(doc, *span) for span in spans]
        yield doc
