"""Write term lists and tagged documents for other programs."""

from .formats import write_terms

__all__ = ["write_terms"]
