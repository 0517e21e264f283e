"""What earlier releases saved. Each folder in saved/ has a small pipeline that the release
trained on the sample corpus, the Docs that it marked, and the canonical forms that it gave
them. Never make one again: add another."""

import json
from pathlib import Path

import pytest
import spacy
from helpers import KEY
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import load_config, load_model_from_config

from id_compound_nouns.training.corrections import read_corrections

RELEASES = sorted((Path(__file__).parent / "saved").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def marked_docs(release, nlp):
    return list(DocBin().from_disk(release / "marked.spacy").get_docs(nlp.vocab))


def described(doc):
    return [(s.start_char, s.end_char, s.label_) for s in doc.spans[KEY]]


@each_release
def test_pipeline_marks_what_it_marked_then(release):
    nlp = spacy.load(release / "pipeline")
    saved = marked_docs(release, nlp)
    assert any(map(described, saved))
    for then in saved:
        now = nlp(then.text)
        assert described(now) == described(then)
        scores = then.spans[KEY].attrs["scores"].tolist()
        assert now.spans[KEY].attrs["scores"].tolist() == pytest.approx(scores, abs=1e-4)


@each_release
def test_canonical_forms_are_what_they_were(release, nlp):
    now = [[span._.canonical for span in doc.spans[KEY]] for doc in marked_docs(release, nlp)]
    assert now == json.loads((release / "canonical.json").read_text())


def test_corrections_still_convert(nlp):
    [doc] = read_corrections(nlp, [RELEASES[1] / "corrections.jsonl"], "utf-8")
    spans = json.loads((RELEASES[1] / "corrections.jsonl").read_text())["spans"]
    assert described(doc) == [(span["start"], span["end"], span["label"]) for span in spans]


@each_release
def test_a_rate_that_stays_at_zero_is_reported(release):
    nlp = spacy.load(release / "pipeline")
    examples = [Example(doc, doc) for doc in marked_docs(release, nlp)]
    nlp.update(examples)
    with pytest.warns(UserWarning, match="learning rate stays at 0"):
        nlp.update(examples)


@each_release
def test_config_still_trains(release):
    nlp = load_model_from_config(load_config(release / "pipeline" / "config.cfg"))
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in marked_docs(release, nlp)]
    nlp.initialize(lambda: examples)
    assert nlp.update(examples)["compound_nouns"] > 0
