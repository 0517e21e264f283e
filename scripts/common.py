"""What the project's scripts share: DocBins, scores, JSON, and errors without a traceback."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from id_compound_nouns.files import replacing
from id_compound_nouns.pipeline.pipe import SPANS_KEY
from id_compound_nouns.pipeline.scorer import SpanScores, char_spans

ROOT = Path(__file__).parent.parent
TEST_SETS = ("pud", "gsd", "csui")


def read_docs(path: Path, vocab: Vocab | None = None) -> list[Doc]:
    return list(DocBin().from_disk(path).get_docs(Vocab() if vocab is None else vocab))


def read_split(folder: Path) -> list[Doc]:
    return [doc for path in sorted(folder.glob("*.spacy")) for doc in read_docs(path)]


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    with replacing(path) as draft:
        DocBin(docs=docs, store_user_data=True).to_disk(draft)


def score(
    nlp: Language,
    gold: Sequence[Doc],
    recase: Callable[[str], str] = str,
    gold_key: str = SPANS_KEY,
) -> dict[str, Any]:
    """Score a pipeline from raw text."""
    scores = SpanScores()
    texts = [doc.text for doc in gold]
    # The few texts whose length changes with case (ß, İ) stay, to keep their offsets true.
    recased = [recase(text) if len(recase(text)) == len(text) else text for text in texts]
    for text, doc, predicted in zip(texts, gold, nlp.pipe(recased), strict=True):
        scores.add(text, char_spans(predicted, SPANS_KEY), char_spans(doc, gold_key))
    return scores.to_dict()


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path: Path, data: Any) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def unquoted(argument: str) -> str:
    """On Windows, Weasel leaves in the quotes that keep a path with spaces together."""
    return argument[1:-1] if len(argument) > 1 and argument[0] == argument[-1] == "'" else argument


def run(*commands: Callable[..., None]) -> None:
    """Run a script's command line. Bad input ends it with one line."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for command in commands:
        app.command()(command)
    try:
        app([unquoted(argument) for argument in sys.argv[1:]])
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
