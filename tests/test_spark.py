import json
import sys

import pytest
from helpers import SENTENCE, SPANS, need
from pyspark.sql import SparkSession

from id_compound_nouns.cli.main import main
from id_compound_nouns.spark import find_terms, with_compounds

TEXTS = [SENTENCE, "Kerja sama itu dibahas di media sosial.", "", None, "Ada kerjasama."] * 3


@pytest.fixture(scope="module")
def session():
    need("java")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.getOrCreate() as session:
            yield session


@pytest.fixture
def frame(session):
    rows = [(f"a.jsonl:{line}", text) for line, text in enumerate(TEXTS, 1)]
    return session.createDataFrame(rows, "name string, text string").repartition(3)


def test_column_of_spans(frame):
    found = {row.text: row.compound_nouns for row in with_compounds(frame).collect()}
    assert [SENTENCE[span.start : span.end] for span in found[SENTENCE]] == SPANS
    assert (found[""], found[None]) == ([], None)


def test_same_table_as_the_command(frame, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in TEXTS))
    assert main(["terms", "a.jsonl", "--format", "json"]) == 0
    expected = json.loads(capsys.readouterr().out)
    table = [row.asDict(recursive=True) for row in find_terms(frame, source="name").collect()]
    assert len(table) == 5 and table == expected


def test_unknown_column(frame):
    with pytest.raises(ValueError, match="No column 'isi'"):
        find_terms(frame, "isi")
