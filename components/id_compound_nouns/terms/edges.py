"""Let the documents settle which runs of words are terms, and where each one ends."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from .. import released
from .keys import Run, inner_runs, key_of
from .naming import OPEN_FORMS
from .survey import Survey
from .vocabulary import (
    LINKS,
    LONGEST_TERM,
    NEGATIONS,
    is_content,
    is_noun,
    may_be_verb,
    may_classify,
    trimmed,
)

FEWEST_USES = 3  # of a run that the tagger never marked
# The share of a part's uses that a longer run must have.
_KEEPS_FOLLOWING = 0.6
_FIXED_OVER_LINK = 0.35
_NAMES_A_KIND = 0.05  # one of many, maybe: izin tinggal tetap, angkutan udara bukan niaga


@dataclass
class Candidate:
    run: Run
    labels: Counter[str] = field(default_factory=Counter)  # of the spans that are just this run
    is_given: bool = False  # by the user, or by a list of definitions
    is_longer: bool = False
    in_capitals: int = 0
    hosts: int = 0  # distinct spans that hold it
    # These are known once all uses are counted.
    total: int = 0
    alone: int = 0
    in_one_host: int = 0  # its uses inside the most frequent longer term


def propose(survey: Survey, given: Iterable[Run], single_words: bool) -> dict[str, Candidate]:
    """Return every run that might be a term, by its key, for the second pass to count."""
    found: dict[str, Candidate] = {}

    def candidate(run: Run) -> Candidate:
        known = found.get(key := key_of(run)) or found.setdefault(key, Candidate(run))
        known.run = max(known.run, run, key=lambda spelling: (len(spelling), spelling))
        return known

    for (run, label), count in survey.spans.items():
        candidate(run).labels[label] += count
    for run, count in survey.capitalised.items():
        if count >= FEWEST_USES and _is_title_of_common_words(run):
            candidate(run).labels["NOUN_NOUN"] += 0
            candidate(run).in_capitals += count
    for run in [*given, *survey.announced]:
        candidate(run).is_given = True
    for word, count in survey.words.items():
        if word in OPEN_FORMS:
            candidate(tuple(OPEN_FORMS[word].split())).labels["NOUN_NOUN"] += 0
        elif single_words and count > 1 and _may_be_single(word):
            candidate((word,)).labels["NOUN"] += 0
    spans = {run for run, _ in survey.spans if len(run) <= LONGEST_TERM}
    for run, hosts in Counter(inner for span in spans for inner in inner_runs(span)).items():
        if key_of(run) in found or (hosts > 1 and is_noun(run[0]) and trimmed(run) == run):
            candidate(run).hosts += hosts
    for run, count in survey.longer.items():
        if count > 1 and len(run) <= LONGEST_TERM:
            candidate(run).is_longer = True
            for part in filter(lambda part: len(part) > 1, _parts(run)):
                candidate(part)  # counted, to compare with
    return found


def _may_be_single(word: str) -> bool:
    return len(word) > 2 and is_noun(word) and word != "indonesia"


def _is_title_of_common_words(run: Run) -> bool:
    lexicon = released.lexicon()
    is_place = "name_heads" in lexicon.lists_of(run[0])
    is_common = all(lexicon.is_common(word) or word == "indonesia" for word in run)
    return (
        is_common
        and is_noun(run[0])
        and is_content(run[-1])
        and not is_place
        and len(run) <= LONGEST_TERM
    )


def _parts(run: Run) -> list[Run]:
    """What stands on each side of the last link, or else the run without its last word."""
    link = next((index for index in range(len(run) - 2, 0, -1) if run[index] in LINKS), None)
    return [run[:-1]] if link is None else [run[:link], run[link + 1 :]]


def _is_fixed(run: Run, total_of: Callable[[Run], int]) -> bool:
    total, parts = total_of(run), _parts(run)
    if total < FEWEST_USES or sum(word in LINKS for word in run) > 2:
        return False
    if len(parts) == 1:
        if may_classify(*run[-2:]):
            return total >= _NAMES_A_KIND * total_of(parts[0])
        return total >= _KEEPS_FOLLOWING * total_of(parts[0]) and not may_be_verb(run[-1])
    (left, right), link = parts, run[len(parts[0])]
    if link in NEGATIONS or link == "milik":
        return total >= _NAMES_A_KIND * total_of(left)
    if link in ("dan", "/"):
        return total >= _FIXED_OVER_LINK * min(total_of(left), total_of(right))
    return total >= _FIXED_OVER_LINK * total_of(left) and (link != "yang" or len(right) == 1)


def settle(
    candidates: dict[str, Candidate], totals: Counter[str], words: Counter[str]
) -> dict[str, Candidate]:
    """Return the candidates that are terms, now that `totals` has all uses of each."""

    def total_of(run: Run) -> int:
        return totals[key_of(run)] or (words[run[0]] if len(run) == 1 else 0)

    terms = {}
    for key, candidate in candidates.items():
        candidate.total, candidate.alone = (
            totals[key],
            max(candidate.labels.total(), candidate.in_capitals),
        )
        if candidate.is_longer and _is_fixed(candidate.run, total_of) or candidate.is_given:
            candidate.alone = candidate.total
        elif not candidate.labels and not (candidate.hosts > 1 and candidate.total >= FEWEST_USES):
            continue
        terms[key] = candidate

    extensions: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for host in terms.values():
        for inner in inner_runs(host.run, 1) if len(host.run) <= LONGEST_TERM else ():
            if (nested := terms.get(key := key_of(inner))) and nested is not host:
                nested.in_one_host = max(nested.in_one_host, host.total)
                if host.is_longer and host.run[: len(inner)] == inner:
                    following = len(inner), host.run[len(inner)]
                    extensions[key][following] = max(extensions[key][following], host.total)
    for key, term in terms.items():
        # What the tagger marked may have been the start of something longer.
        free = term.total - max(
            term.in_one_host, extensions[key].total() if key in extensions else 0
        )
        term.alone = max(min(term.alone, free), 0)
    return {key: term for key, term in terms.items() if term.is_given or not _is_fragment(term)}


def _is_fragment(term: Candidate) -> bool:
    """One that never stands outside a single longer term is a term only if the lexicon says so."""
    is_established = len(term.run) == 2 and released.lexicon().is_established(*term.run)
    if term.total <= term.in_one_host:
        return not (is_established and term.total >= FEWEST_USES and term.hosts > 1)
    return not (term.labels or term.is_longer or is_content(term.run[-1]))
