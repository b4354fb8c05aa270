method: sentencepiece
size: 50_000
dropout: 0.0
samples: 4
