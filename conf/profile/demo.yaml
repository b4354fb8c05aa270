# @package _global_
defaults:
  - override /data: demo
  - override /model: tiny
  - override /train: short
  - override /decode: normalised

name: demo
note: "All data below is synthetic: these scores show that the pipeline works, not how it does on real text."
system:
  tag_position: target  # with the tag on the source, a model this small answers in English
select:
  encoder: tfidf
  shards: 2
  pairs: 7000
  threshold: 0.3
split:
  dev: 100
  test: 200
subword:
  size: 3000
train:
  steps: ${by_system:500,1600}  # each pivot model, the zero-shot model
  batch_tokens: 1024
  warmup_steps: 200
  learning_rate: 0.7
  report_every: 200
decode:
  max_length: 100
  target_pieces_only: true
