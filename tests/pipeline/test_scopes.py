"""The wide scope of the released weights. These cases are model-labelled."""

import json

import pytest
import spacy
from fitting import train
from helpers import KEY, RELEASED, ROOT, example, offsets_of, texts_of, unbracket

from id_compound_nouns.cli.main import main
from scripts.build.configs import read_config

TITLE = "Ia bertemu Menteri Kesehatan di Bogor."
WIDE_ONLY = [
    "Ia bertemu [Menteri Kesehatan] di Bogor.",
    "Setiap [Pelaku Usaha] harus memiliki [Izin Lingkungan].",
    "Ia menderita [hepatitis B] sejak kecil.",
    "Ia mendapat [vaksin Covid-19] kemarin.",
    "Para ahli menemukan [virus H7N9] pada unggas.",
    "Sambungkan [kabel HDMI] ke televisi.",
    "Mereka merawat [pasien COVID-19] di sana.",
]
IN_BOTH = [
    "Ia bertemu [menteri kesehatan] di Bogor.",
    "Ia melunasi [pinjaman jangka pendek] kepada [pihak ketiga].",
    "Kami mengembangkan [energi terbarukan] di [luar negeri].",
    "Pria berkumis itu membeli [kendaraan bermotor].",
    "Di [kantor pos] petugas menimbang surat itu.",
    "Selama [musim kemarau] penduduk membeli air.",
    "Di [rumah sakit jiwa] terdapat banyak pasien.",
    "Mereka membeli rumah besar di Bogor.",
    "Siti Aminah pindah dari Kalimantan Timur ke Korea Selatan.",
    "Hal itu diatur dalam Pasal 12 ayat (3) huruf c.",
]


def load(path=RELEASED, **settings):
    return spacy.load(path, config={"components": {"compound_nouns": settings}})


@pytest.fixture(scope="module")
def wide():
    return load(scope="wide")


@pytest.mark.parametrize("marked", WIDE_ONLY + IN_BOTH)
def test_case(nlp, wide, marked):
    text, offsets = unbracket(marked)
    assert offsets_of(wide(text)) == offsets
    assert offsets_of(nlp(text)) == (offsets if marked in IN_BOTH else [])


def test_command(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(TITLE)
    assert main(["tag", str(tmp_path / "a.txt"), "--scope", "wide", "--format", "jsonl"]) == 0
    assert [s["text"] for s in json.loads(capsys.readouterr().out)["spans"]] == [
        "Menteri Kesehatan"
    ]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_earlier_pipeline_says_that_it_lacks_the_scope(release, tmp_path, capsys):
    path = ROOT / "tests" / "saved" / release / "pipeline"
    with pytest.raises(ValueError, match="lacks the scope 'wide'"):
        load(path, scope="wide")
    (tmp_path / "a.txt").write_text(TITLE)
    assert main(["tag", str(tmp_path / "a.txt"), "--scope", "wide", "--model", str(path)]) == 1
    assert "lacks the scope 'wide'" in capsys.readouterr().err


def test_one_network_learns_both_scopes_and_has_only_those_it_was_shown(nlp):
    common = example(nlp, "Ia bertemu Menteri Kesehatan di [rumah sakit].").reference
    config = read_config(ROOT / "configs" / "quick.cfg")
    assert train(config, [common], 1)[0].get_pipe("compound_nouns").scopes == ("common",)
    common.spans[f"{KEY}_wide"] = [common.char_span(11, 28, "NOUN_NOUN"), *common.spans[KEY]]
    both = train(config, [common], 60)[0]
    assert texts_of(both(common.text)) == ["rumah sakit"]
    both.get_pipe("compound_nouns").scope = "wide"
    assert texts_of(both(common.text)) == ["Menteri Kesehatan", "rumah sakit"]
