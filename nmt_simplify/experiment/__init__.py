"""Runs an experiment: the run loop, the cache, and the stages that fill it."""
