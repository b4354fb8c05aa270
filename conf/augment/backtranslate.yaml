defaults: [none, _self_]
backtranslate: 1.0
