"""Parse XML and zipped XML safely, and take the prose out of a tree of elements."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import Any

from lxml import etree

from .textfile import InputError, name_of, read_bytes

MOST_UNPACKED_MEGABYTES = 200
# Stands for code or a placeholder, so that the words around it do not meet.
GAP = "⋯"
_SAFELY: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True}
_XML_PARTS = (".xml", ".rels")
_WHITESPACE = re.compile(r"[ \t\r\n]+")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()  # ends a sentence
    ASIDE = auto()  # a note or text box, which must not interrupt its sentence
    HIDDEN = auto()


def local_name(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Any, name: str) -> str:
    """In any namespace, since those differ between the versions of a format."""
    return next((v for key, v in element.items() if key.rpartition("}")[2] == name), "")


def prose_of(root: Any, role_of: Callable[[Any], Role | str]) -> str:
    """Return paragraphs parted by blank lines. A role that is a text stands for its element."""
    pieces: list[str] = []
    roots = [root]
    for top in roots:
        walk, roles = etree.iterwalk(top, ("start", "end", "pi")), []
        for event, element in walk:
            if event == "start":
                roles.append(Role.BLOCK if element is top else role_of(element))
                if roles[-1] in (Role.BLOCK, Role.INLINE):
                    pieces += [
                        "\0" * (roles[-1] is Role.BLOCK),
                        _WHITESPACE.sub(" ", element.text or ""),
                    ]
                    continue
                walk.skip_subtree()
                if isinstance(roles[-1], str):
                    pieces.append(roles[-1])
                elif roles[-1] is Role.ASIDE:
                    roots.append(element)
            else:
                pieces.append("\0" * (event == "end" and roles.pop() is Role.BLOCK))
                pieces.append("" if element is top else _WHITESPACE.sub(" ", element.tail or ""))
    paragraphs = (re.sub(" +", " ", text).strip() for text in "".join(pieces).split("\0"))
    return "\n\n".join(filter(None, paragraphs))


def xml_elements(name: str, stream: Any, *tags: str) -> Iterator[Any]:
    """Yield each element of these names, or else the root, when it ends. It is then let go."""
    try:
        events = etree.iterparse(stream, ("start", "end"), **_SAFELY)
        declared = next(events)[1].getroottree().docinfo.internalDTD
        if declared is not None and declared.entities():
            raise InputError(f"{name}:1: it declares XML entities, which are never expanded")
        for event, element in events:
            if event == "end" and local_name(element) in tags:
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        if not tags:
            yield events.root
    except etree.XMLSyntaxError as error:
        cause = "nested more than 256 deep" if "depth" in error.msg else error.msg
        raise InputError(f"{name}:{error.lineno or 1}: broken XML: {cause}") from None


def xml_part(name: str, archive: zipfile.ZipFile, part: str) -> Any:
    with archive.open(part) as stream:
        [root] = xml_elements(f"{name}, {part}", stream)
    return root


@contextmanager
def open_archive(path: Path, kind: str) -> Iterator[zipfile.ZipFile]:
    """Open an office file. `kind` names its format in messages."""
    name, data = name_of(path), read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith(_XML_PARTS)]
            if sum(part.file_size for part in parts) > MOST_UNPACKED_MEGABYTES * 10**6:
                raise InputError(
                    f"{name}: its text unpacks to more than {MOST_UNPACKED_MEGABYTES} MB; split it"
                )
            for part in parts:
                with archive.open(part) as stream:
                    opening = stream.read(1 << 16).replace(b"\0", b"")
                if b"<!ENTITY" in opening:
                    raise InputError(f"{name}: it declares XML entities, which are never expanded")
                if part.filename == "META-INF/manifest.xml" and b":encryption-data" in opening:
                    raise InputError(f"{name}: it has a password; save a copy without one")
            yield archive
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError):
        if data.startswith(b"\xd0\xcf\x11\xe0"):  # the container of both
            cause = f"it has a password, or is of an older format; save it as plain {kind}"
        else:
            cause = f"not a whole {kind} file: it is cut off, damaged or of another format"
        raise InputError(f"{name}: {cause}") from None
