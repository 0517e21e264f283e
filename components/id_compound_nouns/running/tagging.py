"""Documents with their compounds."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from spacy.language import Language

from ..pipeline.compound import Compound
from ..readers.parts import Part
from ..words.headwords import canonical_form
from .finding import find_in_texts, lexicon_of
from .workers import map_batches


class Tagged(NamedTuple):
    source: str
    text: str
    compounds: list[Compound]


def tag_documents(
    nlp: Language, parts: Iterable[Part], processes: int = 1, scope: str | None = None
) -> Iterator[Tagged]:
    """Yield whole documents, with the parts of a long one joined again."""
    texts: list[str] = []
    compounds: list[Compound] = []
    for batch, found in map_batches(partial(_tag_batch, nlp, scope), parts, processes):
        for part, of_part in zip(batch, found, strict=True):
            texts.append(part.text)
            compounds += of_part
            if part.is_last:
                yield Tagged(part.source, "".join(texts), compounds)
                texts, compounds = [], []


def _tag_batch(nlp: Language, scope: str | None, batch: list[Part]) -> list[list[Compound]]:
    lexicon = lexicon_of(nlp)

    def record(part: Part, start: int, end: int, label: str, score: float | None) -> Compound:
        text = part.text[start:end]
        confidence = None if score is None else round(score, 4)
        start, end = part.offset + start, part.offset + end
        return Compound(start, end, text, label, canonical_form(text, lexicon), confidence)

    found = find_in_texts(nlp, [part.text for part in batch], scope)
    return [
        [record(part, *span) for span in spans]
        for part, (_, spans) in zip(batch, found, strict=True)
    ]
