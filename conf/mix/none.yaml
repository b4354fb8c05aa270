borrowed: 0.0
weights: {}
