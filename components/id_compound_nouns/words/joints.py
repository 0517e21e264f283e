"""Are two runs of letters one word, a doubled one, or two words? The lexicon can tell."""

import re

from .lexicon import Lexicon

_PREFIXES = {
    "be",
    "ber",
    "me",
    "mem",
    "men",
    "meng",
    "meny",
    "pe",
    "pem",
    "pen",
    "peng",
    "se",
    "ter",
}
_SUFFIXES = {"an", "annya", "i", "kan", "nya"}
# People write these with a hyphen, whatever the standard is.
_HYPHENATED = {"al", "antar", "anti", "eks", "multi", "non", "pasca", "pra", "pro", "semi", "sub"}
_CLITIC = re.compile(r"(?:nya|ku|mu|lah|kah|pun)$")
_REPEAT = re.compile(r"([a-z]{3,})(?=\1)")
_SHORTEST_COPY = 3
_FREQUENT = 30  # uses in the corpus


def _count(word: str, lexicon: Lexicon) -> int:
    return lexicon.count_of(word) or lexicon.count_of(_CLITIC.sub("", word))


def is_one_word(left: str, right: str, lexicon: Lexicon) -> bool:
    """Even with no hyphen to show it: the whole is a word, and a part hardly is."""
    whole = _count(left + right, lexicon)
    if not whole or lexicon.is_established(left, right):
        return False
    is_affix = left in _PREFIXES or right in _SUFFIXES
    return is_affix or whole > min(lexicon.count_of(left), _count(right, lexicon))


def is_doubled(left: str, right: str, lexicon: Lexicon) -> bool:
    """As in rumah-rumah, obat-obatan, berlari-lari and sayur-mayur."""
    solid, hyphenated = _count(left + right, lexicon), _count(f"{left}-{right}", lexicon)
    if solid or hyphenated:
        return hyphenated > solid or (hyphenated == solid and left == right)
    stem = _CLITIC.sub("", right)
    copies = (right, stem, stem.removesuffix("an"), stem.removesuffix("kan"))
    return any(len(copy) >= _SHORTEST_COPY and left.endswith(copy) for copy in copies)


def keeps_hyphen(left: str, right: str, lexicon: Lexicon) -> bool:
    """Would the word have had this hyphen without the line break after it?"""
    if left[-1:].isdigit() != right[:1].isdigit():
        return True
    if is_doubled(left, right, lexicon):
        return True
    if _count(left + right, lexicon) or left in _PREFIXES or right in _SUFFIXES:
        return False
    # Typesetters leave no lone letter, and seldom part a word into two others of some length.
    are_words = all(len(part) > 3 and _count(part, lexicon) for part in (left, right))
    return len(left) == 1 or are_words or (left in _HYPHENATED and bool(_count(right, lexicon)))


def without_stray_hyphen(word: str, lexicon: Lexicon) -> str:
    """Heal a word that kept its hyphen when its lines were joined: pem-bangkit."""
    left, _, right = word.partition("-")
    is_stray = (
        len(left) > 1
        and left not in _HYPHENATED
        and right.isalpha()
        and not _CLITIC.fullmatch(right)
        and not is_doubled(left, right, lexicon)
        and is_one_word(left, right, lexicon)
    )
    return left + right if is_stray else word


def with_lost_hyphen(word: str, lexicon: Lexicon) -> str:
    """Part a doubled word that lost its hyphen: undangundang."""
    repeat = _REPEAT.search(word)
    if repeat is None or lexicon.knows(word):
        return word
    left, right = word[: repeat.end()], word[repeat.end() :]
    solid = lexicon.count_of(word)
    is_word = lexicon.count_of(left) >= (1 if len(left) > _SHORTEST_COPY else _FREQUENT)
    is_plural = not solid and is_word and repeat.start() == 0 and is_doubled(left, right, lexicon)
    is_known = _count(f"{left}-{right}", lexicon) > solid
    return f"{left}-{right}" if is_known or is_plural else word
