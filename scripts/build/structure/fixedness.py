"""Learn how likely a pair of words is a set expression.

Boosted trees learn from the listed compounds and the model-labelled grades. Every pair is scored by
trees that saw neither its label nor its share in what its words are known for.
"""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from id_compound_nouns.words.lexicon import Grade
from scripts.build.structure.survey import Run, Survey
from scripts.build.structure.words import Words

FOLDS = 5
# How far a grade makes an unlisted pair a set expression, for the trees to learn.
_TARGETS = np.array([0.0, 0.0, 0.0, 0.0, 0.25, 1.0])
_SHARE_OF_UNGRADED = 0.25  # that are learnt from; there are so many
_BINS = (0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
Floats = NDArray[np.float64]


class Pairs(NamedTuple):
    pairs: list[Run]
    counts: NDArray[np.int64]
    grades: NDArray[np.int64]
    listed: NDArray[np.bool_]


def corpus_features(of: Pairs, survey: Survey, words: Words, all_pairs: Counter[Run]) -> Floats:
    """None says whether the tagger marked a pair: the tagger has seen the lists."""
    first, second = (words.rows(side) for side in zip(*of.pairs, strict=True))
    counts = of.counts + 0.1
    by_field = np.array([[runs[pair] for pair in of.pairs] for runs in survey.runs.values()]).T
    followers: Counter[Run] = Counter()
    leaders: Counter[Run] = Counter()
    for run in {run for runs in survey.runs.values() for run in runs if len(run) == 3}:
        followers[run[:2]] += 1
        leaders[run[1:]] += 1
    of_words = np.array([[words.counts[a] + 1, words.counts[b] + 1] for a, b in of.pairs])
    tables = (followers, leaders, survey.with_clitic, survey.capitalised)
    others = [
        [
            *(table[a, b] for table in tables),
            words.counts[a + b],
            words.counts[f"{a}-{b}"],
            all_pairs[b, a],
        ]
        for a, b in of.pairs
    ]
    return np.column_stack(
        [
            counts,
            counts[:, None] / of_words,
            counts / of_words.prod(1),
            (by_field > 0).sum(1),
            np.sqrt(by_field).sum(1),
            by_field / counts[:, None],
            others,
            np.array(others) / counts[:, None],
            *(table[rows] for table in (words.use, words.meaning) for rows in (first, second)),
            (words.meaning[first] * words.meaning[second]).sum(1),
        ]
    )


def known_for(rows: NDArray[np.int64], of: Pairs, seen: NDArray[np.bool_], size: int) -> Floats:
    """For each word: how the pairs that have it at this place are listed and graded."""

    def total(weights: Any) -> Any:
        return np.bincount(rows[seen], weights[seen].astype(float), size)

    listed, graded = total(of.listed), total(of.grades > 0)
    by_grade = (total(of.grades == grade) / (graded + 1) for grade in range(1, Grade.COUNT))
    return np.column_stack([np.log1p(listed), listed / (total(of.counts > 0) + 3), *by_grade])


def held_out_scores(of: Pairs, features: Floats, words: Words) -> Floats:
    rng = np.random.default_rng(0)
    folds = rng.integers(FOLDS, size=len(of.pairs))
    sides = [words.rows(side) for side in zip(*of.pairs, strict=True)]
    targets = np.where(of.listed, 1 - 0.4 * np.isin(of.grades, (1, 2, 3)), _TARGETS[of.grades])
    is_labelled = of.listed | (of.grades > 0)
    # Only lists and grades bring in pairs that the corpus lacks, so those teach nothing true.
    is_learnt = (of.counts > 0) & (is_labelled | (rng.random(len(folds)) < _SHARE_OF_UNGRADED))
    weights = np.where(is_labelled, 1, 0.7 / _SHARE_OF_UNGRADED)
    scores = np.zeros(len(folds))
    for fold in range(FOLDS):
        known = np.zeros((len(folds), 2 * (Grade.COUNT + 1)))
        for inner in range(FOLDS):
            # Each pair's words are known by the same number of other folds.
            seen = (folds != fold) & (folds != (inner if inner != fold else (fold + 1) % FOLDS))
            tables = (known_for(rows, of, seen, len(words.names))[rows] for rows in sides)
            known[folds == inner] = np.hstack(list(tables))[folds == inner]
        inputs, chosen = np.hstack([features, known]), is_learnt & (folds != fold)
        positive, negative = chosen & (targets > 0), chosen & (targets < 1)
        trees = HistGradientBoostingClassifier(
            learning_rate=0.05, max_iter=300, min_samples_leaf=40, l2_regularization=5,
            max_features=0.3, early_stopping=False, random_state=0,
        )  # fmt: skip
        trees.fit(
            np.vstack([inputs[positive], inputs[negative]]),
            np.repeat([1, 0], [positive.sum(), negative.sum()]),
            np.concatenate([(weights * targets)[positive], (weights * (1 - targets))[negative]]),
        )
        scores[folds == fold] = trees.predict_proba(inputs[folds == fold])[:, 1]
    return scores


def with_grades(of: Pairs, scores: Floats) -> Floats:
    """Weigh a pair's own grade too. The listed pairs were graded unmarked among the others."""
    graded = of.grades > 0
    inputs = np.column_stack([logit(scores), of.grades[:, None] == np.arange(1, Grade.COUNT)])[
        graded
    ]
    odds = LogisticRegression().fit(inputs, of.listed[graded]).decision_function(inputs)
    # The dictionaries list only some set expressions. This shift makes up for those that they
    # lack: an unlisted pair of the top grade is then one three times in four.
    shift = logit(0.75) - np.median(odds[(of.grades == Grade.SET)[graded] & ~of.listed[graded]])
    combined = scores.copy()
    combined[graded] = expit(odds + shift)
    return combined


def with_lists(of: Pairs, combined: Floats) -> Floats:
    return np.where(of.listed, 0.6 + 0.4 * combined, combined)


def measure(of: Pairs, scores: Floats, combined: Floats) -> dict[str, Any]:
    """On the pairs that the corpus has three times or more."""
    seen, is_set = of.counts > 2, of.listed | (of.grades == Grade.SET)
    graded = seen & (of.grades > 0)
    rankings = {"frequency": of.counts, "trees": scores, "trees and grade": combined}
    bins = np.digitize(scores, _BINS[1:-1])
    return {
        "pairs": {"all": int(seen.sum()), "graded": int(graded.sum())},
        "roc": {
            # Among all pairs, having a grade would give the listed ones away.
            "all": {
                name: roc_auc_score(of.listed[seen], rankings[name][seen])
                for name in ("frequency", "trees")
            },
            "graded": {
                name: roc_auc_score(of.listed[graded], r[graded]) for name, r in rankings.items()
            },
        },
        "calibration": [
            {
                "from": _BINS[index],
                "to": _BINS[index + 1],
                "pairs": int(chosen.sum()),
                "mean": scores[chosen].mean(),
                "listed": of.listed[chosen].mean(),
                "set": is_set[chosen].mean(),
            }
            for index in range(len(_BINS) - 1)
            if (chosen := seen & (bins == index)).any()
        ],
    }
