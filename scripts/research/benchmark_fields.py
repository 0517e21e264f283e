"""Score each field: law by its defined terms, and three others on model-labelled sentences."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import Any

from id_compound_nouns.pipeline.scorer import CharSpan, SpanScores
from scripts.build.assets import files_of
from scripts.build.defined_terms import used_terms, uses, without_definitions
from scripts.common import run, write_json
from scripts.research import peers

_MARKS = re.compile(r"[][{}]")


def read_marked(line: str) -> tuple[str, dict[str, list[CharSpan]]]:
    """[Square brackets] hold in both scopes, unless {curly ones} give the wide span around them."""

    def spans(pattern: str) -> list[CharSpan]:
        places = (match.span() for match in re.finditer(pattern, line))
        return [
            (len(_MARKS.sub("", line[:a])), len(_MARKS.sub("", line[:b])), "") for a, b in places
        ]

    return _MARKS.sub("", line), {"common": spans(r"\[.*?]"), "wide": spans(r"\{.*?}|\[.*?]")}


def on_sentences(find: peers.Finder, path: Path, scope: str) -> float:
    texts, gold = zip(*map(read_marked, path.read_text(encoding="utf-8").splitlines()), strict=True)
    scores = SpanScores()
    for text, found, marked in zip(texts, find(texts), gold, strict=True):
        scores.add(text, found, marked[scope])
    return scores.spans.fscore


def on_laws(find: peers.Finder) -> float:
    """The share of the uses of defined terms that lie inside one span."""
    inside = total = 0
    for path in files_of("held-out-law"):
        law = without_definitions(path.read_text(encoding="utf-8"))
        terms = used_terms(law)
        lines = {line: found for line in law.text.splitlines() if (found := uses(line, terms))}
        for of_line, spans in zip(lines.values(), map(sorted, find(lines)), strict=True):
            for start, end, _ in of_line:
                index = bisect_right(spans, start, key=lambda span: span[0])
                inside += index > 0 and spans[index - 1][1] >= end
            total += len(of_line)
    return inside / total


def main(default: Path, trained: Path, corpus: Path, fields: Path, output: Path) -> None:
    lexicon = corpus / "lexicon.msgpack"
    results: dict[str, Any] = {"wide": {}, "common": {}}
    for scope, of_scope in results.items():
        for name, path in peers.systems(default, trained, lexicon, scope).items():
            find = peers.load(name, path, lexicon, scope)
            scores = {f.stem: on_sentences(find, f, scope) for f in sorted(fields.glob("*.txt"))}
            of_scope[name] = {"law": on_laws(find)} | scores
            print(scope, name, of_scope[name])
    write_json(output, results)


if __name__ == "__main__":
    run(main)
