defaults: [thesis, _self_]
encoder_layers: 2
decoder_layers: 2
width: 128
feed_forward: 512
heads: 4
tie_embeddings: true
