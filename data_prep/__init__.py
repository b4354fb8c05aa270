"""Text in, text out: sources, readers, cleaning, selection, splits and subwords."""
