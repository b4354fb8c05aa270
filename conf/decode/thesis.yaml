beam_size: 6
length_penalty: 0.0
max_length: 300
target_pieces_only: false
batch_tokens: 1024
device: auto
compute_type: float32
