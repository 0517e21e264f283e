"""Each documented way to train further must learn, and not only run."""

import json
import re
from pathlib import Path

import pytest
import spacy
from helpers import KEY, SENTENCE, SPANS, example, texts_of, unbracket
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin

from id_compound_nouns.cli.main import main

TERMS = ["Juru Ukur", "Balai Lelang", "Kuasa Penjual"]
FRAMES = [
    "Permohonan itu diajukan kepada [{}] secara tertulis.",
    "Dalam hal ini [{}] wajib melapor.",
    "Biaya ditanggung oleh [{}] yang bersangkutan.",
    "Ia menunjuk [{}] untuk hadir.",
]
MARKED = [frame.format(term) for frame in FRAMES for term in TERMS]
UNSEEN = "Surat itu dikirim kepada Balai Lelang kemarin."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_corrections(name, marked, label="NOUN_NOUN"):
    with Path(name).open("w") as file:
        for text, offsets in map(unbracket, marked):
            spans = [{"start": start, "end": end, "label": label} for start, end in offsets]
            print(json.dumps({"text": text, "spans": spans}), file=file)


def test_command_learns_a_new_label_from_one_long_record_and_keeps_the_rest(nlp, capsys):
    write_corrections("law.jsonl", [" ".join(MARKED)], "TERM")
    assert main(["train", "law.jsonl", "--output", "mine", "--steps", "150"]) == 0
    printed = capsys.readouterr()
    assert re.search(r"on 2 sentences.*\n.*\nbefore .* 0\.0\nafter .* 100\.0\n", printed.out)
    assert "150/150" in printed.err
    mine = spacy.load("mine")
    doc = mine(UNSEEN)
    assert texts_of(nlp(UNSEEN)) == []
    assert [(span.text, span.label_) for span in doc.spans[KEY]] == [("Balai Lelang", "TERM")]
    assert texts_of(mine(SENTENCE)) == SPANS
    assert texts_of(mine("Ia terbang ke Amerika Serikat bersama Budi Santoso.")) == []
    assert "pud_compounds_f" not in mine.meta["performance"]

    assert main(["convert", "law.jsonl", "-o", "law.spacy"]) == 0
    Path("dev.bio").write_text("ke O\nBalai B-TERM\nLelang I-TERM\nitu O\n")
    again = ["law.spacy", "--dev", "dev.bio", "--model", "mine", "-o", "mine", "--steps", "1"]
    assert main(["train", *again]) == 0
    assert re.search(r"on 1 sentences.*\n.*\nbefore .* 100\.0\n", capsys.readouterr().out)
    assert texts_of(spacy.load("mine")(UNSEEN)) == ["Balai Lelang"]


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        (["Tidak ada apa-apa."] * 9, "a.jsonl: no span is marked"),
        (MARKED[:2] * 9, "too few to hold any out: 2 different"),
    ],
)
def test_too_little_to_learn_from(marked, message, capsys):
    write_corrections("a.jsonl", marked)
    assert main(["train", "a.jsonl", "-o", "mine"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and not Path("mine").exists()


def test_overlap_in_a_docbin(nlp, capsys):
    doc = example(nlp, "[transisi media sosial]").reference
    doc.spans[KEY].append(doc.char_span(9, 21, "NOUN_ADJ"))
    DocBin(docs=[doc]).to_disk("a.spacy")
    assert main(["train", "a.spacy", "-o", "mine"]) == 1
    assert re.fullmatch(r".*a.spacy, Doc 1: .* overlap\n", capsys.readouterr().err)


@pytest.mark.parametrize("files", [["notes.txt"], ["notes.txt", "config.cfg", "meta.json"]])
def test_a_folder_with_other_files_is_never_replaced(files, capsys):
    write_corrections("a.jsonl", MARKED)
    Path("mine").mkdir()
    for name in files:
        Path("mine", name).write_text("kept")
    assert main(["train", "a.jsonl", "-o", "mine"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert Path("mine/notes.txt").read_text() == "kept"


def test_convert_widens_to_whole_words_and_uses_the_models_key():
    settings = {"components": {"compound_nouns": {"spans_key": "own"}}}
    spacy.load("id_compound_nouns", config=settings).to_disk("model")
    write_corrections("a.jsonl", ["[Kartu ATM]-nya dan rak-[rak buku]ku, [ meja makan ]"])
    assert main(["convert", "a.jsonl", "--model", "model", "-o", "a.spacy"]) == 0
    [doc] = DocBin().from_disk("a.spacy").get_docs(spacy.vocab.Vocab())
    assert texts_of(doc, "own") == ["Kartu ATM-nya", "rak-rak bukuku", "meja makan"]


@pytest.mark.parametrize("sourced", [True, False])
def test_spacy_train_with_the_dumped_config_and_spacy_evaluate(sourced, capsys):
    write_corrections("a.jsonl", MARKED, "TERM")
    assert main(["convert", "a.jsonl", "-o", "a.spacy"]) == 0
    config = spacy.load("id_compound_nouns").config
    if sourced:
        config["components"]["compound_nouns"] = {"source": "id_compound_nouns"}
    config.to_disk("my.cfg")
    overrides = {"paths.train": "a.spacy", "paths.dev": "a.spacy"}
    overrides["training.optimizer.learn_rate.total_steps"] = 45
    spacy_train("my.cfg", "out", overrides=overrides)
    assert "Balai Lelang" in texts_of(spacy.load("out/model-best")(UNSEEN))
    evaluate("out/model-best", Path("a.spacy"), silent=False)
    assert re.search(r"SPAN F +100\.00", capsys.readouterr().out)


def test_nlp_update_learns_also_a_label_that_comes_late():
    nlp = spacy.load("id_compound_nouns")
    optimizer = nlp.resume_training()
    nlp.update([example(nlp, "[rumah sakit]")], sgd=optimizer)
    for _ in range(30):
        nlp.update([example(nlp, text, "TERM") for text in MARKED], sgd=optimizer)
    doc = nlp(UNSEEN)
    assert ("Balai Lelang", "TERM") in [(span.text, span.label_) for span in doc.spans[KEY]]
