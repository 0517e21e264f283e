"""Choose one translation of each text, and refuse a memory that is too large to align."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from ...readers.parts import UNNAMED_LANGUAGE, Part
from ...readers.textfile import InputError, logger
from ...readers.units import language_of

MOST_WORDS = 20_000_000  # in both languages together


def _primary(code: str) -> str:
    return code.partition("-")[0].lower()


def checked_pairs(parts: Iterable[Part], language: str | None) -> Iterator[Part]:
    """Leave each part with its translation into `language`, or into the only one there is."""
    wanted, can_align = language and language_of(language), find_spec("thot") is not None
    seen: dict[str, None] = {}
    words = 0
    for part in parts:
        if not part.translations:
            yield part
            continue
        seen |= dict.fromkeys(part.translations)
        if can_align and not wanted and len({*map(_primary, seen)} - {UNNAMED_LANGUAGE}) > 1:
            raise InputError(
                f"{part.source}: translations into {', '.join(seen)}; choose one with --language"
            )
        fitting = [
            code for code in part.translations
            if not wanted or code == UNNAMED_LANGUAGE or _primary(code) == _primary(wanted)
        ]  # fmt: skip
        chosen = Part(*part)
        if fitting and can_align:
            code = wanted if wanted in fitting else fitting[0]
            chosen.translations = {wanted or code: part.translations[code]}
            words += part.text.count(" ") + part.translations[code].count(" ") + 2
            if words > MOST_WORDS:
                raise InputError(
                    f"{part.source}: past {MOST_WORDS:,} words, too many to align; split the "
                    "memory, or list the terms alone with --no-equivalents"
                )
        yield chosen
    if seen and not can_align:
        logger.warning('For equivalents, install the extra "bilingual": pip install sil-thot')
    elif wanted and not words:
        found = f"only into {', '.join(seen)}" if seen else "none at all"
        raise InputError(f"no translations into {wanted}: the documents have {found}")
