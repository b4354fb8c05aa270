defaults: [none, _self_]
translate: 2.0
