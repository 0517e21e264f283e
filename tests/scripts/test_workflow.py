"""`spacy project run all`, with the sample corpus standing in for each asset."""

import hashlib
import importlib.util
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import srsly
from helpers import ROOT, SAMPLE
from weasel.util import load_project_config

from scripts.build import convert
from scripts.common import unquoted

AS_ON_WINDOWS = """
import shlex, spacy.cli, weasel.cli.run
weasel.cli.run.split_command = lambda command: shlex.split(command, posix=False)
spacy.cli.setup_cli()
"""


def commands():
    overrides = {"vars.source": "my mirror", "vars.gsd_train": "my files/a", "vars.encoder": "a b"}
    return {step["name"]: step for step in load_project_config(ROOT, True, overrides)["commands"]}


def test_commands_mean_the_same_under_both_splittings():
    for command in (line for step in commands().values() for line in step["script"]):
        on_windows = shlex.split(command, posix=False)
        if on_windows[2].startswith("scripts.") and "stamp" not in on_windows[2]:
            on_windows = list(map(unquoted, on_windows))
        assert on_windows == shlex.split(command)


def test_steps_name_scripts_that_exist_and_rerun_when_the_network_changes():
    steps = commands()
    for step in steps.values():
        modules = re.findall(r"-m (scripts\S+)", " ".join(step["script"]))
        assert all(map(importlib.util.find_spec, modules))
        sources = [d for d in step.get("deps", ()) if d.startswith(("scripts", "configs"))]
        assert all((ROOT / source).exists() for source in sources)
    for name in ("train", "train-trf", "label-text", "train-release", "ablate", "cross-validate"):
        assert "training/stamps/network" in steps[name]["deps"]


def stand_in(dest):
    split = next((name for name in ("train", "dev", "test") if f"-{name}." in dest), None)
    return SAMPLE / (f"{split}.{dest.rpartition('.')[2]}" if split else "dictionary.tab")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for name in (
        "components",
        "configs",
        "corpus/word_lists",
        "docs",
        "packages/tables",
        "scripts",
    ):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "LICENSE", "corpus/pair_grades.txt"):
        shutil.copy(ROOT / name, folder / name)
    text = (SAMPLE / "documents" / "kesehatan.txt").read_bytes()
    (tmp_path / "my mirror").mkdir()
    (tmp_path / "my mirror" / "news.txt").write_bytes(text)
    row = f"ntrex\tnews\t{hashlib.md5(text).hexdigest()}\tnews.txt"
    (folder / "corpus" / "texts.tsv").write_text(f"source\tfield\tmd5\tpath\n{row}\n")
    settings = srsly.read_yaml(ROOT / "project.yml")
    for asset in settings["assets"]:
        content = stand_in(asset["dest"]).read_bytes()
        asset["checksum"] = hashlib.md5(content).hexdigest()
        mirrored = tmp_path / asset["url"].replace("${vars.source}", "my mirror")
        mirrored.parent.mkdir(parents=True, exist_ok=True)
        mirrored.write_bytes(content)
    srsly.write_yaml(folder / "project.yml", settings)
    return folder


def test_all_builds_skips_and_repeats_itself(project):
    def run(*arguments):
        overrides = ["--vars.source", project.parent / "my mirror", "--vars.steps", "200"]
        command = [sys.executable, "-c", AS_ON_WINDOWS, "project", "run", *arguments, *overrides]
        result = subprocess.run(command, cwd=project, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run("all", ".")
    scores = json.loads((project / "metrics" / "quick.json").read_text())
    assert scores["test"]["pud"]["spans"]["f"] > 0.7
    assert len(list((project / "packages" / "quick").glob("id_compound_nouns-*.whl"))) == 1
    assert not (project / "packages" / "released").exists()

    second = run("all", ".")
    for step in ("gather-text", "convert", "train", "evaluate", "package", "smoke-test"):
        assert f"Skipping '{step}'" in second

    weights = project / "training/quick/pipeline/compound_nouns/model"
    first_weights = weights.read_bytes()
    weights.unlink()
    run("train", ".")
    assert weights.read_bytes() == first_weights


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("assets/pud-test.conllu", None, "pud-test.conllu: no such file; fetch"),
        ("assets/pud-test.conllu", "changed", "pud-test.conllu: wrong checksum"),
        ("mine.conllu", "1\tkata\n", "mine.conllu:1: expected 10"),
        ("mine.conllu", "\n", "mine.conllu: no sentences"),
    ],
)
def test_bad_input_leaves_earlier_outputs(
    project, monkeypatch, sample_lexicon, file, content, message
):
    monkeypatch.chdir(project)
    (project / "lexicon").write_bytes(sample_lexicon.to_bytes())
    earlier = project / "built" / "train" / "train.spacy"
    earlier.parent.mkdir(parents=True)
    earlier.write_text("earlier")
    if content:
        (project / file).parent.mkdir(exist_ok=True)
        (project / file).write_text(content)
    with pytest.raises((OSError, ValueError), match=message):
        convert.main(project / "built", project / "lexicon", [str(SAMPLE / "train.conllu")], [file])
    assert earlier.read_text() == "earlier"
