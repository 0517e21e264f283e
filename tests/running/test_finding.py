import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from id_compound_nouns import released
from id_compound_nouns.cli.main import main
from id_compound_nouns.running.finding import find_in_texts
from id_compound_nouns.terms import find_terms, read_documents
from id_compound_nouns.words.lexicon import Lexicon

PIECES = ["rumah sakit", "Juru bicara", "kartu-kartu kreditnya", "di", "itu", ".", "\n\n", "😀", ""]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join), max_size=4)


def test_a_lone_pipe_gives_what_its_docs_would(nlp):
    with_docs = spacy.load("id_compound_nouns")
    with_docs.add_pipe("doc_cleaner")

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(texts)
    def check(batch):
        direct, from_docs = (list(find_in_texts(p, batch)) for p in (nlp, with_docs))
        assert [words for words, _ in direct] == [words for words, _ in from_docs]
        for (_, ours), (_, theirs) in zip(direct, from_docs, strict=True):
            assert [span[:3] for span in ours] == [span[:3] for span in theirs]
            assert all(abs(a[3] - b[3]) < 1e-6 for a, b in zip(ours, theirs, strict=True))

    check()


def with_ruler(*phrases):
    nlp = spacy.load("id_compound_nouns")
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "compound_noun", "overwrite": False})
    ruler.add_patterns([{"label": "OWN", "pattern": phrase} for phrase in phrases])
    return nlp


def test_added_spans_are_sorted_and_parted_and_ours_keep_their_confidence(nlp):
    text = "Dia pergi dari Bank Indonesia ke rumah sakit."
    [(_, [ours])] = find_in_texts(nlp, [text])
    [(_, spans)] = find_in_texts(with_ruler("Bank Indonesia", "sakit", "rumah sakit"), [text])
    assert spans == [(15, 29, "OWN", None), pytest.approx(ours)]


def test_commands_with_a_ruler_that_adds_to_our_key(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with_ruler("Bank Indonesia").to_disk("model")
    (tmp_path / "a.txt").write_text("Dia pergi dari Bank Indonesia\n\nke rumah sakit.")
    assert main(["tag", "a.txt", "--model", "model"]) == 0
    assert capsys.readouterr().out == "Dia pergi dari [Bank Indonesia]\n\nke [rumah sakit].\n"
    terms = find_terms(spacy.load("model"), read_documents("a.txt"))
    sources = {term.term.lower(): term.examples[0].source for term in terms}
    assert sources == {"bank indonesia": "a.txt:1", "rumah sakit": "a.txt:3"}


def test_commands_use_the_lexicon_of_their_model(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    settings = {"components": {"compound_nouns": {"always": ["rumah sakit"]}}}
    spacy.load("id_compound_nouns", config=settings).to_disk("model")
    own = Lexicon({"informal": ["umah=rumah"]})
    released.lexicon_path(tmp_path / "model").write_bytes(own.to_bytes())
    (tmp_path / "a.txt").write_text("Ia di umah sakit.")
    assert main(["tag", "a.txt", "--model", "model", "--format", "jsonl"]) == 0
    assert json.loads(capsys.readouterr().out)["spans"][-1]["canonical"] == "rumah sakit"
    assert "rumah sakit" in [t.term for t in find_terms(spacy.load("model"), ["Ia di umah sakit."])]
