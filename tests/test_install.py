"""The package as users get it: from git and from a wheel, in a clean venv."""

import json
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version

from helpers import RELEASED, ROOT, SENTENCE, SPANS

from id_compound_nouns import released
from scripts.build import package

CHECK = f"""
import spacy
doc = spacy.load("id_compound_nouns")({SENTENCE!r})
assert [span.text for span in doc.spans["compound_noun"]] == {SPANS}
assert spacy.info("id_compound_nouns")["version"] == "{version("id_compound_nouns")}"
"""


def test_released_pipeline_is_small_and_is_the_installed_one():
    files = [path for path in RELEASED.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 15_000_000
    for path in files:
        installed = released.pipeline_path() / path.relative_to(RELEASED)
        assert installed.read_bytes() == path.read_bytes(), "install the checkout again"


def test_released_pipeline_has_the_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((RELEASED / "meta.json").read_text())["version"] == project["version"]


def test_install_from_git_and_from_a_wheel(tmp_path):
    def run(*command, cwd=tmp_path):
        return subprocess.run(
            command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    repository = tmp_path / "repository"
    for name in ("components", "packages/released", "packages/tables"):
        shutil.copytree(ROOT / name, repository / name)
    for name in ("pyproject.toml", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    run("git", "init", "--quiet", cwd=repository)
    run("git", "add", ".", cwd=repository)
    run("git", "-c", "user.name=a", "-c", "user.email=a@a", "commit", "-qma", cwd=repository)

    run(sys.executable, "-m", "venv", "venv")
    python = tmp_path / "venv" / "bin" / "python"
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile"]
    run(*install, f"torch=={version('torch').partition('+')[0]}")
    run(*install, f"git+{repository.as_uri()}")
    run(python, "-c", CHECK)

    package.main(RELEASED, ROOT / "metrics" / "default.json", tmp_path / "dist")
    run(*install, "--force-reinstall", "--no-deps", *(tmp_path / "dist").glob("*.whl"))
    run(python, "-c", CHECK)
    (tmp_path / "a.txt").write_text(SENTENCE)
    report = run(python.with_name("id-compound-nouns"), "terms", "a.txt", "--format", "html")
    assert "transisi media sosial" in report
    shutil.rmtree(tmp_path / "venv")
