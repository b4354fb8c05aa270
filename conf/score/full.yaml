defaults: [standard, _self_]
meaning_model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
nlgeval: true
