"""Make a whole config from one that says only how it differs from configs/quick.cfg."""

from pathlib import Path
from typing import Any

from spacy.util import load_config, load_model_from_config
from thinc.api import Config

from scripts.common import ROOT

BASE = ROOT / "configs" / "quick.cfg"


def read_config(path: Path, overrides: dict[str, Any] | None = None) -> Config:
    """The section [pipe] is short for [components.compound_nouns]."""
    differences = dict(load_config(path))
    if "pipe" in differences:
        differences["components"] = {"compound_nouns": differences.pop("pipe")}
    whole = load_model_from_config(load_config(BASE), auto_fill=True).config.merge(differences)
    return Config().from_str(whole.to_str(), interpolate=False, overrides=overrides or {})
