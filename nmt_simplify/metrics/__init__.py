"""Automatic metrics for simplification, one a file. `scoring` is the entry point."""
