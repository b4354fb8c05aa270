"""The `thesis` profile at full size, on stand-ins for the corpora and the embedding model."""
