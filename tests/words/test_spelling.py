import pytest

from id_compound_nouns import canonical_form


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("Rumah-rumah sakitnya", "rumah sakit"),
        ("sepeda motormu", "sepeda motor"),
        ("tas laptopku", "tas laptop"),
        ("air minumlah", "air minum"),
        ("uang sakunyapun", "uang saku"),
        ("nomor KTP-ku", "nomor KTP"),
        ("nomor ktpnya", "nomor KTP"),
        ("NOMOR KTP", "nomor KTP"),
        ("kabel HDMI", "kabel HDMI"),
        ("meja MAKAN", "meja makan"),
        ("kamar mandi nya", "kamar mandi"),
        ("toko buku-bukuku", "toko buku"),
        ("meja2 makan", "meja makan"),
        ("meja² makan", "meja makan"),
        ("meja - meja makan", "meja makan"),
        ("meja\u2011meja makan", "meja makan"),
        ("Meja meja makan", "meja makan"),
        ("naskah undang2", "naskah undang-undang"),
        ("per-\r\npustakaan  umum", "perpustakaan umum"),
        ("meja-\nmeja makan", "meja makan"),
        ("kotak su-\nsu", "kotak susu"),
        ("naskah undang-\nundang", "naskah undang-undang"),
        ("ko\u200blam\u200brenang", "kolam renang"),
        ("\ufb01lm\u202fhoror", "film horor"),
        ("rmh sakiiit", "rumah sakit"),
        ("kamar mandinyaa", "kamar mandi"),
        ("industri obat-\nobatan", "industri obat-obatan"),
        ("pedagang sayur-\nmayur", "pedagang sayur-mayur"),
        ("naskah undangundang", "naskah undang-undang"),
        ("peraturan perundangundangan", "peraturan perundang-undangan"),
        ("dinas kese- hatan", "dinas kesehatan"),
        ("RAK2 BUKU", "rak buku"),
        ("Reseptor ACE2-nya", "reseptor ACE2"),
        ("KARTU-KARTU kredit", "kartu kredit"),
    ],
)
def test_canonical_form(written, canonical):
    assert canonical_form(written) == canonical


@pytest.mark.parametrize(
    "compound",
    [
        "bahan baku", "buku tamu", "kepala suku", "uang saku", "akar masalah", "kalimat tanya",
        "akta nikah", "cat kuku", "cabang ilmu", "anak laki-laki", "sayap kupu-kupu",
        "kanker paru-paru", "perguruan tinggi", "pola perilaku", "gas CO2",
        "reseptor ACE2", "enzim TMPRSS2", "vaksin mRNA", "virus SARS-CoV-2", "server API",
        "taman kanak-kanak", "masa kanak-kanak", "saluran gorong-gorong", "kegiatan ekspor-impor",
    ],
)  # fmt: skip
def test_what_only_looks_inflected_is_kept(compound):
    assert canonical_form(compound) == compound
