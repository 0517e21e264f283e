"""Compounds and term lists from a Spark DataFrame. Needs the extra `spark`, on every worker.

Only DataFrame calls are used, so it also runs on Spark Connect, which has no RDDs.
"""

import pickle
import types
import typing
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple
from functools import cache, partial, reduce
from typing import Any, TypeVar

import pandas as pd
import spacy
import torch
from pyspark.sql import DataFrame
from pyspark.sql import types as sql
from pyspark.sql.functions import lit, pandas_udf
from spacy.language import Language

from .pipeline.compound import Compound
from .readers.parts import Part, as_parts
from .running.finding import check_scope, lexicon_of
from .running.tagging import joined, tag_parts
from .terms.entry import MONOLINGUAL_FIELDS, Entry
from .terms.glossary import build_glossary, scope_for_terms
from .terms.matching import Matcher
from .terms.survey import Survey, survey_corpus
from .terms.tables import Tables
from .terms.uses import Uses, count_uses

__all__ = ["find_terms", "with_compounds"]

Counted = TypeVar("Counted", bound=Tables)
_SHARDS = 64
_SHARD = "shard int, counts binary"
_SIMPLE_TYPES = {str: sql.StringType(), float: sql.DoubleType(), bool: sql.BooleanType()}


def _spark_type(annotation: Any, name: str = "") -> Any:
    """A record's annotations as a schema, so that its fields are listed only once."""
    if typing.get_origin(annotation) is list:
        return sql.ArrayType(_spark_type(typing.get_args(annotation)[0]))
    if isinstance(annotation, types.UnionType):  # with None, which any Spark type takes
        return _spark_type(typing.get_args(annotation)[0], name)
    if annotation is int:
        return sql.IntegerType() if name in ("start", "end") else sql.LongType()
    if annotation in _SIMPLE_TYPES:
        return _SIMPLE_TYPES[annotation]
    fields = typing.get_type_hints(annotation).items()
    return sql.StructType([sql.StructField(key, _spark_type(kind, key)) for key, kind in fields])


@cache
def _pipeline(model: str) -> Language:
    """Loaded once in each process, which Spark reuses between tasks."""
    return spacy.load(model)


def _on_worker(model: str) -> Language:
    torch.set_num_threads(1)  # Spark already runs a task on each core
    return _pipeline(model)


def _text_column(frame: DataFrame, column: str) -> Any:
    if column not in frame.columns:
        raise ValueError(f"No column {column!r} among {frame.columns}.")
    if not isinstance(frame.schema[column].dataType, sql.StringType):
        raise ValueError(f"The column {column!r} does not hold strings.")
    return frame["`{}`".format(column.replace("`", "``"))]


def with_compounds(
    frame: DataFrame,
    column: str = "text",
    *,
    output: str = "compound_nouns",
    model: str = "id_compound_nouns",
    scope: str | None = None,
) -> DataFrame:
    """Add a column of spans, with the fields that `id-compound-nouns tag` gives."""
    texts = _text_column(frame, column)
    if output in frame.columns:
        raise ValueError(f"There is already a column {output!r}: choose another `output`.")
    if scope:
        check_scope(_pipeline(model), scope)

    def tag(batch: pd.Series) -> pd.Series:
        documents = joined(tag_parts(_on_worker(model), as_parts(batch.fillna("")), scope=scope))
        spans = ([compound._asdict() for compound in found.compounds] for found in documents)
        return pd.Series(spans, index=batch.index, dtype=object).where(batch.notna(), None)

    return frame.withColumn(output, pandas_udf(tag, _spark_type(list[Compound]))(texts))  # type: ignore[call-overload]


def find_terms(
    frame: DataFrame,
    column: str = "text",
    *,
    source: str | None = None,
    known: Iterable[str] = (),
    reference: DataFrame | None = None,
    min_count: int = 1,
    model: str = "id_compound_nouns",
    scope: str | None = None,
    rank: str = "field",
    single_words: bool = False,
    include: Iterable[str] = (),
) -> DataFrame:
    """Return the table of `id-compound-nouns terms`. `source` is a column that names each row."""
    corpus = _Corpus(frame, column, source, model, scope)
    other = None if reference is None else _Corpus(reference, column, None, model, scope).uses
    entries, _ = build_glossary(
        corpus, lexicon_of(_pipeline(model)), known=known, include=include, reference=other,
        min_count=min_count, rank=rank, single_words=single_words,
    )  # fmt: skip
    width = len(MONOLINGUAL_FIELDS)
    rows = [astuple(entry)[:width] for entry in entries]
    return frame.sparkSession.createDataFrame(rows, _spark_type(Entry)[:width])


class _Corpus:
    """Counts on the workers, and merges there too: the driver gets counts, never documents."""

    def __init__(
        self, frame: DataFrame, column: str, source: str | None, model: str, scope: str | None
    ) -> None:
        texts, names = (
            _text_column(frame, column),
            frame[source].cast("string") if source else lit(""),
        )
        self.named = frame.select(names.alias("source"), texts.alias("text"))
        self.model, self.scope = model, scope_for_terms(_pipeline(model), scope)

    def survey(self) -> Survey:
        model, scope = self.model, self.scope
        return self._gather(lambda parts: survey_corpus(_on_worker(model), scope, parts), Survey)

    def uses(self, matcher: Matcher) -> Uses:
        return self._gather(partial(count_uses, matcher), Uses)

    def _gather(self, count: Callable[[Iterator[Part]], Counted], kind: type[Counted]) -> Counted:
        def count_partition(batches: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
            rows = (row for batch in batches for row in batch.fillna("").itertuples(index=False))
            shards = count(as_parts(rows)).split(_SHARDS)
            yield pd.DataFrame({"shard": range(_SHARDS), "counts": map(pickle.dumps, shards)})

        def merged(pickles: Iterable[bytes]) -> Counted:
            return reduce(kind.merge, map(pickle.loads, pickles), kind())

        def merge_shard(group: pd.DataFrame) -> pd.DataFrame:
            return group.head(1).assign(counts=[pickle.dumps(merged(group["counts"]))])

        shards = self.named.mapInPandas(count_partition, _SHARD).groupBy("shard")  # type: ignore[arg-type]
        return merged(row.counts for row in shards.applyInPandas(merge_shard, _SHARD).collect())
