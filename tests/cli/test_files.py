"""Nothing is lost, counted twice or misread in silence."""

import json
from pathlib import Path

import pytest
from helpers import ROOT, SENTENCE

from id_compound_nouns.cli.main import main
from id_compound_nouns.exports.formats import TERM_FORMATS

SUFFIXES = {
    "csv-semicolon": "csv",
    "patterns": "jsonl",
    "omegat": "tsv",
    "table": "txt",
    "synonyms": "txt",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d").mkdir()
    Path("d/a.txt").write_text(f"{SENTENCE} Kafé itu dekat rumah sakitnya.", encoding="utf-8")


def counts(capsys, *arguments):
    capsys.readouterr()
    assert main(["terms", *arguments, "--format", "json"]) == 0
    printed = capsys.readouterr()
    return {row["term"]: row["count"] for row in json.loads(printed.out)}, printed.err


def test_a_document_in_the_folder_is_not_overwritten(capsys):
    Path("d/berita.csv").write_text("text\nKereta api tiba.\n")
    assert main(["terms", "d", "-o", "d/berita.csv"]) == 1
    assert "would replace an input" in capsys.readouterr().err
    assert Path("d/berita.csv").read_text() == "text\nKereta api tiba.\n"


@pytest.mark.parametrize("format", TERM_FORMATS)
def test_our_own_list_is_replaced_is_no_document_and_serves_as_known(capsys, format):
    name = f"d/out.{SUFFIXES.get(format, format)}"
    before, _ = counts(capsys, "d")
    for _ in range(2):
        assert main(["terms", "d", "-o", name, "--format", format]) == 0
    assert counts(capsys, "d")[0] == before
    Path("b.txt").write_text("Kereta api tiba di rumah sakit.")
    found, said = counts(capsys, "b.txt", "--known", name, "--encoding", "cp1252")
    assert found == {"kereta api": 1} and "Left out 1 known" in said


@pytest.mark.parametrize("name", ["out.txt", "out.jsonl", "out.html"])
def test_tagged_output_is_no_document(capsys, name):
    for _ in range(2):
        assert main(["tag", "d", "-o", f"d/{name}"]) == 0
    assert counts(capsys, "d")[0]["rumah sakit"] == 2


@pytest.mark.parametrize("name", ["terms.csv", "terms.json", "terms.tbx"])
def test_lists_of_an_earlier_release(capsys, name):
    saved = ROOT / "tests" / "saved" / "0.2.0"
    terms = [row["term"] for row in json.loads((saved / "terms.json").read_text())]
    found, said = counts(
        capsys, str(ROOT / "corpus/sample/documents"), "--known", str(saved / name)
    )
    assert found.keys().isdisjoint(terms) and "Left out 4 known" in said
    if name != "terms.tbx":
        assert main(["export", str(saved / name), "--format", "json"]) == 0
        rows = json.loads(capsys.readouterr().out)
        then = (saved / "terms.json").read_text()
        then = then.replace("\\n", " ") if name == "terms.csv" else then  # a cell is one line
        assert [dict(list(row.items())[:7]) for row in rows] == json.loads(then)


def test_a_glossary_with_other_headings_and_one_that_matches_nothing(capsys):
    Path("kamus.csv").write_text("Inggris;Istilah\nhospital;Rumah Sakit\n")
    Path("other.txt").write_text("kereta api\n")
    assert "rumah sakit" not in counts(capsys, "d", "--known", "kamus.csv")[0]
    assert "Left out 0 known" in counts(capsys, "d", "--known", "other.txt")[1]


def test_each_file_counts_once(capsys):
    Path("d/link.txt").symlink_to("a.txt")
    assert counts(capsys, "d", "d/a.txt", "./d")[0]["rumah sakit"] == 2


def test_unreadable_files_stop_the_run_unless_they_are_to_be_passed_over(capsys):
    Path("d/b.pdf").write_text("%PDF-1.4")
    Path("d/c.doc").write_text("x")
    assert main(["terms", "d"]) == 1
    assert "--skip-unreadable" in capsys.readouterr().err
    found, said = counts(capsys, "d", "--skip-unreadable")
    assert found["rumah sakit"] == 2 and "c.doc: .doc files are not read" in said
    assert said.endswith("Passed over 1 of 2 files as unreadable.\n")


def test_options_that_do_nothing_are_named(capsys):
    assert main(["terms", "d", "--field", "isi", "-o", "out.docx"]) == 0
    said = capsys.readouterr().err
    assert ".docx implies no format" in said and "--field isi is unused" in said
