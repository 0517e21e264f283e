import pytest

from id_compound_nouns.training.treebank.rule import (
    find_compounds,
    find_listed,
    repair_initial_nouns,
)
from id_compound_nouns.training.treebank.sentence import Word, as_written_words


def parse(line):
    """Words as form/UPOS/head/relation; a word with no more depends on the one before."""
    words = []
    for index, item in enumerate(line.split()):
        form, pos, *rest = item.split("/")
        head, relation = rest or (index, "compound")
        words.append(Word(form, True, pos, int(head) - 1 if int(head) else None, relation))
    return as_written_words(words)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("transisi/NOUN media/NOUN sosial/ADJ", ["transisi media sosial NOUN_NOUN"]),
        ("meja/NOUN makan/VERB", ["meja makan NOUN_VERB"]),
        ("orang/NOUN tua/ADJ", ["orang tua NOUN_ADJ"]),
        ("pohon/NOUN tua/ADJ", []),
        ("hak/NOUN milik/NOUN", ["hak milik NOUN_NOUN"]),
        ("tanah/NOUN milik/NOUN", []),
        ("negara/NOUN lain/ADJ", []),
        ("gedung/NOUN tertinggi/ADJ", []),
        ("energi/NOUN termal/ADJ", ["energi termal NOUN_ADJ"]),
        ("anak/NOUN kedua/ADJ", []),
        ("desa/NOUN rawan/ADJ banjir/NOUN/2/obl", []),
        ("kapal/NOUN menepi/VERB", []),
        ("kuda/NOUN makan/VERB rumput/NOUN/2/obj", []),
        ("kartunya/NOUN kredit/NOUN", []),
        ("kartu/NOUN kreditku/NOUN bank/NOUN", ["kartu kreditku NOUN_NOUN"]),
        ("rak/NOUN buku/NOUN kayu/NOUN", ["rak buku kayu NOUN_NOUN"]),
        ("rak/NOUN -/PUNCT rak/NOUN/1/compound buku/NOUN/1/nmod", ["rak-rak buku NOUN_NOUN"]),
        ("kartu/NOUN ATM/PROPN", ["kartu ATM NOUN_NOUN"]),
        ("anggota/NOUN DPR/NOUN", []),
        ("menuju/VERB Rumah/NOUN/1/obj Sakit/ADJ", []),
        ("Minyak/NOUN Kelapa/NOUN", ["Minyak Kelapa NOUN_NOUN"]),
        ("kantor/NOUN Kementerian/NOUN Agama/PROPN", []),
        ("dua/NUM buah/NOUN rumah/NOUN", []),
        ("buah/NOUN naga/NOUN", ["buah naga NOUN_NOUN"]),
        ("tahun/NOUN 1970-an/NOUN", []),
        ("waktu/NOUN berjam-jam/ADJ", []),
        ("harga/NOUN beras/NOUN saat/NOUN ini/DET", ["harga beras NOUN_NOUN"]),
        ("laba/NOUN tahun/NOUN ini/DET", []),
        ("samping/NOUN meja/NOUN makan/VERB", ["meja makan NOUN_VERB"]),
        ("luar/NOUN negeri/NOUN", ["luar negeri NOUN_NOUN"]),
        ("beri/VERB adik/NOUN/1/iobj uang/NOUN/1/obj", []),
    ],
)
def test_rule(line, expected, sample_lexicon):
    words = parse(line)
    found = [
        " ".join([*(word.form for word in words[start:end]), label])
        for start, end, label in find_compounds(words, sample_lexicon)
    ]
    assert found == expected


def test_repair_needs_the_noun_elsewhere_and_a_lower_case_next_word():
    lines = ["Rumah/PROPN sakit/ADJ", "Rumah/PROPN Sakit/PROPN", "Budi/PROPN sakit/ADJ"]
    sentences = list(map(parse, lines))
    assert repair_initial_nouns(sentences, [parse("ke/ADP rumah/NOUN")]) == 1
    assert [sentence[0].pos for sentence in sentences] == ["NOUN", "PROPN", "PROPN"]


def test_dictionary_labels_start_at_a_noun(sample_lexicon):
    forms = ["kerja", "sama", "di", "Rumah", "sakitnya"]
    pos = ["VERB", "ADJ", "ADP", "NOUN", "ADJ"]
    assert list(find_listed(forms, sample_lexicon, pos)) == [(3, 5, "NOUN_ADJ")]
