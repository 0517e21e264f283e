"""What a pipeline's meta.json says of it. `spacy package` writes the model card from that."""

from typing import Any

from scripts.common import ROOT
from scripts.tables import pipeline_scores

LIMITS = ROOT / "docs" / "limits.md"
_GITHUB = "https://github.com/"
# Name, repository, licence, credit.
_ANNOTATED = [
    ("UD Indonesian-GSD (train r2.1, dev r2.17)", "UniversalDependencies/UD_Indonesian-GSD",
     "CC BY-SA 4.0; see the note on r2.1", "McDonald et al. (2013); Zeman, Alfina"),
    ("UD Indonesian-CSUI r2.17", "UniversalDependencies/UD_Indonesian-CSUI",
     "CC BY-SA 4.0", "Dinakaramani et al. (2015); Alfina et al. (2020)"),
    ("UD Indonesian-PUD r2.17 (test only)", "UniversalDependencies/UD_Indonesian-PUD",
     "CC BY-SA 3.0", "Google, DFKI; Alfina et al. (2019, 2020)"),
    ("ICON", "aisingapore/seacorenlp-data", "CC BY-SA 4.0", "Lim et al. (2023), AI Singapore"),
    ("Wordnet Bahasa", "omwn/omw-data", "MIT", "Bond, Moeljadi, Mohamed Noor, Sapuan and others"),
    ("Open Multilingual Wordnet, Wiktionary part", "omwn/omw-data",
     "CC BY-SA 3.0", "Wiktionary contributors; Open Multilingual Wordnet"),
    ("Wiktionary", "Vuizur/Wiktionary-Dictionaries",
     "CC BY-SA 3.0", "Wiktionary contributors; Wiktextract"),
]  # fmt: skip
_PLAIN_TEXT = [
    ("minangNLP", "fajri91/minangNLP", "MIT; text CC BY-SA", "Koto and Koto (2020)"),
    ("AM2iCo", "cambridgeltl/AM2iCo", "CC BY 4.0; text CC BY-SA", "the AM2iCo authors"),
    ("IndoNLU: NERP, NERGrit, FacQA, SmSA, HoASA, CASA, EmoT", "IndoNLP/indonlu",
     "Apache-2.0", "Wilie et al. (2020) and the authors of the source sets"),
    ("NTREX", "MicrosoftTranslator/NTREX", "CC BY-SA 4.0", "Microsoft Translator"),
    ("TICO-19", "tico-19/tico-19.github.io", "CC0", "TICO-19"),
    ("Indonesian acts and regulations", "mblonyox/data-peraturan",
     "no copyright in legislation", "Republic of Indonesia"),
    ("KBLI 2020", "UserGhost411/KBLI-2020-Dataset",
     "the annex of a regulation; none stated", "Statistics Indonesia (BPS)"),
    ("State speeches", "kevinmel2000/textmining-pidato-jokowi",
     "no copyright in officials' speeches", "Republic of Indonesia"),
    ("TyDi QA passages", "rifkiaputri/IDK-MRC", "text CC BY-SA", "Clark et al. (2020)"),
    ("Wikipedia sentences", "HariShankar08/Indonesian-Zipf",
     "text CC BY-SA", "Leipzig Corpora Collection"),
    ("SIB-200", "dadelani/sib-200", "CC BY-SA 4.0", "FLORES-200"),
    ("Kubernetes documentation", "Kab1r/website", "CC BY 4.0", "the Kubernetes authors"),
    ("Django documentation", "django/django-docs-translations",
     "BSD-3-Clause", "Django's translators"),
    ("GNOME help", "GNOME/gnome-user-docs", "CC BY 3.0", "GNOME's translators"),
    ("Python documentation", "python/python-docs-id", "CC0", "Python's translators"),
    ("PRDECT-ID", "rhiosutoyo/PRDECT-ID-Indonesian-Product-Reviews-Dataset",
     "MIT", "Sutoyo et al. (2022)"),
]  # fmt: skip
_DESCRIPTION = (
    'Finds Indonesian compound nouns, and puts them in `doc.spans["compound_noun"]`. The network '
    "is the TextCNN + self-attention + CRF tagger of Qiu Xinying, Chen Hanwu, Chen Yuan, "
    "Tan Licong, Zhang Hao and Xiao Lixian."
)
_LABELS = (
    "Training and test labels are derived by rule from people's syntactic annotation, and from "
    "model-labelled grades of word pairs. Nobody marked them as compounds."
)
_DISTILLED = " This pipeline also learnt from plain text, model-labelled by id_compound_nouns_trf."
_OTHER_PIPELINE = "These examples and counts are of the default pipeline. This one's may differ."
_LICENCES = (
    "The weights are under CC BY-SA 4.0. The licence file of GSD r2.1 says CC BY-NC-SA 3.0, and "
    "GSD's changelog for v2.5 records that Google dropped the NC restriction from the "
    "annotations. To train on r2.17's file instead, set the project variable `gsd_train`.\n\n"
)


def describe(metrics: dict[str, Any], distilled: bool, encoder: str | None) -> dict[str, Any]:
    rows = _ANNOTATED + _PLAIN_TEXT  # every lexicon has counts from the plain text
    sources = [
        {"name": name, "url": _GITHUB + repository, "license": licence, "author": credit}
        for name, repository, licence, credit in rows
    ]
    licences = _LICENCES + "\n".join(f"- {name}: {licence}" for name, _, licence, _ in rows)
    if encoder:
        sources.append({"name": encoder, "url": f"https://huggingface.co/{encoder}"})
        licences += f"\n- {encoder}: as its own model card says"
    limits = LIMITS.read_text(encoding="utf-8").replace("# ", "### ", 1).replace("\n## ", "\n#### ")
    if not distilled:
        limits = limits.replace("\n\n", f"\n\n{_OTHER_PIPELINE}\n\n", 1)
    notes = [
        "### Scores\n\nIn percent, from raw text, by character offsets. "
        + _LABELS
        + _DISTILLED * distilled,
        pipeline_scores(metrics),
        f"### Licences\n\n{licences}",
        limits,
    ]
    return {
        "description": _DESCRIPTION,
        "author": "The id_compound_nouns authors",
        "license": "CC BY-SA 4.0",
        "sources": sources,
        "notes": "\n\n".join(notes),
        "performance": {
            f"{name}_compounds_{key}": value
            for name, scores in metrics["test"].items()
            for key, value in scores["spans"].items()
        },
    }
