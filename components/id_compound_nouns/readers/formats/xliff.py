"""The Indonesian side of XLIFF 1.2 or 2."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..markup import xml_elements
from ..options import Options
from ..parts import UNNAMED_LANGUAGE, Part
from ..textfile import name_of, open_binary
from ..units import Unit, language_of, read_units, segment_text

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LANGUAGE_NAMES = {
    "source": ("source-language", "srcLang"),
    "target": ("target-language", "trgLang"),
}
_UNFINISHED = ("new", "needs-translation", "needs-review-translation", "needs-adaptation")


def read(path: Path, options: Options) -> Iterator[Part]:
    return read_units(name_of(path), _units(path))


def _units(path: Path) -> Iterator[Unit]:
    with open_binary(path) as stream:
        units = xml_elements(name_of(path), stream, "trans-unit", "unit")
        for number, unit in enumerate(units, 1):
            place = f"{name_of(path)}, unit {unit.get('id') or number}"
            for pair in (
                () if unit.get("translate") == "no" else unit.findall("{*}segment") or [unit]
            ):
                texts = {
                    _language(pair, side): segment_text(pair.find(f"{{*}}{side}"))
                    for side in _LANGUAGE_NAMES
                }
                target = pair.find("{*}target")
                yield Unit(place, texts, target is not None and target.get("state") in _UNFINISHED)


def _language(pair: Any, side: str) -> str:
    codes = [element.get(_XML_LANG) for element in pair.iterfind(f"{{*}}{side}")]
    codes += [above.get(name) for above in pair.iterancestors() for name in _LANGUAGE_NAMES[side]]
    return language_of(next(filter(None, codes), UNNAMED_LANGUAGE))
