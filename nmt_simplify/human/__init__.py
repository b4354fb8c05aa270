"""Studies that need people: rating surveys and the correction of a test set."""
