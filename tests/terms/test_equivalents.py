import json
from itertools import product
from pathlib import Path

import pytest
from translate.storage.tbx import tbxfile

from id_compound_nouns.cli.main import main
from id_compound_nouns.terms import find_entries
from id_compound_nouns.terms.equivalents import pairs

TERMS = [
    ("tekanan darah", "blood pressure"),
    ("rumah sakit", "hospital"),
    ("rumah sakit", "hospitals"),
    ("uji klinis", "clinical trial"),
    ("kursi roda", "wheelchair"),
    ("mata uang", "currency"),
    ("mata uang", "money"),
]
FRAMES = [
    ("Bagaimana {} Anda?", "How's your {}?"),
    ("Kami memeriksa {} itu.", "We checked the {}."),
    ("Mereka membahas {} kemarin.", "They discussed the {} yesterday."),
    ("Ia menulis tentang {}.", "She wrote about the {}."),
]
PAIRS = [(ours.format(a), theirs.format(b)) for (a, b), (ours, theirs) in product(TERMS, FRAMES)]
EXPECTED = dict(TERMS[::-1])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_tmx(*languages):
    def unit(ours, theirs):
        sides = [("id-ID", ours), *((language, theirs) for language in languages)]
        return "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in sides)

    Path("a.tmx").write_text(
        f"<tmx><body>{''.join(f'<tu>{unit(*p)}</tu>' for p in PAIRS)}</body></tmx>"
    )


def table(capsys, *arguments):
    assert main(["terms", *arguments, "--format", "json"]) == 0
    return {row["term"]: row for row in json.loads(capsys.readouterr().out)}


def test_a_small_memory_gives_clean_headwords_and_shows_inconsistency(capsys):
    write_tmx("en")
    rows = table(capsys, "a.tmx")
    assert {term: row["equivalent"] for term, row in rows.items()} == EXPECTED
    assert {term: row["alternatives"] for term, row in rows.items() if row["alternatives"]} == {
        "mata uang": ["money"]
    }
    assert rows["mata uang"]["equivalent_confidence"] < rows["uji klinis"]["equivalent_confidence"]
    shown = zip(rows["mata uang"]["examples"], rows["mata uang"]["translations"], strict=True)
    assert all((ours["sentence"], theirs["sentence"]) in PAIRS for ours, theirs in shown)
    assert table(capsys, "a.tmx") == rows
    assert "equivalent" not in table(capsys, "a.tmx", "--no-equivalents")["uji klinis"]


def test_aligned_files_columns_and_the_python_api(capsys, nlp):
    for name, side in zip(("id.txt", "en.txt"), zip(*PAIRS, strict=True), strict=True):
        Path(name).write_text("\n".join(side))
    Path("a.tsv").write_text("\n".join(map("\t".join, [("text", "Inggris"), *PAIRS])))
    for arguments in (
        ["id.txt", "--translation", "en.txt"],
        ["a.tsv", "--translation-field", "inggris"],
    ):
        rows = table(capsys, *arguments, "--language", "en").values()
        assert {row["term"]: row["equivalent"] for row in rows} == EXPECTED
    entries = find_entries(nlp, [{"text": a, "translation": b} for a, b in PAIRS])
    assert {entry.term: entry.equivalent for entry in entries} == EXPECTED


def test_through_a_spreadsheet_to_a_termbase_and_to_omegat():
    write_tmx("en-GB", "fr")
    assert main(["terms", "a.tmx", "--language", "en", "-o", "a.xlsx"]) == 0
    for name in ("a.tbx", "omegat.tsv"):
        assert main(["export", "a.xlsx", "-o", name]) == 0
    units = tbxfile.parsefile("a.tbx").units
    assert {unit.source: unit.target for unit in units} == EXPECTED
    assert 'xml:lang="en"' in Path("a.tbx").read_text()
    assert (
        dict(line.split("\t")[:2] for line in Path("omegat.tsv").read_text().splitlines())
        == EXPECTED
    )


def test_without_the_extra_the_list_is_indonesian(capsys, monkeypatch):
    write_tmx("en")
    monkeypatch.setattr(pairs, "find_spec", lambda name: None)
    assert main(["terms", "a.tmx", "--format", "csv"]) == 0
    printed = capsys.readouterr()
    [line] = printed.err.splitlines()
    assert '"bilingual"' in line and "uji klinis" in printed.out and "equivalent" not in printed.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.tmx"], "a.tmx, unit 1: translations into en, fr; choose one with --language"),
        (["a.tmx", "--language", "de"], "no translations into de"),
        (["a.tmx", "--language", "fr"], "a.tmx, unit 2: past 10 words"),
        (["id.txt", "--translation", "en.txt"], "id.txt:2: this line has no partner"),
    ],
)
def test_bad_input(capsys, monkeypatch, arguments, message):
    write_tmx("en", "fr")
    Path("id.txt").write_text("satu\ndua\n")
    Path("en.txt").write_text("one\n")
    monkeypatch.setattr(pairs, "MOST_WORDS", 10)
    assert main(["terms", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_name_keeps_all_its_capitals(nlp):
    named = [(a.format("bank darah"), b.format("Blood Bank")) for a, b in FRAMES]
    units = [{"text": ours, "translation": theirs} for ours, theirs in PAIRS + named]
    found = {entry.term: entry.equivalent for entry in find_entries(nlp, units)}
    assert (found["bank darah"], found["tekanan darah"]) == ("Blood Bank", "blood pressure")


def test_an_equivalent_is_on_one_line(nlp):
    units = [{"text": a, "translation": b.replace("blood ", "blood\n ")} for a, b in PAIRS]
    assert {entry.term: entry.equivalent for entry in find_entries(nlp, units)} == EXPECTED
