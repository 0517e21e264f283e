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
        ("sepatu/NOUN milik/NOUN", []),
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


def spans_in(line, lexicon, wide):
    words = parse(line)
    found = find_compounds(words, lexicon, wide)
    return ", ".join(" ".join(word.form for word in words[start:end]) for start, end, _ in found)


@pytest.mark.parametrize(
    ("line", "common", "wide"),
    [
        ("pembelajaran/NOUN jarak/NOUN jauh/ADJ", "pembelajaran jarak jauh", None),
        ("rumah/NOUN besar/ADJ", "", None),
        ("cuaca/NOUN cerah/ADJ", "", None),
        ("energi/NOUN terbarukan/VERB", "energi terbarukan", None),
        ("kendaraan/NOUN bermotor/VERB", "kendaraan bermotor", None),
        ("pria/NOUN berkumis/VERB", "", None),
        ("pihak/NOUN ketiga/NUM/1/nummod", "pihak ketiga", None),
        ("perjanjian/NOUN kerja/NOUN bersama/ADV/2/advmod", "perjanjian kerja bersama", None),
        ("pergi/VERB luar/ADP/3/case negeri/NOUN/1/obl", "luar negeri", None),
        ("penyanyi/NOUN dangdut/NOUN asal/NOUN Garut/PROPN", "penyanyi dangdut", None),
        ("dalam/ADP/2/case huruf/NOUN/0/root b/NOUN", "", None),
        ("dalam/ADP/2/case ketentuan/NOUN/0/root Pasal/NOUN 5/NUM", "", None),
        ("bertemu/VERB Menteri/PROPN/1/obj Keuangan/PROPN Sri/PROPN", "", "Menteri Keuangan"),
        ("bertemu/VERB Ketua/NOUN/1/obj Umum/ADJ", "", "Ketua Umum"),
        ("dosis/NOUN vitamin/NOUN C/PROPN", "dosis vitamin", "dosis vitamin C"),
        ("pasien/NOUN COVID-19/PROPN", "", "pasien COVID-19"),
        ("dolar/NOUN AS/PROPN", "", None),
        ("harga/NOUN Rp500/PROPN", "", None),
        ("menuju/VERB Laut/PROPN/1/obj Kuning/PROPN", "", None),
        ("menuju/VERB Amerika/PROPN/1/obj Serikat/PROPN", "", None),
    ],
)
def test_pairs_and_scopes(line, common, wide, nlp):
    lexicon = nlp.get_pipe("compound_nouns").lexicon
    assert spans_in(line, lexicon, wide=False) == common
    assert spans_in(line, lexicon, wide=True) == (wide or common)


def test_repair_needs_the_noun_elsewhere_and_a_lower_case_next_word():
    lines = ["Rumah/PROPN sakit/ADJ", "Rumah/PROPN Sakit/PROPN", "Budi/PROPN sakit/ADJ"]
    sentences = list(map(parse, lines))
    assert repair_initial_nouns(sentences, [parse("ke/ADP rumah/NOUN")]) == 1
    assert [sentence[0].pos for sentence in sentences] == ["NOUN", "PROPN", "PROPN"]


def test_dictionary_labels_start_at_a_noun(sample_lexicon):
    forms = ["kerja", "sama", "di", "Rumah", "sakitnya"]
    pos = ["VERB", "ADJ", "ADP", "NOUN", "ADJ"]
    assert list(find_listed(forms, sample_lexicon, pos)) == [(3, 5, "NOUN_ADJ")]
