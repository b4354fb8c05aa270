method: subword_nmt
size: 50_000
dropout: 0.0
samples: 4
