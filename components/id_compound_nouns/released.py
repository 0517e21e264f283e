"""The trained pipeline that is installed with the code."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from .words.lexicon import Lexicon


def pipeline_path() -> Path:
    # Not found from __file__, which an editable install leaves in the checkout.
    return Path(str(distribution("id_compound_nouns").locate_file("id_compound_nouns/trained")))


def lexicon_path(pipeline: Path) -> Path:
    return pipeline / "compound_nouns" / "lexicon"


@cache
def lexicon() -> Lexicon:
    return Lexicon.from_disk(lexicon_path(pipeline_path()))
