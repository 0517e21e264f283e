"""The two pages, in a real browser."""

import json
from pathlib import Path

import pytest
from helpers import need
from playwright.sync_api import sync_playwright

from id_compound_nouns.cli.main import main
from id_compound_nouns.exports import write_terms
from id_compound_nouns.terms import Entry, Example

MARKUP = "😀 </script><img src=x> {{title}} & \x07 kerja sama"
EXAMPLE = Example(MARKUP, "<b>.txt:1", len(MARKUP) - 10, len(MARKUP))
ENTRIES = [
    Entry(
        "kerja sama",
        "NOUN_ADJ",
        3,
        2,
        900,
        ["Kerja sama"],
        [EXAMPLE],
        "<i>",
        MARKUP,
        "[kerja sama]",
        "kerja",
        0.9,
        "cooperation",
        0.6,
        ["<u>collaboration"],
        "en",
        [Example("a cooperation", "", 2, 13)],
    ),
    Entry("ibu kota", "NOUN_NOUN", 700, 1, 800, head="ibu"),
    *(
        Entry(f"istilah {number}", "NOUN_NOUN", 1, 1, 500 - number, head="istilah")
        for number in range(148)
    ),
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("report.html").open("w", encoding="utf-8", newline="") as stream:
        write_terms(ENTRIES, stream, "html", title="<undang-undang>")
    page, errors, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    yield page
    assert not errors and all(url.endswith(".html") for url in requests)
    page.context.close()


def names(page):
    return page.locator("tbody b").all_inner_texts()


def test_text_stays_text_and_the_page_explains_itself(page):
    assert page.inner_text("h1") == "Terms of <undang-undang>"
    assert page.locator("mark").all_inner_texts() == ["kerja sama", "cooperation"]
    assert page.locator(
        "img, u"
    ).count() == 0 and "</script><img src=x> {{title}}" in page.inner_text("tbody")
    assert "noun + adjective" in page.inner_text("tbody") and page.locator(".bar").count() == 10
    assert "Translated in 2 ways" in page.inner_text("tbody")


def test_search_sorting_and_filters(page):
    for query in ("KERJA-SAMA", "kerjasamanya", "cooperation"):
        page.fill("#search", query)
        assert names(page) == ["kerja sama"]
    page.fill("#search", "ibukota")
    assert page.inner_text("#summary") == "1 of 150 terms"
    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("#search"), names(page)) == ("ibukota", ["ibu kota"])
    page.fill("#search", "")
    page.get_by_role("button", name="Count").click()
    assert names(page)[:2] == ["ibu kota", "kerja sama"]
    page.select_option("#head", "kerja")
    assert names(page) == ["kerja sama"]


def test_show_more_keeps_the_rows_that_are_there(page):
    first = page.query_selector("tbody tr")
    page.click("#more")
    assert len(names(page)) == 150 and first.evaluate("row => row.isConnected")


def test_decisions_survive_a_reload_and_reach_the_export(page, capsys):
    page.get_by_role("button", name="<u>collaboration").click()
    page.get_by_role("button", name="Keep").first.click()
    for key in ("ArrowDown", "d", "k"):
        page.keyboard.press(key)
    page.get_by_label("Equivalent of istilah 0", exact=True).fill("=kd")
    page.reload()
    assert page.inner_text("#progress") == "2 kept, 1 dropped"
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as("checked.json")

    assert main(["export", "checked.json", "--kept-only", "--format", "json"]) == 0
    first, second = json.loads(capsys.readouterr().out)
    assert (first["equivalent"], first["alternatives"]) == ("<u>collaboration", ["cooperation"])
    assert first["definition"] == MARKUP and (second["term"], second["equivalent"]) == (
        "istilah 0",
        "=kd",
    )
    assert main(["export", "checked.json", "--format", "json"]) == 0
    assert len(json.loads(capsys.readouterr().out)) == 149
    Path("a.txt").write_text("Kerja sama itu dibahas di ibu kota dan di rumah sakit.")
    assert main(["terms", "a.txt", "--known", "checked.json", "--format", "json"]) == 0
    assert [row["term"] for row in json.loads(capsys.readouterr().out)] == ["rumah sakit"]

    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#load", "checked.json")
    page.get_by_text("2 kept, 1 dropped").wait_for()


def test_on_a_phone_the_sentences_are_on_the_screen(page):
    page.set_viewport_size({"width": 390, "height": 800})
    box = page.locator(".sentences").first.bounding_box()
    assert box["x"] + box["width"] <= page.evaluate("document.documentElement.scrollWidth") <= 390


def test_tagged_page(page, tmp_path):
    text = "Lihat <img src=x> & pergi ke rumah sakit umum.\n" * 80 + "Selesai."
    Path("a.txt").write_text(text)
    assert main(["tag", "a.txt", "-o", "a.html"]) == 0
    page.goto((tmp_path / "a.html").as_uri())
    assert page.inner_text("h2 + p") == text
    last = page.locator("mark").last
    last.click()
    assert last.get_attribute("title").startswith("[[rumah sakit] umum], noun + ")
    assert page.evaluate("scrollY") > 500
    assert all(0 <= page.locator(part).bounding_box()["y"] < 60 for part in ("header", "h2"))
    styles = "spans => spans.map(span => getComputedStyle(span).textDecorationStyle)"
    assert len(set(page.eval_on_selector_all("header span", styles))) == 3
