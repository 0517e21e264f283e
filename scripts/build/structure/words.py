"""Describe each word by numbers: how it is used, and what it means."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.preprocessing import normalize

from id_compound_nouns.models.transformer import transformer_of
from id_compound_nouns.words.lexicon import ADJ, NOUN, VERB, Lexicon
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build.structure.survey import Run, Survey

_POS = ("NOUN", "ADJ", "VERB", "PROPN")
_CONTEXTS = 3000
_WIDTH = 16  # of each kind of vector


class Words:
    """Row 0 stands for any word that is unknown."""

    def __init__(self, survey: Survey, pairs: Counter[Run], lexicon: Lexicon) -> None:
        self.counts: Counter[str] = sum(survey.words.values(), Counter())
        known = [
            word
            for word, count in self.counts.most_common()
            if word[:1].isalpha() and (count > 2 or lexicon.knows(word))
        ]
        self.names = ["", *known]
        self.index = {word: row for row, word in enumerate(self.names)}
        self.use = self._use(survey, lexicon)
        self.meaning = self._neighbours(pairs)

    def rows(self, words: Any) -> NDArray[np.int64]:
        return np.array([self.index.get(word, 0) for word in words])

    def _use(self, survey: Survey, lexicon: Lexicon) -> NDArray[np.float32]:
        places: list[Counter[str]] = [Counter(), Counter(), Counter()]  # first, between, last
        for span in survey.spans:
            for place, words in zip(places, (span[:1], span[1:-1], span[-1:]), strict=True):
                place.update(words)

        def described(word: str) -> list[float]:
            count, spans = self.counts[word], sum(place[word] for place in places)
            return [
                np.log1p(count) / 4,
                np.log1p(spans) / 3,
                *(survey.pos[word, pos] / (count + 0.5) for pos in _POS),
                *((place[word] + 0.3) / (spans + 1) for place in places),
                *(bool(lexicon.classes_of(word) & bit) for bit in (NOUN, ADJ, VERB)),
                min(len(word), 14) / 7,
                word.startswith(("pe", "ke")) and word.endswith("an"),
            ]

        return np.array(list(map(described, self.names)), dtype=np.float32)

    def _neighbours(self, pairs: Counter[Run]) -> NDArray[np.float32]:
        """Positive mutual information with the words to each side, in few dimensions."""
        first, second = (self.rows(side) for side in zip(*pairs, strict=True))
        counts = np.array(list(pairs.values()), dtype=float)
        rows = np.concatenate([first, second])
        columns = np.concatenate([2 * second, 2 * first + 1])
        kept = (rows > 0) & (columns > 1) & (columns < 2 * _CONTEXTS)
        rows, columns, counts = rows[kept], columns[kept], np.tile(counts, 2)[kept]
        expected = np.bincount(rows, counts)[rows] * np.bincount(columns, counts)[columns]
        information = np.log(counts * counts.sum() / expected).clip(0)
        matrix = coo_matrix((information, (rows, columns)), (len(self.names), 2 * _CONTEXTS))
        return _scaled(TruncatedSVD(_WIDTH, random_state=0).fit_transform(normalize(matrix)))

    def add_vectors_of(self, pipeline: Path) -> None:
        """Those of a pipeline's transformer if it has one, and else those of its own table."""
        pipe: Any = spacy.load(pipeline).get_pipe("compound_nouns")
        embed, words = pipe.model.get_ref("embed"), self.names[1:]
        if embed.attrs.get("ignores_context"):
            read = SentenceReader(pipe.lexicon).read_texts(words)
            vectors = embed.predict(read)[read.text_starts[:-1]]
        else:
            layer = next(node for node in embed.walk() if node.name == "transformer")
            table = transformer_of(embed).get_input_embeddings().weight.detach()
            pieces = layer.tokenizer(words, add_special_tokens=False)["input_ids"]
            vectors = torch.stack([table[ids].mean(0) for ids in pieces]).numpy()
        vectors = normalize(vectors)
        frequent = PCA(_WIDTH, random_state=0).fit(vectors[:8000])
        self.meaning = np.hstack(
            [self.meaning, np.pad(_scaled(frequent.transform(vectors)), ((1, 0), (0, 0)))]
        )


def _scaled(vectors: Any) -> NDArray[np.float32]:
    return (vectors / vectors[:8000].std() / 3).astype(np.float32)
