title: Indonesian compound nouns
description: Builds the id_compound_nouns pipelines from treebanks, and measures them.

# Override as: python -m spacy project run all . --vars.seed 1
vars:
  # GitHub, or a local mirror that has each file at OWNER/REPO/COMMIT/PATH.
  source: https://raw.githubusercontent.com
  # Release 2.1's file. Give the path of another release's to train on that.
  gsd_train: assets/gsd-train.conllu
  seed: 0
  steps: 2400
  encoder: FacebookAI/xlm-roberta-base
  gpu_id: -1
  # For training the transformer and labelling with it. bfloat16 needs a CPU with AVX-512 BF16.
  precision: float32

directories: [assets, corpus/built, training, metrics, packages]

workflows:
  all: [prepare, fetch-text, gather-text, convert, train, evaluate, package, smoke-test]
  trf: [prepare, fetch-text, gather-text, convert, train-trf, evaluate-trf, package-trf]
  release:
    [prepare, fetch-text, gather-text, convert, train-trf, label-text, train-release,
     evaluate-release, survey, build-tables, package-release]
  ablation:
    [prepare, fetch-text, gather-text, convert, train-trf, label-text, train-release, ablate, report]
  paper: [prepare, fetch-text, gather-text, convert, cross-validate, report]
  benchmark:
    [prepare, fetch-text, gather-text, convert, train-spancat, train-ner, train-parser,
     train-crfsuite, score-peers, score-fields, score-structure, score-terms, score-equivalents,
     score-tuning, time-peers, time-terms, report]

