"""A ranked term list in each of its formats."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any, TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..terms.entry import FIELDS, Entry, Example, Term
from .escaping import one_line, spreadsheet_cell


def _write_table(terms: Sequence[Entry], stream: TextIO) -> None:
    width = min(max((len(term.term) for term in terms), default=4), 40)
    stream.write(f"{'term':{width}}  {'label':9}  count  documents     score\n")
    for term in terms:
        stream.write(
            f"{one_line(term.term):{width}}  {term.label:9}  {term.count:5}  "
            f"{term.documents:9}  {term.score:8.3f}\n"
        )


def _cell(value: Any, decimal_mark: str) -> str:
    match value:
        case int() | float():
            return str(value).replace(".", decimal_mark)
        case [Example(), *_]:
            return spreadsheet_cell(" | ".join(f"{e.sentence} [{e.source}]" for e in value))
        case [*texts]:
            return spreadsheet_cell(" | ".join(texts))
    return spreadsheet_cell(value or "")


def _write_csv(terms: Sequence[Entry], stream: TextIO, delimiter: str, decimal_mark: str) -> None:
    writer = csv.writer(stream, delimiter=delimiter)
    writer.writerow(FIELDS)
    writer.writerows(
        [_cell(getattr(term, name), decimal_mark) for name in FIELDS] for term in terms
    )


def _as_json(term: Entry) -> dict[str, Any]:
    return vars(term) | {"examples": [example._asdict() for example in term.examples]}


def _write_json(terms: Sequence[Entry], stream: TextIO) -> None:
    rows = ",\n".join(json.dumps(_as_json(term), ensure_ascii=False) for term in terms)
    stream.write(f"[\n{rows}\n]\n")


def _write_tbx(terms: Sequence[Entry], stream: TextIO) -> None:
    """TBX-Basic (ISO 30042:2008), which translation tools import."""
    root = Element("martif", {"type": "TBX-Basic", "xml:lang": "id"})
    source = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(source, "p").text = "Compound nouns found by id_compound_nouns"
    body = SubElement(SubElement(root, "text"), "body")
    for number, term in enumerate(terms, 1):
        entry = SubElement(body, "termEntry", id=f"term-{number}")
        group = SubElement(SubElement(entry, "langSet", {"xml:lang": "id"}), "tig")
        SubElement(group, "term").text = one_line(term.term)
        SubElement(group, "termNote", type="partOfSpeech").text = "noun"
        for example in term.examples:
            context = SubElement(group, "descripGrp")
            SubElement(context, "descrip", type="context").text = one_line(example.sentence)
            SubElement(context, "admin", type="source").text = one_line(str(example.source))
        note = f"{term.label}, count {term.count}, written as: {', '.join(term.variants)}"
        SubElement(group, "note").text = one_line(note)
    indent(root)
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def _spellings(term: Entry) -> list[str]:
    return list(dict.fromkeys(one_line(form).lower() for form in (term.term, *term.variants)))


def _write_synonyms(terms: Sequence[Entry], stream: TextIO) -> None:
    """Solr's format: a line of equivalents for each term that has more than one spelling."""
    for spellings in map(_spellings, terms):
        if len(spellings) > 1:
            escaped = (re.sub(r"[\\,=#]", r"\\\g<0>", spelling) for spelling in spellings)
            stream.write(", ".join(escaped) + "\n")


def _write_patterns(terms: Sequence[Entry], stream: TextIO) -> None:
    for term in terms:
        patterns: list[Any] = [
            [{"LOWER": word} for word in spelling.split()]
            for spelling in _spellings(term)
            if spelling.replace(" ", "").isalpha()
        ]
        # Tokenizers differ on hyphens, so the ruler's own gets to cut these.
        patterns += [form for form in term.variants if not form.replace(" ", "").isalpha()]
        for pattern in patterns:
            entry = {"label": term.label, "pattern": pattern, "id": term.term}
            stream.write(json.dumps(entry, ensure_ascii=False) + "\n")


def _write_report(terms: Sequence[Entry], stream: TextIO) -> None:
    template = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    # With no "<" in the data, no text can close the script element.
    data = json.dumps(list(map(_as_json, terms)), ensure_ascii=False).replace("<", "\\u003c")
    stream.write(template.replace("TERMS_AS_JSON", data))


TERM_FORMATS: dict[str, Callable[[Sequence[Entry], TextIO], None]] = {
    "table": _write_table,
    "csv": partial(_write_csv, delimiter=",", decimal_mark="."),
    "csv-semicolon": partial(_write_csv, delimiter=";", decimal_mark=","),
    "json": _write_json,
    "tbx": _write_tbx,
    "synonyms": _write_synonyms,
    "patterns": _write_patterns,
    "html": _write_report,
}


def write_terms(terms: Sequence[Term | Entry], stream: TextIO, format: str = "csv") -> None:
    """Write to a UTF-8 text stream that was opened with newline=""."""
    if format not in TERM_FORMATS:
        raise ValueError(f"Unknown format {format!r}: use one of {', '.join(TERM_FORMATS)}")
    entries = [term if isinstance(term, Entry) else Entry(*term) for term in terms]
    TERM_FORMATS[format](entries, stream)
