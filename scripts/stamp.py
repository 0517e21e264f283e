"""Hash the source that each step runs, for project.yml to list as a dependency.

Weasel would hash a source folder with its __pycache__, and then never skip a step.
"""

import hashlib
import sys
from pathlib import Path

SOURCE = Path("components/id_compound_nouns")
STAMPS = {"rule": ["words", "treebank"], "network": ["words", "models", "pipeline"], "all": ["."]}


def main(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name, folders in STAMPS.items():
        digest = hashlib.sha256()
        for path in sorted(path for folder in folders for path in (SOURCE / folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
        (output / name).write_text(digest.hexdigest())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
