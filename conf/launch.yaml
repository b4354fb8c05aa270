# What Hydra's launcher sees of a sweep: a job is a number in the list of checked configs.
defaults:
  - _self_
  - override hydra/job_logging: none

job: 0
hydra:
  job:
    name: nmt-simplify
  output_subdir: null
  sweep:
    dir: runs/.sweeps/${now:%Y-%m-%d_%H-%M-%S}
    subdir: .
