"""Let all uses of a term vote for its equivalent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ... import released
from ...readers.parts import Part
from ...words.lexicon import Lexicon
from ..entry import Entry, Example
from ..examples import example
from ..keys import key_of, run_of
from ..matching import Matcher
from ..tables import KEPT
from .alignment import Links, align, seeds_for
from .memory import Memory, Unit, Use, read_memory
from .phrases import singulars
from .projection import Projector

LEAST_CONFIDENCE = 0.33
_MOST_VOTERS = 200
_MOST_ALTERNATIVES = 4
Phrase = tuple[str, ...]  # in lower case


class Vote(NamedTuple):
    phrase: Phrase
    quality: float
    at: int  # in characters of the translation
    to: int
    unit: Unit
    use: Use


def add_equivalents(
    entries: list[Entry],
    parts: Iterable[Part],
    lexicon: Lexicon,
    progress: bool = False,
    glosses: NDArray[np.uint32] | None = None,
) -> None:
    runs = [run_of(entry.term, lexicon) for entry in entries]
    memory = read_memory(parts, Matcher(runs, lexicon))
    if not memory.units:
        return
    seeds = seeds_for(memory.pairs, released.glosses() if glosses is None else glosses)
    with tqdm(desc="Aligning", unit="round", leave=False, disable=not progress) as bar:
        votes = _cast(memory, align(memory.pairs, seeds, bar))
    mid_sentence = _written_mid_sentence(memory.units)
    for entry, run in zip(entries, runs, strict=True):
        entry.equivalent_language = memory.language
        _elect(entry, votes.get(key_of(run), []), mid_sentence, lexicon)


def _cast(memory: Memory, alignments: Iterable[Links]) -> dict[str, list[Vote]]:
    in_units: Counter[str] = Counter()
    units_of: dict[str, list[int]] = defaultdict(list)
    for index, (unit, (_, theirs)) in enumerate(zip(memory.units, memory.pairs, strict=True)):
        in_units.update(set(theirs))
        for key in dict.fromkeys(use.key for use in unit.uses):
            units_of[key].append(index)
    beside = {
        key: Counter(word for index in indices for word in set(memory.pairs[index][1]))
        for key, indices in units_of.items()
        if len(indices) > 1
    }
    votes: dict[str, list[Vote]] = defaultdict(list)
    for unit, (_, theirs), links in zip(memory.units, memory.pairs, alignments, strict=True):
        if uses := [use for use in unit.uses if len(votes[use.key]) < _MOST_VOTERS]:
            projector = Projector(links, unit.translation, memory.function)
            for use in uses:
                together, count = beside.get(use.key, Counter()), len(units_of[use.key])
                dice = [2 * together.get(word, 1) / (count + in_units[word]) for word in theirs]
                if projection := projector.project(use.start, use.end, dice):
                    votes[use.key].append(Vote(*projection, unit, use))
    return votes


def _written_mid_sentence(units: list[Unit]) -> Counter[str]:
    return Counter(word.strip(',.;:()"') for unit in units for word in unit.translation.split()[1:])


def _elect(entry: Entry, votes: list[Vote], mid_sentence: Counter[str], lexicon: Lexicon) -> None:
    by_phrase: dict[Phrase, list[Vote]] = defaultdict(list)
    for vote in votes:
        by_phrase[vote.phrase].append(vote)
    for phrase in list(by_phrase):
        if singular := next((form for form in singulars(phrase) if form in by_phrase), None):
            by_phrase[singular] += by_phrase.pop(phrase)
    weights = {phrase: sum(vote.quality for vote in cast) for phrase, cast in by_phrase.items()}
    if not weights:
        return
    best, *others = sorted(weights, key=lambda phrase: (-weights[phrase], phrase))
    # A vote for a piece of the winner, or for a little more, is no vote against it.
    rivals = [p for p in others if not ({*p} <= {*best} or {*best} <= {*p})]
    quality = weights[best] / len(by_phrase[best])
    share = weights[best] / (weights[best] + sum(weights[p] for p in rivals) / 2 + 0.35)
    confidence = share * quality**0.5
    if confidence < LEAST_CONFIDENCE:
        return
    alternatives = [p for p in rivals if weights[p] >= 0.9][:_MOST_ALTERNATIVES]
    entry.equivalent, *entry.alternatives = (
        _as_written(phrase, by_phrase[phrase], mid_sentence) for phrase in (best, *alternatives)
    )
    entry.equivalent_confidence = round(confidence, 2)
    shown = list(_shown([by_phrase[phrase] for phrase in (best, *alternatives)]))
    entry.examples = [_in_sentence(v.unit.text, v.use.at, v.use.to, v, lexicon) for v in shown]
    entry.translations = [_in_sentence(v.unit.translation, v.at, v.to, v, lexicon) for v in shown]


def _as_written(phrase: Phrase, votes: list[Vote], mid_sentence: Counter[str]) -> str:
    """With the capitals that it, or each of its words, has in the middle of a sentence."""
    written = Counter(v.unit.translation[v.at : v.to] for v in votes if v.phrase == phrase)
    if any(form.islower() for form in written):
        written = Counter({form: count for form, count in written.items() if form.islower()})
    form = min(written, key=lambda form: (-written[form], form))
    uses = (vote for vote in votes if vote.unit.translation.startswith(form, vote.at))
    words = form.split()
    if form.islower() or sum(map(_follows_lower_case, uses)) > 1:
        return " ".join(words)  # with capitals, it is a name: World Health Organization
    keeps_capital = (
        not w.istitle() or len(w) == 1 or mid_sentence[w] > 2 * mid_sentence[w.lower()]
        for w in words
    )
    return " ".join(
        w if keeps else w.lower() for w, keeps in zip(words, keeps_capital, strict=True)
    )


def _follows_lower_case(vote: Vote) -> bool:
    before = vote.unit.translation[: vote.at].rstrip().rpartition(" ")[2]
    return before.isalpha() and before.islower()


def _shown(votes: list[list[Vote]]) -> Iterator[Vote]:
    """A sentence for each alternative, and the rest for the winner."""
    for rank, cast in enumerate(votes):
        distinct = {vote.unit.text: vote for vote in reversed(cast)}.values()
        ordered = sorted(distinct, key=lambda vote: (-vote.quality, abs(len(vote.unit.text) - 100)))
        yield from ordered[: 1 if rank else max(KEPT + 1 - len(votes), 1)]


def _in_sentence(text: str, at: int, to: int, vote: Vote, lexicon: Lexicon) -> Example:
    return example(text[:at], text[at:to], text[to:], vote.unit.source, lexicon)
