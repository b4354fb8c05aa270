"""Text to subword pieces and back, without loss."""
