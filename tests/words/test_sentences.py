from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from id_compound_nouns import released
from id_compound_nouns.words.features import SHAPE
from id_compound_nouns.words.patterns import find_words, sentence_around
from id_compound_nouns.words.sentences import WINDOW, SentenceReader
from id_compound_nouns.words.spelling import analyse, is_plain

READER = SentenceReader(released.lexicon())


def sentences(text):
    read = READER.read_texts([text])
    return [" ".join(read.words[a:b]) for a, b in pairwise([0, *read.lengths.cumsum()])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ia sakit.Kamar kosong", ["Ia sakit .", "Kamar kosong"]),
        ("Dr. Ani membayar Rp1.500,50", ["Dr . Ani membayar Rp1.500,50"]),
        ('"Pergi!" Ia diam', ['" Pergi ! "', "Ia diam"]),
        ("rumah\r\nsakit", ["rumah sakit"]),
        ("rumah\r\n \r\nsakit", ["rumah", "sakit"]),
        ("rumah\x0csakit", ["rumah", "sakit"]),
        ("Laporan\nBahan bakar naik", ["Laporan", "Bahan bakar naik"]),
        ("buka contoh.co.id sekarang", ["buka contoh.co.id sekarang"]),
        ("", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_letter_case_is_hidden_only_where_it_says_nothing():
    def shapes(text):
        return READER.read_texts([text]).features[:, : SHAPE + 1].tolist()

    lower = shapes("kartu atm di medan")
    assert shapes("KARTU ATM DI MEDAN") == shapes("Kartu ATM di Medan") == lower
    assert shapes("kartu ATM di Medan") != lower


def test_windows_open_before_a_word_that_no_compound_holds():
    windows = sentences("kartu kredit bank dan " * 200)
    assert max(len(window.split()) for window in windows) <= WINDOW
    assert all(window.startswith("dan") for window in windows[1:])


@given(st.text() | st.text("ab2-. \n\xad\u200b"))
def test_words_are_ordered_slices_of_the_text(text):
    words, edges = find_words(text)
    assert edges == sorted(edges)
    assert words == [text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    assert all(word and word == word.strip() for word in words)
    assert sum(map(str.isalnum, "".join(words))) == sum(map(str.isalnum, text))


def test_sentence_around_a_span():
    text = "Hujan turun. Dr. Ani tiba di rumah sakit. Lalu pulang."
    start = text.index("rumah")
    left, right = sentence_around(text, start, start + 11)
    assert text[left:right].strip() == "Dr. Ani tiba di rumah sakit."


WORDS = (
    st.text(min_size=1)
    | st.text("abknyuA2-.(“$", min_size=1)
    | st.sampled_from(["Dua", "Rp", "a@b.id", "www.a.id"])
)


@pytest.fixture(scope="module")
def vocabs():
    stock = spacy.blank(
        "id", config={"nlp": {"tokenizer": {"@tokenizers": "id_compound_nouns.Tokenizer.v1"}}}
    )
    ours = spacy.blank(
        "id", config={"nlp": {"tokenizer": {"@tokenizers": "id_compound_nouns.Tokenizer.v2"}}}
    )
    assert ours.vocab.lex_attr_getters != stock.vocab.lex_attr_getters
    return stock.vocab, ours.vocab


@settings(max_examples=500)
@given(WORDS)
def test_quick_ways_give_what_the_slow_ones_do(vocabs, word):
    stock, ours = (
        (v[word].flags, v[word].shape_, v[word].prefix_, v[word].suffix_, v[word].lower_)
        for v in vocabs
    )
    assert ours == stock
    if is_plain(lower := word.lower(), READER.lexicon):
        assert analyse(word, READER.lexicon) == (lower, lower, "", False)
