"""A web page, without its code, scripts and menus."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from w3lib.encoding import html_body_declared_encoding

from ..markup import GAP, Role, prose_of
from ..options import Options
from ..parts import Part, cut_into_parts
from ..textfile import InputError, decode, name_of, read_bytes

SUFFIXES = (".html", ".htm", ".xhtml")
_INLINE = (
    "a abbr b bdi bdo big cite data del dfn em font i ins mark nobr o:p q s small span strike "
    "strong sub sup time u wbr"
)
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys(_INLINE.split(), Role.INLINE),
    **dict.fromkeys(
        ["script", "style", "template", "noscript", "nav", "svg", "select", "textarea", "del"],
        Role.HIDDEN,
    ),
    **dict.fromkeys(["code", "kbd", "samp", "tt", "var", "math", "img", "input"], GAP),
    "pre": "\n\n",
    "br": "\n",
}


def read(path: Path, options: Options) -> Iterator[Part]:
    name, data = name_of(path), read_bytes(path)
    encoding = html_body_declared_encoding(data) or options.encoding
    text = "".join(decode(name, io.BytesIO(data), encoding))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    # The parser mends all else, but drops what lies too deep.
    for error in parser.error_log:
        if "depth" in error.message:
            raise InputError(f"{name}:{error.line}: HTML nested more than 2,048 deep")
    return cut_into_parts(name, ["" if root is None else prose_of(root, _role)])


def _role(element: Any) -> Role | str:
    is_footnote_mark = element.tag == "sup" and element.find("a") is not None
    if is_footnote_mark or "hidden" in element.attrib or element.get("role") == "navigation":
        return Role.HIDDEN
    return _ROLES.get(element.tag, Role.BLOCK)
