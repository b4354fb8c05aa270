# @package _global_
defaults:
  - override /lexical: nl

name: thesis
needs_gpu: true
