"""Text that another program extracted. These cases are model-labelled."""

import pytest
from helpers import KEY, offsets_of, unbracket
from hypothesis import given
from hypothesis import strategies as st

from id_compound_nouns import released
from id_compound_nouns.words.layout import mend
from id_compound_nouns.words.patterns import find_words

PARTINGS = ["-\n", "- ", "\n\xad\n", "\xad ", "-", "-\n\n", "\n", "\r\n", "\n-\n", "-\xad\n"]
DOUBLINGS = ["\xad", "\n-\n", "-\xad\n", "", "-\n\n", "- ", "\n"]
CASES = [
    *(
        (f"Ia bekerja di [pe{gap}rusahaan asuransi] itu.", "perusahaan asuransi")
        for gap in PARTINGS
    ),
    *(
        (f"Mereka menuntut [jaminan kese{gap}hatan] di sana.", "jaminan kesehatan")
        for gap in PARTINGS
    ),
    *((f"Warga memenuhi [kantor{gap}kantor pos] di Solo.", "kantor pos") for gap in DOUBLINGS),
    ("Ia memakai [layanan e-\nbanking] itu.", "layanan e-banking"),
    ("Mereka memerlukan [kerja\nsama] yang erat.", "kerja sama"),
    ("Ia naik [kereta api]⁴ pada Senin.", "kereta api"),
    ("Ia naik [kereta api]12 pada Senin.", "kereta api"),
    ("Ia naik [kereta api].7[Ruang tunggu] itu penuh.", "kereta api, ruang tunggu"),
    ("Ia naik [kereta api].² [Ruang tunggu] itu penuh.", "kereta api, ruang tunggu"),
    ("| No | Barang |\n|---|---|\n|1|[Kursi roda]|", "kursi roda"),
    ("[Tepung terigu]\tkarung\t3\ngula\tkarung\t4", "tepung terigu"),
    ("Ia\tdirawat\tdi\t[rumah\tsakit]\titu.", "rumah sakit"),
    ("Ia membeli __[kursi roda]__ dan *[meja tulis]* di sana.", "kursi roda, meja tulis"),
    ("Ia membeli **[kursi** roda] di sana.", "kursi roda"),
    ("@kurir_kilat.id [nomor resi] saya belum ada #tanya", "nomor resi"),
]


@pytest.mark.parametrize(("marked", "canonical"), CASES)
def test_case(nlp, marked, canonical):
    text, offsets = unbracket(marked)
    doc = nlp(text)
    assert offsets_of(doc) == offsets, doc.spans[KEY]
    assert ", ".join(span._.canonical for span in doc.spans[KEY]) == canonical


@pytest.mark.parametrize(
    "text",
    [
        "gula\n-\nkopi",
        "ke pasar - di sana",
        "pra- dan pascapanen",
        "ia di\nrumah",
        "sepak\nbola",
        "2 * 3, nama_berkas, H5N1, rumah2, 5 km²",
        "Pasal 3.5 dan Rp.500 Juta",
    ],
)
def test_what_only_looks_broken_stays(text):
    assert find_words(mend(text, released.lexicon())) == find_words(text)


@given(
    st.lists(st.sampled_from(["pem", "bangkit", "rumah", "Api", *"- \n\r\xad\t|*_1².@"])).map(
        "".join
    )
)
def test_mending_keeps_every_letter_in_its_place(text):
    mended = mend(text, released.lexicon())
    assert len(mended) == len(text)
    assert all(new == old for new, old in zip(mended, text, strict=True) if old.isalpha())
