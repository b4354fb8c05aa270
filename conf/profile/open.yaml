# @package _global_
defaults:
  - override /data: open
  - override /model: small
  - override /train: short
  - override /decode: normalised
  - override /lexical: open

name: open
note: The open profile's corpora and models are too small to simplify Dutch well.
system:
  tag_position: target
select:
  model: sentence-transformers/all-MiniLM-L6-v2
  shards: 4
  pairs: 30_000
subword:
  size: 4000
train:
  steps: ${by_system:4500,13500}  # each pivot model, the zero-shot model
  validate_every: 500
  warmup_steps: 500
