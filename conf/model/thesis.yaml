encoder_layers: 6
decoder_layers: 6
width: 256
feed_forward: 2048
heads: 8
dropout: 0.1
attention_dropout: 0.1
tie_embeddings: false
