"""Each module runs a peer and this project in turn on the same real text."""
