"""Read corrected JSONL, BIO columns or DocBins as training Docs."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from ..readers.records import read_jsonl, text_in
from ..readers.textfile import InputError, read_lines
from ..running.finding import lexicon_of, spans_key_of
from ..words.spelling import cuts_a_word

Marked = tuple[str, Doc, list[Span]]  # after its place in the file


def read_corrections(nlp: Language, paths: Iterable[Path], encoding: str) -> Iterator[Doc]:
    """Yield Docs with their spans under the pipeline's own key."""
    readers = {".jsonl": _from_jsonl, ".ndjson": _from_jsonl, ".spacy": _from_docbin}
    for path in paths:
        doc = None
        for place, doc, spans in readers.get(path.suffix.lower(), _from_bio)(nlp, path, encoding):
            spans.sort(key=lambda span: span.start)
            for before, after in pairwise(spans):
                if after.start < before.end:
                    raise InputError(
                        f"{place}: the spans {before.text!r} and {after.text!r} overlap"
                    )
            doc.spans[spans_key_of(nlp)] = spans
            yield doc
        if doc is None:
            raise InputError(f"{path}: no accepted text in this file")


def _from_jsonl(nlp: Language, path: Path, encoding: str) -> Iterator[Marked]:
    for place, record in read_jsonl(path, encoding):
        text = text_in(record, "text", place)
        if record.get("answer", "accept") != "accept":  # Prodigy's reject and ignore
            continue
        # Prodigy leaves "spans" out of an accepted text that has none.
        entries = record.get("spans", [] if "answer" in record else None)
        if not isinstance(entries, list):
            raise InputError(f"{place}: expected a list under 'spans', empty for no compounds")
        doc = nlp.tokenizer(text)
        yield place, doc, [_span(nlp, doc, text, entry, place) for entry in entries]


def _span(nlp: Language, doc: Doc, text: str, entry: Any, place: str) -> Span:
    match entry:
        case {"start": int(start), "end": int(end), "label": str(label)} if label and start < end:
            marked = text[start:end]
            # Other tokenizers cut off clitics and halves of doubled words. Any other cut through
            # a word means that the offsets are wrong.
            is_whole = not any(cuts_a_word(text, edge, lexicon_of(nlp)) for edge in (start, end))
            if is_whole and start >= 0 and end <= len(text) and marked.strip():
                first, last = end - len(marked.lstrip()), start + len(marked.rstrip())
                if span := doc.char_span(first, last, label, alignment_mode="expand"):
                    return span
            raise InputError(
                f"{place}: the span {start}-{end}, {marked!r}, does not start and end with a word"
            )
    raise InputError(f"{place}: a span needs a start, a later end and a label, unlike {entry}")


def _from_bio(nlp: Language, path: Path, encoding: str) -> Iterator[Marked]:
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
        yield place, doc, [Span(doc, *span) for span in spans]


def _from_docbin(nlp: Language, path: Path, encoding: str) -> Iterator[Marked]:
    key, data = spans_key_of(nlp), path.read_bytes()
    try:
        docs = DocBin().from_bytes(data).get_docs(nlp.vocab)
    except ValueError:
        raise InputError(f"{path}: not a DocBin, or one that is cut off") from None
    for number, doc in enumerate(docs, 1):
        place = f"{path}, Doc {number}"
        if key not in doc.spans:
            raise InputError(f"{place}: no spans under {key!r}; its keys are {list(doc.spans)}")
        if not all(span.label_ for span in doc.spans[key]):
            raise InputError(f"{place}: a span has no label")
        yield place, doc, list(doc.spans[key])
