import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from id_compound_nouns.pipeline.offsets import find_in_texts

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


def test_spans_that_a_later_component_adds_have_no_confidence():
    nlp = spacy.load("id_compound_nouns")
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "compound_noun", "overwrite": False})
    ruler.add_patterns([{"label": "NOUN_NOUN", "pattern": "Bank Indonesia"}])
    [(_, spans)] = find_in_texts(nlp, ["Dia pergi dari Bank Indonesia ke rumah sakit."])
    assert (15, 29, "NOUN_NOUN", None) in spans
