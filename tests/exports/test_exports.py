"""Each export is read by a real program of the kind that it is for."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import spacy
from helpers import need
from playwright.sync_api import sync_playwright
from translate.storage.tbx import tbxfile

from id_compound_nouns.cli.main import main
from id_compound_nouns.exports import write_terms
from id_compound_nouns.terms import Example, Term

MARKUP = "😀 </script><img src=x> & \x07 kerja sama"
TERMS = [
    Term("kerja sama", "NOUN_ADJ", 3, 2, 1.5, ["kerjasama", "Kerja-sama"],
         [Example(MARKUP, "<b>.txt:1", len(MARKUP) - 10, len(MARKUP))]),
    Term("#a,b =>c", "NOUN_NOUN", 7, 1, 0.5, ["d\\e f"], []),
]  # fmt: skip


def export(tmp_path, format):
    path = tmp_path / f"terms.{format}"
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_terms(TERMS, stream, format)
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
    assert '=1+1 kata "kafé", di rumah sakit.' in "".join(row[-1].itertext())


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


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        yield browser.new_page()
        browser.close()


def test_report_in_chromium(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(export(tmp_path, "html").as_uri())
    names = page.locator("tbody b")
    assert names.all_inner_texts() == [term.term for term in TERMS]
    assert page.locator("mark").all_inner_texts() == ["kerja sama"]
    assert page.locator("img").count() == 0 and "</script><img" in page.inner_text("tbody")
    assert page.locator(".bar").count() == 2
    page.get_by_role("button", name="Count").click()
    assert names.all_inner_texts() == [term.term for term in reversed(TERMS)]
    page.fill("#search", "KERJASAMA")
    assert names.all_inner_texts() == ["kerja sama"]
    assert len(requests) == 1


def test_tagged_page_in_chromium(page, tmp_path):
    text = "Lihat <img src=x> & pergi ke rumah sakit."
    (tmp_path / "a.txt").write_text(text)
    assert main(["tag", str(tmp_path / "a.txt"), "-o", str(tmp_path / "a.html")]) == 0
    page.goto((tmp_path / "a.html").as_uri())
    assert page.inner_text("h2 + p") == text
    assert page.locator("h2 + p mark").all_inner_texts()[-1] == "rumah sakit"
