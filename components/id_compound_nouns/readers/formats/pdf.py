"""A PDF that has text. Nothing here reads the pictures of a scan."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from ctypes import c_double
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any

from ...words.patterns import BREAK
from ..options import Options
from ..pages import Line, Page, parts_of, without_furniture
from ..parts import Part
from ..textfile import InputError, logger, name_of, read_bytes

SUFFIXES = (".pdf",)
# PDFium marks a hyphen at a line's end as U+FFFE, and joins the lines.
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
# What a font without a character map comes out as.
_GARBLED = re.compile(r"[\x00-\x08\x0b-\x0c\x0e-\x1f\ufffd\ue000-\uf8ff]")
_FEWEST_LETTERS = 40
Locate = Callable[[int], tuple[float, float]]


def read(path: Path, options: Options) -> Iterator[Part]:
    import pypdfium2 as pdfium

    name = name_of(path)
    try:
        with closing(pdfium.PdfDocument(read_bytes(path))) as document:
            pages = [_page(pdfium.raw, page) for page in document]
            garbled = {number for number, page in enumerate(pages) if _is_garbled(page)}
            bodies = without_furniture(
                [p._replace(lines=[]) if n in garbled else p for n, p in enumerate(pages)]
            )
            texts = ["".join(line.text for line in body) for body in bodies]
            pictures = {
                number
                for number, text in enumerate(texts)
                # A scan may have a watermark or a stamp.
                if (
                    len(text) < _FEWEST_LETTERS
                    or text in texts[max(number - 1, 0) : number] + texts[number + 1 : number + 2]
                )
                and _is_picture(pdfium.raw, document[number])
            }
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name}: it has a password; save a copy without one") from None
        raise InputError(
            f"{name}: not a whole PDF: it is cut off or damaged; fetch it again"
        ) from None
    if unusable := garbled | pictures or (set() if any(bodies) else set(range(len(pages)))):
        cause = "its fonts do not tell their letters" if garbled else "it is a scan or picture"
        message = (
            f"{name}: no usable text on {_numbered(sorted(unusable))} of {len(pages)}, since "
            f"{cause}; run OCR on it first, as with ocrmypdf --force-ocr"
        )
        if 2 * len(unusable) > len(pages):
            raise InputError(message)
        logger.warning(f"{message}. Reading the rest")
    return parts_of(
        name, [[] if number in unusable else body for number, body in enumerate(bodies)]
    )


def _page(raw: Any, page: Any) -> Page:
    with closing(page), closing(page.get_textpage()) as characters:
        text, turns = characters.get_text_range(), page.get_rotation() // 90
        (width, height), x, y = page.get_size(), c_double(), c_double()
        box, is_wide = raw.FS_RECTF(), len(text.encode("utf-16-le", "replace")) != 2 * len(text)

        def index_of(offset: int) -> int:
            units = len(text[:offset].encode("utf-16-le", "replace")) // 2 if is_wide else offset
            return raw.FPDFText_GetCharIndexFromTextIndex(characters.raw, units)

        def locate(offset: int) -> tuple[float, float]:
            """From the left and from the top, as the page is shown."""
            raw.FPDFText_GetCharOrigin(characters.raw, index_of(offset), x, y)
            a, b = x.value, y.value
            return ((a, height - b), (b, a), (width - a, b), (width - b, height - a))[turns]

        lines, starts = [], []
        for line in _LINE.finditer(text):
            (left, depth), (right, _) = locate(line.start()), locate(line.end() - 1)
            raw.FPDFText_GetLooseCharBox(characters.raw, index_of(line.start()), box)
            size = abs(box.right - box.left if turns % 2 else box.top - box.bottom)
            lines.append(Line(line[0].replace("\ufffe", "-"), left, right + size / 2, depth, size))
            starts.append(line.start())
        return Page(_rejoined(_with_cells_parted(lines, starts, locate)), height)


def _with_cells_parted(lines: list[Line], starts: list[int], locate: Locate) -> list[Line]:
    """PDFium gives a row of a table as a line. Only a line that is set loosely can be one."""
    for index, (line, start) in enumerate(zip(lines, starts, strict=True)):
        if line.right - line.left > 0.55 * line.size * len(line.text):
            spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=\S)", line.text)]
            gaps = [locate(start + at + 1)[0] - locate(start + at - 1)[0] for at in spaces]
            # Justified text is loose too, but evenly so.
            is_even = (
                len(gaps) > 2 and max(gaps) < median(gaps) + line.size / 2 < min(gaps) + line.size
            )
            letters = list(line.text)
            for at, gap in zip(spaces, gaps, strict=True):
                letters[at] = BREAK if gap > 2 * line.size and not is_even else " "
            lines[index] = line._replace(text="".join(letters))
    return lines


def _rejoined(lines: list[Line]) -> list[Line]:
    """PDFium starts a new line at a raised footnote mark, and again after it."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        size = max(line.size, last.size)
        if abs(line.depth - last.depth) < 0.6 * size and abs(line.left - last.right) < size:
            depth = max(line.depth, last.depth)
            joined[-1] = Line(f"{last.text} {line.text}", last.left, line.right, depth, size)
        else:
            joined.append(line)
    return joined


def _is_garbled(page: Page) -> bool:
    text = "".join(line.text for line in page.lines)
    return len(_GARBLED.findall(text)) > 0.2 * len(text)


def _is_picture(raw: Any, page: Any) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > page.get_width() * page.get_height() / 2


def _numbered(indices: list[int]) -> str:
    runs = [
        [n + 1 for _, n in run] for _, run in groupby(enumerate(indices), lambda p: p[1] - p[0])
    ]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(indices) > 1)} {ranges}"
