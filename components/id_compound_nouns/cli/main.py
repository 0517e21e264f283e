"""Choose the command, and turn bad input into one line."""

import logging
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from ..readers.textfile import logger
from . import convert, export, tag, terms, train
from .streams import say

_COMMANDS = (terms, export, tag, train, convert)


class _Say(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def _logging_to_standard_error() -> Iterator[None]:
    handler, level = _Say(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="id-compound-nouns", description="Find compound nouns in Indonesian text."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_options(command)
    arguments = parser.parse_args(argv)
    try:
        with _logging_to_standard_error():
            arguments.run(arguments)
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (OSError, ValueError, ImportError) as error:
        has_file = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if has_file else str(error)  # type: ignore[union-attr]
        say(f"id-compound-nouns: {' '.join(message.splitlines())}")
        return 1
    return 0
