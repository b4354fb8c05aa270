# For a pretrained model.
defaults: [thesis, _self_]
steps: 10_000
batch_tokens: 4096
accumulate: 1
max_grad_norm: 1.0
label_smoothing: 0.0
adam_beta2: 0.98
validate_every: 1000
patience: null
best_by: perplexity
keep_checkpoints: 1
