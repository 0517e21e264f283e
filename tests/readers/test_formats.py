import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from id_compound_nouns.cli.main import main
from id_compound_nouns.readers.textfile import InputError
from id_compound_nouns.terms import find_terms, read_documents

MARKDOWN = """---
title: kartu kredit
---
# Kafé dan kebun
binatang itu di **rumah** sakit, dekat [kantor](http://a.id/kata-sandi) pos.

- gula
- pasir

```python
user name = "kereta api"
```
<script type="text/javascript">var meja makan</script>

Ada tombol `ctrl` panah di {{< ref "air minum" >}} **kamar mandi**nya.

| kursi | roda |
|---|---|
| Minyak goreng | 2 |
"""
TMX = """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>
<tu tuid="a"><prop type="x">kartu kredit</prop><tuv xml:lang="en-GB"><seg>Open the file</seg></tuv>
<tuv lang="IN"><seg>Buka <bpt>&lt;b&gt;</bpt>berkas<ept>&lt;/b&gt;</ept>
<ph>{0}</ph> itu</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Close</seg></tuv><tuv xml:lang="id-ID"><seg/></tuv></tu>
</body></tmx>"""
XLIFF_1 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2"><file source-language="id-ID"
target-language="en-GB"><body><trans-unit id="a"><source>Buka <g>berkas</g> <x/> itu</source>
<target>Open the file</target><alt-trans><target>kartu kredit</target></alt-trans></trans-unit>
<trans-unit id="b"><source/></trans-unit></body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en-GB" trgLang="id">
<file>
<unit id="a"><segment><source>Open the file</source><target>Buka <pc>berkas</pc> <ph/> itu</target>
</segment></unit><unit id="b"><segment><source>Close</source></segment></unit></file></xliff>"""
PO = """msgid ""
msgstr "Language: id_ID\\n"

msgid "Open the file"
msgstr "_Buka <em>berkas</em> %(name)s itu"

#, fuzzy
msgid "Close"
msgstr "Kartu kredit"

