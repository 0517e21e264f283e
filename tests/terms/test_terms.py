import io

import pytest
from helpers import ruler_for

from id_compound_nouns.exports import write_terms
from id_compound_nouns.readers import parts
from id_compound_nouns.terms import find_terms
from id_compound_nouns.terms.measures import Evidence, typicality


@pytest.fixture(scope="module")
def ruler():
    return ruler_for(
        "kerja sama", "kerja samanya", "media sosial", "transisi media sosial", "harga beras"
    )


def by_name(terms):
    return {term.term: term for term in terms}


def test_case_clitics_and_joined_spellings_fold(nlp):
    texts = [
        "Kerja sama itu gagal, dan kerjasama ini juga.",
        "Kami memuji kerja samanya.",
        "KERJA-SAMA!",
    ]
    [term] = find_terms(nlp, texts)
    assert (term.term, term.count, term.documents) == ("kerja sama", 4, 3)
    assert set(term.variants) == {"Kerja sama", "kerjasama", "kerja samanya", "KERJA-SAMA"}


@pytest.mark.parametrize(
    "documents",
    [{7: "media sosial"}, [(7, "media sosial")], [{"source": 7, "text": "media sosial"}]],
)
def test_dicts_and_sources_that_are_numbers(ruler, documents):
    [term] = find_terms(ruler, documents)
    assert term.examples[0].source == "7"
    write_terms([term], stream := io.StringIO(), "tbx")
    assert '"source">7<' in stream.getvalue()


@pytest.mark.parametrize("documents", ["teks", [{"isi": "a", "id": "b"}], [None], [("a", None)]])
def test_what_is_no_document_is_refused(ruler, documents):
    with pytest.raises(TypeError):
        find_terms(ruler, documents)


def test_nested_terms_count_but_fragments_are_not_listed(ruler):
    texts = ["Ada transisi media sosial."] * 3 + ["Hujan. Ada media sosial di sini. Ya."]
    terms = by_name(find_terms(ruler, texts))
    assert {name: t.count for name, t in terms.items()} == {
        "media sosial": 4,
        "transisi media sosial": 3,
    }
    examples = terms["media sosial"].examples
    assert [e[:2] for e in examples] == [(texts[0], "1"), ("Ada media sosial di sini.", "4")]
    assert {e.sentence[e.start : e.end] for e in examples} == {"media sosial"}


def test_a_set_expression_ranks_above_a_more_frequent_free_one(ruler):
    texts = ["media sosial"] * 4 + ["harga beras"] * 5 + ["harga dan beras"] * 30
    assert list(by_name(find_terms(ruler, texts, rank="set")))[0] == "media sosial"


def test_known_reference_and_min_count(ruler):
    texts = ["harga beras"] * 3 + ["media sosial"] * 2 + ["kerja sama"]
    assert list(by_name(find_terms(ruler, texts, known=["Harga Beras", "kerjasama"]))) == [
        "media sosial"
    ]
    assert len(find_terms(ruler, texts, min_count=2)) == 2
    typical = find_terms(ruler, texts, reference=["harga beras"] * 9)
    assert [term.term for term in typical] == ["media sosial", "kerja sama", "harga beras"]
    assert typical[-1].score < 0 < typical[0].score


@pytest.mark.parametrize("processes", [1, 2])
def test_parts_and_processes_do_not_change_the_table(ruler, monkeypatch, processes):
    texts = ["Ada media sosial. Ada kerjasama. " * 30 + "Ada kerja sama.", "media sosial"] * 2
    whole = find_terms(ruler, texts)
    assert {term.term: term.documents for term in whole} == {"media sosial": 4, "kerja sama": 2}
    monkeypatch.setattr(parts, "PART_CHARACTERS", 100)
    assert find_terms(ruler, texts, processes=processes) == whole


def test_leaving_terms_out_does_not_change_the_scores_of_the_rest(ruler):
    texts = ["media sosial"] * 3 + ["transisi media sosial"]
    whole = [by_name(find_terms(ruler, texts))["media sosial"]]
    assert find_terms(ruler, texts, known=["transisi media sosial"]) == whole
    assert find_terms(ruler, texts, min_count=2) == whole


@pytest.mark.parametrize(
    "weaker",
    [
        {"total": 6},
        {"alone": 1},
        {"capitalised": 0},
        {"is_explained": False},
        {"expected": 5},
        {"word_share": 0.5},
    ],
)
def test_each_kind_of_evidence_moves_the_score(weaker):
    evidence = Evidence(
        total=9, alone=4, in_one_host=2, capitalised=1, is_explained=True, fixedness=0.1,
        expected=0.1, word_share=0.01,
    )  # fmt: skip
    assert 0 < typicality(evidence._replace(**weaker)) < typicality(evidence)


def test_colour_codes_from_a_terminal_change_nothing(nlp):
    coloured = "Dia ke \x1b[1;31mrumah\x1b[0m \x1b[32msakit\x1b[0m itu."
    doc = nlp(coloured)
    assert [span._.canonical for span in doc.spans["compound_noun"]] == ["rumah sakit"]
    [term] = find_terms(nlp, [coloured])
    assert (term.term, term.variants) == ("rumah sakit", ["rumah sakit"])


def test_a_solid_spelling_that_a_line_break_parted_is_counted(nlp):
    [term] = find_terms(nlp, ["Kerja sama itu gagal, dan kerja-\nsama ini juga."])
    assert (term.count, term.variants) == (2, ["Kerja sama", "kerjasama"])
