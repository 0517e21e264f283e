"""What the rule needs to know of each word of a sentence, apart from its place in the tree."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from ...words.lexicon import ADJ, NOUN, VERB, Case, Lexicon
from ...words.spelling import analyse
from .sentence import Sentence, Word

_CODE = re.compile(r"(?:[A-Z][a-z]?){1,7}[A-Z]|[A-Z]|[a-z][A-Z]+|[A-Za-z-]*[A-Z][A-Za-z-]*\d[\w-]*")
_NUMBER = re.compile(r"I|[IVXL]{2,}|(?:Rp|US)\d.*")
_CLITIC = re.compile(r"-?(?:nya|ku|mu)$")
_POS_OF_CLASS = {NOUN: "NOUN", ADJ: "ADJ", VERB: "VERB"}


class Kind(Enum):
    PLAIN = auto()  # in lower case, or with a capital that says nothing
    CAPITALISED = auto()  # a common word that has a capital
    CODE = auto()  # a letter, an acronym, or letters with digits
    NAME = auto()


@dataclass
class Facts:
    base: str
    has_clitic: bool
    lists: set[str]
    pos: str
    kind: Kind


def facts_of(sentence: Sentence, lexicon: Lexicon, wide: bool) -> list[Facts]:
    spellings = [analyse(word.form, lexicon) for word in sentence]
    lists = [{*lexicon.lists_of(s.standard), *lexicon.lists_of(s.base)} for s in spellings]
    capitals_mark_names = any(
        word.form[:1].islower() and "title_small" not in names
        for word, names in zip(sentence, lists, strict=True)
    )
    found = []
    for index, (word, spelling) in enumerate(zip(sentence, spellings, strict=True)):
        facts = Facts(spelling.base, bool(spelling.clitic), lists[index], word.pos, Kind.PLAIN)
        if word.form.startswith(lexicon.abbreviations.get(facts.base, " ")):
            facts.pos = "NOUN"
        elif word.form[:1].isupper() and capitals_mark_names and index:
            facts.kind = Kind.NAME
        if wide and (facts.kind == Kind.NAME or facts.pos in ("PROPN", "X")):
            _look_past_capitals(facts, word, lexicon)
        found.append(facts)
    return found


def _look_past_capitals(facts: Facts, word: Word, lexicon: Lexicon) -> None:
    """UD tags the words of a title as names. ICON tags them as nouns, and is taken at its word."""
    form = _CLITIC.sub("", word.form)
    is_common = lexicon.is_common(facts.base)
    case = lexicon.case_of(facts.base)
    # A longer word in capitals is an acronym only if the corpus has it as one.
    is_shouted = (
        form.isalpha() and case != Case.ACRONYM and (len(form) > 4 or (len(form) > 3 and case))
    )
    if _NUMBER.fullmatch(form) or facts.lists & {"names", "titles"}:
        facts.kind = Kind.NAME
    elif _CODE.fullmatch(form) and not is_shouted:
        facts.kind, facts.pos = Kind.CODE, "NOUN"
    elif facts.pos in ("PROPN", "X"):
        if is_common and form[:1].isupper() and len(form) > 1:
            classes = lexicon.classes_of(facts.base) or NOUN
            facts.pos = next((pos for bit, pos in _POS_OF_CLASS.items() if classes & bit), "X")
            facts.kind = Kind.CAPITALISED
        else:
            facts.kind = Kind.NAME
    elif is_common or case != Case.NAME:
        facts.kind = Kind.CAPITALISED
