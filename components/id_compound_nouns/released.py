"""The trained pipeline and the tables that are installed with the code."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .structure.evidence import Evidence
from .words.hashed import HashedTable
from .words.lexicon import Lexicon


def _installed(name: str) -> Path:
    # Not found from __file__, which an editable install leaves in the checkout.
    return Path(str(distribution("id_compound_nouns").locate_file(f"id_compound_nouns/{name}")))


def pipeline_path() -> Path:
    return _installed("trained")


def lexicon_path(pipeline: Path) -> Path:
    return pipeline / "compound_nouns" / "lexicon"


@cache
def lexicon() -> Lexicon:
    return Lexicon.from_disk(lexicon_path(pipeline_path()))


@cache
def evidence() -> Evidence:
    with np.load(_installed("tables/structure.npz")) as arrays:
        return Evidence.from_arrays(arrays)


def glosses() -> NDArray[np.uint32]:
    with np.load(_installed("tables/general.npz")) as arrays:
        return arrays["glosses"]


@cache
def general_frequencies() -> HashedTable:
    with np.load(_installed("tables/general.npz")) as arrays:
        return HashedTable.stored_in(arrays, "rates")
