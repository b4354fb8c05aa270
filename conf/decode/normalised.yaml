defaults: [thesis, _self_]
length_penalty: 1.0
