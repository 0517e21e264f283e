"""What the plain text says of words and of pairs of words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from math import log2

from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.util import minibatch

from id_compound_nouns.words.features import SHAPE, Shape
from id_compound_nouns.words.lexicon import ADJ, NOUN, Case, Grade, Lexicon
from id_compound_nouns.words.sentences import SentenceReader
from id_compound_nouns.words.spelling import Spelling, analyse

# Chat and reviews write names in lower case, and laws capitalise what they define.
_CARELESS_FIELDS = ("reviews", "tweets")
_CAPITALISING_FIELDS = ("law",)
# An adjective that can stand after one of these describes its noun.
_LINKS = {
    "yang",
    "sangat",
    "lebih",
    "paling",
    "cukup",
    "terlalu",
    "amat",
    "agak",
    "kurang",
    "tidak",
}


class Statistics:
    def __init__(self, fields: dict[str, list[str]], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.written: Counter[str] = Counter()  # in lower case
        self.bases: Counter[str] = Counter()
        self.shapes: dict[str, Counter[int]] = defaultdict(Counter)
        self.bare: Counter[tuple[str, str]] = Counter()
        self.linked: Counter[tuple[str, str]] = Counter()  # rumah yang besar
        reader, spell = SentenceReader(lexicon), cache(lambda word: analyse(word, lexicon))
        for field, texts in fields.items():
            for read in map(reader.read_texts, minibatch(texts, 2000)):
                shapes = read.features[:, SHAPE].tolist()
                for stop, length in zip(read.lengths.cumsum(), read.lengths, strict=True):
                    words = read.words[stop - length : stop]
                    self._add(list(map(spell, words)))
                    self.written.update(map(str.lower, words))
                    for word, shape in zip(
                        words[1:], shapes[stop - length + 1 : stop], strict=True
                    ):
                        if shape > Shape.CASELESS and _tells_case(field, shape):
                            for form in {word.lower(), spell(word).base}:
                                self.shapes[form][shape] += 1

    def _add(self, sentence: list[Spelling]) -> None:
        self.bases.update(word.base for word in sentence)
        head, is_linked = None, False
        for word in sentence:
            if word.base in _LINKS:
                is_linked = True
                continue
            if head and (is_linked or not head.clitic):
                (self.linked if is_linked else self.bare)[head.base, word.base] += 1
            head, is_linked = word, False

    def usage(self) -> dict[int, int]:
        """A word seen only once is as likely a slip as a word."""
        return {
            hash_string(word): count << Case.BITS | _case(self.shapes.get(word, Counter()))
            for word, count in self.written.items()
            if count > 1 and word[0].isalpha() and word.isprintable() and " " not in word
        }

    def grades(self) -> Iterator[tuple[tuple[str, str], int]]:
        """Grade a noun with an adjective or participle by whether anything ever parts them."""
        total = self.bases.total()
        for pair in self.bare.keys() | self.linked.keys():
            (noun, modifier), bare, linked = pair, self.bare[pair], self.linked[pair]
            is_participle = modifier.startswith(("ber", "ter")) and len(modifier) > 5
            classes = self.lexicon.classes_of(modifier)
            is_adjective = classes & ADJ and not classes & NOUN
            if not (
                self.lexicon.classes_of(noun) & NOUN
                and (
                    is_participle or is_adjective or "describing" in self.lexicon.lists_of(modifier)
                )
                and not {"function", "pointing"}
                & {*self.lexicon.lists_of(noun), *self.lexicon.lists_of(modifier)}
            ):
                continue
            association = log2(max(bare, 1) * total / self.bases[noun] / self.bases[modifier])
            if linked >= max(bare, 2):
                yield pair, Grade.NO_COMPOUND
            elif bare >= 3 and not linked and association >= 7:
                yield pair, Grade.FREE


def _tells_case(field: str, shape: int) -> bool:
    return field not in _CARELESS_FIELDS and (
        shape != Shape.TITLE or field not in _CAPITALISING_FIELDS
    )


def _case(shapes: Counter[int]) -> int:
    if not (total := shapes.total()):
        return Case.UNSEEN
    if shapes[Shape.LOWER] >= 0.6 * total:
        return Case.LOWER
    if shapes[Shape.UPPER] + shapes[Shape.MIXED] > 0.5 * total:
        return Case.ACRONYM
    return Case.EITHER if shapes[Shape.LOWER] >= 0.08 * total else Case.NAME
