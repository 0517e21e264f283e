import shutil

import pytest
import spacy
from helpers import ROOT, SENTENCE, SPANS, texts_of

from scripts.build import stamp, train_resumably
from scripts.build.configs import read_config
from scripts.build.overlap import HeldOut
from scripts.build.plain_text import undo_tokenisation
from scripts.build.precision import Precision
from scripts.common import read_json, write_docs
from scripts.research import claims, paper, peers, train_peer


@pytest.fixture
def corpus(tmp_path, sample_docs, sample_lexicon):
    for split in ("train", "dev"):
        write_docs(tmp_path / split / "a.spacy", sample_docs)
    (tmp_path / "lexicon").write_bytes(sample_lexicon.to_bytes())
    return tmp_path


def test_folds_never_share_a_sentence():
    docs = list(range(1000))
    splits = [paper.split(docs, fold) for fold in range(10)]
    assert all(sorted(sum(parts, [])) == docs for parts in splits)
    assert sorted(doc for *_, test in splits for doc in test) == docs


def test_paper_run_goes_on_where_it_stopped(corpus, monkeypatch):
    monkeypatch.setattr(paper, "MODELS", {"CRF": "crf"})
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    arguments = corpus / "train/a.spacy", corpus / "lexicon", corpus / "work", corpus / "paper.json"
    paper.main(*arguments, processes=1, max_epochs=2)
    first = read_json(corpus / "paper.json")["dictionary"]["CRF"]["folds"]
    lost, *kept = sorted((corpus / "work").glob("*.json"))
    lost.unlink()
    written = [path.stat().st_mtime_ns for path in kept]
    paper.main(*arguments, processes=1, max_epochs=2)
    assert [path.stat().st_mtime_ns for path in kept] == written
    again = read_json(corpus / "paper.json")["dictionary"]["CRF"]["folds"]
    assert len(again) == 10 and [f["spans"] for f in again] == [f["spans"] for f in first]


def test_best_and_worst_fold_are_dropped():
    folds = [
        {"spans": dict.fromkeys("prf", f), "words": dict.fromkeys("prf", f)}
        | {"training_seconds": 1, "words_per_second": 1}
        for f in [1.0, 0.4, *[0.5] * 8]
    ]
    assert paper.summarise(folds)["spans"]["f"] == 0.5


def test_paired_interval():
    difference = claims.paired([2, 4] * 5, [1, 1] * 5)
    assert difference == pytest.approx((2, 0.904, 3.096), abs=1e-3)
    assert claims.verdict(difference) == "higher"
    assert claims.verdict(claims.paired([0, 2] * 5, [1, 1] * 5)) == "no difference shown"


def test_training_goes_on_from_its_checkpoint(corpus, monkeypatch, capsys):
    overrides = {f"paths.{name}": str(corpus / name) for name in ("train", "dev", "lexicon")}
    overrides |= {"training.max_steps": 80, "training.eval_frequency": 200}
    config = read_config(ROOT / "configs" / "quick.cfg", overrides)
    save = train_resumably.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train_resumably, "save", save_and_stop)
        train_resumably.train(config, corpus / "out")
    train_resumably.train(config, corpus / "out")
    assert "Going on from step 40" in capsys.readouterr().out
    assert texts_of(spacy.load(corpus / "out" / "model-last")(SENTENCE)) == SPANS


@pytest.mark.parametrize("changed", ["words/features.py", "models/pytorch/blocks.py"])
def test_finished_runs_are_not_taken_up_after_a_change(corpus, monkeypatch, capsys, changed):
    source = shutil.copytree(stamp.SOURCE, corpus / "source")
    monkeypatch.setattr(stamp, "SOURCE", source)
    overrides = {f"paths.{name}": str(corpus / name) for name in ("train", "dev", "lexicon")}
    config = read_config(ROOT / "configs/quick.cfg", overrides | {"training.max_steps": 1})
    job = paper.Job(corpus / "train/a.spacy", corpus / "lexicon", "rule", "CRF", 0, 1)

    def trains():
        train_resumably.train(config, corpus / "out")
        return "already trained" not in capsys.readouterr().out

    fold = paper.result_path(corpus, job)
    assert [trains(), trains()] == [True, False]
    (source / changed).write_text("changed")
    assert trains() and paper.result_path(corpus, job) != fold
    assert len({train_resumably.fingerprint(config, precision) for precision in Precision}) == 2


def test_crfsuite_and_dictionary_peers(corpus):
    train_peer.main("crfsuite", corpus, corpus / "peer")
    [spans] = peers.load("crfsuite", corpus / "peer" / "model-best", corpus)([SENTENCE])
    assert [SENTENCE[start:end] for start, end, _ in spans] == SPANS
    [spans] = peers.load("dictionary", corpus / "lexicon", corpus)([SENTENCE])
    assert [SENTENCE[start:end] for start, end, _ in spans] == ["rumah sakit"]


def test_held_out_sentences_are_recognised():
    held_out = HeldOut(
        ["Satu dua tiga empat lima enam tujuh delapan, sembilan rumahnya.", "Ya, itu."]
    )
    assert held_out.repeats("dan satu dua tiga empat lima enam tujuh delapan sembilan rumah nya")
    assert held_out.repeats("ya itu")
    assert not held_out.repeats("dan dua tiga empat lima enam tujuh delapan sembilan rumah lagi")


def test_tokenisation_marks_are_undone():
    line = "anak @-@ anak nya ( di  <word>kota</word> ) , &quot; rak - rak &quot; ."
    assert undo_tokenisation(line) == 'anak-anaknya (di kota), "rak-rak".'
