import json
import socket
import sys

import pyspark
import pytest
from helpers import SENTENCE, SPANS, need
from pyspark.sql import SparkSession

from id_compound_nouns.cli.main import main
from id_compound_nouns.spark import find_terms, with_compounds

PORT = "spark.connect.grpc.binding.port"
HAS_CONNECT_SERVER = not pyspark.__version__.startswith("3.")
TEXTS = [SENTENCE, "Kerja sama itu dibahas di media sosial.", "", None, "Ada kerjasama."] * 3


@pytest.fixture(scope="module")
def classic():
    need("java")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with socket.create_server(("127.0.0.1", 0)) as free:
            builder.config(PORT, free.getsockname()[1])
        if HAS_CONNECT_SERVER:  # in the same JVM, which saves starting another
            builder.config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin")
            builder.config("spark.connect.grpc.binding.address", "127.0.0.1")
        with builder.getOrCreate() as session:
            yield session


@pytest.fixture(scope="module", params=["classic", "connect"])
def session(request, classic):
    if request.param == "classic":
        yield classic
        return
    if not HAS_CONNECT_SERVER:
        pytest.skip("pyspark 3.5 comes without the Connect server")
    from pyspark.sql.connect.session import SparkSession as ConnectSession

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_CONNECT_MODE_ENABLED", "1")  # as `builder.remote` sets it
        session = ConnectSession(f"sc://127.0.0.1:{classic.conf.get(PORT)}")
        yield session
        session.stop()


@pytest.fixture
def frame(session):
    rows = [(f"a.jsonl:{line}", text) for line, text in enumerate(TEXTS, 1)]
    return session.createDataFrame(rows, "name string, text string").repartition(3)


def test_column_of_spans(frame):
    found = {row.text: row.compound_nouns for row in with_compounds(frame).collect()}
    assert [SENTENCE[span.start : span.end] for span in found[SENTENCE]] == SPANS
    assert found[SENTENCE][1].brackets == "[transisi [media sosial]]"
    inner = with_compounds(frame.where(frame.text == SENTENCE), scope="set").first().compound_nouns
    assert inner[1].text == "media sosial"
    assert (found[""], found[None]) == ([], None)


def test_same_table_as_the_command(frame, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in TEXTS))
    assert main(["terms", "a.jsonl", "--format", "json"]) == 0
    expected = json.loads(capsys.readouterr().out)
    table = [row.asDict(recursive=True) for row in find_terms(frame, source="name").collect()]
    assert len(table) == 5 and table == expected


def test_no_rows(frame):
    assert find_terms(frame.limit(0)).collect() == with_compounds(frame.limit(0)).collect() == []


def test_unknown_column(frame):
    with pytest.raises(ValueError, match="No column 'isi'"):
        find_terms(frame, "isi")
