defaults: [per_seed, _self_]
method: random
