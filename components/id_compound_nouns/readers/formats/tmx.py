"""The Indonesian side of a translation memory."""

from collections.abc import Iterator
from pathlib import Path

from ..markup import attribute, xml_elements
from ..options import Options
from ..parts import Part
from ..textfile import name_of, open_binary
from ..units import Unit, language_of, read_units, segment_text

SUFFIXES = (".tmx",)


def read(path: Path, options: Options) -> Iterator[Part]:
    return read_units(name_of(path), _units(path))


def _units(path: Path) -> Iterator[Unit]:
    with open_binary(path) as stream:
        for number, unit in enumerate(xml_elements(name_of(path), stream, "tu"), 1):
            texts = {
                language_of(attribute(variant, "lang")): segment_text(variant.find("{*}seg"))
                for variant in unit.iterfind("{*}tuv")
            }
            yield Unit(f"{name_of(path)}, unit {unit.get('tuid') or number}", texts)
