defaults: [per_seed, _self_]
method: global
