defaults: [none, _self_]
ready_made: 4.0
