"""`span._.canonical`. It is computed from the text, so nothing has to travel with a Doc."""

from spacy.tokens import Span

from .. import released
from ..words import headwords


def canonical_form(text: str) -> str:
    """Return a compound's dictionary form: "Rumah-rumah sakitnya" gives "rumah sakit"."""
    return headwords.canonical_form(text, released.lexicon())


def _canonical_of_span(span: Span) -> str:
    return canonical_form(span.text)


# An extension of this name that the user's program has set is theirs to keep.
if not Span.has_extension("canonical"):
    Span.set_extension("canonical", getter=_canonical_of_span)
