# @package _global_
defaults:
  - thesis@model
  - _self_
  - override /engine: opennmt

model:
  kind: lstm
  encoder_layers: 2
  decoder_layers: 2
  width: 500
  heads: 1
  dropout: 0.3
