import re
from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from id_compound_nouns.models.pytorch.crf import SpanCRF
from id_compound_nouns.models.pytorch.decode import decode

SPAN = re.compile("12+|34+")


def spans_of(path):
    return [(*match.span(), int(match[0][0]) // 2) for match in SPAN.finditer(path)]


def enumerate_paths(crf, emissions):
    """The probability of each legal path over two labels, as a string of tags."""
    start, end, between = (p.detach().double().numpy() for p in crf.crf.parameters())
    scores = {}
    for tags in product(range(5), repeat=len(emissions)):
        path = "".join(map(str, tags))
        if not SPAN.sub("", path).strip("0"):
            steps = between[tags[:-1], tags[1:]].sum() if len(tags) > 1 else 0
            scores[path] = start[tags[0]] + emissions[range(len(tags)), tags].sum() + steps
            scores[path] += end[tags[-1]]
    total = np.logaddexp.reduce(list(scores.values()))
    return {path: np.exp(score - total) for path, score in scores.items()}


def random_crf(seed):
    torch.manual_seed(seed)
    crf = SpanCRF(2)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    return crf


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.lists(st.integers(1, 5), min_size=1, max_size=4))
def test_decoding_and_confidence_match_enumeration(seed, lengths):
    crf = random_crf(seed)
    emissions = 2 * np.random.default_rng(seed).normal(size=(sum(lengths), 5))
    expected, confidences, first = [], [], 0
    for length in lengths:
        paths = enumerate_paths(crf, emissions[first : first + length])
        for start, end, label in spans_of(max(paths, key=paths.get)):
            expected.append((first + start, first + end, label))
            confidences.append(
                sum(
                    p
                    for path, p in paths.items()
                    if (start, end) in [s[:2] for s in spans_of(path)]
                )
            )
        first += length
    found = decode(crf, emissions, np.array(lengths))
    assert list(zip(found.starts, found.ends, found.labels, strict=True)) == expected
    assert found.confidences.tolist() == pytest.approx(confidences)


@pytest.mark.parametrize("path", ["0", "12", "0344", "1234"])
def test_loss_matches_enumeration_despite_padding(path):
    crf = random_crf(0)
    emissions = torch.randn(1, 6, 5)
    tags = torch.tensor([list(map(int, path.ljust(6, "0")))])
    loss = crf(emissions, tags, torch.arange(6)[None] < len(path))
    paths = enumerate_paths(crf, emissions[0, : len(path)].double().numpy())
    assert loss.item() == pytest.approx(-np.log(paths[path]), abs=1e-4)


@given(st.integers(0, 10**6), st.sampled_from([1, 30, 300]))
def test_extreme_scores_give_legal_spans_and_real_probabilities(seed, scale):
    emissions = scale * np.random.default_rng(seed).normal(size=(61, 5))
    found = decode(random_crf(seed), emissions, np.array([60, 1]))
    assert len(found.starts) == len(found.ends)
    assert (found.ends - found.starts >= 2).all() and (found.ends <= 60).all()
    assert ((found.confidences >= 0) & (found.confidences <= 1)).all()
