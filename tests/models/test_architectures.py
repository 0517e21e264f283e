import pytest
import spacy
from fitting import predictions, train

from scripts.research import paper


@pytest.mark.parametrize("model", paper.MODELS)
def test_paper_model_learns_reloads_and_ignores_padding(model, sample_docs, tmp_path):
    nlp, losses = train(paper.model_config(model), sample_docs, 25)
    assert losses[-1] < losses[0] / 2
    spans, scores = predictions(nlp, sample_docs)
    nlp.to_disk(tmp_path)
    assert predictions(spacy.load(tmp_path), sample_docs) == (spans, scores)
    # Text that repeats its words takes another way through the convolutions.
    assert predictions(nlp, sample_docs * 3) == (spans * 3, pytest.approx(scores * 3, abs=1e-4))
    assert predictions(nlp, sample_docs, batch_size=1) == (spans, pytest.approx(scores, abs=1e-4))
