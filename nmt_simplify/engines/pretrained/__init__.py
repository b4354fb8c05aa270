"""Hugging Face sequence-to-sequence models, as they are or fine-tuned."""
