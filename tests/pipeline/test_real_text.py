"""The released weights on text as people write it. These cases are model-labelled."""

import pytest
from helpers import KEY, offsets_of, unbracket

CASES = {
    "plain": [
        ("[Pasar modal] ditutup pada [hari libur].", "pasar modal, hari libur"),
        ("[Air minum] dibagikan kepada [korban banjir].", "air minum, korban banjir"),
    ],
    "free phrase": [
        ("Susu itu mengandung vitamin D.", ""),
        ("Kota lain memiliki jembatan terpanjang.", ""),
        ("[Minyak goreng] langka di Medan.", "minyak goreng"),
        ("Mobil yang mahal itu dibeli oleh Siti Rahayu.", ""),
        ("Ia dirawat di Rumah Sakit Harapan Kita sejak kemarin.", ""),
    ],
    "clitic": [
        ("[Sepeda motormu] diparkir di sana.", "sepeda motor"),
        ("[Kamar mandinya] sangat bersih.", "kamar mandi"),
        ("[Nomor KTP-ku] sudah terdaftar.", "nomor KTP"),
        ("[Kartu SIM-nya] hilang.", "kartu SIM"),
        ("Airnya panas dan rumahnya besar.", ""),
    ],
    "false clitic": [
        ("Pabrik itu kekurangan [bahan baku].", "bahan baku"),
        ("[Kepala suku] menandatangani [buku tamu].", "kepala suku, buku tamu"),
    ],
    "reduplication": [
        ("[Meja-meja makan] sudah dibersihkan.", "meja makan"),
        ("[Kapal - kapal perang] itu berlabuh.", "kapal perang"),
        ("[toko2 buku] udah tutup semua", "toko buku"),
        ("Ia menderita [kanker paru-paru].", "kanker paru-paru"),
    ],
    "letter case": [
        ("[Gempa Bumi] Kembali Mengguncang Cianjur", "gempa bumi"),
        ("[GEMPA BUMI] KEMBALI MENGGUNCANG CIANJUR", "gempa bumi"),
        ("[gempa bumi] kembali mengguncang cianjur", "gempa bumi"),
        ("Dilarang parkir di [PINTU DARURAT] ini.", "pintu darurat"),
    ],
    "sentence end": [
        ("Kami naik [kereta api].[Ruang tunggu] itu penuh.", "kereta api, ruang tunggu"),
        ("Ia membeli kartu. Kredit itu lunas.", ""),
    ],
    "layout": [
        ("Ia meminjam buku di [per-\r\npustakaan umum].", "perpustakaan umum"),
        ("Mereka berenang di [kolam\u200brenang] itu.", "kolam renang"),
        ("\ufeff[Kebun\u2009binatang]\u200e itu ditutup.", "kebun binatang"),
        ("Pengumuman\n[Kartu kredit] tidak diterima.", "kartu kredit"),
        ("Ia membeli kartu\n\nkredit itu lunas", ""),
    ],
    "informal": [
        ("aq lg di [rmh sakit] nih wkwk", "rumah sakit"),
        ("gue blm bayar [uang sekolah] 😅 @teman #curhat", "uang sekolah"),
    ],
}


# The released weights get these wrong; docs/limits.md names their kinds.
KNOWN_MISSES = ("kekurangan", "vitamin D", "langka")
MISS = pytest.mark.xfail(strict=True, reason="a known miss of the released weights")


@pytest.mark.parametrize(
    ("marked", "canonical"),
    [
        pytest.param(*case, id=kind, marks=[MISS for word in KNOWN_MISSES if word in case[0]])
        for kind, cases in CASES.items()
        for case in cases
    ],
)
def test_case(nlp, marked, canonical):
    text, offsets = unbracket(marked)
    doc = nlp(text)
    assert offsets_of(doc) == offsets, doc.spans[KEY]
    assert ", ".join(span._.canonical for span in doc.spans[KEY]) == canonical
