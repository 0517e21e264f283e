"""What translation files share: units in several languages, with tags and placeholders in them."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .markup import GAP, Role, local_name, prose_of
from .parts import Part, translated
from .textfile import InputError, logger

INDONESIAN = "id"
_CODE_TAGS = "code|cmd|file|var|input|output|sys|tt|kbd|samp|pre|key|keyseq|literal"
_PLACEHOLDER = re.compile(
    rf"<({_CODE_TAGS})\b[^<>]*>.{{0,500}}?</\1>|<[\w:][^<>]*/>|<br>"
    r"|(?::[\w:+-]{1,30}:)?(`+)[^`]{1,500}\2_{0,2}"
    r"|%(?:\(\w+\)|\d+\$)?[-#0]?\d*(?:\.\d+)?l{0,2}[sdifurx@](?![a-z])|%\w{1,30}%|(?<!\d)%\d"
    r"|[$%]?\{\{?[^{}]{0,80}\}\}?|\$[A-Za-z_]\w*|\$\d\$?(?![\d.,])|https?://\S+"
)
_LINK = re.compile(r"(?::\w{1,30}:)?`([^`<]{1,500}?) ?<[^<>`]*>`_{0,2}|:(?:term|dfn):`([^`]*)`")
_FORMATTING = re.compile(r"</?[A-Za-z][^<>]*>|\*{1,2}(?=\w)|(?<=\w)\*{1,2}")
_BLOCK_TAG = re.compile(r"</?(?:p|li|div|h\d|td|th|tr)\b[^<>]*>")
_ACCELERATOR = re.compile(r"(?<![A-Z])&(?=[^\W\d_])|(?<!\w)_(?=[^\W\d_]+\b)")


class Unit(NamedTuple):
    place: str
    texts: dict[str, str]  # by language; the source language first
    is_fuzzy: bool = False


def language_of(code: str) -> str:
    """Indonesian has had the codes id, in and ind, with or without a region."""
    code = code.strip().replace("_", "-")
    return INDONESIAN if code.lower().partition("-")[0] in ("id", "in", "ind") else code


def without_placeholders(text: str) -> str:
    text = _PLACEHOLDER.sub(GAP, _LINK.sub(r"\1\2", text))
    text = _FORMATTING.sub("", _BLOCK_TAG.sub("\n\n", text))
    return _ACCELERATOR.sub(
        "", re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    ).strip()


def segment_text(segment: Any) -> str:
    """The text of a segment of TMX or XLIFF."""
    if segment is None:
        return ""
    return prose_of(segment, _role) if len(segment) else " ".join((segment.text or "").split())


def _role(element: Any) -> Role | str:
    name = local_name(element)
    if name in ("ph", "it", "ut", "x"):  # native code, which may be mere formatting
        return "" if re.fullmatch(r"</?(?!br)[a-z][^<>]*(?<!/)>", element.text or "") else GAP
    return Role.HIDDEN if name in ("bpt", "ept") else Role.INLINE


def read_units(name: str, units: Iterable[Unit]) -> Iterator[Part]:
    """Yield the Indonesian side of each unit, with its translations."""
    passed_over: Counter[str] = Counter()
    languages: set[str] = set()
    for place, written, is_fuzzy in units:
        languages |= written.keys()
        others = {language: without_placeholders(text) for language, text in written.items()}
        text, is_source = others.pop(INDONESIAN, ""), next(iter(written), None) == INDONESIAN
        translations = {key: other for key, other in others.items() if other and other != text}
        if not any(character.isalpha() for side in (text, *others.values()) for character in side):
            passed_over["empty"] += 1
        elif not text or (text in others.values() and not translations and not is_source):
            passed_over["untranslated"] += 1
        elif is_fuzzy and not is_source:
            passed_over["fuzzy"] += 1
        else:  # an Indonesian source is prose even before it has a translation
            yield from translated(place, text, {} if is_fuzzy else translations)
    if INDONESIAN not in languages:
        found = f"only {', '.join(sorted(languages))}" if languages else "no translation units"
        raise InputError(f"{name}: no Indonesian (id) in this file, which has {found}")
    if passed_over:
        counts = ", ".join(f"{count} {kind}" for kind, count in sorted(passed_over.items()))
        logger.warning(f"{name}: passing over units: {counts}")
