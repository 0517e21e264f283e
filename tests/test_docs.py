import doctest

import pytest
from helpers import ROOT

from scripts.research import report

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text(encoding="utf-8")])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_tables_are_those_of_the_committed_metrics():
    metrics = report.read_metrics(ROOT / "metrics")
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        assert report.with_tables(text, metrics) == text, "run `spacy project run report`"


def test_paper_has_eight_models_in_ten_folds_under_two_label_sets():
    paper = report.read_metrics(ROOT / "metrics")["paper"]
    assert [len(m["folds"]) for models in paper.values() for m in models.values()] == [10] * 16
