# The groups hold the thesis's values. A profile picks other options and changes what it must.
defaults:
  - system: pivot
  - data: thesis
  - clean: thesis
  - select: per_seed
  - split: thesis
  - subword: subword_nmt
  - engine: native
  - model: thesis
  - train: thesis
  - mix: none
  - filter: none
  - augment: none
  - control: none
  - decode: thesis
  - lexical: en
  - babelfish: extended
  - crossval: paper
  - score: standard
  - _self_
  - profile: demo

note: ""
needs_gpu: false
seed: 1
until: score
run_dir: ""
cache_dir: runs/.cache
workers: 1
hops: {}
steps: {}
guard:
  enabled: false  # in a run's scores; `simplify` has it on
  candidates: 6
  rank_cost: 0.2
  min_kept: 0.1
