"""Keep users' text as text in terminals, XML and spreadsheets."""

import re

# Control characters: XML 1.0 cannot hold most of them, and a terminal would obey them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    return without_controls(" ".join(text.split()))


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does."""
    text = one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
