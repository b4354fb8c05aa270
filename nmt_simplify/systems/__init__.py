"""Sentences in, simpler sentences out."""
