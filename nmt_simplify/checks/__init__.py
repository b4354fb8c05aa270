"""Checks on what a rewriting may not change. The guard, the metrics, the filters and the report share them."""
