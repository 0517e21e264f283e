"""Let all uses of a term vote for its equivalent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ... import released
from ...readers.parts import Part, batches
from ...words.lexicon import Lexicon
from ..entry import Entry, Example
from ..examples import example
from ..keys import headword, key_of, run_of
from ..matching import Matcher
from ..tables import KEPT
from .alignment import LONGEST_SENTENCE, Pair, align, seeds_for, token
from .phrases import WORD, function_words, singulars
from .projection import Projector

LEAST_CONFIDENCE = 0.35
_MOST_VOTERS = 200
_MOST_ALTERNATIVES = 4
Phrase = tuple[str, ...]  # in lower case


class Use(NamedTuple):
    key: str
    start: int  # in words
    end: int
    at: int  # in characters
    to: int


class Unit(NamedTuple):
    source: str
    text: str
    translation: str
    uses: list[Use]


class Vote(NamedTuple):
    phrase: Phrase
    quality: float
    unit: Unit
    use: Use
    at: int  # in characters of the translation
    to: int


def add_equivalents(
    entries: list[Entry],
    parts: Iterable[Part],
    lexicon: Lexicon,
    progress: bool = False,
    glosses: NDArray[np.uint32] | None = None,
) -> None:
    runs = [run_of(entry.term, lexicon) for entry in entries]
    languages: Counter[str] = Counter()
    units, pairs = read_units(parts, Matcher(runs, lexicon), languages)
    if not units:
        return
    [(language, _)] = languages.most_common(1)
    words = Counter(word for unit in units for word in WORD.findall(unit.translation.lower()))
    seeds = seeds_for(pairs, released.glosses() if glosses is None else glosses)
    votes: dict[str, list[Vote]] = defaultdict(list)
    function = function_words(language, words)
    with tqdm(desc="Aligning", unit="round", leave=False, disable=not progress) as bar:
        for unit, links in zip(units, align(pairs, seeds, bar), strict=True):
            if uses := [use for use in unit.uses if len(votes[use.key]) < _MOST_VOTERS]:
                found = list(WORD.finditer(unit.translation))
                lower = [word[0].lower() for word in found]
                projector = Projector(links, lower, function)
                for use in uses:
                    first, stop, quality = projector.project(use.start, use.end) or (0, 0, 0.0)
                    ends = (found[first].start(), found[stop - 1].end()) if stop else (0, 0)
                    votes[use.key].append(Vote(tuple(lower[first:stop]), quality, unit, use, *ends))
    mid_sentence = _written_mid_sentence(units)
    for entry, run in zip(entries, runs, strict=True):
        entry.equivalent_language = language
        _elect(entry, votes.get(key_of(run), []), mid_sentence, lexicon)


def read_units(
    parts: Iterable[Part], matcher: Matcher, languages: Counter[str]
) -> tuple[list[Unit], list[Pair]]:
    """Return each translated text with its uses of terms, and its words for the aligner."""
    units, pairs = [], []
    for batch in batches(part for part in parts if part.translations):
        read, matches = matcher.read([part.text for part in batch])
        tokens = [token(headword(word, matcher.lexicon)) for word in read.words]
        firsts = read.text_starts.tolist()
        uses: list[list[Use]] = [[] for _ in batch]
        owners = read.text_starts.searchsorted(matches.starts, "right") - 1
        columns = (
            owners,
            *matches[:3],
            read.offsets[matches.starts, 0],
            read.offsets[matches.ends - 1, 1],
        )
        for owner, term, start, end, at, to in zip(*(c.tolist() for c in columns), strict=True):
            uses[owner].append(
                Use(matcher.keys[term], start - firsts[owner], end - firsts[owner], at, to)
            )
        for index, part in enumerate(batch):
            [(language, translation)] = (part.translations or {}).items()
            pair = (
                tokens[firsts[index] : firsts[index + 1]],
                list(map(token, WORD.findall(translation))),
            )
            if all(0 < len(side) <= LONGEST_SENTENCE for side in pair):
                languages[language] += 1
                units.append(Unit(part.source, part.text, translation, uses[index]))
                pairs.append(pair)
    return units, pairs


def _written_mid_sentence(units: list[Unit]) -> Counter[str]:
    return Counter(word.strip(',.;:()"') for unit in units for word in unit.translation.split()[1:])


def _elect(entry: Entry, votes: list[Vote], mid_sentence: Counter[str], lexicon: Lexicon) -> None:
    by_phrase: dict[Phrase, list[Vote]] = defaultdict(list)
    for vote in votes:
        if vote.phrase:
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
    """With the capitals that its words have wherever they stand."""
    written = Counter(v.unit.translation[v.at : v.to] for v in votes if v.phrase == phrase)
    if any(form.islower() for form in written):
        written = Counter({form: count for form, count in written.items() if form.islower()})
    words = min(written, key=lambda form: (-written[form], form)).split()
    keeps_capital = (
        not w.istitle() or len(w) == 1 or mid_sentence[w] > 2 * mid_sentence[w.lower()]
        for w in words
    )
    return " ".join(
        w if keeps else w.lower() for w, keeps in zip(words, keeps_capital, strict=True)
    )


def _shown(votes: list[list[Vote]]) -> Iterator[Vote]:
    """A sentence for each alternative, and the rest for the winner."""
    for rank, cast in enumerate(votes):
        distinct = {vote.unit.text: vote for vote in reversed(cast)}.values()
        ordered = sorted(distinct, key=lambda vote: (-vote.quality, abs(len(vote.unit.text) - 100)))
        yield from ordered[: 1 if rank else max(KEPT + 1 - len(votes), 1)]


def _in_sentence(text: str, at: int, to: int, vote: Vote, lexicon: Lexicon) -> Example:
    return example(text[:at], text[at:to], text[to:], vote.unit.source, lexicon)
