"""Which words each prior picks. No weights play a part."""

import pytest

from id_compound_nouns import released
from id_compound_nouns.models import priors
from id_compound_nouns.words.sentences import SentenceReader

PICKERS = {
    "common code": lambda read: priors.codes_after_nouns(read)["common"],
    "wide code": lambda read: priors.codes_after_nouns(read)["wide"],
    "phrase": lambda read: priors.phrases_after_nouns(read.features),
    "subject": lambda read: priors.subjects_after_phrases(read.features),
}


@pytest.mark.parametrize(
    ("prior", "text", "expected"),
    [
        ("wide code", "Pasang kabel HDMI dan kartu SIM di sana.", "HDMI SIM"),
        ("common code", "Pasang kabel HDMI dan kartu SIM di sana.", "SIM"),
        ("wide code", "Ada pandemi Covid-19 dan utang Rp500 di kota Solo.", "Covid-19"),
        ("wide code", "Ia menukar dolar AS dan menemui KPK.", ""),
        ("wide code", "Ia membeli kabel\n\nHDMI itu mahal.", ""),
        ("phrase", "Ada pinjaman jangka pendek dalam jangka panjang.", "jangka"),
        ("subject", "Di kantor pos petugas menimbang surat.", "petugas"),
        ("subject", "Di kantor pos desa terdapat timbangan.", ""),
        ("subject", "Di kantor pos desa dijual perangko.", ""),
        ("subject", "Setelah kantor pos desa menutup loket, kami pulang.", ""),
        ("subject", "Kantor pos desa menimbang surat.", ""),
        *((prior, "Di", "") for prior in PICKERS),
    ],
)
def test_picks(prior, text, expected):
    read = SentenceReader(released.lexicon()).read_texts([text])
    assert [read.words[index] for index in PICKERS[prior](read)] == expected.split()
