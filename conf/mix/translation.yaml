# Each translation direction also learns from the other corpora of its two languages (Vlantis et al. 2024).
defaults: [none, _self_]
borrowed: 1.0
