import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from id_compound_nouns.readers import parts
from id_compound_nouns.readers.textfile import InputError
from id_compound_nouns.terms import read_documents

TEXTS = ["Kafé, rumah sakit", 'kata "rak\nbuku"']


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Kafé, rumah sakit"\n2,"kata ""rak\nbuku"""\n',
        '\ufeffText ;id\r\nKafé, rumah sakit;1\r\n;\r\n"kata ""rak\nbuku""";2',
        'sep=;\nLaporan;\n\nid;text;\n1;Kafé, rumah sakit;\n2;"kata ""rak\nbuku""";\n',
        'id\ttext\r1\tKafé, rumah sakit\r2\t"kata ""rak\nbuku"""\r',
        'text\nKafé, rumah sakit\n"kata ""rak\nbuku"""\n',
        'id, text\n1, "Kafé, rumah sakit"\n2, "kata ""rak\nbuku"""\n',
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    path = tmp_path / "a.CSV"
    path.write_text(content, encoding="utf-8", newline="")
    assert [part.text for part in read_documents(path)] == TEXTS


def test_jsonl_field_and_encoding(tmp_path):
    path = tmp_path / "a.jsonl"
    lines = [json.dumps({"isi": text}, ensure_ascii=False) for text in TEXTS]
    path.write_text("\r\n\r\n".join(lines), encoding="utf-16", newline="")
    found = [part[:2] for part in read_documents(path, field="isi", encoding="utf-16")]
    assert found == [(f"{path}:1", TEXTS[0]), (f"{path}:3", TEXTS[1])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"satu\ndua\x00", "a.txt:2: not utf-8 text"),
        ("a.txt", b"satu\n" * 20_000 + b"kaf\xe9", "a.txt:20001: not utf-8 .*--encoding"),
        ("a.jsonl", b'{"text": "a"}\n{"text": \n', "a.jsonl:2: broken JSON"),
        ("a.jsonl", b'{"isi": "a"}', r"a.jsonl:1: no field 'text' among \['isi'\]"),
        ("a.jsonl", b'{"text": 3}', "a.jsonl:1: .* not a string"),
        ("a.jsonl", b'["a"]', "a.jsonl:1: expected a JSON object"),
        ("a.jsonl", b'{"text": "\\ud83d"}', "a.jsonl:1: .*surrogate"),
        ("a.csv", b"id,isi\n1,a", "a.csv:1: no column 'text'"),
        ("a.csv", b"id,text\n1,a\n2,a,b", "a.csv:3: 3 cells under 2"),
        ("a.csv", b'id,text\n1,"a\n2,b\n', "a.csv:2: broken quotes"),
    ],
)
def test_bad_input_names_file_and_line(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_documents(tmp_path / name))


def test_folders_are_read_in_order_and_say_what_they_skip(tmp_path, caplog):
    for name in ("b.txt", "a/c.md", ".git/d.txt", "e.png", "out.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    found = read_documents(tmp_path, skip=tmp_path / "out.csv")
    assert [part.text for part in found] == ["a/c.md", "b.txt"]
    assert "e.png" in caplog.text


@given(st.lists(st.text("ab .\n", max_size=30)))
def test_parts_tile_the_text_however_it_arrives(pieces):
    text = "".join(pieces)
    with mock.patch.object(parts, "PART_CHARACTERS", 16):
        found = list(parts.cut_into_parts("a", pieces, line=1))
        assert found == list(parts.cut_into_parts("a", [text], line=1))
    assert "".join(part.text for part in found) == text
    for part in found:
        assert len(part.text) <= 16 and text.startswith(part.text, part.offset)
        assert part.line == 1 + text.count("\n", 0, part.offset)
