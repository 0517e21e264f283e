"""Find compound nouns in Indonesian text: `spacy.load("id_compound_nouns")`."""

from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path

from . import released
from .models import embed, tagger, transformer  # noqa: F401  (they register architectures)
from .pipeline import component  # noqa: F401  (it registers the factory)
from .pipeline.extensions import analyse, canonical_form
from .pipeline.pipe import CompoundNouns
from .structure.analysis import Analysis
from .words import tokenizer  # noqa: F401

__all__ = ["Analysis", "CompoundNouns", "analyse", "canonical_form", "load"]


def load(**overrides: Any) -> Language:
    """Load the trained pipeline. `spacy.load` calls this."""
    return load_model_from_path(released.pipeline_path(), **overrides)
