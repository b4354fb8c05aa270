meaning_model: null
nlgeval: false
resamples: 1000
seed: 1
