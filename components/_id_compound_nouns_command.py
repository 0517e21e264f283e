"""Starts `id-compound-nouns`.

It stands outside the package, so that Ctrl-C is also quiet in the seconds that spaCy takes to load.
"""

import signal
import sys


class _Terminated(BaseException):
    """Unwinds the command, so that no half-written file stays."""


def _terminate(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    raise _Terminated


def main() -> None:
    # Some libraries turn a KeyboardInterrupt in their import into other errors.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from id_compound_nouns.cli.main import main as run

    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, _terminate)
    try:
        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(130)
    except _Terminated:
        signal.raise_signal(signal.SIGTERM)  # and not an exit, which would wait for the workers


if __name__ == "__main__":
    main()
