import csv
import io
import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import COMMAND, KEY, SENTENCE, SPANS, texts_of
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from id_compound_nouns.cli.main import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(SENTENCE + "\n")


def read_docbin(name):
    return list(DocBin(store_user_data=True).from_disk(name).get_docs(Vocab()))


def test_tag_standard_input():
    result = subprocess.run([COMMAND, "tag"], input=SENTENCE, capture_output=True, text=True)
    marked = "[Juru bicara] itu membahas [transisi media sosial] di [rumah sakit].\n"
    assert (result.returncode, result.stdout, result.stderr) == (0, marked, "")


def test_terms_as_csv_without_known_ones(capsys):
    Path("known.txt").write_text("Juru Bicara\r\n", encoding="utf-8-sig")
    assert main(["terms", "a.txt", "--format", "csv", "--known", "known.txt"]) == 0
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert header[:7] == ["term", "label", "count", "documents", "score", "variants", "examples"]
    assert sorted(row[0] for row in rows) == ["rumah sakit", "transisi media sosial"]
    assert rows[0][6] == f"{SENTENCE} [a.txt:1]"


@pytest.mark.parametrize("name", ["out.jsonl", "out.bio"])
def test_tagged_output_goes_back_in_as_training_data(name):
    assert main(["tag", "a.txt", "-o", name]) == 0
    assert main(["convert", name, "-o", "train.spacy"]) == 0
    assert list(map(texts_of, read_docbin("train.spacy"))) == [SPANS]


def test_jsonl_has_the_tokens_that_prodigy_needs(capsys):
    Path("a.txt").write_text("😀 Kartu-kartu kreditnya, ke rumah\nsakit.")
    assert main(["tag", "a.txt", "--format", "jsonl"]) == 0
    text, spans, _, tokens = json.loads(capsys.readouterr().out).values()
    assert [token["id"] for token in tokens] == list(range(len(tokens)))
    assert all(text[token["start"] : token["end"]] == token["text"] for token in tokens)
    assert "".join(token["text"] + " " * token["ws"] for token in tokens) == " ".join(text.split())
    edges = [(tokens[s["token_start"]]["start"], tokens[s["token_end"]]["end"]) for s in spans]
    assert edges == [(span["start"], span["end"]) for span in spans] and len(edges) == 2


def test_docbin():
    assert main(["tag", "a.txt", "-o", "out.spacy"]) == 0
    [doc] = read_docbin("out.spacy")
    assert (texts_of(doc), doc.user_data["source"]) == (SPANS, "a.txt")
    assert len(doc.spans[KEY].attrs["scores"]) == 3


def test_file_past_max_length_keeps_true_offsets():
    text = f"{SENTENCE}\r\n" * 16_000
    Path("long.txt").write_text(text, newline="")
    assert main(["tag", "long.txt", "-o", "out.jsonl", "--processes", "2"]) == 0
    record = json.loads(Path("out.jsonl").read_text())
    assert len(text) > 1_000_000 and record["text"] == text
    assert [text[span["start"] : span["end"]] for span in record["spans"]] == SPANS * 16_000


@pytest.mark.parametrize(
    ("command", "name", "content", "message"),
    [
        ("terms", "none.txt", None, "none.txt: no such file"),
        ("tag", "b.jsonl", '{"text": "rak buku"}\n{', "b.jsonl:2: broken JSON"),
        ("convert", "b.bio", "rak\tO\nbuku\tI-X", "b.bio:2: I-X does not follow"),
        ("convert", "b.bio", "rak", "b.bio:1: expected a word"),
        ("convert", "b.jsonl", '{"text": "a", "answer": "reject"}', "no accepted text"),
        (
            "convert",
            "b.jsonl",
            '{"text": "rak buku", "spans": [{"start": 0, "end": 6, "label": "X"}]}',
            "b.jsonl:1: the span 0-6",
        ),
    ],
)
def test_bad_input_gives_one_line_and_keeps_the_output(capsys, command, name, content, message):
    if content:
        Path(name).write_text(content)
    Path("out").write_text("earlier")
    assert main([command, name, "-o", "out"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert Path("out").read_text() == "earlier" and not list(Path().glob(".*"))


def test_output_may_not_replace_an_input(capsys):
    assert main(["tag", "a.txt", "-o", "a.txt"]) == 1
    assert "replace an input" in capsys.readouterr().err


@pytest.mark.parametrize("stop", ["closed pipe", "Ctrl-C at work", "Ctrl-C at the start"])
def test_stopping_prints_no_traceback(stop):
    Path("long.txt").write_text(f"{SENTENCE}\n" * 30_000)
    command = [COMMAND, "tag", "long.txt", "--input-format", "lines"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background job ignores SIGINT, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(1) if stop == "Ctrl-C at the start" else process.stdout.readline()
        if stop == "closed pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.stderr.read() == b""
    assert process.returncode in (141, 130, -signal.SIGINT)


def test_output_keeps_its_link_and_permissions():
    Path("private.txt").touch(0o600)
    Path("link.txt").symlink_to("private.txt")
    assert main(["tag", "a.txt", "-o", "link.txt"]) == 0
    assert "[rumah sakit]" in Path("private.txt").read_text()
    assert Path("private.txt").stat().st_mode & 0o777 == 0o600
