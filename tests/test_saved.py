"""What earlier releases saved. Each folder in saved/ has a small pipeline that the release
trained on the sample corpus, and the Docs that it marked. Never make one again: add another."""

from pathlib import Path

import pytest
import spacy
from helpers import KEY
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import load_config, load_model_from_config

RELEASES = sorted((Path(__file__).parent / "saved").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def marked_docs(release, nlp):
    return list(DocBin().from_disk(release / "marked.spacy").get_docs(nlp.vocab))


def described(doc):
    return [(s.start_char, s.end_char, s.label_, s._.canonical) for s in doc.spans[KEY]]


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
def test_config_still_trains(release):
    nlp = load_model_from_config(load_config(release / "pipeline" / "config.cfg"))
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in marked_docs(release, nlp)]
    nlp.initialize(lambda: examples)
    assert nlp.update(examples)["compound_nouns"] > 0
