"""TBX-Basic (ISO 30042:2008), which translation tools import."""

from collections.abc import Iterable, Sequence
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..readers.own_output import GENERATOR
from ..readers.parts import UNNAMED_LANGUAGE
from ..terms.entry import Entry, Example
from .escaping import one_line

_PREFERRED, _ADMITTED = "preferredTerm-admn-sts", "admittedTerm-admn-sts"


def write_tbx(entries: Sequence[Entry], stream: TextIO) -> None:
    root = Element("martif", {"type": "TBX-Basic", "xml:lang": "id"})
    header = SubElement(root, "martifHeader")
    source = SubElement(SubElement(header, "fileDesc"), "sourceDesc")
    SubElement(source, "p").text = f"Compound nouns found by {GENERATOR}"
    SubElement(SubElement(header, "encodingDesc"), "p", type="XCSURI").text = "TBXBasicXCSV02.xcs"
    body = SubElement(SubElement(root, "text"), "body")
    if not entries:
        raise ValueError("there are no terms, and TBX allows no file without one")
    for number, entry in enumerate(entries, 1):
        concept = SubElement(body, "termEntry", id=f"term-{number}")
        _add_indonesian(SubElement(concept, "langSet", {"xml:lang": "id"}), entry)
        if entry.equivalent:
            language = one_line(entry.equivalent_language) or UNNAMED_LANGUAGE
            _add_equivalents(SubElement(concept, "langSet", {"xml:lang": language}), entry)
    indent(root)
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def _add_indonesian(language: Element, entry: Entry) -> None:
    if entry.definition:
        SubElement(language, "descrip", type="definition").text = one_line(entry.definition)
    group = _add_term(language, entry.term, _PREFERRED, "fullForm" if entry.abbreviation else "")
    _add_contexts(group, entry.examples)
    facts = {"count": entry.count, "structure": entry.brackets, "head": entry.head}
    facts |= {"fixedness": entry.fixedness}
    notes = [entry.label, *(f"{name} {fact}" for name, fact in facts.items() if fact)]
    if any(notes):
        SubElement(group, "note").text = one_line(", ".join(filter(None, notes)))
    # Tools match in any letter case, so a variant must differ by more.
    seen = {one_line(entry.term).lower()}
    for form, kind in (
        (entry.abbreviation, "abbreviation"),
        *((v, "variant") for v in entry.variants),
    ):
        if form and (lower := one_line(form).lower()) not in seen:
            seen.add(lower)
            _add_term(language, form, _ADMITTED, kind)


def _add_equivalents(language: Element, entry: Entry) -> None:
    others = [term for term in entry.alternatives if term != entry.equivalent]
    for term in (entry.equivalent, *others):
        group = _add_term(language, term, _ADMITTED if term in others else _PREFERRED)
        _add_contexts(group, (e for e in entry.translations if term.lower() in e.sentence.lower()))


def _add_term(language: Element, text: str, status: str, kind: str = "") -> Element:
    group = SubElement(language, "tig")
    SubElement(group, "term").text = one_line(text)
    SubElement(group, "termNote", type="partOfSpeech").text = "noun"
    if kind:
        SubElement(group, "termNote", type="termType").text = kind
    SubElement(group, "termNote", type="administrativeStatus").text = status
    return group


def _add_contexts(group: Element, examples: Iterable[Example]) -> None:
    for example in examples:
        context = SubElement(group, "descripGrp")
        SubElement(context, "descrip", type="context").text = one_line(example.sentence)
        SubElement(context, "admin", type="source").text = one_line(str(example.source))
