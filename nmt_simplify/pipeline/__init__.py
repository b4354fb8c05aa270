"""The stages, their cache and the run folder."""
