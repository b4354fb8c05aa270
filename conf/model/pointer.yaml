# @package _global_
defaults: [lstm, _self_]

model:
  kind: pointer
