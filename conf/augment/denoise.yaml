defaults: [none, _self_]
denoise: 1.0
