"""Install a built wheel outside the checkout, and check that it loads and marks a sentence."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from scripts.common import ROOT, run

CHECK = """
import importlib, os, sys
import spacy
from pathlib import Path

name, test_set, *expected = sys.argv[1:]
if not importlib.import_module(name).__file__.startswith(os.getcwd()):
    sys.exit(f"{name} was not imported from the wheel")
nlp = spacy.load(name)
doc = nlp("Juru bicara itu membahas transisi media sosial di rumah sakit.")
found = [span.text for span in doc.spans["compound_noun"]]
print(f"{name}: {found}")
if found != expected:
    sys.exit(f"Expected {expected}")
if test_set:
    from scripts.common import read_docs, score

    measured = score(nlp, read_docs(Path(test_set)))["spans"]["f"]
    stated = nlp.meta["performance"][f"{Path(test_set).stem}_compounds_f"]
    print(f"Span F1 from the wheel: {100 * measured:.1f}; on its model card: {100 * stated:.1f}")
    if abs(measured - stated) > 0.002:  # a GPU may round a span or two the other way
        sys.exit("The wheel does not give its model card's score")
"""
EXPECTED = ["Juru bicara", "transisi media sosial", "rumah sakit"]


def main(
    folder: Path,
    test_set: Annotated[Path | None, typer.Option(help="Check the card's score on it.")] = None,
) -> None:
    wheel = max(folder.glob("*.whl"), key=os.path.getmtime)
    with TemporaryDirectory() as temporary:
        target = os.path.realpath(temporary)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
        subprocess.run([*install, "--target", target, wheel], check=True)
        arguments = [wheel.name.partition("-")[0], str(test_set.resolve()) if test_set else ""]
        path = os.pathsep.join([target, str(ROOT.resolve())])
        check = [sys.executable, "-c", CHECK, *arguments, *EXPECTED]
        sys.exit(
            subprocess.run(check, cwd=target, env=os.environ | {"PYTHONPATH": path}).returncode
        )


if __name__ == "__main__":
    run(main)
