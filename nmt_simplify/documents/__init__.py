"""Finds the sentences of a document and puts their replacements back. It knows nothing of systems."""
