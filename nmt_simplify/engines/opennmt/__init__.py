"""OpenNMT-py 3.5.1, the toolkit of the thesis. It needs an old torch, so it runs in a process of its own."""
