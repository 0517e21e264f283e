import numpy as np
from helpers import KEY, texts_of
from spacy.training import Example
from spacy.util import fix_random_seed, load_model_from_config
from thinc.api import Adam


def train(config, docs, steps):
    fix_random_seed(0)
    nlp = load_model_from_config(config, auto_fill=True)
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01, use_averages=False)
    return nlp, [nlp.update(examples, sgd=optimizer)["compound_nouns"] for _ in range(steps)]


def predictions(nlp, docs, batch_size=100):
    found = list(nlp.pipe((doc.text for doc in docs), batch_size=batch_size))
    scores = np.concatenate([doc.spans[KEY].attrs["scores"] for doc in found])
    assert len(scores)
    return list(map(texts_of, found)), scores.tolist()
