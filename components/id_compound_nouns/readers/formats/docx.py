"""A Word document, with its notes but not its headers, comments or tracked deletions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..markup import GAP, Role, attribute, local_name, open_archive, prose_of, xml_part
from ..options import Options
from ..parts import Part, cut_into_parts
from ..textfile import InputError, name_of

SUFFIXES = (".docx", ".docm")
# As Word, LibreOffice and pandoc name them.
CODE_STYLE = re.compile(r"(?i)code|preformatted|praformat|verbatim|sourcetext|teletype")
_OF_PROSE = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_ROLES: dict[str, Role | str] = {
    "p": Role.BLOCK,
    "txbxContent": Role.ASIDE,
    **dict.fromkeys(("pPr", "rPr", "del", "moveFrom", "instrText", "Fallback"), Role.HIDDEN),
    **dict.fromkeys(("positionH", "positionV", "sizeRelH", "sizeRelV"), Role.HIDDEN),
    **dict.fromkeys(("br", "cr"), "\n"),
    "oMath": GAP,
    "tab": "\t",
    "noBreakHyphen": "-",
    "softHyphen": "\xad",
}


def read(path: Path, options: Options) -> Iterator[Part]:
    name = name_of(path)
    with open_archive(path, "DOCX") as archive:
        parts = sorted(filter(_OF_PROSE.fullmatch, archive.namelist()))
        roots = [xml_part(name, archive, part) for part in parts]
    if not roots:
        raise InputError(f"{name}: a zip file, but no Word document; see --input-format")
    for element in (element for root in roots for element in root.iter()):
        element.tail = None  # what lies between elements is indentation
        element.text = element.text if local_name(element) == "t" else None
    return cut_into_parts(name, ["\n\n".join(filter(None, (prose_of(r, _role) for r in roots)))])


def _role(element: Any) -> Role | str:
    name = local_name(element)
    if name in ("p", "r"):
        style = element.find(f"{{*}}{name}Pr/{{*}}{name}Style")
        style_name = "" if style is None else attribute(style, "val")
        if CODE_STYLE.search(style_name):
            return Role.HIDDEN if name == "p" else GAP
        if re.fullmatch(r"TOC\d|Contents\d", style_name):
            return Role.HIDDEN
    return _ROLES.get(name, Role.INLINE)
