method: per_seed
encoder: sbert
model: sentence-transformers/paraphrase-distilroberta-base-v1
sample: 20_000_000
shards: 20
top_k: 15
pairs: 1_017_000  # 3,390 seeds x 15 x 20
threshold: 0.4
batch_size: 128
first_pass: null
