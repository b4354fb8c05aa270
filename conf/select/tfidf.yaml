defaults: [per_seed, _self_]
encoder: tfidf
