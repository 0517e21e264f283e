import pytest
import spacy
from helpers import KEY, RELEASED, ROOT, SAMPLE
from hypothesis import settings
from spacy.vocab import Vocab

from id_compound_nouns.training.treebank.docs import to_doc
from id_compound_nouns.training.treebank.ud import read_conllu
from id_compound_nouns.words.lexicon import Lexicon, read_word_lists
from scripts.build.lexicon import keyed, read_entries, read_grades

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    return spacy.load(RELEASED)


@pytest.fixture(scope="session")
def sample_lexicon():
    lists = read_word_lists(ROOT / "corpus" / "word_lists")
    lexicon = Lexicon.from_entries(lists, read_entries(SAMPLE / "dictionary.tab"))
    return lexicon.changed(grades=keyed(read_grades(ROOT / "corpus" / "pair_grades.txt")))


@pytest.fixture(scope="session")
def sample_docs(sample_lexicon):
    vocab = Vocab()
    return [to_doc(s, vocab, sample_lexicon, KEY) for s in read_conllu(SAMPLE / "train.conllu")]
