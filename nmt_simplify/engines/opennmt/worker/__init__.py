"""Runs in the OpenNMT-py environment, and imports nothing else of this project."""
