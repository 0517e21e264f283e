import json
import subprocess
from itertools import product

import pytest
from helpers import need

NOTE = """<!doctype html><html lang="id"><meta charset="utf-8">
<style>p { color: black }</style><script>var user_name = "script type";</script>
<h1>Laporan kebun</h1>
<p>binatang itu dibawa ke <b>rumah</b> sakit dan ke
<a href="http://example.org/a">kantor po</a>s.</p>
<ul><li>gula</li><li>pasir</li></ul>
<table width="100%"><tr><td>kereta</td><td>api</td></tr></table>
<pre>user name = kartu kredit</pre>
<p>Kafé itu menjual <i>minyak</i> <b>goreng</b>.</p>
"""
# A running head and page numbers, and a page break in the middle of a sentence.
LAW = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:page-layout style:name="p"><style:page-layout-properties
 fo:page-width="14cm" fo:page-height="12cm" fo:margin="1cm"/></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="p">
<style:header><text:p>Sekretariat Negara</text:p></style:header>
<style:footer><text:p>- <text:page-number/> -</text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text><text:p>{}</text:p>
<text:p>Ia naik kereta<text:note text:note-class="footnote">
<text:note-citation>1</text:note-citation><text:note-body><text:p>Lihat buku besar.</text:p>
</text:note-body></text:note> api.</text:p></office:text></office:body></office:document>
"""
WHO = ("ia", "mereka semua", "seorang dari kami", "kami", "anak itu")
WHAT = (
    "pulang",
    "menunggu lama di sana",
    "tidur",
    "bertanya kepada siapa saja",
    "makan",
    "menulis",
)
LAW_TEXT = " ".join(
    f"Pada hari ke-{day} {who} pergi ke rumah sakit dan {what}."
    for day, (who, what) in enumerate([*product(WHO, WHAT)] * 3, 1)
)
SHEET = """Daftar belanja,,
,,
no,isi,catatan
1,Ia membeli minyak goreng.,x
,,
2,Kafé di rumah sakit,y
"""


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    """A folder of files as LibreOffice saves them."""
    folder = tmp_path_factory.mktemp("office")
    for name, content in {
        "note.html": NOTE,
        "law.fodt": LAW.format(LAW_TEXT),
        "sheet.csv": SHEET,
    }.items():
        (folder / name).write_text(content, encoding="utf-8")

    def convert(target, *files):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [need("soffice"), profile, "--headless", "--convert-to", target, *files]
        subprocess.run(command, cwd=folder, check=True)

    convert("odt", "--infilter=HTML (StarWriter)", "note.html")
    convert("odt", "law.fodt")
    for target in ("docx", "pdf"):
        convert(target, "note.odt", "law.odt")
    for target in ("xlsx", "ods"):
        convert(target, "--infilter=CSV:44,34,76", "sheet.csv")
    settings = {"EncryptFile": ("boolean", "true"), "DocumentOpenPassword": ("string", "x")}
    locked = json.dumps({name: {"type": t, "value": v} for name, (t, v) in settings.items()})
    convert(f"pdf:writer_pdf_Export:{locked}", "--outdir", "locked", "note.odt")
    return folder
