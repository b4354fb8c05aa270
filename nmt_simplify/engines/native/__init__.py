"""The default engine: a small Transformer and its trainer, in PyTorch."""
