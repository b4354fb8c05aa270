# @package _global_
# OPUS-MT as it is, on both sides of a fine-tuned English simplifier.
defaults:
  - override /data: wikipedia
  - override /engine: pretrained
  - override /train: fine_tuning
  - override /filter: simplification
  - override /control: access
  - override /decode: normalised

name: pretrained
needs_gpu: true
clean: {lowercase: false, strip_punctuation: false}
guard: {enabled: true}
hops:
  NLMed-ENMed: {engine: {model: Helsinki-NLP/opus-mt-nl-en}, train: {steps: 0}}
  ENSimp-NLSimp: {engine: {model: Helsinki-NLP/opus-mt-en-nl}, train: {steps: 0}}
