"""Install built wheels outside the checkout, and check that they load and mark a sentence."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CHECK = """
import importlib, os, sys
import spacy

name, *expected = sys.argv[1:]
if not importlib.import_module(name).__file__.startswith(os.getcwd()):
    sys.exit(f"{name} was not imported from the wheel")
doc = spacy.load(name)("Juru bicara itu membahas transisi media sosial di rumah sakit.")
found = [span.text for span in doc.spans["compound_noun"]]
print(f"{name}: {found}")
if found != expected:
    sys.exit(f"Expected {expected}")
"""
EXPECTED = ["Juru bicara", "transisi media sosial", "rumah sakit"]


def main(folder: Path) -> int:
    wheel = max(folder.glob("*.whl"), key=os.path.getmtime)
    with TemporaryDirectory() as temporary:
        target = os.path.realpath(temporary)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
        subprocess.run([*install, "--target", target, wheel], check=True)
        check = [sys.executable, "-c", CHECK, wheel.name.partition("-")[0], *EXPECTED]
        return subprocess.run(check, cwd=target, env=os.environ | {"PYTHONPATH": target}).returncode


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
