from collections import Counter
from random import Random

import numpy as np
import pytest
from helpers import KEY, texts_of
from spacy.tokens import Doc, Span

from id_compound_nouns.pipeline.gold import lesson_from, span_keys
from id_compound_nouns.words.features import SHAPE, Shape
from id_compound_nouns.words.lexicon import ADJ, NOUN, Case, Grade, Lexicon
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build import label_text, variation
from scripts.build.defined_terms import used_terms, without_definitions
from scripts.build.lexicon import read_grades
from scripts.build.statistics import Statistics

KEYS = span_keys(KEY, "common")


@pytest.fixture
def doc(nlp):
    words = ["Di", "rumah", "sakit", ",", "dokter", "menemui", "Menteri", "Agama", "."]
    doc = Doc(
        nlp.vocab,
        words,
        pos=["ADP", "NOUN", "NOUN", "PUNCT", "NOUN", "VERB", "PROPN", "PROPN", "PUNCT"],
    )
    doc.spans[KEY] = [Span(doc, 1, 3, "X")]
    doc.spans[KEYS[1]] = [Span(doc, 1, 3, "X"), Span(doc, 6, 8, "X")]
    return doc


def test_a_dropped_comma_or_a_code_keeps_the_spans_true(doc):
    varied = variation.without_fronting_commas(doc)
    assert varied.text.startswith("Di rumah sakit dokter")
    assert texts_of(varied, KEYS[1]) == ["rumah sakit", "Menteri Agama"]
    coded = variation.with_code(doc, Random(0))
    assert coded[2].is_upper and texts_of(coded) == []
    assert texts_of(coded, KEYS[1]) == [f"rumah {coded[2]}", "Menteri Agama"]


def test_the_common_scope_follows_the_capitals_as_they_are_varied(doc, sample_lexicon):
    lesson = lesson_from([doc] * 200, SentenceReader(sample_lexicon), KEYS, ["X"])
    np.random.seed(0)
    variation.vary_capitals(lesson)
    lesson.hide_case(np.arange(200) < 20)
    has_capital = lesson.sentences.features[:, SHAPE].reshape(200, -1)[:, [2, 7]] == Shape.TITLE
    in_span = lesson.tags[:, 0].reshape(200, -1)[:, [2, 7]] > 0
    assert (has_capital != in_span)[20:].all() and len(set(map(tuple, has_capital))) == 3
    assert (lesson.tags[:, 1].reshape(200, -1) == [0, 1, 2, 0, 0, 0, 1, 2, 0]).all()


def test_what_the_text_says_of_words_and_pairs():
    entries = [("rumah", NOUN), ("jarak", NOUN), ("besar", ADJ), ("jauh", ADJ)]
    lexicon = Lexicon.from_entries({}, entries)
    texts = ["Ada rumah yang besar di Bogor dan PBB", "Ada jarak jauh di sana"] * 3
    statistics = Statistics({"news": texts + ["Ada kata lain di sini"] * 80}, lexicon)
    grades = {("rumah", "besar"): Grade.NO_COMPOUND, ("jarak", "jauh"): Grade.FREE}
    assert dict(statistics.grades()) == grades
    cases = map(lexicon.changed(usage=statistics.usage()).case_of, ("rumah", "bogor", "pbb", "x"))
    assert list(cases) == [Case.LOWER, Case.NAME, Case.ACRONYM, Case.UNSEEN]


def test_no_field_drowns_the_rest(monkeypatch):
    monkeypatch.setattr(label_text, "MOST_WORDS", {"law": 6})
    chosen = label_text.balanced({"law": ["a b"] * 50, "medicine": ["c d"] * 5})
    assert Counter(chosen) == {"a b": 3, "c d": 5}


def test_defining_lines_are_cut_out_of_a_law():
    defining = "1. Juru Ukur Tanah yang selanjutnya disebut Juru Ukur adalah orang.\n"
    law = without_definitions(defining + "Juru ukur melapor.\n" * 3)
    assert "adalah" not in law.text and law.terms == ["juru ukur", "juru ukur tanah"]
    assert used_terms(law) == ["juru ukur"]


def test_a_bad_grade_names_its_line(tmp_path):
    (tmp_path / "grades.txt").write_text("# note\nrumah: sakit3 besar\n")
    with pytest.raises(ValueError, match="grades.txt:2: 'besar'"):
        read_grades(tmp_path / "grades.txt")
