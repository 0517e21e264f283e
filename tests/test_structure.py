import dataclasses
import subprocess
import sys

import pytest
import spacy
from helpers import KEY, RELEASED, SENTENCE, texts_of
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from id_compound_nouns import analyse
from scripts.build.structure.brackets import Bracketed, heads_in
from scripts.build.structure.tables import triples_in

TEXT = "Transisi media sosial, harga beras dan kunci Inggris dibahas dalam bahasa Indonesia."


def set_scope(**settings):
    return spacy.load(
        RELEASED, config={"components": {"compound_nouns": {"scope": "set", **settings}}}
    )


@pytest.mark.parametrize(
    ("text", "brackets", "head"),
    [
        ("Transisi media sosialnya", "[transisi [media sosial]]", "transisi"),
        ("juru bicara polisi", "[[juru bicara] polisi]", "juru"),
        ("pembangunan rumah-rumah sakit umum", "[pembangunan [[rumah sakit] umum]]", "pembangunan"),
        ("Perdana Menteri", "[perdana menteri]", "menteri"),
        ("Rumah", "rumah", "rumah"),
    ],
)
def test_brackets_and_head(text, brackets, head):
    assert (str(analyse(text)), analyse(text).head) == (brackets, head)


def test_fixedness():
    assert analyse("kambing hitam").fixedness > 0.5 > analyse("harga beras").fixedness
    assert analyse("zxqv wkpl").fixedness < 0.1
    with pytest.raises(dataclasses.FrozenInstanceError):
        analyse("harga beras").fixedness = 1


@pytest.mark.parametrize("text", ["", " \n", "...", "kata lain " * 17, "a" * 3000])
def test_what_is_no_compound(text):
    with pytest.raises(ValueError, match="no word|at most 32 words"):
        analyse(text)


@given(
    st.lists(
        st.sampled_from(["rumah", "sakit", "harga", "umum", "zxqv", "KTP"]), min_size=1, max_size=12
    )
)
def test_any_words_give_a_binary_tree_of_themselves(words):
    def check(node):
        assert 0 <= node.fixedness <= 1 and node.head in node.text.split()
        assert len(node.parts) == 2 * (" " in node.text)
        assert not node.parts or " ".join(part.text for part in node.parts) == node.text
        for part in node.parts:
            check(part)

    check(analyse(" ".join(words)))


def test_training_choices_are_those_of_the_tree():
    heads = heads_in(analyse("pembangunan rumah sakit umum"))
    assert heads == (0, 1, 1)
    assert triples_in([Bracketed("a b c d", heads)]) == [
        (("a", "b", "c"), False), (("b", "c", "d"), True), (("a", "b", "d"), False),
    ]  # fmt: skip


def test_on_a_span_from_a_docbin(nlp):
    [doc] = DocBin().from_bytes(DocBin(docs=[nlp(SENTENCE)]).to_bytes()).get_docs(Vocab())
    assert str(doc.spans[KEY][1]._.analysis) == "[transisi [media sosial]]"


def test_other_programs_never_meet_the_extension():
    program = (
        "import spacy; spacy.blank('en'); assert not spacy.tokens.Span.has_extension('analysis')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_set_scope_marks_inner_units_with_their_fixedness():
    doc = set_scope()(TEXT)
    assert texts_of(doc) == ["media sosial", "kunci Inggris", "bahasa Indonesia"]
    fixedness = [span._.analysis.fixedness for span in doc.spans[KEY]]
    assert doc.spans[KEY].attrs["scores"].tolist() == pytest.approx(fixedness, abs=1e-4)
    assert "harga beras" in texts_of(set_scope(threshold=0.0)(TEXT))
    assert len(texts_of(set_scope(threshold=0.81)(TEXT))) < 3
    assert texts_of(set_scope()("")) == texts_of(set_scope()("Ia pergi.")) == []
