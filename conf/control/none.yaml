features: []
values: {}
grid:
  length: [0.7, 0.8, 0.9, 0.95, 1.0]
  edit: [0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 1.0]
  rarity: [0.75, 0.85, 0.9, 1.0]
search_sentences: 500
min_bleu_share: 0.8