# Quote only whole arguments of our own scripts: on Windows the quotes stay, and those take them off.
commands:
  - name: prepare
    help: Fetch the treebanks and dictionaries that are missing, and hash the source.
    script:
      - python -m scripts.build.assets '${vars.source}'
      - python -m scripts.build.stamp training/stamps

  - name: fetch-text
    help: Fetch the plain text that corpus/texts.tsv lists.
    script:
      - python -m scripts.build.assets '${vars.source}' --text

  - name: gather-text
    help: Gather the plain text by field, without repeats and without dev or test sentences.
    script:
      - >-
        python -m scripts.build.plain_text corpus/word_lists corpus/built/text
        assets/gsd-dev.conllu assets/icon-dev.trees assets/gsd-test.conllu assets/csui-test.conllu
        assets/pud-test.conllu
    deps:
      [corpus/texts.tsv, corpus/word_lists, scripts/build/plain_text.py, scripts/build/overlap.py,
       training/stamps/rule]
    outputs: [corpus/built/text]

  - name: convert
    help: Build the lexicon, and derive compound spans from the treebanks.
    script:
      - >-
        python -m scripts.build.lexicon corpus/word_lists corpus/built/lexicon.msgpack
        assets/wordnet.tab assets/wordnet-wiktionary.tab assets/wiktionary.tsv
        --grades corpus/pair_grades.txt --text corpus/built/text
      - >-
        python -m scripts.build.convert corpus/built --lexicon corpus/built/lexicon.msgpack
        --train 'gsd=${vars.gsd_train}' --train csui=assets/csui-train.conllu
        --train icon=assets/icon-train.trees
        --dev gsd=assets/gsd-dev.conllu --dev icon=assets/icon-dev.trees
        --test pud=assets/pud-test.conllu --test gsd=assets/gsd-test.conllu
        --test csui=assets/csui-test.conllu --counts metrics/corpus.json
      - python -m scripts.build.mix_corpus corpus/built/train corpus/built/treebanks.spacy
    deps:
      - ${vars.gsd_train}
      - assets/gsd-dev.conllu
      - assets/gsd-test.conllu
      - assets/csui-train.conllu
      - assets/csui-test.conllu
      - assets/pud-test.conllu
      - assets/icon-train.trees
      - assets/icon-dev.trees
      - assets/wordnet.tab
      - assets/wordnet-wiktionary.tab
      - assets/wiktionary.tsv
      - corpus/word_lists
      - corpus/pair_grades.txt
      - corpus/built/text
      - scripts/build/statistics.py
      - scripts/build/mix_corpus.py
      - scripts/build/variation.py
      - scripts/build/lexicon.py
      - scripts/build/convert.py
      - scripts/build/overlap.py
      - training/stamps/rule
    outputs:
      [corpus/built/lexicon.msgpack, corpus/built/train, corpus/built/dev, corpus/built/test,
       corpus/built/treebanks.spacy, metrics/corpus.json]

  - name: train
    help: Train the small network on the treebanks alone.
    script:
      - >-
        python -m spacy train configs/quick.cfg --output training/quick --gpu-id ${vars.gpu_id}
        --paths.train corpus/built/treebanks.spacy --paths.dev corpus/built/dev
        --paths.lexicon corpus/built/lexicon.msgpack
        --system.seed ${vars.seed} --training.optimizer.learn_rate.total_steps ${vars.steps}
      - python -m scripts.build.export training/quick/model-best training/quick/pipeline
    deps:
      [configs/quick.cfg, corpus/built/treebanks.spacy, corpus/built/dev, corpus/built/lexicon.msgpack,
       scripts/build/export.py, training/stamps/network]
    outputs: [training/quick/pipeline]

  - name: evaluate
    help: Score it from raw text.
    script:
      - python -m scripts.build.evaluate training/quick/pipeline corpus/built metrics/quick.json
    deps:
      [training/quick/pipeline, corpus/built/dev, corpus/built/test, scripts/build/evaluate.py,
       scripts/common.py, training/stamps/network]
    outputs: [metrics/quick.json]

  - name: package
    help: Build its wheel. The released weights stay as they are.
    script:
      - python -m scripts.build.package training/quick/pipeline metrics/quick.json packages/quick
    deps:
      [training/quick/pipeline, metrics/quick.json, pyproject.toml, docs/limits.md,
       scripts/build/package.py, scripts/build/model_card.py, training/stamps/all]
    outputs: [packages/quick]

  - name: smoke-test
    help: Install the wheel outside the checkout, and mark a sentence.
    script:
      - python -m scripts.build.smoke_test packages/quick
    deps: [packages/quick]
    outputs: [packages/quick]  # Weasel never skips a step that has none

  - name: train-trf
    help: Train the transformer pipeline. A stopped run goes on from its checkpoint.
    script:
      - >-
        python -m scripts.build.train_resumably configs/trf.cfg training/trf --gpu-id ${vars.gpu_id}
        --precision ${vars.precision}
        paths.train=corpus/built/treebanks.spacy paths.dev=corpus/built/dev
        paths.lexicon=corpus/built/lexicon.msgpack system.seed=${vars.seed}
        'components.compound_nouns.model.embed.name=${vars.encoder}'
      - python -m scripts.build.export training/trf/model-last training/trf/pipeline
    deps:
      [configs/quick.cfg, configs/trf.cfg, corpus/built/treebanks.spacy, corpus/built/lexicon.msgpack,
       scripts/build/train_resumably.py, scripts/build/export.py, training/stamps/network]
    outputs: [training/trf/pipeline]

  - name: evaluate-trf
    help: Score the transformer pipeline.
    script:
      - >-
        python -m scripts.build.evaluate training/trf/pipeline corpus/built metrics/trf.json
        --recase none --gpu-id ${vars.gpu_id}
    deps: [training/trf/pipeline, corpus/built/dev, corpus/built/test, training/stamps/network]
    outputs: [metrics/trf.json]

  - name: package-trf
    help: Build the wheel of id_compound_nouns_trf, install it apart and score it on PUD.
    script:
      - python -m scripts.build.package training/trf/pipeline metrics/trf.json packages/trf
      - python -m scripts.build.smoke_test packages/trf --test-set corpus/built/test/pud.spacy
    deps:
      [training/trf/pipeline, metrics/trf.json, pyproject.toml, docs/limits.md,
       scripts/build/package.py, scripts/build/model_card.py]
    outputs: [packages/trf]

  - name: label-text
    help: Have the transformer label the plain text. A stopped run keeps its finished shards.
    script:
      - >-
        python -m scripts.build.label_text training/trf/model-last corpus/built/text
        corpus/built/labelled --gpu-id ${vars.gpu_id} --precision ${vars.precision}
      - >-
        python -m scripts.build.mix_corpus corpus/built/train corpus/built/mixed.spacy
        --labelled corpus/built/labelled
    deps:
      [training/trf/pipeline, corpus/built/text, corpus/built/train, scripts/build/label_text.py,
       scripts/build/mix_corpus.py, scripts/build/variation.py, training/stamps/network]
    outputs: [corpus/built/mixed.spacy]

  - name: train-release
    help: Train the small network on the treebanks and the model-labelled text.
    script:
      - >-
        python -m scripts.build.train_resumably configs/release.cfg training/release
        --gpu-id ${vars.gpu_id} paths.train=corpus/built/mixed.spacy paths.dev=corpus/built/dev
        paths.lexicon=corpus/built/lexicon.msgpack system.seed=${vars.seed}
      - python -m scripts.build.export training/release/model-last training/release/pipeline
    deps:
      [configs/quick.cfg, configs/release.cfg, corpus/built/mixed.spacy, corpus/built/lexicon.msgpack,
       scripts/build/train_resumably.py, scripts/build/export.py, training/stamps/network]
    outputs: [training/release/pipeline]

  - name: evaluate-release
    help: Score the default pipeline, and its recall of compounds that its lexicon lacks.
    script:
      - python -m scripts.build.evaluate training/release/pipeline corpus/built metrics/default.json
      - >-
        python -m scripts.research.unlisted_recall training/release/pipeline corpus/built/dev
        metrics/unlisted.json
    deps:
      [training/release/pipeline, corpus/built/dev, corpus/built/test, scripts/research/unlisted_recall.py,
       training/stamps/network]
    outputs: [metrics/default.json, metrics/unlisted.json]

  - name: survey
    help: Count the words and spans of all the plain text.
    script:
      - >-
        python -m scripts.build.structure.survey training/release/pipeline corpus/built/text
        corpus/built/train training/survey.pickle
    deps:
      [training/release/pipeline, corpus/built/text, corpus/built/train,
       scripts/build/structure/survey.py, training/stamps/network]
    outputs: [training/survey.pickle]

  - name: build-tables
    help: Learn fixedness and brackets, and hash the general frequencies and the glosses.
    script:
      - >-
        python -m scripts.build.structure.tables training/survey.pickle corpus
        packages/tables/structure.npz metrics/fixedness.json
        assets/wordnet.tab assets/wordnet-wiktionary.tab assets/wiktionary.tsv
        --vectors training/trf/pipeline --vectors training/release/pipeline
      - >-
        python -m scripts.build.structure.general training/survey.pickle assets/wiktionary.tsv
        packages/tables/general.npz
    deps:
      [training/survey.pickle, training/trf/pipeline, corpus/pair_grades.txt, corpus/brackets.txt,
       corpus/named_compounds.txt, training/stamps/tables]
    outputs: [packages/tables, metrics/fixedness.json]

  - name: package-release
    help: Build and try the default's wheel, and replace packages/released.
    script:
      - >-
        python -m scripts.build.package training/release/pipeline metrics/default.json packages/default
        --distilled --release
      - python -m scripts.build.smoke_test packages/default --test-set corpus/built/test/pud.spacy
    deps:
      [training/release/pipeline, packages/tables, metrics/default.json, pyproject.toml, docs/limits.md,
       scripts/build/package.py, scripts/build/model_card.py, training/stamps/all]
    outputs: [packages/default, packages/released]

  - name: ablate
    help: Train the default's recipe with parts left out, and score it on dev.
    script:
      - >-
        python -m scripts.research.ablate configs/release.cfg corpus/built training/release
        training/ablation metrics/ablation.json
    deps:
      [configs/quick.cfg, configs/release.cfg, corpus/built/mixed.spacy, training/release/pipeline,
       scripts/research/ablate.py, scripts/build/train_resumably.py, training/stamps/network]
    outputs: [metrics/ablation.json]

  - name: cross-validate
    help: The paper's eight models in ten folds over PUD. A stopped run keeps its finished folds.
    script:
      - >-
        python -m scripts.research.paper corpus/built/test/pud.spacy corpus/built/lexicon.msgpack
        training/paper metrics/paper.json
    deps:
      [configs/paper, corpus/built/test/pud.spacy, corpus/built/lexicon.msgpack,
       scripts/research/paper.py, training/stamps/network]
    outputs: [metrics/paper.json]

  - name: train-spancat
    help: Train the peer spancat.
    script:
      - python -m scripts.research.train_peer spancat corpus/built training/peers/spancat
    deps: [corpus/built/train, corpus/built/dev, scripts/research/train_peer.py, scripts/research/peers.py]
    outputs: [training/peers/spancat/model-best]

  - name: train-ner
    help: Train the peer ner.
    script:
      - python -m scripts.research.train_peer ner corpus/built training/peers/ner
    deps: [corpus/built/train, corpus/built/dev, scripts/research/train_peer.py, scripts/research/peers.py]
    outputs: [training/peers/ner/model-best]

  - name: train-parser
    help: Train the peer parser.
    script:
      - python -m scripts.research.train_peer parser corpus/built training/peers/parser
    deps: [corpus/built/train, corpus/built/dev, scripts/research/train_peer.py, scripts/research/peers.py]
    outputs: [training/peers/parser/model-best]

  - name: train-crfsuite
    help: Train the peer crfsuite.
    script:
      - python -m scripts.research.train_peer crfsuite corpus/built training/peers/crfsuite
    deps: [corpus/built/train, corpus/built/dev, scripts/research/train_peer.py, scripts/research/peers.py]
    outputs: [training/peers/crfsuite]

  - name: score-peers
    help: Score the released pipeline and the peers on the test sets.
    script:
      - python -m scripts.research.benchmark accuracy packages/released training/peers corpus/built metrics/peers.json
    deps:
      [packages/released, training/peers, corpus/built/test, scripts/research/benchmark.py,
       training/stamps/all]
    outputs: [metrics/peers.json]

  - name: score-fields
    help: Score them on laws, medicine, software and reviews.
    script:
      - >-
        python -m scripts.research.benchmark_fields packages/released
        training/peers corpus/built corpus/fields metrics/fields.json
    deps:
      [packages/released, training/peers, corpus/fields, corpus/texts.tsv,
       scripts/research/benchmark_fields.py, training/stamps/all]
    outputs: [metrics/fields.json]

  - name: score-structure
    help: Score the brackets, and count the set expressions in PUD.
    script:
      - >-
        python -m scripts.research.benchmark_structure packages/released
        corpus/built metrics/structure.json
    deps:
      [packages/released, packages/tables, corpus/built/test,
       scripts/research/benchmark_structure.py, training/stamps/all]
    outputs: [metrics/structure.json]

  - name: score-terms
    help: Compare our term lists with other tools'.
    script:
      - >-
        python -m scripts.research.benchmark_terms packages/released
        metrics/terms.json
    deps:
      [packages/released, packages/tables, corpus/texts.tsv,
       scripts/research/benchmark_terms.py, training/stamps/all]
    outputs: [metrics/terms.json]

  - name: score-equivalents
    help: Score the equivalents by glosses, beside the best Dice score.
    script:
      - >-
        python -m scripts.research.benchmark_equivalents packages/released
        assets/wiktionary.tsv metrics/equivalents.json
    deps:
      [packages/released, packages/tables, corpus/texts.tsv,
       scripts/research/benchmark_equivalents.py, training/stamps/all]
    outputs: [metrics/equivalents.json]

  - name: score-tuning
    help: Train on 60 sentences of each of some laws, and score the gain and the loss.
    script:
      - >-
        python -m scripts.research.benchmark_tuning packages/released
        corpus/built/test/pud.spacy metrics/tuning.json
    deps:
      [packages/released, corpus/built/test, corpus/texts.tsv,
       scripts/research/benchmark_tuning.py, training/stamps/all]
    outputs: [metrics/tuning.json]

  - name: time-peers
    help: Measure their speed, memory and size. Needs an idle machine.
    script:
      - >-
        python -m scripts.research.benchmark compare packages/released training/peers
        corpus/built/lexicon.msgpack metrics/speed.json
    deps: [packages/released, training/peers, scripts/research/benchmark.py, training/stamps/all]
    outputs: [metrics/speed.json]

  - name: time-terms
    help: Time the command on text, a PDF and a translation memory. Needs an idle machine.
    script:
      - python -m scripts.research.time_terms compare packages/released metrics/terms_speed.json
    deps: [packages/released, packages/tables, scripts/research/time_terms.py, training/stamps/all]
    outputs: [metrics/terms_speed.json]

  - name: report
    help: Write the tables and plots of the docs from metrics/.
    script:
      - python -m scripts.research.report metrics docs README.md

