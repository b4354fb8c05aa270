"""Each module runs a peer and this project in turn on the same real text."""

from data_prep.io.workers import wait_without_spinning

wait_without_spinning()  # as the command line does, and before any benchmark imports torch
