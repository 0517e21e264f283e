"""Put the treebanks and the model-labelled text into one DocBin for the released model."""

from pathlib import Path

from common import SPANS_KEY, read_docs, read_split, run, write_docs
from spacy.tokens import Doc, Span

from id_compound_nouns.words.lexicon import Lexicon

# CSUI has a twentieth of the treebanks' sentences, and would go unheard beside the plain text.
COPIES = {"csui": 4}


def restore_capitals(doc: Doc, lexicon: Lexicon) -> Doc:
    """Give lower-case sentences their capitals back, from the teacher's parts of speech.

    Most of the plain text is in lower case, and most of what users bring is not.
    """
    words: list[str] = []
    first = 0
    for end in (token.i for token in doc if token.text.isspace()):
        sentence = doc[first : end + 1]
        is_lower = sentence.text.islower()
        for token in sentence:
            word = token.text
            if is_lower:
                word = lexicon.abbreviations.get(word, word)
                if token.pos_ == "PROPN" or token.i == first:
                    word = word[0].upper() + word[1:]
            words.append(word)
        first = end + 1
    cased = Doc(doc.vocab, words, [bool(t.whitespace_) for t in doc], pos=[t.pos_ for t in doc])
    cased.spans[SPANS_KEY] = [Span(cased, s.start, s.end, s.label) for s in doc.spans[SPANS_KEY]]
    cased.user_data.update(doc.user_data)
    return cased


def main(
    treebanks: Path,
    labelled: Path,
    lexicon: Path,
    output: Path,
    capitals: bool = True,
    scores: bool = True,
    weights: bool = True,
) -> None:
    known_words = Lexicon.from_disk(lexicon)
    gold = [
        doc
        for path in sorted(treebanks.glob("*.spacy"))
        for doc in read_docs(path) * (COPIES.get(path.stem, 1) if weights else 1)
    ]
    silver = read_split(labelled)
    if capitals:
        silver = [restore_capitals(doc, known_words) for doc in silver]
    if not scores:
        for doc in silver:
            doc.user_data.clear()
    write_docs(output, gold + silver)
    print(f"{sum(map(len, gold))} treebank tokens, {sum(map(len, silver))} model-labelled ones")


if __name__ == "__main__":
    run(main)
