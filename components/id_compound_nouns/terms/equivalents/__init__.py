"""Equivalents from a translation: align the words, project each term, and let its uses vote."""

from .pairs import checked_pairs
from .voting import add_equivalents

__all__ = ["add_equivalents", "checked_pairs"]
