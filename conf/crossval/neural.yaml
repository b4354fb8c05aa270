# Adds the paper's two supervised baselines, as models small enough for a CPU.
defaults:
  - paper
  - /model@neural.model: small
  - /train@neural.train: short
  - /engine@neural.engine: opennmt
  - /subword@neural.subword: subword_nmt
  - /decode@neural.decode: normalised
  - _self_

neural:
  kinds: [lstm, pointer]
  seeds: 3
  model:
    encoder_layers: 1
    decoder_layers: 1
    heads: 1
    dropout: 0.3
    kind: lstm
  train:
    steps: 600
    batch_tokens: 512
    learning_rate: 1.5
    warmup_steps: 100
    max_grad_norm: 1.0
    report_every: 200
    average_checkpoints: 1
    keep_checkpoints: 1
  subword:
    size: 2000
  decode:
    max_length: 150
