# @package _global_
# A check of the engine: one English-Dutch model on everyday sentences.
defaults:
  - override /data: tatoeba
  - override /model: small
  - override /train: short
  - override /decode: normalised

name: tatoeba
subword:
  size: 4000
