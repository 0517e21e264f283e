"""Build a wheel from a trained pipeline.

`spacy package` lays out the pipeline and writes its model card. Its own setup cannot hold a
package of code, so the default's wheel is then built by our pyproject.toml, as from a clone.
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from spacy.cli.package import generate_readme, package
from spacy.util import load_config

from scripts.build.model_card import describe
from scripts.common import ROOT, read_json, run, write_json

RELEASED = Path("packages/released")
# The name is not on a public index, where anyone could take it, so it is never a requirement.
TRF_INIT = """from importlib.util import find_spec

from spacy.util import load_model_from_init_py


def load(**overrides):
    if find_spec("id_compound_nouns") is None:
        raise ImportError(
            "id_compound_nouns_trf holds weights alone. Install id_compound_nouns beside it, "
            "from its wheel or its git repository."
        )
    return load_model_from_init_py(__file__, **overrides)
"""


def main(
    pipeline: Path,
    metrics: Path,
    output: Path,
    distilled: Annotated[bool, typer.Option(help="Say that it learnt from a teacher.")] = False,
    release: Annotated[bool, typer.Option(help=f"Also replace {RELEASED}.")] = False,
) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    model = load_config(pipeline / "config.cfg")["components"]["compound_nouns"]["model"]
    encoder = model["embed"].get("name")
    name = "compound_nouns_trf" if encoder else "compound_nouns"
    versioned = f"id_{name}-{project['version']}"
    requirements = project["optional-dependencies"]["trf"] if encoder else project["dependencies"]
    meta = read_json(pipeline / "meta.json") | describe(read_json(metrics), distilled, encoder)

    with TemporaryDirectory() as temporary:
        stage = Path(temporary)
        write_json(stage / "meta.json", meta)
        package(
            pipeline,
            stage,
            meta_path=stage / "meta.json",
            name=name,
            version=project["version"],
            create_sdist=False,
            silent=True,
        )
        source = stage / versioned
        data = source / f"id_{name}" / versioned
        meta = read_json(source / "meta.json") | {"requirements": requirements}
        for place in (source, data):
            write_json(place / "meta.json", meta)
            (place / "README.md").write_text(generate_readme(meta), encoding="utf-8")
        if encoder:
            (data.parent / "__init__.py").write_text(TRF_INIT)
        else:
            source = stage / "with_code"
            shutil.copytree(data, source / RELEASED)
            for folder in ("components", "packages/tables"):
                shutil.copytree(ROOT / folder, source / folder)
            for file in ("pyproject.toml", "LICENSE"):
                shutil.copy(ROOT / file, source)
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--quiet"]
        subprocess.run([*build, "--outdir", output, source], check=True)
        if release:
            shutil.rmtree(RELEASED, ignore_errors=True)
            shutil.copytree(data, RELEASED)


if __name__ == "__main__":
    run(main)
