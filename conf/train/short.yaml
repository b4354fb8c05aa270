defaults: [thesis, _self_]
steps: 1500
batch_tokens: 2048
accumulate: 1
learning_rate: 1.0
warmup_steps: 300
validate_every: 100
best_by: accuracy
average_checkpoints: 3
