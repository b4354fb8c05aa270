"""The seeded, synthetic corpus of the demo profile."""
