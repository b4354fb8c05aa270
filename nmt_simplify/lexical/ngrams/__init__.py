"""An n-gram language model."""
