"""Starts `id-compound-nouns`.

It stands outside the package, so that Ctrl-C is also quiet in the seconds that spaCy takes to load.
"""

import signal
import sys


def main() -> None:
    # Some libraries turn a KeyboardInterrupt in their import into other errors.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from id_compound_nouns.cli.main import main as run

    signal.signal(signal.SIGINT, handler)
    try:
        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
