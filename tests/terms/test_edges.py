"""What the documents settle. The spans are fixed, so that no trained weights play a part."""

import pytest
from helpers import ruler_for
from hypothesis import given
from hypothesis import strategies as st

from id_compound_nouns import released
from id_compound_nouns.terms import find_entries
from id_compound_nouns.terms.keys import key_of, run_of
from id_compound_nouns.terms.matching import Matcher

RULER = ruler_for(
    "alat pelindung", "kesehatan kerja", "perjanjian kerja", "huruf e", "kali ketentuan",
    "olah raga", "hal juru sita", "pengadilan agama", "limbah medis", "harga beras",
    "kambing hitam",
)  # fmt: skip


def entries(*texts, **options):
    return {entry.term: entry for entry in find_entries(RULER, texts, **options)}


def test_a_use_that_the_tagger_missed_counts():
    found = entries("Ada limbah medis.", "Limbah-limbah medisnya dibuang.", "Limbahnya medis.")
    assert (found["limbah medis"].count, found["limbah medis"].documents) == (2, 2)


def test_a_word_that_keeps_following_extends_a_term_and_the_fragment_gives_way():
    found = entries(*["Pakailah alat pelindung diri itu."] * 6, "Ada alat pelindung di sana.")
    assert list(found) == ["alat pelindung diri", "alat pelindung"]
    assert list(entries(*["Pakailah alat pelindung diri itu."] * 6)) == ["alat pelindung diri"]


def test_a_verb_or_a_name_that_keeps_following_does_not():
    assert list(
        entries(
            *["Pengadilan agama memutus.", "Pengadilan agama turun.", "Pengadilan agama Bandung."]
            * 5
        )
    ) == ["pengadilan agama"]


@pytest.mark.parametrize(
    "term",
    [
        "keselamatan dan kesehatan kerja",
        "perjanjian kerja waktu tidak tertentu",
        "limbah medis untuk penelitian",
    ],
)
def test_a_fixed_run_over_a_function_word(term):
    found = entries(*(f"Ini tentang {term} {end}." for end in ("itu", "juga", "saja", "lagi")))
    assert next(iter(found)) == term and found[term].count == 4


def test_a_repeated_sentence_does_not_join_two_phrases():
    found = entries(*["Ada limbah medis di pengadilan agama itu."] * 5)
    assert set(found) == {"limbah medis", "pengadilan agama"}


def test_formulas_stay_out():
    found = entries(*["Dalam hal juru sita menolak, huruf e berlaku dua kali ketentuan itu."] * 3)
    assert list(found) == ["juru sita"]


@pytest.mark.parametrize(
    ("text", "term", "abbreviation", "definition"),
    [
        ("Pakailah alat pelindung (AP) itu.", "alat pelindung", "AP", ""),
        ("Pakailah AP (alat pelindung) itu.", "alat pelindung", "AP", ""),
        ("Pakailah alat pelindung (Gambar) itu.", "alat pelindung", "", ""),
        ("Limbah medis adalah sisa\nperawatan. Itu saja.", "limbah medis", "", "sisa perawatan"),
        ("Soal limbah medis adalah soal kita.", "limbah medis", "", ""),
        (
            "3. Pengadilan Agama yang selanjutnya disingkat PA adalah badan peradilan.",
            "pengadilan agama", "PA", "badan peradilan",
        ),
        (
            "4. Bahan Berbahaya dan Beracun (B3) adalah zat yang merusak.",
            "bahan berbahaya dan beracun", "B3", "zat yang merusak",
        ),
    ],
)  # fmt: skip
def test_abbreviations_and_definitions(text, term, abbreviation, definition):
    entry = entries(text)[term]
    assert (entry.abbreviation, entry.definition) == (abbreviation, definition)


def test_the_headword_is_the_standard_spelling_or_else_the_usual_one():
    [sport] = entries("Ia suka olah raga.", "Olahraga itu sehat.").values()
    assert (sport.term, len(sport.examples)) == ("olahraga", 2)
    assert list(entries("Ada harga beras.", *["Ada hargaberas."] * 2)) == ["hargaberas"]
    assert list(entries("Ada kerjasama.")) == ["kerja sama"]


def test_single_words_and_a_users_own_terms():
    texts = ["Karantina itu mencegah koronavirus di Bandung, dan ia tinggal di rumah."] * 2
    assert entries(*texts) == {}
    single = list(entries(*texts, single_words=True))
    assert set(single[:2]) == {"karantina", "koronavirus"} and not {"bandung", "mencegah"} & {
        *single
    }
    own = entries(*texts, include=["Tinggal di rumah", "jaga jarak"], min_count=3)
    assert {term: entry.count for term, entry in own.items()} == {
        "tinggal di rumah": 2,
        "jaga jarak": 0,
    }


def test_the_two_rankings():
    texts = ["Ada limbah medis."] * 4 + ["Ada harga beras."] * 4 + ["Ada kambing hitam."] * 2
    padding = ["Ia pergi dan ia datang lagi ke sini."] * 300
    assert next(iter(entries(*texts, *padding))) == "limbah medis"
    assert next(iter(entries(*texts, *padding, rank="set"))) == "kambing hitam"


def test_examples_leave_out_a_headline_and_show_where_they_are_cut():
    [example] = entries("Warga Resah Lagi\nPak Camat menemukan limbah medis  di ka-\nli itu.")[
        "limbah medis"
    ].examples
    assert example == ("Pak Camat menemukan limbah medis di kali itu.", "1", 20, 32)
    [long] = entries("kata lain " * 30 + "limbah medis" + " dan itu" * 30)["limbah medis"].examples
    assert long.sentence[0] == long.sentence[-1] == "…"
    assert long.sentence[long.start : long.end] == "limbah medis"


@given(
    st.lists(
        st.sampled_from(["Kerja", "sama", "kerjasama", "kerja-sama", "samanya", "luar", ",", "é"]),
        max_size=12,
    )
)
def test_the_matcher_finds_what_a_plain_search_does(words):
    lexicon = released.lexicon()
    runs = [("kerja", "sama"), ("kerja", "sama", "luar")]
    matcher = Matcher(runs, lexicon)
    read, (terms, starts, ends, _) = matcher.read([" ".join(words)])
    expected = {
        (key, start, end)
        for start in range(len(read.words))
        for end in range(start + 1, len(read.words) + 1)
        if (key := "".join(key_of(run_of(w, lexicon)) for w in read.words[start:end]))
        in map(key_of, runs)
        and not any(word.endswith("nya") for word in read.words[start : end - 1])
    }
    assert {
        (matcher.keys[t], s, e) for t, s, e in zip(terms, starts, ends, strict=True)
    } == expected
