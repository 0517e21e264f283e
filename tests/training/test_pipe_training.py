import re

import numpy as np
import pytest
import spacy
from fitting import predictions, train
from helpers import KEY, RELEASED, ROOT, doc_from_words, example, texts_of
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin, Span
from spacy.training import Example
from spacy.util import load_config, load_model_from_config

from id_compound_nouns.pipeline.gold import TEACHER_SCORES, UPOS
from id_compound_nouns.pipeline.scorer import SpanScores

QUICK = ROOT / "configs" / "quick.cfg"


def fresh():
    return load_model_from_config(load_config(QUICK), auto_fill=True)


def train_on(docs, tmp_path, **overrides):
    path = tmp_path / "mine.spacy"
    DocBin(docs=docs).to_disk(path)
    settings = {"paths.train": str(path), "paths.dev": str(path), "training.max_steps": 60}
    settings |= {"training.eval_frequency": 30, **overrides}
    spacy_train(QUICK, tmp_path / "out", overrides=settings)
    return spacy.load(tmp_path / "out" / "model-best")


def test_overfit_save_reload(sample_docs, tmp_path):
    nlp, _ = train(load_config(QUICK), sample_docs, 40)
    expected = predictions(nlp, sample_docs)
    assert expected[0] == list(map(texts_of, sample_docs))
    doc = nlp(sample_docs[2].text)
    assert [span.label_ for span in doc.spans[KEY]] == ["NOUN_VERB", "NOUN_NOUN"]
    nlp.to_disk(tmp_path)
    assert predictions(spacy.load(tmp_path), sample_docs) == expected
    assert predictions(fresh().from_bytes(nlp.to_bytes()), sample_docs) == expected


def test_own_labels_and_key_without_parts_of_speech(nlp, tmp_path):
    marked = {"Ia makan [nasi uduk] di sana.": "FOOD", "Kami naik [kapal feri] lagi.": "VEHICLE"}
    docs = [example(nlp, text, label, "mine").reference for text, label in marked.items()]
    trained = train_on(docs, tmp_path, **{"components.compound_nouns.spans_key": "mine"})
    assert trained.meta["performance"]["compounds_f"] == 1
    doc = trained(docs[1].text)
    assert [(span.text, span.label_) for span in doc.spans["mine"]] == [("kapal feri", "VEHICLE")]


def test_no_spans_under_the_key_names_the_file(nlp, tmp_path):
    docs = [example(nlp, "[rumah sakit]", key="sc").reference]
    with pytest.raises(ValueError, match=r"mine\.spacy: no Doc has spans .*compound_noun"):
        train_on(docs, tmp_path)


def test_overlap_names_the_file_and_leaves_earlier_output(nlp, tmp_path):
    doc = example(nlp, "[transisi media sosial]").reference
    doc.spans[KEY].append(Span(doc, 1, 3, "NOUN_ADJ"))
    earlier = tmp_path / "out" / "model-best"
    earlier.mkdir(parents=True)
    with pytest.raises(ValueError, match=r"mine\.spacy: .*'media sosial'.* overlap"):
        train_on([doc], tmp_path)
    assert earlier.exists()


def test_gold_span_that_ends_before_a_clitic_is_learnt():
    nlp = fresh()
    gold = doc_from_words(nlp.vocab, "Ia menuju rumah sakit|nya lagi")
    gold.spans[KEY] = [Span(gold, 2, 4, "NOUN_ADJ")]
    nlp, _ = train(load_config(QUICK), [gold], 20)
    assert texts_of(nlp(gold.text)) == ["rumah sakitnya"]


def test_what_cannot_be_learnt_is_reported():
    nlp = spacy.load(RELEASED)
    with pytest.warns(UserWarning, match="cannot be learnt.*'rumah'"):
        nlp.update([example(nlp, "[rumah] dan [rak buku]")])
    bare = nlp.make_doc("rak buku")
    with pytest.warns(UserWarning, match="not annotated"):
        assert nlp.update([Example(bare, bare)]) == {"compound_nouns": 0}


def test_a_failed_initialize_leaves_a_trained_pipe_as_it_was():
    nlp = spacy.load(RELEASED)
    before = nlp.get_pipe("compound_nouns").to_bytes(exclude=["vocab"])
    overlapping = example(nlp, "[transisi media sosial]", "NEW")
    overlapping.reference.spans[KEY].append(Span(overlapping.reference, 1, 3, "NEW"))
    for bad in (overlapping, example(nlp, "tidak ada")):
        with pytest.raises(ValueError, match="Training data"):
            nlp.initialize(lambda bad=bad: [bad])
    assert nlp.get_pipe("compound_nouns").to_bytes(exclude=["vocab"]) == before
    assert texts_of(nlp("Ia di rumah sakit.")) == ["rumah sakit"]


def test_a_new_label_changes_no_span_until_it_is_trained(nlp, sample_docs):
    grown = spacy.load(RELEASED)
    grown.get_pipe("compound_nouns").add_label("NEW")
    assert predictions(grown, sample_docs)[0] == predictions(nlp, sample_docs)[0]


def test_dropout_reaches_the_network():
    nlp = spacy.load(RELEASED)
    examples = [example(nlp, "Ia membeli [rak buku] di sana.")] * 20
    pipe = nlp.get_pipe("compound_nouns")
    calm, noisy = (pipe.update(examples, drop=drop)["compound_nouns"] for drop in (0.0, 0.9))
    assert noisy > 2 * calm


def test_untrained_pipe_says_so():
    with pytest.raises(ValueError, match=re.escape("initialize()")):
        fresh()("rumah sakit")


def test_scores_count_every_prediction_by_its_characters():
    scores = SpanScores()
    predicted = [(0, 5, "A"), (6, 11, "A"), (12, 16, "A")]
    scores.add("aa bb cc dd ee ff gg", predicted, [(0, 5, "A"), (6, 11, "B")])
    result = scores.to_dict()
    assert result["spans"] == pytest.approx({"p": 2 / 3, "r": 1, "f": 0.8})
    assert result["words"]["p"] == pytest.approx(4 / 6)
    assert result["labelled"]["r"] == pytest.approx(0.5)
    assert result["by_label"]["B"]["r"] == 0
    assert result["by_length"]["2"] == result["spans"]


def test_a_teachers_scores_are_learnt_beside_the_spans():
    gold = doc_from_words(fresh().vocab, "Ia menuju rumah sakit|nya lagi")
    gold.spans[KEY] = [Span(gold, 2, 4, "NOUN_ADJ")]
    pos = ["PRON", "VERB", "NOUN", "ADJ", "X", "ADV"]
    teacher = np.zeros((len(gold), 3 + len(UPOS) + 3), dtype=np.float16)
    teacher[range(len(gold)), [3 + UPOS.index(name) for name in pos]] = 5
    gold.user_data[TEACHER_SCORES] = teacher
    pipe = train(load_config(QUICK), [gold], 30)[0].get_pipe("compound_nouns")
    scores = pipe.model.predict(pipe.predict([gold])[0])
    assert [UPOS[row.argmax()] for row in scores[:, 3:-3]] == ["PRON", "VERB", "NOUN", "ADJ", "ADV"]
    # The teacher has no view on the tags, which keeps the student's scores close together.
    assert np.ptp(scores[:, :3], axis=1).max() < 3
