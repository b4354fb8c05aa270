# @package _global_
# The `pretrained` profile's simplifier alone, at a size for two cores.
defaults:
  - override /data: asset
  - override /engine: pretrained
  - override /train: fine_tuning
  - override /filter: simplification
  - override /control: access
  - override /decode: normalised

name: english
clean: {lowercase: false, strip_punctuation: false}
engine: {model: google/flan-t5-small}
model: {dropout: 0.0}
split: {dev: 200, test: 200}
train: {steps: 600, batch_tokens: 1024, max_length: 64, fine_tuning_rate: 0.0007, validate_every: 300}
control: {search_sentences: 200, min_bleu_share: 0.7}
decode: {beam_size: 4, max_length: 120}
guard: {candidates: 4}
