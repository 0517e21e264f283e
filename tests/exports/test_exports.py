"""Each export is read by a real program of the kind that it is for."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import spacy
from helpers import need
from openpyxl import load_workbook
from translate.storage.tbx import tbxfile

from id_compound_nouns.cli.main import main
from id_compound_nouns.exports import write_terms
from id_compound_nouns.exports.checked import read_checked
from id_compound_nouns.terms import Entry, Example, Term

MARKUP = "😀 </script><img src=x> & \x07 kerja sama"
TERMS = [
    Term("kerja sama", "NOUN_ADJ", 3, 2, 1.5, ["kerjasama", "Kerja-sama"],
         [Example(MARKUP, "<b>.txt:1", len(MARKUP) - 10, len(MARKUP))]),
    Term("#a,b =>c", "NOUN_NOUN", 7, 1, 0.5, ["d\\e f"], []),
]  # fmt: skip


def export(tmp_path, format, terms=TERMS):
    path = tmp_path / f"terms.{format}"
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_terms(terms, stream, format)
    return path


def test_json(tmp_path):
    first, _ = json.loads(export(tmp_path, "json").read_text(encoding="utf-8"))
    assert (first["count"], first["examples"][0]["sentence"]) == (3, MARKUP)


def test_csv_in_libreoffice(tmp_path):
    (tmp_path / "a.txt").write_text('=1+1 kata "kafé", di rumah sakit.', encoding="utf-8")
    assert main(["terms", str(tmp_path / "a.txt"), "-o", str(tmp_path / "terms.csv")]) == 0
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        need("soffice"),
        profile,
        "--headless",
        "--infilter=CSV:44,34,76",
        "--convert-to",
        "fods",
        "terms.csv",
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
    rows = ElementTree.parse(tmp_path / "terms.fods").findall(".//{*}table-row")
    assert rows[0].findtext("*/{*}p") == "term"
    row = next(row for row in rows if row.findtext("*/{*}p") == "rumah sakit")
    assert not any(name.endswith("formula") for cell in row for name in cell.attrib)
    assert "float" in row[2].attrib.values()
    assert '=1+1 kata "kafé", di rumah sakit.' in "".join(row.itertext())


def test_csv_for_spreadsheets_with_a_decimal_comma(tmp_path):
    lines = export(tmp_path, "csv-semicolon").read_text(encoding="utf-8").splitlines()
    assert lines[1].startswith("kerja sama;NOUN_ADJ;3;2;1,5;")


def test_tbx_in_translate_toolkit(tmp_path):
    store = tbxfile.parsefile(str(export(tmp_path, "tbx")))
    assert [unit.source for unit in store.units] == [term.term for term in TERMS]
    assert "</script><img src=x> &" in "".join(store.units[0].xmlelement.itertext())


def test_synonyms_in_lucene(tmp_path):
    jars = sorted(Path("/usr/share/java").glob("lucene-*-8*.jar")) or ["lucene-core-8.jar"]
    classpath = ":".join(need(str(jar)) for jar in jars)
    program = Path(__file__).with_name("ReadSynonyms.java")
    command = [need("java"), "-cp", classpath, program, export(tmp_path, "synonyms")]
    phrases = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert set(phrases.splitlines()) == {
        "kerja sama",
        "kerjasama",
        "kerja-sama",
        "#a,b =>c",
        "d\\e f",
    }


def test_patterns_in_span_ruler(tmp_path):
    nlp = spacy.blank("xx")
    lines = export(tmp_path, "patterns").read_text(encoding="utf-8").splitlines()
    nlp.add_pipe("span_ruler").add_patterns(list(map(json.loads, lines)))
    doc = nlp("KERJA SAMA, Kerjasama dan Kerja-sama")
    assert [span.id_ for span in doc.spans["ruler"]] == ["kerja sama"] * 3


ENTRY = Entry(
    "alat pelindung diri",
    "NOUN_NOUN",
    1200,
    2,
    1.5,
    ["Alat Pelindung Diri", "alat-pelindung diri"],
    [Example("=1+1 [alat pelindung diri], a | b", "a.pdf, page 2", 6, 25)],
    "@APD",
    "=SUM(A1) <b>",
    "[alat [pelindung diri]]",
    "alat",
    0.5,
)


def test_tbx_has_the_structure_of_tbx_basic(tmp_path):
    root = ElementTree.parse(export(tmp_path, "tbx", [ENTRY])).getroot()
    [language] = root.iterfind("text/body/termEntry/langSet")
    assert [child.tag for child in language] == ["descrip", "tig", "tig", "tig"]
    assert language.findtext("descrip[@type='definition']") == ENTRY.definition
    kinds = {
        g.findtext("term"): g.findtext("termNote[@type='termType']") for g in language.iter("tig")
    }
    assert kinds == {
        ENTRY.term: "fullForm",
        "@APD": "abbreviation",
        "alat-pelindung diri": "variant",
    }
    for group in language.iter("tig"):
        assert re.fullmatch("term( termNote)+( descripGrp| note)*", " ".join(c.tag for c in group))
    with pytest.raises(ValueError, match="no terms"):
        export(tmp_path, "tbx", [])


@pytest.mark.parametrize(
    ("format", "suffix"), [("xlsx", "xlsx"), ("csv", "csv"), ("csv-semicolon", "csv")]
)
def test_a_spreadsheet_gives_its_entries_back(tmp_path, format, suffix):
    path = export(tmp_path, format, [ENTRY]).rename(tmp_path / f"checked.{suffix}")
    assert read_checked(path, "utf-8") == [(ENTRY, "")]


def test_xlsx_holds_no_formula(tmp_path):
    _, row = load_workbook(export(tmp_path, "xlsx", [ENTRY])).active.rows
    assert {cell.data_type for cell in row} == {"s", "n"} and row[8].value == ENTRY.definition


def test_an_edited_table_may_lose_columns_and_gain_decisions(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Decision;Term\n;rumah sakit\ndrop;harga beras\n;\n")
    assert main(["export", str(tmp_path / "a.csv"), "--format", "omegat"]) == 0
    assert capsys.readouterr().out == "rumah sakit\t\t\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "istilah,count\na b,1", "a.csv:1: no column 'term'"),
        ("a.csv", "term,count\na b,banyak", "a.csv:2: 'banyak' cannot be the count"),
        ("a.json", '{"terms": [{"term": "a b"', "a.json:1: broken JSON"),
        (
            "a.json",
            '{"terms": [{"name": "a b"}]}',
            "a.json, item 1: expected an object with a 'term'",
        ),
        (
            "a.json",
            '[{"term": "a b", "examples": [3]}]',
            "a.json, item 1: [3] cannot be the examples",
        ),
        ("a.json", '{"a": 1}', "a.json: expected a list of terms"),
    ],
)
def test_a_broken_checked_file(tmp_path, capsys, name, content, message):
    (tmp_path / name).write_text(content)
    assert main(["export", str(tmp_path / name), "-o", str(tmp_path / "a.tbx")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and not (tmp_path / "a.tbx").exists()
