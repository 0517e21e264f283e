"""An OpenDocument text, with its notes but not its comments or tracked deletions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..markup import GAP, Role, attribute, local_name, open_archive, prose_of, xml_part
from ..options import Options
from ..parts import Part, cut_into_parts
from ..textfile import InputError, name_of
from .docx import CODE_STYLE

SUFFIXES = (".odt",)
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("note", "text-box"), Role.ASIDE),
    **dict.fromkeys(("annotation", "tracked-changes", "note-citation", "script"), Role.HIDDEN),
    **dict.fromkeys(("table-of-content", "title", "desc", "binary-data"), Role.HIDDEN),
    **dict.fromkeys(("object", "placeholder"), GAP),
    "s": " ",
    "tab": "\t",
    "line-break": "\n",
}


def role_of(element: Any) -> Role | str:
    return _ROLES.get(local_name(element), Role.INLINE)


def read(path: Path, options: Options) -> Iterator[Part]:
    name = name_of(path)
    with open_archive(path, "ODT") as archive:
        root = xml_part(name, archive, "content.xml")
    if (body := root.find("{*}body/{*}text")) is None:
        raise InputError(f"{name}: an OpenDocument file, but no text document; see --input-format")
    parents = {
        attribute(s, "name"): attribute(s, "parent-style-name") for s in root.iter("{*}style")
    }

    def role_unless_code(element: Any) -> Role | str:
        style = attribute(element, "style-name")
        if style and CODE_STYLE.search(f"{style} {parents.get(style)}".replace("_20_", "")):
            return Role.HIDDEN if local_name(element) == "p" else GAP
        return role_of(element)

    return cut_into_parts(name, [prose_of(body, role_unless_code)])
