"""Documents with their compounds."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from spacy.language import Language

from .. import released
from ..pipeline.compound import Compound
from ..readers.parts import Part
from ..structure.analysis import analyse_all
from ..words.headwords import canonical_form
from .finding import find_in_texts, lexicon_of
from .workers import map_batches


class Tagged(NamedTuple):
    part: Part
    compounds: list[Compound]  # their offsets are in the part


def tag_parts(
    nlp: Language, parts: Iterable[Part], processes: int = 1, scope: str | None = None
) -> Iterator[Tagged]:
    for batch, found in map_batches(partial(_tag_batch, nlp, scope), parts, processes):
        yield from map(Tagged, batch, found)


def joined(tagged: Iterable[Tagged]) -> Iterator[Tagged]:
    """Join the parts of a document again, as far as they have one source: a PDF stays in pages."""
    run: list[Tagged] = []
    for item in tagged:
        if run and item.part.source != run[0].part.source:
            yield _as_one(run)
            run = []
        run.append(item)
        if item.part.is_last:
            yield _as_one(run)
            run = []


def _as_one(run: list[Tagged]) -> Tagged:
    if len(run) == 1:
        return run[0]
    compounds, shift = [], 0
    for part, of_part in run:
        compounds += [c._replace(start=c.start + shift, end=c.end + shift) for c in of_part]
        shift += len(part.text)
    return Tagged(Part(run[0].part.source, "".join(part.written for part, _ in run)), compounds)


def _tag_batch(nlp: Language, scope: str | None, batch: list[Part]) -> list[list[Compound]]:
    lexicon = lexicon_of(nlp)
    found = [of_part.spans for of_part in find_in_texts(nlp, [p.text for p in batch], scope)]
    written = {
        p.text[start:end] for p, spans in zip(batch, found, strict=True) for start, end, *_ in spans
    }
    forms = {text: canonical_form(text, lexicon) for text in written}
    analyses = analyse_all(list(forms.values()), released.evidence())

    def record(part: Part, start: int, end: int, label: str, score: float | None) -> Compound:
        form = forms[part.text[start:end]]
        confidence, tree = None if score is None else round(score, 4), analyses.get(form)
        structure = (str(tree), tree.fixedness) if tree else (None, None)
        return Compound(start, end, part.written[start:end], label, form, confidence, *structure)

    return [[record(p, *span) for span in spans] for p, spans in zip(batch, found, strict=True)]
