"""Build structure.npz: the fixedness of runs of words, and the two networks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from spacy.strings import hash_string  # type: ignore[attr-defined]

from id_compound_nouns.files import replacing
from id_compound_nouns.structure.evidence import LEVELS, UNSEEN, Evidence
from id_compound_nouns.words.hashed import HashedTable
from id_compound_nouns.words.lexicon import NOUN, Case, Lexicon, compound_key
from scripts.build.lexicon import read_entries, read_grades
from scripts.build.structure import fixedness
from scripts.build.structure.brackets import Bracketed, read_brackets, treebank_brackets
from scripts.build.structure.networks import train_network
from scripts.build.structure.survey import Run, Survey, read_survey
from scripts.build.structure.words import Words
from scripts.common import read_split, run, write_json

# The fixedness of longer runs, which the trees do not score.
_LISTED, _NAMED, _LABELLED_SET = 0.85, 0.8, 0.55
_KINDS_OF_NAMES = ("orang", "pulau")  # orang Jepang is listed, but is as free as orang Peru
_TREEBANK_WEIGHT = 0.5  # GSD's heads chain to the right, and CSUI's lean left


def candidates(
    survey: Survey, counts: Counter[Run], listed: set[Run], grades: dict[Any, int]
) -> fixedness.Pairs:
    in_spans = {span[i : i + 2] for span in survey.spans for i in range(len(span) - 1)}
    pairs = sorted(in_spans | grades.keys() | {run for run in listed if len(run) == 2})
    return fixedness.Pairs(
        pairs,
        np.array([counts[pair] for pair in pairs]),
        np.array([grades.get(pair, 0) for pair in pairs]),
        np.array([pair in listed for pair in pairs]),
    )


def named_compounds(
    path: Path, nouns: Iterable[str], counts: Counter[Run], lexicon: Lexicon
) -> set[Run]:
    lines = (line for line in path.read_text(encoding="utf-8").splitlines() if line[:1] != "#")
    ours = {tuple(entry.lower().split()) for line in lines for entry in line.split(",")}
    listed = {tuple(n.lower().split()) for n in nouns if n[0].islower() and n.split()[-1].istitle()}
    after_lone_word = {
        pair for pair, count in counts.items()
        if pair[:1] in ours and count > 1 and lexicon.case_of(pair[1]) in (Case.NAME, Case.EITHER)
    }  # fmt: skip
    return {
        r for r in ours | listed | after_lone_word if len(r) == 2 and r[0] not in _KINDS_OF_NAMES
    }


def runs_table(
    values: dict[Run, float], counts: Counter[Run], grades: dict[Any, int], named: set[Run]
) -> HashedTable:
    runs = sorted(values, key=lambda run: -values[run])
    rows = [
        (
            round(LEVELS * values[run] ** 0.5),
            round(8 * np.log2(1 + counts[run])),
            grades.get(run, 0),
            run in named,
        )
        for run in runs
    ]
    return HashedTable.build(
        list(map(compound_key, runs)), np.array(rows, np.uint8), (UNSEEN, 0, 0, 0)
    )


def hashes_of(runs: Sequence[Sequence[str]]) -> Any:
    return np.array([[hash_string(word.lower()) for word in run] for run in runs], np.uint64).T


def triples_in(brackets: Iterable[Bracketed]) -> list[tuple[Run, bool]]:
    """Each choice that building a tree meets: does a word pass over the nearer head?"""
    choices: list[tuple[Run, bool]] = []
    for form, heads, _ in brackets:
        words, head_of = form.split(), (-1, *heads)
        for word in range(2, len(words)):
            nearer = word - 1
            while nearer > 0 and nearer >= head_of[word]:
                triple = words[head_of[nearer]], words[nearer], words[word]
                choices.append((triple, nearer != head_of[word]))
                nearer = head_of[nearer]
    return choices


def with_attachment(
    evidence: Evidence, labelled: list[Bracketed], of_trees: list[Bracketed]
) -> Evidence:
    ours, theirs = triples_in(labelled), triples_in(of_trees)
    triples, passes_over = zip(*ours, *theirs, strict=True)
    weights = np.repeat([1, _TREEBANK_WEIGHT], [len(ours), len(theirs)])
    inputs = evidence.of_triples(*hashes_of(triples))
    return evidence._replace(
        attachment=train_network(inputs, np.array(passes_over), weights, 800, 0.5)
    )


def main(
    survey_file: Path,
    corpus: Path,
    output: Path,
    metrics: Path,
    dictionaries: list[Path],
    vectors: Annotated[list[Path], typer.Option(help="A pipeline to take word vectors from.")],
) -> None:
    """CORPUS has the model-labelled lists, and what `convert` made in built/."""
    survey, lexicon = read_survey(survey_file), Lexicon.from_disk(corpus / "built/lexicon.msgpack")
    counts = Counter[Run]()
    for runs in survey.runs.values():
        counts.update({run: count for run, count in runs.items() if len(run) == 2})
    nouns = [word for path in dictionaries for word, kind in read_entries(path) if kind == NOUN]
    listed = {tuple(noun.split()) for noun in nouns if " " in noun and noun.islower()}
    grades, labelled = (
        read_grades(corpus / "pair_grades.txt"),
        list(read_brackets(corpus / "brackets.txt")),
    )
    words = Words(survey, counts, lexicon)
    for pipeline in vectors:
        words.add_vectors_of(pipeline)

    pairs = candidates(survey, counts, listed, grades)
    scores = fixedness.held_out_scores(
        pairs, fixedness.corpus_features(pairs, survey, words, counts), words
    )
    combined = fixedness.with_grades(pairs, scores)
    write_json(metrics, fixedness.measure(pairs, scores, combined))
    final = fixedness.with_lists(pairs, combined)
    named = named_compounds(corpus / "named_compounds.txt", nouns, counts, lexicon)
    values = dict(zip(pairs.pairs, final.tolist(), strict=True))
    values |= {tuple(b.form.lower().split()): _LABELLED_SET for b in labelled if b.is_set}
    values |= {run: _LISTED for run in listed if len(run) > 2} | dict.fromkeys(named, _NAMED)

    sides = [words.rows(side) for side in zip(*pairs.pairs, strict=True)]
    everything = np.ones(len(final), dtype=bool)
    known = [
        fixedness.known_for(rows, pairs, everything, len(words.names))[:, :2] for rows in sides
    ]
    rows = np.hstack([words.use, words.meaning, *known])
    rows = (16 * rows).round().clip(-127, 127).astype(np.int8)
    rows[0] = 0
    of_words = HashedTable.build(list(map(hash_string, words.names[1:])), rows[1:], rows[0])
    evidence = Evidence(of_words, runs_table(values, counts, grades, named), None, None)  # type: ignore[arg-type]
    # A pair that the corpus lacks is most like those that it has once.
    rare = pairs.counts == 1
    inputs = evidence.vectors(*hashes_of(pairs.pairs)[:, rare])
    evidence = evidence._replace(
        unseen_pair=train_network(inputs, scores[rare], np.ones(len(inputs)), 3000, 0.01)
    )
    of_trees = list(treebank_brackets(read_split(corpus / "built" / "train"), lexicon))
    evidence = with_attachment(evidence, labelled, of_trees)
    with replacing(output) as draft, draft.open("wb") as file:
        np.savez(file, **evidence.as_arrays())
    print(f"{output}: {len(words.names)} words, {len(values)} runs")


if __name__ == "__main__":
    run(main)