#~ msgid "Old"
#~ msgstr "Kereta api"
"""


def write(folder, name, content, encoding="utf-8"):
    (folder / name).write_text(content, encoding=encoding, newline="")
    return folder / name


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_gives_its_prose_at_the_files_own_offsets(tmp_path, nlp, capsys, newline):
    text = MARKDOWN.replace("\n", newline)
    path = write(tmp_path, "a.md", text)
    lines = {t.term: t.examples[0].source[-2:] for t in find_terms(nlp, read_documents(path))}
    assert lines == {
        "rumah sakit": ":5",
        "kantor pos": ":5",
        "kamar mandi": "15",
        "minyak goreng": "19",
    }
    assert main(["tag", str(path), "--format", "jsonl"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record["text"] == text
    assert [text[span["start"] : span["end"]] for span in record["spans"]] == [
        "rumah** sakit", "kantor](http://a.id/kata-sandi) pos", "kamar mandi**nya", "Minyak goreng",
    ]  # fmt: skip


@given(
    st.lists(
        st.sampled_from(["é😀", "ab", "```", "&amp;", "<b>", "<div>", *"*_`[]()#|-\\ \n\r\t>"])
    )
)
def test_markdown_keeps_each_letter_where_it_was(tmp_path_factory, pieces):
    text = "".join(pieces)
    [part] = read_documents(write(tmp_path_factory.getbasetemp(), "any.md", text))
    assert all(
        ours == theirs for ours, theirs in zip(part.text, text, strict=True) if ours.isalpha()
    )


@pytest.mark.parametrize(
    ("name", "content", "place", "passed_over"),
    [
        ("a.tmx", TMX, ", unit a", "1 untranslated"),
        ("a.xlf", XLIFF_1, ", unit a", "1 empty"),
        ("a.xliff", XLIFF_2, ", unit a", "1 untranslated"),
        ("a.po", PO, ":4", "1 fuzzy"),
    ],
)
def test_translation_files(tmp_path, caplog, name, content, place, passed_over):
    path = write(tmp_path, name, content, "utf-16" if name == "a.tmx" else "utf-8")
    [part] = read_documents(path)
    assert part[:2] == (f"{path}{place}", "Buka berkas ⋯ itu")
    assert list(part.translations.values()) == ["Open the file"]
    assert passed_over in caplog.text


@pytest.mark.parametrize(
    "content",
    ['["a", "b"]', '[{"text": "a"}, {"text": "b"}]', '{"n": 2, "data": [{"text": "a"}, "b"]}'],
)
def test_json(tmp_path, content):
    path = write(tmp_path, "a.json", content)
    assert [part[:2] for part in read_documents(path)] == [
        (f"{path}, item 1", "a"),
        (f"{path}, item 2", "b"),
    ]


def test_a_web_page_names_its_own_encoding(tmp_path):
    page = '<meta charset="windows-1252"><nav>Menu utama</nav>'
    page += "<p>Kafé <code>x</code> itu<sup><a>1</a></sup>"
    assert [p.text for p in read_documents(write(tmp_path, "a.htm", page, "cp1252"))] == [
        "Kafé ⋯ itu"
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "[" * 2000 + "]" * 2000, "a.json:1: JSON nested more than 200 deep"),
        ("a.jsonl", '{"text": "a"}\n' + "[" * 2000, "a.jsonl:2: JSON nested"),
        ("a.json", '{"text": "a"}\n{"text": "b"}', "a.json:2: .*--input-format jsonl"),
        ("a.html", "<div>" * 3000 + "teks", "a.html:1: HTML nested"),
        ("a.tmx", "<tmx>" + "<a>" * 300, "a.tmx:1: broken XML: nested more than 256"),
        ("a.tmx", "<tmx>\n<body>\n</tmx>", "a.tmx:3: broken XML"),
        (
            "a.tmx",
            '<!DOCTYPE tmx [<!ENTITY a SYSTEM "b.txt">]><tmx>&a;</tmx>',
            "declares XML entities",
        ),
        ("a.xlf", XLIFF_2.replace('"id"', '"ms"'), "a.xlf: no Indonesian .* only en-GB, ms"),
        ("a.po", PO.replace("id_ID", "fr"), "a.po: no Indonesian"),
        ("a.po", 'msgid "a"\nsalah\n', "a.po:2: broken PO syntax"),
        ("a.rtf", "{\\rtf1 rumah sakit}", r"a.rtf: \.rtf files are not read; save it as \.docx"),
        ("a.txt", "{\\rtf1 rumah sakit}", "a.txt: RTF is not read"),
        ("a.csv", "id,type,isi\n1,text,Rumah sakit", "a.csv:1: no column 'text'"),
        ("a.csv", "Text,,\nid,type,isi\n1,a,Rumah sakit", "a.csv:1: no column 'text'"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_documents(write(tmp_path, name, content)))


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "Text,,\nid,type,text\n1,text,satu\n", ["satu"]),
        ("a.csv", '"Nomor\nurut",text\n1,satu\n', ["satu"]),
        ("a.csv", ",text\n0,satu\n", ["satu"]),
        (
            "a.tsv",
            'text\tid\n"Ya," katanya\t1\n"Tidak\t2\nitu"\t3\n',
            ['"Ya," katanya', '"Tidak', 'itu"'],
        ),
        ("a.tsv", 'text\n"Ya," katanya\n"dua\nbaris"\n', ['"Ya," katanya', "dua\nbaris"]),
    ],
)
def test_headers_and_quotes(tmp_path, name, content, texts):
    assert [part.text for part in read_documents(write(tmp_path, name, content))] == texts


def test_a_byte_order_mark_wins(tmp_path):
    for encoding in ("utf-8-sig", "utf-16"):
        [part] = read_documents(write(tmp_path, "a.txt", "Kafé", encoding), encoding="cp1252")
        assert part.text == "Kafé"
