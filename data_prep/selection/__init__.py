"""Picks the pairs of a general corpus that resemble in-domain seed sentences."""
