"""Compounds and term lists from a Spark DataFrame. Needs the extra `spark`, on every worker."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import tee
from typing import Any

import spacy
import torch
from pyspark.sql import DataFrame, Row
from pyspark.sql.functions import lit
from pyspark.sql.types import DataType, StringType, StructField, StructType
from spacy.language import Language

from .documents.parts import as_parts
from .documents.tagging import tag_documents
from .terms.counting import Counts, count_corpus
from .terms.ranking import rank

__all__ = ["find_terms", "with_compounds"]

_MARKS = (
    "array<struct<start: int, end: int, text: string, label: string, canonical: string, "
    "confidence: double>>"
)
_TERMS = (
    "term string, label string, count long, documents long, score double, variants array<string>, "
    "examples array<struct<sentence: string, source: string, start: int, end: int>>"
)


@cache
def _pipeline(model: str) -> Language:
    """Loaded once in each worker process, which Spark reuses between tasks."""
    torch.set_num_threads(1)  # Spark already runs a task on each core
    return spacy.load(model)


def _check_text_column(frame: DataFrame, column: str) -> None:
    if column not in frame.columns:
        raise ValueError(f"No column {column!r} among {frame.columns}.")
    if not isinstance(frame.schema[column].dataType, StringType):
        raise ValueError(f"The column {column!r} does not hold strings.")


def with_compounds(
    frame: DataFrame,
    column: str = "text",
    *,
    output: str = "compound_nouns",
    model: str = "id_compound_nouns",
) -> DataFrame:
    """Add a column of spans: start, end, text, label, canonical and confidence."""
    _check_text_column(frame, column)
    if output in frame.columns:
        raise ValueError(f"There is already a column {output!r}: choose another `output`.")

    def tag_partition(rows: Iterable[Row]) -> Iterator[tuple[Any, ...]]:
        kept, read = tee(rows)
        documents = tag_documents(_pipeline(model), as_parts(row[column] or "" for row in read))
        for row, document in zip(kept, documents, strict=True):
            yield (*row, None if row[column] is None else list(map(tuple, document.marks)))

    schema = StructType([*frame.schema, StructField(output, DataType.fromDDL(_MARKS))])
    return frame.sparkSession.createDataFrame(frame.rdd.mapPartitions(tag_partition), schema)


def find_terms(
    frame: DataFrame,
    column: str = "text",
    *,
    source: str | None = None,
    known: Iterable[str] = (),
    reference: DataFrame | None = None,
    min_count: int = 1,
    model: str = "id_compound_nouns",
) -> DataFrame:
    """Return the table of `id-compound-nouns terms`. `source` is a column that names each row."""
    counts = _count(frame, column, source, model)
    other = None if reference is None else _count(reference, column, None, model)
    terms = rank(counts, known=known, reference=other, min_count=min_count)
    rows = [(*term[:-1], list(map(tuple, term.examples))) for term in terms]
    return frame.sparkSession.createDataFrame(rows, _TERMS)


def _count(frame: DataFrame, column: str, source: str | None, model: str) -> Counts:
    """Count on the workers, and merge there too: the driver gets counts, never documents."""
    _check_text_column(frame, column)

    def count_partition(rows: Iterable[Row]) -> list[Counts]:
        documents = ((name or "", text) for name, text in rows if text)
        return [count_corpus(_pipeline(model), as_parts(documents))]

    named = frame.select(frame[source].cast("string") if source else lit(""), frame[column])
    counts = named.rdd.mapPartitions(count_partition)
    return counts.treeReduce(Counts.merge) if counts.getNumPartitions() else Counts()