assets:
  - dest: assets/gsd-train.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-GSD/539dd93d7d5102c034b8ce9403569c36d6d7b041/id-ud-train.conllu
    checksum: "af433e2675db2d7bd6ab20d6bc735886"
  - dest: assets/gsd-dev.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-GSD/50630b97c8c87b39747a5920f3e75d5e067b6997/id_gsd-ud-dev.conllu
    checksum: "d68ea3f7f0b5cb9ed41141b62b7de359"
  - dest: assets/gsd-test.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-GSD/50630b97c8c87b39747a5920f3e75d5e067b6997/id_gsd-ud-test.conllu
    checksum: "457a0c18fd1f2e7b084a6e302540255c"
  - dest: assets/csui-train.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-CSUI/9ef97815ff9a5f1a3434678ad0f0770602d46856/id_csui-ud-train.conllu
    checksum: "5104134375e04e6fd502ebb0c45845e8"
  - dest: assets/csui-test.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-CSUI/9ef97815ff9a5f1a3434678ad0f0770602d46856/id_csui-ud-test.conllu
    checksum: "9d529d907e872db2d0bc0c352595842c"
  - dest: assets/pud-test.conllu
    url: ${vars.source}/UniversalDependencies/UD_Indonesian-PUD/0b217909f5e0ed6779d064e34c6a5b2d61d8f552/id_pud-ud-test.conllu
    checksum: "6eead8e120f76a173c7485939d2bbc4e"
  - dest: assets/icon-train.trees
    url: ${vars.source}/aisingapore/seacorenlp-data/2dc73fa0bac510ede0d28855d644fcc0cbae658d/id/constituency/train.txt
    checksum: "a6823b1cd9ffb6b2f7d7553640abff32"
  - dest: assets/icon-dev.trees
    url: ${vars.source}/aisingapore/seacorenlp-data/2dc73fa0bac510ede0d28855d644fcc0cbae658d/id/constituency/dev.txt
    checksum: "4198760fbb526ea9ba91e47408bf3255"
  - dest: assets/wordnet.tab
    url: ${vars.source}/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/msa/wn-data-ind.tab
    checksum: "196afb2afccde86d1677bcb173c426f8"
  - dest: assets/wordnet-wiktionary.tab
    url: ${vars.source}/omwn/omw-data/f75be19ec590da12a7a5665e361690b5badb7a25/wns/wikt/wn-wikt-ind.tab
    checksum: "0d394bc406c710faeb52aad141dcfc15"
  - dest: assets/wiktionary.tsv
    url: ${vars.source}/Vuizur/Wiktionary-Dictionaries/be0cfb8d614470bc8b9d9006ddff8b921cd5c2e3/Indonesian-English Wiktionary dictionary.tsv
    checksum: "300e1b4ead5f6ed2d14aeb2a8c7a8908"
