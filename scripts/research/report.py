"""Write the docs' tables and plots from metrics/.

A table replaces what stands between `<!-- table: NAME -->` and `<!-- end -->`.
"""

import re
from pathlib import Path

from scripts.common import read_json, run
from scripts.research.plots import plot_folds, plot_peers
from scripts.research.sections import paper, peers, pipelines, structure, terms
from scripts.tables import Metrics

TABLES = {
    function.__name__: function
    for section in (pipelines, peers, structure, terms, paper)
    for function in section.TABLES
}


def read_metrics(folder: Path) -> Metrics:
    return {path.stem: read_json(path) for path in folder.glob("*.json")}


def with_tables(page: str, metrics: Metrics) -> str:
    return re.sub(
        r"(?s)(<!-- table: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{TABLES[match[2]](metrics)}\n\n{match[3]}",
        page,
    )


def main(metrics: Path, docs: Path, readme: Path) -> None:
    results = read_metrics(metrics)
    for page in (readme, *docs.glob("*.md")):
        page.write_text(with_tables(page.read_text(encoding="utf-8"), results), encoding="utf-8")
    plot_folds(results["paper"], docs / "paper.png")
    plot_peers(results["peers"], results["speed"]["systems"], peers.SYSTEMS, docs / "peers.png")


if __name__ == "__main__":
    run(main)
