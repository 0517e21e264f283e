import re
import zipfile

import pypdfium2 as pdfium
import pytest

from id_compound_nouns.readers import markup
from id_compound_nouns.readers.pages import Line, Page, parts_of, without_furniture
from id_compound_nouns.readers.textfile import InputError
from id_compound_nouns.terms import find_terms, read_documents

NOTE = [
    "Laporan kebun",
    "binatang itu dibawa ke rumah sakit dan ke kantor pos.",
    *("gula", "pasir", "kereta", "api"),
    "Kafé itu menjual minyak goreng.",
]


def paragraphs(path):
    return re.split(
        r"\n\n|\u2029", "".join(part.text for part in read_documents(path)).replace("• ", "")
    )


@pytest.mark.parametrize("suffix", ["html", "odt", "docx", "pdf"])
def test_one_note_in_each_format(office, suffix):
    found = paragraphs(office / f"note.{suffix}")
    if suffix == "pdf":  # which does not tell code from prose
        found.remove("user name = kartu kredit")
    assert found == NOTE


@pytest.mark.parametrize("suffix", ["odt", "docx"])
def test_a_footnote_comes_after_the_text_and_a_running_head_not_at_all(office, suffix):
    body, *rest = paragraphs(office / f"law.{suffix}")
    assert body.startswith("Pada hari ke-1 ") and rest == [
        "Ia naik kereta api.",
        "Lihat buku besar.",
    ]


def test_pdf_has_pages_whole_sentences_and_no_running_head(office, nlp):
    parts = list(read_documents(office / "law.pdf"))
    places = [part.source.rpartition(", ")[2] for part in parts]
    assert places[0] == "page 1" and "page 3" in places
    assert any(re.fullmatch(r"pages \d-\d", place) for place in places)
    assert (
        "".join(part.text for part in parts)
        .replace("-\n", "-")
        .startswith(paragraphs(office / "law.odt")[0] + "\n\nIa naik kereta1 api.")
    )
    assert all(part.text.rstrip().endswith(".") for part in parts)
    first = find_terms(nlp, parts)[0]
    assert (first.term, first.count, first.documents) == ("rumah sakit", 90, 1)


def test_catchwords_and_a_misread_letterhead_are_no_prose():
    def page(*texts):
        depths = (20, 200, 212, 224, 780)
        return Page([Line(t, 0, 400, d, 10) for t, d in zip(texts, depths, strict=False)], 800)

    pages = [
        page("PRESIDEN REPUBLIK", "Izin itu", "berlaku.", "Ia ke rumah", "sakit umum . . ."),
        page("FRESIDEN REPUELIK", "sakit umum di sana.", "Selesai."),
    ]
    parts = parts_of("a", without_furniture(pages))
    assert [(part.source, part.text.strip()) for part in parts] == [
        ("a, page 1", "Izin itu berlaku."),
        ("a, pages 1-2", "Ia ke rumah sakit umum di sana."),
        ("a, page 2", "Selesai."),
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_spreadsheets(office, suffix):
    path = office / f"sheet.{suffix}"
    assert [part[:2] for part in read_documents(path, field="Isi")] == [
        (f"{path}, sheet sheet, row 4", "Ia membeli minyak goreng."),
        (f"{path}, sheet sheet, row 6", "Kafé di rumah sakit"),
    ]
    with pytest.raises(InputError, match="no column 'text'.*--field"):
        list(read_documents(path))


@pytest.mark.parametrize("name", ["note.pdf", "note.docx", "note.odt", "sheet.xlsx", "sheet.ods"])
def test_a_file_that_is_cut_off(office, tmp_path, name):
    (tmp_path / name).write_bytes((office / name).read_bytes()[:1500])
    with pytest.raises(InputError, match=f"{name}: not a whole .* cut off"):
        list(read_documents(tmp_path / name, field="isi"))


def test_a_password(office):
    with pytest.raises(InputError, match="note.pdf: it has a password"):
        list(read_documents(office / "locked" / "note.pdf"))


def test_a_scan_is_refused_and_a_few_scanned_pages_are_named(office, tmp_path, caplog):
    law, scan = pdfium.PdfDocument(office / "law.pdf"), pdfium.PdfDocument.new()
    page, picture = scan.new_page(400, 340), pdfium.PdfImage.new(scan)
    picture.set_bitmap(law[0].render())
    picture.set_matrix(pdfium.PdfMatrix().scale(400, 340))
    page.insert_obj(picture)
    page.gen_content()
    scan.save(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match="scan.pdf: no usable text on page 1 of 1.*OCR"):
        list(read_documents(tmp_path / "scan.pdf"))
    scan.import_pages(law)
    scan.save(tmp_path / "mixed.pdf")
    assert next(read_documents(tmp_path / "mixed.pdf")).source.endswith("page 2")
    assert "no usable text on page 1 of" in caplog.text


def test_limits_of_a_zipped_file(office, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')
    with pytest.raises(InputError, match="a.docx: it declares XML entities"):
        list(read_documents(tmp_path / "a.docx"))
    monkeypatch.setattr(markup, "MOST_UNPACKED_MEGABYTES", 0.001)
    with pytest.raises(InputError, match="note.odt: its text unpacks to more than"):
        list(read_documents(office / "note.odt"))
