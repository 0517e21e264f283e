import subprocess
import sys
import zipfile

import pytest
import spacy
from fitting import predictions, train
from helpers import KEY, ROOT, texts_of
from spacy.util import fix_random_seed
from transformers import BertConfig, BertModel, BertTokenizer

from id_compound_nouns import released
from id_compound_nouns.models.transformer import transformer_of
from id_compound_nouns.pipeline.gold import TEACHER_SCORES, UPOS
from id_compound_nouns.words.sentences import SentenceReader
from scripts.build import export, label_text, mix_corpus, package
from scripts.build.configs import read_config
from scripts.build.precision import Precision, set_precision
from scripts.common import read_docs, write_docs


@pytest.fixture(scope="module")
def tiny_encoder(sample_docs, tmp_path_factory):
    words = sorted({token.text.lower() for doc in sample_docs for token in doc})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    folder = tmp_path_factory.mktemp("encoder")
    vocab = {piece: index for index, piece in enumerate(pieces)}
    BertTokenizer(vocab, model_max_length=512).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    fix_random_seed(0)
    model = BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=3, **sizes))
    model.save_pretrained(folder)
    return folder, model


@pytest.fixture(scope="module")
def trained(tiny_encoder, sample_docs):
    folder, _ = tiny_encoder
    config = read_config(ROOT / "configs" / "trf.cfg")
    embed = config["components"]["compound_nouns"]["model"]["embed"]
    embed.update(name=str(folder), layers=2, frozen_layers=1)
    return train(config, sample_docs, 120)[0]


def test_learns_with_its_lower_layers_frozen(trained, tiny_encoder, sample_docs):
    assert predictions(trained, sample_docs)[0] == list(map(texts_of, sample_docs))
    pipe = trained.get_pipe("compound_nouns")
    before, after = tiny_encoder[1].state_dict(), transformer_of(pipe.model).state_dict()
    changed = {name.split(".")[2] for name in after if not after[name].equal(before[name])}
    assert changed == {"1"}


def test_labels_plain_text_and_mixes_it_with_the_treebanks(trained, sample_docs, tmp_path):
    pipe = trained.get_pipe("compound_nouns")
    texts = [sample_docs[7].text, sample_docs[2].text]
    labelled = label_text.label(pipe, texts, {("meja", "makan")})
    write_docs(tmp_path / "labelled" / "shard.spacy", labelled)
    write_docs(tmp_path / "train" / "mine.spacy", sample_docs[:1])
    mix_corpus.main(tmp_path / "train", tmp_path / "mixed.spacy", tmp_path / "labelled")

    *gold, silver = read_docs(tmp_path / "mixed.spacy")
    assert [doc.text for doc in gold].count(sample_docs[0].text) == mix_corpus.COPIES
    assert silver.text.split("\n\n")[:2] == texts
    assert texts_of(silver) == texts_of(silver, f"{KEY}_wide") == ["meja makan", "rak buku"]
    pos = [UPOS[row.argmax()] for row in silver.user_data[TEACHER_SCORES][:, 7:-7]]
    assert all(token.pos_ in (pos[token.i], "SPACE") for token in silver)


def test_bfloat16_gives_close_scores_and_is_not_saved(trained, sample_docs, tmp_path):
    read = SentenceReader(released.lexicon()).read_texts([sample_docs[0].text])
    exact = trained.get_pipe("compound_nouns").model.predict(read)
    trained.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    set_precision(nlp, Precision.bfloat16)
    assert 0 < abs(nlp.get_pipe("compound_nouns").model.predict(read) - exact).max() < 0.1
    nlp.to_disk(tmp_path)
    assert (spacy.load(tmp_path).get_pipe("compound_nouns").model.predict(read) == exact).all()


def test_pipe_works_when_sourced_alone(trained, sample_docs, tmp_path):
    trained.to_disk(tmp_path / "trained")
    alone = spacy.blank("xx")
    alone.add_pipe("compound_nouns", source=spacy.load(tmp_path / "trained"))
    assert predictions(alone, sample_docs[:3])[0] == list(map(texts_of, sample_docs[:3]))
    assert texts_of(alone(" ")) == []
    long = alone("Kami membeli meja makan dan rak buku, " * 100)
    assert long.spans[KEY][-1].end > len(long) - 10


def test_wheel_holds_weights_alone(trained, tmp_path):
    trained.to_disk(tmp_path / "trained")
    export.main(tmp_path / "trained", tmp_path / "pipeline")
    package.main(tmp_path / "pipeline", ROOT / "metrics" / "quick.json", tmp_path / "dist")
    [wheel] = (tmp_path / "dist").glob("id_compound_nouns_trf-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = archive.read(next(n for n in names if n.endswith("METADATA"))).decode()
        archive.extractall(tmp_path / "site")
    assert [name for name in names if name.endswith(".py")] == ["id_compound_nouns_trf/__init__.py"]
    requirements = [line for line in metadata.splitlines() if line.startswith("Requires-Dist")]
    assert "spacy-transformers" in str(requirements) and "compound" not in str(requirements)
    program = (
        "import spacy, sys, id_compound_nouns_trf as trf\n"
        "doc = spacy.load('id_compound_nouns_trf')('Kami membeli meja makan.')\n"
        "print(doc.spans)\n"
        "sys.modules['id_compound_nouns'] = None\n"
        "trf.load()"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path / "site", capture_output=True, text=True
    )
    assert "[meja makan]" in result.stdout
    assert "Install id_compound_nouns beside it" in result.stderr
