import re

import pytest
from helpers import KEY, SAMPLE, texts_of
from hypothesis import given
from hypothesis import strategies as st
from spacy.vocab import Vocab

from id_compound_nouns.training.treebank.docs import to_doc
from id_compound_nouns.training.treebank.icon import read_icon
from id_compound_nouns.training.treebank.sentence import TreebankError, text_of
from id_compound_nouns.training.treebank.ud import read_conllu

TRAIN = (SAMPLE / "train.conllu").read_text()


def row(index, form, pos="NOUN", head=0, relation="root", misc="_"):
    return f"{index}\t{form}\t_\t{pos}\t_\t_\t{head}\t{relation}\t_\t{misc}\n"


def test_text_is_restored(sample_docs):
    assert [doc.text for doc in sample_docs] == re.findall("# text = (.*)", TRAIN)


def test_spans_and_bio_tags_take_the_clitic(sample_docs):
    doc = sample_docs[3]
    assert texts_of(doc) == ["Kartu kreditnya"]
    assert [token.ent_iob_ for token in doc] == list("BIOOO")


def test_empty_nodes_and_a_multiword_token_spelt_unlike_its_parts(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(
        row("1-2", "KTP-nya", "_", "_", "_", "SpaceAfter=No")
        + row(1, "KTP")
        + row(2, "nya", "PRON", 1, "nmod")
        + row("2.1", "ada", "VERB", "_", "_")
        + row(3, "?", "PUNCT", 1, "punct")
    )
    [sentence] = read_conllu(path)
    assert text_of(sentence) == "KTP-nya?"
    assert [(word.pos, word.head) for word in sentence] == [("NOUN", None), ("PUNCT", 0)]


def test_windows_file_reads_the_same(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(TRAIN.rstrip(), encoding="utf-8-sig", newline="\r\n")
    assert list(read_conllu(path)) == list(read_conllu(SAMPLE / "train.conllu"))


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("2 kata NOUN\n", "10 tab-separated"),
        (row(3, "kata", head=1), "expected word 2"),
        (row("x", "kata", head=1), "not a valid ID"),
        (row(2, "kata", "NNO", 1), "part of speech"),
        (row(2, "kata", head="_"), "no head"),
        (row(2, "kata", head=9), "outside"),
        (row(2, "kata", head=2), "cycle"),
        (row("2-3", "kata", "_", "_"), "outside"),
        (row(2, "kafé", head=1), "UTF-8"),
    ],
)
def test_malformed_conllu_names_file_line_and_cause(tmp_path, second, cause):
    path = tmp_path / "bad.conllu"
    path.write_text(row(1, "satu") + second, encoding="cp1252")
    with pytest.raises(TreebankError, match=f"bad.conllu:2: .*{cause}"):
        list(read_conllu(path))


@pytest.mark.parametrize(
    ("reader", "name"), [(read_conllu, "train.conllu"), (read_icon, "train.trees")]
)
@given(st.integers(0, 1600), st.integers(0, 4), st.text("0129-._\t\n ()x", max_size=2))
def test_a_damaged_file_converts_or_is_refused_clearly(
    tmp_path_factory, sample_lexicon, reader, name, place, cut, put
):
    text = (SAMPLE / name).read_text()
    place %= len(text)
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(text[:place] + put + text[place + cut :])
    try:
        for sentence in reader(path):
            assert to_doc(sentence, Vocab(), sample_lexicon, KEY).text == text_of(sentence)
    except TreebankError as error:
        assert re.search(rf"{name}:\d+: ", str(error))


def test_icon_words_join_only_through_a_noun_phrase(sample_lexicon):
    docs = [to_doc(s, Vocab(), sample_lexicon, KEY) for s in read_icon(SAMPLE / "train.trees")]
    assert list(map(texts_of, docs)) == [
        ["Sopir bus", "air mineral"],
        ["Pohon-pohon kelapanya"],
        ["uang saku"],
        [],
    ]


@pytest.mark.parametrize(
    ("tree", "compounds"),
    [
        ("(NP (NNO pasar) (ADJ tradisional) (ART itu))", ["pasar tradisional"]),
        ("(NP (NP (NNO seni) (ADJ modern)) (PP (PPO di) (NNP Bali)))", ["seni modern"]),
        ("(NP (NNO ruang) (VBI tunggu) (NNO pasien))", ["ruang tunggu pasien"]),
        ("(NP (NNO bus) (ADJ umum) (ADJ lokal) (ART ini))", ["bus umum lokal"]),
        ("(NP (NNO anak) (VP (VBI main) (NNO bola)))", []),
    ],
)
def test_what_an_icon_noun_phrase_adds_after_a_modifier_is_not_its_dependent(
    tmp_path, sample_lexicon, tree, compounds
):
    path = tmp_path / "a.trees"
    path.write_text(tree)
    [sentence] = read_icon(path)
    assert texts_of(to_doc(sentence, Vocab(), sample_lexicon, KEY)) == compounds
