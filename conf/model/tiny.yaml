defaults: [small, _self_]
width: 96
feed_forward: 192
attention_dropout: 0.0
