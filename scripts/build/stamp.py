"""Hash the source that each step runs, for project.yml's deps and for runs that resume.

Weasel would hash a source folder with its __pycache__, and then never skip a step.
"""

import hashlib
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "components" / "id_compound_nouns"
STAMPS = {
    "rule": ["words", "training/treebank"],
    "network": ["words", "models", "pipeline"],
    "tables": ["words", "structure", "terms", "../../scripts/build/structure"],
    "all": ["."],
}


def stamp(name: str) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for folder in STAMPS[name] for path in (SOURCE / folder).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def main(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name in STAMPS:
        (output / name).write_text(stamp(name))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
