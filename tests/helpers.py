import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "corpus" / "sample"
RELEASED = ROOT / "packages" / "released"
COMMAND = str(Path(sys.executable).with_name("id-compound-nouns"))
KEY = "compound_noun"
SENTENCE = "Juru bicara itu membahas transisi media sosial di rumah sakit."
SPANS = ["Juru bicara", "transisi media sosial", "rumah sakit"]


def texts_of(doc, key=KEY):
    return [span.text for span in doc.spans[key]]


def offsets_of(doc, key=KEY):
    return [(span.start_char, span.end_char) for span in doc.spans[key]]


def unbracket(marked):
    """Turn "a [b c]" into the text "a b c" and the offsets of its spans."""
    spans = [
        (match.start() - 2 * index, match.end() - 2 * index - 2)
        for index, match in enumerate(re.finditer(r"\[[^]]*]", marked))
    ]
    return re.sub(r"[][]", "", marked), spans


def example(nlp, marked, label="NOUN_NOUN", key=KEY):
    text, spans = unbracket(marked)
    doc = nlp.make_doc(text)
    doc.spans[key] = [doc.char_span(start, end, label) for start, end in spans]
    return Example(nlp.make_doc(text), doc)


def doc_from_words(vocab, marked):
    """Tokens are parted by a space, or by "|" where the text has none."""
    tokens = re.findall(r"([^ |]+)([ |]?)", marked)
    return Doc(vocab, [word for word, _ in tokens], [gap == " " for _, gap in tokens])


def need(program):
    """Return a program's or file's path. Without it the test is skipped, but fails in CI."""
    path = program if Path(program).is_file() else shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def ruler_for(*phrases):
    """A pipeline with fixed spans, for tests that must not depend on trained weights."""
    nlp = spacy.blank("xx")
    settings = {"spans_key": KEY, "phrase_matcher_attr": "LOWER"}
    settings["spans_filter"] = {"@misc": "spacy.first_longest_spans_filter.v1"}
    patterns = [{"label": "NOUN_NOUN", "pattern": phrase} for phrase in phrases]
    nlp.add_pipe("span_ruler", config=settings).add_patterns(patterns)
    return nlp
