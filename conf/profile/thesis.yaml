# @package _global_
name: thesis
needs_gpu: true
