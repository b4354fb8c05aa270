"""Corpus in, trained model out; and the decoder that all engines share."""
