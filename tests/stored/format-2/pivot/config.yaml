name: demo
note: 'All data below is synthetic: these scores show that the pipeline works, not
  how it does on real text.'
needs_gpu: false
seed: 1
system:
  name: pivot
  tag_position: target
  then: lexical-nl
data:
  varieties:
    NLMed: nl
    ENMed: en
    ENSimp: en
    NLSimp: nl
  route:
  - NLMed
  - ENMed
  - ENSimp
  - NLSimp
  corpora:
    medical:
      source: NLMed
      target: ENMed
      parts:
        synthetic:
          files:
          - synthetic:medical.tsv
          format: null
          columns:
          - '1'
          - '2'
          header: false
          where: {}
          delimiter: ','
          encoding: utf-8
          terms: false
          subtitles: false
          subset: ''
          label: ''
      select_on: null
    wiki:
      source: ENMed
      target: ENSimp
      parts:
        synthetic:
          files:
          - synthetic:wiki.tsv
          format: null
          columns:
          - '1'
          - '2'
          header: false
          where: {}
          delimiter: ','
          encoding: utf-8
          terms: false
          subtitles: false
          subset: ''
          label: ''
      select_on: null
    everyday:
      source: ENSimp
      target: NLSimp
      parts:
        synthetic:
          files:
          - synthetic:subtitles.tsv
          format: null
          columns:
          - '1'
          - '2'
          header: false
          where: {}
          delimiter: ','
          encoding: utf-8
          terms: false
          subtitles: true
          subset: ''
          label: ''
      select_on: ENSimp
  test_sets:
    demo:
      files:
      - test.tsv
      format: null
      columns:
      - '1'
      - '2'
      header: false
      where: {}
      delimiter: ','
      encoding: utf-8
      terms: false
      subtitles: false
      subset: ''
      label: model-written
  built_test_sets: {}
  dev_sets: {}
  exclude: {}
  monolingual: {}
  ready_made: {}
  seeds:
    files:
    - synthetic:seeds.txt
    format: null
    columns: []
    header: false
    where: {}
    delimiter: ','
    encoding: utf-8
    terms: false
    subtitles: false
    subset: ''
    label: ''
  downloads: {}
  synthetic_pairs: 100
  seed: 1
clean:
  lowercase: true
  strip_punctuation: true
  deduplicate: true
  short_characters: 6
  max_tokens: 160
  subtitles: true
  max_length_ratio: 2.0
select:
  method: per_seed
  encoder: tfidf
  model: sentence-transformers/paraphrase-distilroberta-base-v1
  sample: 20000000
  shards: 2
  top_k: 15
  pairs: 7000
  threshold: 0.3
  batch_size: 128
  first_pass: null
split:
  dev: 3
  test: 3
  max_share: 0.05
subword:
  method: subword_nmt
  size: 200
  dropout: 0.0
  samples: 4
model:
  encoder_layers: 1
  decoder_layers: 1
  width: 16
  feed_forward: 16
  heads: 2
  dropout: 0.1
  attention_dropout: 0.0
  tie_embeddings: true
  kind: transformer
  word_vectors: []
engine:
  name: native
  device: auto
  precision: float32
  pass_tokens: null
  compile: null
  model: ''
  prompt: ''
  languages: {}
train:
  steps: 250
  batch_tokens: 400
  accumulate: 1
  max_length: 150
  learning_rate: 1.5
  warmup_steps: 50
  adam_beta1: 0.9
  adam_beta2: 0.998
  max_grad_norm: 0.0
  label_smoothing: 0.1
  report_every: 200
  validate_every: 250
  patience: 3
  best_by: accuracy
  dev_beam_size: 6
  keep_checkpoints: 3
  average_checkpoints: 3
  further_steps: 0
  fine_tuning_rate: 0.0005
hops: {}
steps: {}
mix:
  borrowed: 0.0
  weights: {}
filter:
  identical: false
  min_overlap: 0.0
augment:
  denoise: 0.0
  backtranslate: 0.0
  translate: 0.0
  ready_made: 0.0
  sentences: 500000
  min_overlap: 0.4
control:
  features:
  - length
  values:
    length: 0.9
  grid:
    length:
    - 0.7
    - 0.8
    - 0.9
    - 0.95
    - 1.0
    edit:
    - 0.5
    - 0.6
    - 0.7
    - 0.75
    - 0.8
    - 0.9
    - 1.0
    rarity:
    - 0.75
    - 0.85
    - 0.9
    - 1.0
  search_sentences: 500
  min_bleu_share: 0.8
decode:
  beam_size: 6
  length_penalty: 1.0
  max_length: 30
  target_pieces_only: true
  batch_tokens: 1024
  device: auto
  compute_type: float32
guard:
  enabled: false
  candidates: 6
  rank_cost: 0.2
  min_kept: 0.1
score:
  meaning_model: null
  nlgeval: false
  resamples: 100
  seed: 1
