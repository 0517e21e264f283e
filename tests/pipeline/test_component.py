import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
import spacy
from helpers import KEY, RELEASED, SENTENCE, SPANS, doc_from_words, offsets_of, texts_of
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.vocab import Vocab

PIECES = [
    "rumah",
    "sakit",
    "Kartu",
    "kredit",
    "nya",
    "di",
    "2",
    "-",
    ".",
    " ",
    " ",
    " ",
    "\n",
    "\xad",
]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join)


def load(**settings):
    return spacy.load(RELEASED, config={"components": {"compound_nouns": settings}})


def test_spans_labels_and_scores(nlp):
    doc = nlp(SENTENCE)
    assert texts_of(doc) == SPANS
    assert doc.spans[KEY][1].label_ == "NOUN_NOUN"
    assert [0.5 < score <= 1 for score in doc.spans[KEY].attrs["scores"]] == [True] * 3


@pytest.mark.parametrize("text", ["", " \n\t", "rumah", "\u200b", "...", "rumah-rumah"])
def test_nothing_to_find_gives_an_empty_group(nlp, text):
    doc = nlp(text)
    assert texts_of(doc) == list(doc.spans[KEY].attrs["scores"]) == []


@given(st.lists(TEXTS, max_size=4))
def test_any_text_gives_ordered_spans_alone_as_in_a_batch(nlp, texts):
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        offsets = offsets_of(doc)
        assert doc.text == text
        assert offsets == offsets_of(nlp(text))
        assert all(before[1] <= after[0] for before, after in pairwise(offsets))
        for span in doc.spans[KEY]:
            assert len(span) > 1 and span.text == span.text.strip() and "\n\n" not in span.text
            assert isinstance(span._.canonical, str)


def test_settings_can_be_overridden_on_load(nlp):
    scores = nlp(SENTENCE).spans[KEY].attrs["scores"]
    doc = load(spans_key="sc", threshold=float(sum(sorted(scores)[:2]) / 2))(SENTENCE)
    assert list(doc.spans) == ["sc"]
    assert texts_of(doc, "sc") == [s for i, s in enumerate(SPANS) if i != scores.argmin()]


def test_user_lists_match_by_canonical_form():
    nlp = load(always=["negara lain", "Media Sosial"], never=["rumah sakit"])
    doc = nlp(
        "Negara-negara lain membahas transisi media sosialnya di Rumah2 sakit dan pasar ikan."
    )
    assert texts_of(doc) == ["Negara-negara lain", "media sosialnya", "pasar ikan"]
    assert doc.spans[KEY].attrs["scores"][0] == 1
    assert texts_of(nlp("Negaranya lain. Negara\n\nlain")) == []


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"always": ["rumah"]}, "two words"),
        ({"always": ["rak buku"], "never": ["Rak buku"]}, "in both"),
        ({"threshold": 50}, "from 0 to 1"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(ValueError, match=cause):
        load(**settings)


def test_canonical_form_and_scores_survive_a_docbin(nlp):
    data = DocBin(docs=[nlp("Rumah-rumah sakitnya sudah penuh.")]).to_bytes()
    [doc] = DocBin().from_bytes(data).get_docs(Vocab())
    assert [span._.canonical for span in doc.spans[KEY]] == ["rumah sakit"]
    assert len(doc.spans[KEY].attrs["scores"]) == 1


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_two_processes_after_the_parent_has_predicted(start_method):
    program = f"""
import multiprocessing, spacy, torch
multiprocessing.set_start_method({start_method!r})
torch.set_num_threads(2)
nlp = spacy.load({str(RELEASED)!r})
texts = [{SENTENCE!r} * 20, "", "Kartu-kartu kreditnya hilang.", " "] * 20
def run(**options):
    docs = nlp.pipe(texts, batch_size=20, **options)
    return [[(s.text, s.label_, s._.canonical) for s in doc.spans["{KEY}"]] for doc in docs]
alone = run()
assert alone[2] and run(n_process=2) == alone
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=180)


def test_pickles(nlp):
    assert texts_of(pickle.loads(pickle.dumps(nlp))(SENTENCE)) == SPANS


def test_same_spans_under_other_tokenizers(nlp):
    words = "Kartu|-|kartu kredit|nya hilang di rumah sakit|."
    pre_split = nlp(doc_from_words(nlp.vocab, words))
    stock = spacy.blank("id")
    stock.add_pipe("compound_nouns", source=nlp)
    assert texts_of(pre_split) == ["Kartu-kartu kreditnya", "rumah sakit"]
    assert offsets_of(stock(pre_split.text)) == offsets_of(nlp(pre_split.text))
    assert offsets_of(stock(pre_split.text)) == offsets_of(pre_split)
    # No span may cross a sentence end, even if a token does.
    assert texts_of(nlp(doc_from_words(nlp.vocab, "Ia di rumah sakit.Kamar tidur kosong"))) == []


def test_respects_sentence_boundaries_that_are_set(nlp):
    doc = nlp.make_doc("Ia dirawat di rumah sakit lalu pulang dengan kereta api.")
    doc[4].is_sent_start = True
    assert "rumah sakit" not in " ".join(texts_of(nlp(doc)))
    assert texts_of(doc)[-1].endswith("kereta api")


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_leaves_ner_and_parser_alone(nlp, sample_docs, place):
    spacy.util.fix_random_seed(0)
    host = spacy.blank("xx")
    host.add_pipe("parser", config={"min_action_freq": 1})
    host.add_pipe("ner")
    examples = [Example(host.make_doc(doc.text), doc) for doc in sample_docs[:3]]
    optimizer = host.initialize(lambda: examples)
    for _ in range(15):
        host.update(examples, sgd=optimizer)
    before = host(SENTENCE).to_json()
    host.add_pipe("compound_nouns", source=nlp, **place)
    doc = host(SENTENCE)
    assert before["ents"] and texts_of(doc) == SPANS
    assert {key: value for key, value in doc.to_json().items() if key != "spans"} == before


def test_long_texts(nlp):
    clause = "ia dirawat di rumah sakit dan "
    docs = list(nlp.pipe([SENTENCE, clause * 3000, "x" * 200_000, "a-" * 100_000, "!?," * 30_000]))
    assert texts_of(docs[0]) == SPANS
    assert texts_of(docs[1]) == ["rumah sakit"] * 3000
    assert list(map(texts_of, docs[2:])) == [[], [], []]
    with pytest.raises(ValueError, match="E088"):
        nlp("a" * (nlp.max_length + 1))


def test_other_pipelines_do_not_load_our_model_or_extras():
    program = """
import sys, spacy
opened = []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)
assert spacy.blank("en").has_factory("compound_nouns")
assert not [path for path in opened if path.endswith(("lexicon", "model"))]
assert not {"conllu", "pyspark", "id_compound_nouns.terms"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
